import { listOfFiles } from '../../base/wording';
import { identitySpan } from '../spans';
import { defineRule } from '../rule';

const FOLDERS = ['references', 'reference'];

/** In a list or a table, authors also name a file without a proper path: with spaces, or without its extension. */
const isNamedIn = (text: string, name: string): boolean =>
  text.includes(name) || text.includes(`\`${name.replace(/\.\w+$/, '')}\``);

export const unusedReference = defineRule({
  id: 'unused-reference',
  severity: 'info',
  why: 'The model reads a file in `references/` only if the skill tells it of the file.',
  check({ skill, entry: { baseDir }, reachableFiles, files, report }) {
    if (!baseDir) return;
    const { path } = files;
    const isReached = (file: string): boolean =>
      reachableFiles().files.has(path.join(baseDir, file)) ||
      reachableFiles().documents.some((document) => isNamedIn(document.text, path.basename(file)));
    const unused = files
      .list(baseDir)
      .filter(({ name }) => FOLDERS.includes(name))
      .flatMap(({ name }) =>
        files.filesBelow(path.join(baseDir, name), (each) => each.startsWith('.')).map((file) => `${name}/${file}`),
      )
      .filter((file) => !isReached(file));
    if (unused.length === 0) return;

    report(
      identitySpan(skill),
      `Nothing mentions ${listOfFiles(unused)}, so the model will not read ${unused.length > 1 ? 'them' : 'it'}. Add a link that says when to.`,
      { related: unused.slice(0, 10).map((file) => ({ file: path.join(baseDir, file), message: 'Not mentioned' })) },
    );
  },
});
