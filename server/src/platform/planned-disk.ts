import path from 'node:path';
import { groupBy } from '../base/collections';
import { disk } from './disk';
import type { EntryKind, FileSystem } from './file-system';
import { isInside } from './paths';
import type { FileTree, TreeEntry } from './trees';

const kindOf = ({ kind }: TreeEntry): EntryKind => (kind === 'link' ? 'other' : kind);

/** The disk as it will be once `tree` has replaced what is at `folder`. Links within the tree are not followed. */
export function plannedDisk(folder: string, tree: FileTree): FileSystem {
  const entries = new Map(tree.map((entry) => [path.join(folder, entry.name), entry]));
  const children = groupBy(entries.keys(), (place) => path.dirname(place));
  const isPlanned = (place: string): boolean => isInside(path, folder, place);
  return {
    path,
    list(place) {
      if (!isPlanned(place)) return disk.list(place);
      return (children.get(place) ?? []).map((child) => {
        const entry = entries.get(child)!;
        return { name: path.basename(child), kind: kindOf(entry), isLink: entry.kind === 'link' };
      });
    },
    status(place) {
      if (!isPlanned(place)) return disk.status(place);
      const entry = entries.get(place);
      return entry && { kind: kindOf(entry), size: entry.size, modified: entry.modified ?? 0, executable: false };
    },
    read(place, maxBytes) {
      if (!isPlanned(place)) return disk.read(place, maxBytes);
      const entry = entries.get(place);
      return entry?.kind === 'file' ? (entry.content ?? disk.read(entry.from!, maxBytes)) : 'missing';
    },
    realPath: (place) => (isPlanned(place) ? place : disk.realPath(place)),
  };
}
