import type { Fix, Severity } from '../../../base/finding';
import type { Span } from '../../../base/span';
import { countOf, quoted } from '../../../base/wording';
import { defineRule } from '../../../lint/rule';
import type { FileStore } from '../../../platform/file-store';
import type { Loss, LostSkill } from '../../route';

/**
 * The losses that are reported. A list that leaves skills out may do so on purpose. The other kinds are either meant, as
 * a hidden folder is, or have a rule of their own.
 */
export const LOSS_SEVERITIES: Partial<Record<Loss['kind'], Severity>> = {
  'no-manifest': 'warning',
  'too-deep': 'warning',
  link: 'warning',
  'at-plugin-root': 'warning',
  'inside-skill': 'warning',
  'invalid-skill': 'warning',
  'not-declared': 'info',
  'not-listed': 'info',
  'not-searched': 'info',
};

const ADVICE: Partial<Record<Loss['kind'], string>> = {
  'no-manifest': 'Add that file, or remove this install command.',
  'too-deep': 'Move the skill to a higher folder.',
  link: 'Use a copy instead.',
  'at-plugin-root': 'Move it to skills/<name>/.',
  'not-searched': 'Move it to skills/<name>/.',
  'inside-skill': 'Move the outer skill to skills/<name>/.',
};

export interface LostOnInstallContext {
  readonly route: string;
  /** Skills that are lost for the same reason. */
  readonly lost: readonly LostSkill[];
  readonly reason: string;
  readonly span: Span;
  readonly severity: Severity;
  readonly fixes: readonly Fix[];
  readonly files: FileStore;
}

export const lostOnInstall = defineRule<LostOnInstallContext>({
  id: 'lost-on-install',
  severity: 'warning',
  why:
    'An installer that the repository supports leaves out a published skill. `skillwright installs` shows what each ' +
    'one installs.',
  check({ route, lost, reason, span, severity, fixes, files: { path }, report }) {
    const first = quoted(path.basename(path.dirname(lost[0]!.file)));
    const what = lost.length > 1 ? `${countOf(lost.length, 'skill')}, such as ${first}` : first;
    report(span, `${route} does not install ${what}. ${reason} ${ADVICE[lost[0]!.loss.kind] ?? ''}`.trim(), {
      severity,
      fixes,
      related: lost.map(({ file }) => ({ file, message: 'Not installed' })),
    });
  },
});
