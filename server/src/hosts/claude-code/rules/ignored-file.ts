import { getOrAdd } from '../../../base/collections';
import type { Fix, Severity } from '../../../base/finding';
import { perObject } from '../../../base/memo';
import { asList } from '../../../base/values';
import { sameProblemInSkills } from '../../../base/wording';
import { isAmongSamples } from '../../../components/samples';
import { isReadByPath } from '../../../lint/read-by-path';
import { defineRule } from '../../../lint/rule';
import { identitySpan } from '../../../lint/spans';
import type { FileStore } from '../../../platform/file-store';
import type { FolderEntry } from '../../../platform/file-system';
import { isInside, relativeWithSlashes } from '../../../platform/paths';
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

const loadedTextsOf = perObject(({ loaded }: ClaudeCatalog) => new Set(loaded.map(({ skill }) => skill.text)));

/** Files such as `SKILL.en.md` and `SKILL.de.md` are editions, of which some tool picks one. */
function isOneOfSeveralEditions(files: FileStore, { cause, file }: ClaudeEntry): boolean {
  const isEdition = ({ name }: FolderEntry): boolean => /^SKILL\.[\w-]+\.md$/.test(name);
  return cause === 'file-name' && files.list(files.path.dirname(file)).filter(isEdition).length > 1;
}

/** Some tools generate a folder of skills, and a table in the project's instructions that sends the model to each file. */
function isInInstructions(
  files: FileStore,
  catalog: ClaudeCatalog | undefined,
  { plugin, file }: ClaudeEntry,
): boolean {
  // A plugin's users do not get the instructions of its author's project.
  const project = plugin ? undefined : catalog?.setup.project;
  return (
    project !== undefined &&
    files.source(files.path.join(project, 'CLAUDE.md')).text.includes(relativeWithSlashes(files.path, project, file))
  );
}

/** Whether a loose file was left behind when its skill got a folder. */
const isLeftover = (files: FileStore, { file }: ClaudeEntry): boolean =>
  files.kind(files.path.join(file.replace(/\.md$/, ''), SKILL_FILE)) === 'file';

/** Nothing is lost if a skill with the same text does load, or if the file is used in another way. */
const losesNothing = (files: FileStore, catalog: ClaudeCatalog | undefined, entry: ClaudeEntry): boolean =>
  (entry.kind === 'skill' && catalog !== undefined && loadedTextsOf(catalog).has(entry.skill.text)) ||
  (entry.cause === 'loose-file' && (isLeftover(files, entry) || isReadByPath({ entry, catalog, files }))) ||
  isInInstructions(files, catalog, entry) ||
  isOneOfSeveralEditions(files, entry);

/** The manifest names the file instead of its folder. `broken-plugin` reports that where it can be corrected. */
const isListedAsFile = ({ path }: FileStore, { plugin, file }: ClaudeEntry): boolean =>
  asList(plugin?.contents.manifest?.values.skills).some((each) => path.join(plugin!.root, String(each)) === file);

const misplacedIn = perObject<ClaudeCatalog, Map<string, ClaudeEntry[]>>(() => new Map());

/**
 * Sorting skills into category folders, or keeping each in a loose file, is one decision. So only the first of them in a
 * skills folder gets the error.
 */
function misplacedAlike(files: FileStore, catalog: ClaudeCatalog, entry: ClaudeEntry): ClaudeEntry[] {
  const top = /^.*[\\/]skills(?=[\\/])/.exec(entry.file)?.[0];
  const isAlike = (other: ClaudeEntry): boolean =>
    other.cause === entry.cause &&
    isInside(files.path, top!, other.file) &&
    !isAmongSamples(files.path, top!, files.path.dirname(other.file)) &&
    !losesNothing(files, catalog, other);
  return top ? getOrAdd(misplacedIn(catalog), `${entry.cause} ${top}`, () => catalog.entries.filter(isAlike)) : [];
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
      const isHarmless = isRepeat || isListedAsFile(files, entry) || losesNothing(files, catalog, entry);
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
