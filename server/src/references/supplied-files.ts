// A path that leads nowhere in the repository can still work: the text may say where it starts, or something may create
// the file before the model needs it.
import { getOrAdd, unique } from '../base/collections';
import type { FileStore } from '../platform/file-store';
import { GitIgnores } from '../platform/git-ignores';
import { ancestors, isInside, relativeWithSlashes } from '../platform/paths';
import { realSpelling } from '../platform/spelling';
import type { Document, Origin, ResolvedPath } from './model';
import { folderOfKnownSkill } from './resolve';

const INSTALLER = /^(?:install|deploy|setup|build|sync)[\w-]*\.(?:sh|ps1|py|[cm]?js|ts)$/i;
const COPIES = /\b(?:cp|rsync|ln|copy\w*|import-dir)\b/i;

/** As in "the `pricing` skill has the table in `references/rates.md`". */
function belongsToNamedSkill(
  files: FileStore,
  { text, origin }: Document,
  { start, end, path }: ResolvedPath,
): boolean {
  // Without a folder of that name, as in a command, any skill that the text has named may be meant.
  const hasOwnFolder = origin.skillFolder && files.findIgnoringCase(origin.skillFolder, path.split('/', 1)[0]!);
  const from = hasOwnFolder ? Math.max(0, start - 600) : 0;
  const words = unique(text.slice(from, end + 80).match(/[\w-]+/g) ?? []);
  const neighbors = origin.skillFolder && files.path.dirname(origin.skillFolder);
  return words.some((word) => {
    const isNeighbor = neighbors && files.findIgnoringCase(neighbors, word)?.name === word;
    const folder = isNeighbor ? files.path.join(neighbors, word) : folderOfKnownSkill(origin, word);
    return folder !== undefined && realSpelling(files, folder, path) !== undefined;
  });
}

/** As in "all of these are in `plugins/help/references/`". The path may start in that folder, or repeat its name. */
function isBelowNamedFolder(files: FileStore, { paths }: Document, { path }: ResolvedPath): boolean {
  const folders = paths.flatMap((other) =>
    other.target && other.outcome !== 'missing' && other.path.endsWith('/') ? other.target : [],
  );
  return folders.some((folder) =>
    [folder, files.path.dirname(folder)].some((base) => files.kind(files.path.join(base, path)) === 'file'),
  );
}

/** Installers put skills side by side, each in a folder with its `name`, whatever its folder is called here. */
function isSiblingByName({ path }: FileStore, { origin }: Document, missing: string): boolean {
  const fromSkill = origin.skillFolder ? relativeWithSlashes(path, origin.skillFolder, missing) : '';
  const name = /^\.\.\/([\w-]+)(?:\/SKILL\.md)?$/.exec(fromSkill)?.[1];
  return (
    name !== undefined && !origin.plugin && origin.catalog?.entries.some(({ skill }) => skill.name === name) === true
  );
}

/**
 * A skill that no agent loads where it is may be put together by a script nearby, which copies shared folders into it.
 */
function isAddedByInstaller(
  files: FileStore,
  { skillFolder, catalog, publication }: Origin,
  { path }: ResolvedPath,
): boolean {
  const isInstalledAsIs = publication ?? catalog?.loaded.some(({ baseDir }) => baseDir === skillFolder);
  const folder = path.split('/').find((segment) => !segment.startsWith('.'));
  if (isInstalledAsIs || !skillFolder || !folder || folder === path) return false;
  const copiesFolder = (script: string): boolean =>
    files
      .source(script)
      .text.split('\n')
      .some((line) => line.includes(folder) && COPIES.test(line));
  return ancestors(files.path, skillFolder)
    .slice(1, 4)
    .some((above) =>
      files.list(above).some(({ name }) => INSTALLER.test(name) && copiesFolder(files.path.join(above, name))),
    );
}

/** A document that is a symbolic link belongs to the folder of its target, and its paths are written for that folder. */
function isBesideRealFile(files: FileStore, { file }: Origin, { path }: ResolvedPath): boolean {
  const folder = files.path.dirname(files.realPath(file));
  return folder !== files.realPath(files.path.dirname(file)) && files.kind(files.path.join(folder, path)) !== undefined;
}

// A catalog is replaced when the disk changes, so what was read for it is never outdated.
const ignoresByCatalog = new WeakMap<object, GitIgnores>();

/** A file that git ignores is one that a run or a build creates, and one in a submodule comes with its checkout. */
export function isSuppliedLater(files: FileStore, origin: Pick<Origin, 'file' | 'catalog'>, missing: string): boolean {
  const { file } = origin;
  if (isInSubmodule(files, file, missing)) return true;
  const ignores = getOrAdd(ignoresByCatalog, origin.catalog ?? origin, () => new GitIgnores(files));
  // If the whole skill is ignored, that says nothing about one of its files.
  return ignores.isIgnored(missing, false) && !ignores.isIgnored(file, false);
}

/** The folders of the submodules in the repository that contains a file. */
function submoduleFoldersOf(files: FileStore, file: string): string[] {
  const root = files.gitRoot(files.path.dirname(file));
  if (!root || !files.findIgnoringCase(root, '.gitmodules')) return [];
  const { text } = files.source(files.path.join(root, '.gitmodules'));
  return [...text.matchAll(/^\s*path *= *(.*\S)/gm)].map(([, folder]) => files.path.join(root, folder!));
}

/** Whether a path is in a submodule of the repository that `file` is in. A plain clone leaves such a folder empty. */
export const isInSubmodule = (files: FileStore, file: string, path: string): boolean =>
  submoduleFoldersOf(files, path).some(
    (folder) => isInside(files.path, folder, path) && !isInside(files.path, folder, file),
  );

/** Whether the model will find the file `missing` after all. This never parses the document. */
export const isSupplied = (files: FileStore, document: Document, reference: ResolvedPath, missing: string): boolean =>
  isSiblingByName(files, document, missing) ||
  isSuppliedLater(files, document.origin, missing) ||
  isAddedByInstaller(files, document.origin, reference) ||
  isBesideRealFile(files, document.origin, reference) ||
  (reference.form === 'text' &&
    (isBelowNamedFolder(files, document, reference) || belongsToNamedSkill(files, document, reference)));
