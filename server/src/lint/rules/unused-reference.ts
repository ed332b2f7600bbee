import { listOfFiles } from '../../base/wording';
import { isProjectPage } from '../../references/model';
import { identitySpan } from '../spans';
import { defineRule } from '../rule';

const FOLDERS = ['references', 'reference'];

/** These are written for people, or for an agent that works on the skill. */
const NOT_FOR_THE_MODEL =
  /^(?:SKILL|AGENTS?|CLAUDE|GEMINI|WARP|POWER|TODO|ACKNOWLEDGE?MENTS|PROVENANCE|GENERATION|SYNC|PUBLISH|NOTICES?|AUTHORS|CREDITS|ROADMAP|HISTORY|SOURCES?|SPEC)\b|readme|licen[cs]e|change|release|test|eval|log\b|notes|results|report|summary/i;

const mayHoldInstructions = (name: string): boolean =>
  name.endsWith('.md') && !name.startsWith('.') && !isProjectPage(name) && !NOT_FOR_THE_MODEL.test(name);

/** In a list or a table, authors also name a file without a proper path: with spaces, or without its extension. */
const isNamedIn = (text: string, name: string): boolean =>
  text.includes(name) || text.includes(`\`${name.replace(/\.\w+$/, '')}\``);

export const unusedReference = defineRule({
  id: 'unused-reference',
  severity: 'info',
  why: 'The model reads a file in `references/` or next to `SKILL.md` only if the skill mentions it.',
  check({ skill, entry: { baseDir, plugin }, reachableFiles, files, report }) {
    if (!baseDir) return;
    const { path } = files;
    const isReached = (file: string): boolean =>
      reachableFiles().files.has(path.join(baseDir, file)) ||
      reachableFiles().documents.some((document) => isNamedIn(document.text, path.basename(file)));
    // At the root of a repository or a plugin, most pages are about the project.
    const isRoot = baseDir === plugin?.root || files.findIgnoringCase(baseDir, '.git') !== undefined;
    const beside = isRoot
      ? []
      : files
          .list(baseDir)
          .map(({ name }) => name)
          .filter(mayHoldInstructions);
    const unused = files
      .list(baseDir)
      .filter(({ name }) => FOLDERS.includes(name))
      .flatMap(({ name }) =>
        files.filesBelow(path.join(baseDir, name), (each) => each.startsWith('.')).map((file) => `${name}/${file}`),
      )
      .concat(beside)
      .filter((file) => !isReached(file));
    if (unused.length === 0) return;

    report(
      identitySpan(skill),
      `The skill never mentions ${listOfFiles(unused)}, so the model will not read ` +
        `${unused.length > 1 ? 'them' : 'it'}. Add a link, and say when to follow it.`,
      { related: unused.slice(0, 10).map((file) => ({ file: path.join(baseDir, file), message: 'Not mentioned' })) },
    );
  },
});
