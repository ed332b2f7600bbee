import { getOrAdd } from '../../../base/collections';
import type { Fix, Severity } from '../../../base/finding';
import { perObject } from '../../../base/memo';
import { sameProblemInSkills } from '../../../base/wording';
import { isAmongSamples } from '../../../components/samples';
import { isReadByPath } from '../../../lint/read-by-path';
import { defineRule } from '../../../lint/rule';
import { identitySpan } from '../../../lint/spans';
import type { FileStore } from '../../../platform/file-store';
import { isInside } from '../../../platform/paths';
import { SKILL_FILE } from '../../../skill/skill';
import { explainStatus } from '../catalog/explain';
import { type Cause, type ClaudeCatalog, type ClaudeEntry, statusOf } from '../catalog/model';
import type { ClaudeContext } from './context';

/** A link may be there for another agent, and the file that it leads to may load under another name. */
const LOWER_SEVERITIES: Partial<Record<Cause, Severity>> = { 'same-target': 'info', linked: 'warning' };

function moveFixes(files: FileStore, { file, cause, command }: ClaudeEntry): Fix[] {
  const folder = files.path.dirname(file);
  if (cause === 'loose-file' && command !== 'SKILL') {
    const to = files.path.join(folder, files.path.basename(file, '.md'), SKILL_FILE);
    return files.kind(to) ? [] : [{ title: `Move to ${files.path.relative(folder, to)}`, move: { from: file, to } }];
  }
  return !cause || cause === 'file-name'
    ? [{ title: `Rename to ${SKILL_FILE}`, move: { from: file, to: files.path.join(folder, SKILL_FILE) } }]
    : [];
}

const misplacedIn = perObject<ClaudeCatalog, Map<string, ClaudeEntry[]>>(() => new Map());

/**
 * Sorting skills into category folders, or keeping each in a loose file, is one decision. So only the first of them in a
 * skills folder gets the error.
 */
function misplacedAlike(files: FileStore, catalog: ClaudeCatalog, entry: ClaudeEntry): ClaudeEntry[] {
  const top = /^.*[\\/]skills(?=[\\/])/.exec(entry.file)?.[0];
  const isAlike = ({ cause, file }: ClaudeEntry): boolean =>
    cause === entry.cause &&
    isInside(files.path, top!, file) &&
    !isAmongSamples(files.path, top!, files.path.dirname(file));
  return top ? getOrAdd(misplacedIn(catalog), `${entry.cause} ${top}`, () => catalog.entries.filter(isAlike)) : [];
}

/** Nothing is lost if a file with the same text does load. */
const hasLoadedCopy = (catalog: ClaudeCatalog | undefined, { kind, skill }: ClaudeEntry): boolean =>
  kind === 'skill' && catalog?.loaded.some((other) => other.skill.text === skill.text) === true;

/** Files such as `SKILL.en.md` and `SKILL.de.md` are editions, of which some tool picks one. */
function isOneOfSeveralEditions(files: FileStore, { file }: ClaudeEntry): boolean {
  return files.list(files.path.dirname(file)).filter(({ name }) => /^SKILL\.[\w-]+\.md$/.test(name)).length > 1;
}

export const ignoredFile = defineRule<ClaudeContext>({
  id: 'ignored-file',
  severity: 'error',
  why:
    'Claude Code loads a skill only from `skills/<folder>/SKILL.md`, spelled exactly like that and not nested ' +
    'deeper.',
  check({ skill, entry, catalog, files, show, report }) {
    const name = files.path.basename(entry.file);
    if (statusOf(entry) === 'ignored' && entry.cause !== 'unreadable') {
      const alike =
        (entry.cause === 'too-deep' || entry.cause === 'loose-file') && catalog
          ? misplacedAlike(files, catalog, entry)
          : [];
      const isRepeat = alike[0] !== undefined && alike[0].file !== entry.file;
      const isHarmless =
        isRepeat ||
        (entry.cause === 'loose-file' && isReadByPath({ entry, catalog, files })) ||
        hasLoadedCopy(catalog, entry) ||
        isOneOfSeveralEditions(files, entry);
      const more = isRepeat ? '' : sameProblemInSkills(alike.length - 1);
      report(identitySpan(skill), explainStatus(entry, show) + more, {
        severity: isHarmless ? 'info' : LOWER_SEVERITIES[entry.cause!],
        fixes: moveFixes(files, entry),
      });
    } else if (!entry.cause && entry.kind === 'skill' && name !== SKILL_FILE) {
      const message = `${name} does not load on Linux, where file names are case-sensitive. Rename it to ${SKILL_FILE}.`;
      report(identitySpan(skill), message, { severity: 'warning', fixes: moveFixes(files, entry) });
    }
  },
});
