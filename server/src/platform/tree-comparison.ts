import { createHash } from 'node:crypto';
import { chunksOf, treeAt, type FileTree, type TreeEntry } from './trees';

/** Unlike `hashOf`, this tells line ends apart. */
function exactHashOf(file: TreeEntry): string {
  const hash = createHash('sha256');
  for (const chunk of chunksOf(file)) hash.update(chunk);
  return hash.digest('hex');
}

/** An entry without a mode gets the default one, which for a file has no run bits. */
const hasMode = ({ kind, mode = 0 }: TreeEntry, wanted: number | undefined): boolean =>
  wanted === undefined ? kind !== 'file' || (mode & 0o111) === 0 : mode === wanted;

function isSame(wanted: TreeEntry, found: TreeEntry | undefined): boolean {
  if (found?.kind !== wanted.kind) return false;
  if (wanted.kind === 'link') return found.target === wanted.target;
  if (!hasMode(found, wanted.mode)) return false;
  return wanted.kind !== 'file' || (found.size === wanted.size && exactHashOf(found) === exactHashOf(wanted));
}

/** Whether writing the tree at `place` would change nothing but modification times. */
export function isAlreadyAt(place: string, tree: FileTree): boolean {
  const found = new Map(treeAt(place).map((entry) => [entry.name, entry]));
  // A tree need not list the folders that its files are in.
  const names = new Set(
    tree.flatMap(({ name }) => ['', ...name.split('/').map((_, at, parts) => parts.slice(0, at + 1).join('/'))]),
  );
  try {
    return found.size === names.size && tree.every((entry) => isSame(entry, found.get(entry.name)));
  } catch {
    return false; // A file that cannot be read can still be replaced.
  }
}
