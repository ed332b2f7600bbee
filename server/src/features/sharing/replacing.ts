import path from 'node:path';
import { Refused } from '../../base/errors';
import { listOfFiles } from '../../base/wording';
import { plannedDisk } from '../../platform/planned-disk';
import { currentIgnores, privacyIn } from '../../platform/private-files';
import { type FileTree, realPlace, treeAt, type TreeEntry } from '../../platform/trees';
import type { AgentView } from '../../workspace/project';
import { type LeavesOut, pathsDownTo } from '../changes/left-out';

/** `incoming`, with those of the `old` entries that are to stay and the folders that hold them. */
function merge(incoming: FileTree, old: FileTree, staying: FileTree): FileTree {
  const kinds = new Map(incoming.map(({ name, kind }) => [name, kind]));
  const kept = staying.filter(({ name }) => !kinds.has(name));
  for (const { name, from } of kept) {
    if (pathsDownTo(name).some((above) => (kinds.get(above) ?? 'folder') !== 'folder'))
      throw new Refused(`${from} would be lost, because its folder would become a file or a link. Move it away first.`);
  }
  const needed = new Set(kept.flatMap(({ name }) => pathsDownTo(name)));
  return [...incoming, ...old.filter(({ name }) => needed.has(name) && !kinds.has(name))];
}

/**
 * What the folder `target` holds once `incoming` has replaced it: the entries that `stays` picks are kept, unless
 * `incoming` has one of the same name. A private file that is kept also stays ignored.
 */
export function replacementOf({ show }: AgentView, target: string, incoming: FileTree, stays: LeavesOut): FileTree {
  const folder = realPlace(target);
  const old = treeAt(folder);
  const staying = old.filter(({ name, kind }) => stays(name, kind === 'folder'));
  if (staying.length === 0) return incoming;

  const before = privacyIn(folder);
  const privateFiles = staying.filter(({ name, kind }) => kind !== 'folder' && before(name, false) === 'private');
  function exposedBy(tree: FileTree): TreeEntry[] {
    const after = privacyIn(folder, currentIgnores({ disk: plannedDisk(folder, tree) }));
    const entries = new Set(tree);
    return privateFiles.filter((file) => entries.has(file) && !after(file.name, false));
  }
  const plain = merge(incoming, old, staying);
  if (privateFiles.length === 0 || exposedBy(plain).length === 0) return plain;

  const ignoreFiles = old.filter(({ name }) => path.posix.basename(name) === '.gitignore');
  const withIgnoreFiles = merge(incoming, old, [...staying, ...ignoreFiles]);
  const exposed = exposedBy(withIgnoreFiles).map(({ name }) => name);
  if (exposed.length === 0) return withIgnoreFiles;
  throw new Refused(
    `${listOfFiles(exposed)} in ${show(target)} would no longer be ignored, because its .gitignore would be replaced. Nothing was written. Add the same patterns to the .gitignore of the skill that you copy.`,
  );
}
