import type { Fix, Severity } from '../../../base/finding';
import { replace, type Span, spanAt } from '../../../base/span';
import { capitalise, listOf, sameProblemIn } from '../../../base/wording';
import type { ShowPath } from '../../../catalog/model';
import { defineRule } from '../../../lint/rule';
import type { FileStore } from '../../../platform/file-store';
import { spanOfPart } from '../../../platform/json-file';
import type { InstallProblem } from '../../route';
import { describeInstallProblem } from '../installer/explain';
import { flatSourceAt } from './flat-source';

export interface BrokenInstallContext {
  /** Problems of one kind in one file. */
  readonly problems: readonly InstallProblem[];
  /** The names of the routes that have them. */
  readonly routes: readonly string[];
  readonly severity: Severity;
  readonly show: ShowPath;
  readonly files: FileStore;
}

export const spanOfProblem = ({ kind, part }: InstallProblem): Span =>
  kind === 'invalid-json' ? (part.json.error?.span ?? spanAt(0, 0)) : spanOfPart(part);

const ADVICE: Partial<Record<InstallProblem['kind'], string>> = {
  'duplicate-entry': 'Rename or remove one of the two.',
  'source-missing': 'Correct the path, or remove the entry.',
  'path-missing': 'Correct or remove the path.',
  'plugin-root-ignored': "Write the whole path from the repository's root.",
  'no-manifest': 'Add one to the plugin.',
  'name-mismatch': 'Use the same name in both.',
};

const EFFECTS: Record<InstallProblem['effect'], string> = {
  'refuses-marketplace': 'cannot add this marketplace',
  'refuses-plugin': 'cannot install this plugin',
  ignores: 'cannot use it',
};

function fixesFor(problems: readonly InstallProblem[]): Fix[] {
  if (!problems[0]!.kind.endsWith('-without-dot')) return [];
  const edits = problems.map(({ part }) =>
    replace(spanOfPart(part), JSON.stringify(`./${String(part.value).replace(/^\//, '')}`)),
  );
  return [{ title: 'Start the path with "./"', likely: true, edits }];
}

export const brokenInstall = defineRule<BrokenInstallContext>({
  id: 'broken-install',
  severity: 'error',
  why: 'An installer that the repository supports refuses a marketplace or a plugin, or cannot use a path in it.',
  check({ problems, routes, severity, show, files, report }) {
    const problem = problems[0]!;
    const effect = `so ${listOf(routes)} ${EFFECTS[problem.effect]}.`;
    const flat = problem.kind.startsWith('source-') && flatSourceAt(files, problem.part);
    if (flat)
      return report(spanOfProblem(problem), `${flat.problem}, ${effect} ${flat.advice}`, {
        severity,
        fixes: flat.fixes,
      });
    const cause = describeInstallProblem(problem, (file) =>
      file === problem.part.json.file ? 'this file' : show(file),
    );
    const sentences = [`${capitalise(cause)}, ${effect}`, ADVICE[problem.kind]];
    report(spanOfProblem(problem), sentences.join(' ').trim() + sameProblemIn(problems, 'value'), {
      severity,
      fixes: fixesFor(problems),
    });
  },
});
