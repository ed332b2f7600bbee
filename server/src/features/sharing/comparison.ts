import path from 'node:path';
import { unique } from '../../base/collections';
import { disk } from '../../platform/disk';
import { sha256 } from '../../platform/folders';
import type { GitIgnores } from '../../platform/git-ignores';
import { isInside } from '../../platform/paths';
import { currentIgnores, privacyIn } from '../../platform/private-files';
import { realPlace, treeAt, type TreeEntry } from '../../platform/trees';
import { diffOf, signatureOf } from '../changes/diffs';
import { readShared, type LeavesOut, type SharedFolder } from '../changes/left-out';

/** What a folder holds, in a form that can be compared with other folders. */
export interface Contents {
  /** By name: what tells the file from another, and when it was changed. */
  readonly shared: ReadonlyMap<string, { signature: string; modified: number }>;
  /** By name: the same, worked out only when asked for, since these can be very large. */
  readonly leftOut: ReadonlyMap<string, () => string>;
  readonly leavesOut: LeavesOut;
}

/** What cannot be read equals nothing else. */
function unlessUnreadable(place: string, sign: () => string): string {
  try {
    return sign();
  } catch {
    return `unreadable ${place}`;
  }
}

/** Two links that say the same can still lead out of their folders to different things. */
function signature(root: string, entry: TreeEntry): string {
  const reached = entry.kind === 'link' ? disk.realPath(entry.from!) : undefined;
  if (!reached || isInside(path, root, reached)) return signatureOf(entry);
  const [outside] = treeAt(reached, () => false);
  return `${signatureOf(entry)} ${outside?.kind === 'file' ? signatureOf(outside) : reached}`;
}

export function contentsOf(folder: string, ignores: GitIgnores): Contents {
  const root = realPlace(folder);
  const leavesOut = privacyIn(root, ignores);
  let read: SharedFolder;
  try {
    read = readShared(root, leavesOut);
  } catch {
    return { shared: new Map([['(unreadable)', { signature: root, modified: 0 }]]), leftOut: new Map(), leavesOut };
  }
  const { shared, leftOut } = read;
  // A folder is told by what it holds, unless it is empty.
  const filled = new Set([...shared, ...leftOut].map(({ name }) => path.posix.dirname(name)));
  const leaves = shared.filter(({ name }) => name !== '' && !filled.has(name));
  const signTree = (place: string): string =>
    sha256(
      treeAt(place)
        .map((each) => each.name + signatureOf(each))
        .join(),
    );
  return {
    shared: new Map(
      leaves.map((entry) => [
        entry.name,
        { signature: unlessUnreadable(entry.from!, () => signature(root, entry)), modified: entry.modified ?? 0 },
      ]),
    ),
    leftOut: new Map(leftOut.map(({ name, from }) => [name, () => unlessUnreadable(from!, () => signTree(from!))])),
    leavesOut,
  };
}

const sharedNames = (copies: readonly Contents[]): string[] =>
  unique(copies.flatMap(({ shared }) => [...shared.keys()]));

/**
 * What tells a file from another in each copy. Where a copy ignores the file, it counts as equal to the first that does
 * not.
 */
export function signaturesOf(copies: readonly Contents[], name: string): (string | undefined)[] {
  const compared = copies.filter(({ shared, leavesOut }) => shared.has(name) || !leavesOut(name, false));
  return copies.map((copy) => (compared.includes(copy) ? copy : compared[0])?.shared.get(name)?.signature);
}

export const differingNames = (copies: readonly Contents[]): string[] =>
  sharedNames(copies)
    .filter((name) => unique(signaturesOf(copies, name)).length > 1)
    .sort();

/** It includes the files that one copy shares and another ignores. */
export function differingLeftOut(copies: readonly Contents[]): string[] {
  const differs = (name: string): boolean =>
    copies.some(({ leftOut }) => !leftOut.has(name)) ||
    unique(copies.map(({ leftOut }) => leftOut.get(name)!())).length > 1;
  const isIgnoredSomewhere = (name: string): boolean =>
    copies.some(({ shared, leavesOut }) => !shared.has(name) && leavesOut(name, false));
  const leftOut = unique(copies.flatMap((copy) => [...copy.leftOut.keys()])).filter(differs);
  return unique([...leftOut, ...sharedNames(copies).filter(isIgnoredSomewhere)]).sort();
}

/** What a sync between two folders neither carries nor replaces: all that is private or generated in one of them. */
export function leftOutOfSync(first: string, second: string): LeavesOut {
  const ignores = currentIgnores();
  const inFirst = privacyIn(realPlace(first), ignores);
  const inSecond = privacyIn(realPlace(second), ignores);
  return (name, isFolder) => inFirst(name, isFolder) ?? inSecond(name, isFolder);
}

export function diffOfCopies(label: string, before: string, after: string): Promise<string> {
  const leavesOut = leftOutOfSync(before, after);
  return diffOf(label, readShared(realPlace(before), leavesOut).shared, readShared(realPlace(after), leavesOut).shared);
}
