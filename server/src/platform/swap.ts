import fs from 'node:fs';
import path from 'node:path';
import { ancestors } from './paths';
import { type FileTree, isThere, isWritable, moveTree, removeTree, treeAt, writeTree } from './trees';
import { rename, temporaryBeside } from './writing';

/**
 * The exchange of what is at one place. The new is written beside it, and renames bring it in. How far a swap has got
 * can be told from the disk alone, so another process can undo it.
 */
export interface Swap {
  readonly place: string;
  readonly existed: boolean;
  readonly isRemoval: boolean;
  /** A file with several hard links is overwritten, since a rename would separate them. */
  readonly isInPlace: boolean;
  /** Where the new content is written before the swap. */
  readonly staged: string;
  /** Where the old content is kept during the swap. */
  readonly aside: string;
  /** The folders above the place that do not exist yet, innermost first. */
  readonly newParents: readonly string[];
}

export function swapFor(place: string, tree: FileTree): Swap {
  const stats = fs.lstatSync(place, { throwIfNoEntry: false });
  const isSharedFile = stats !== undefined && stats.isFile() && stats.nlink > 1;
  return {
    place,
    existed: stats !== undefined,
    isRemoval: tree.length === 0,
    isInPlace: isSharedFile && tree[0]?.kind === 'file',
    staged: temporaryBeside(place),
    aside: temporaryBeside(place),
    newParents: ancestors(path, path.dirname(place)).filter((folder) => !isThere(folder)),
  };
}

const overwrite = (from: string, to: string): void => fs.writeFileSync(to, fs.readFileSync(from), { flush: true });

/**
 * Makes sure that `finish` will need no space, since by then it is too late to fail. What cannot be renamed into the
 * backup is copied there now. Only a trial tells: two mounts of one disk have the same device number.
 */
export function prepareBackup({ place, staged, existed }: Swap, keptAt: string): void {
  if (!existed) return;
  let canRename = !fs.lstatSync(place).isDirectory() || isWritable(place);
  fs.mkdirSync(staged);
  try {
    fs.renameSync(staged, path.dirname(keptAt));
  } catch {
    fs.rmdirSync(staged);
    canRename = false;
  }
  if (!canRename) writeTree(keptAt, treeAt(place));
}

/** Does every step that needs disk space, without changing any of the user's files. */
export function stage({ place, staged, aside, isInPlace }: Swap, tree: FileTree): void {
  writeTree(staged, tree);
  if (isInPlace) writeTree(aside, treeAt(place));
}

export function perform({ place, staged, aside, existed, isRemoval, isInPlace }: Swap): void {
  if (isInPlace) return overwrite(staged, place);
  if (existed) rename(place, aside);
  if (!isRemoval) rename(staged, place);
}

/** Undoes a swap without deleting anything: the new content goes back to where it was staged. */
export function undo({ place, staged, aside, existed, isInPlace }: Swap): void {
  const isBegun = existed ? isThere(aside) : !isThere(staged);
  if (!isBegun) return;
  if (isInPlace) {
    if (!fs.readFileSync(aside).equals(fs.readFileSync(place))) overwrite(aside, place);
    return;
  }
  if (isThere(place)) rename(place, staged);
  if (existed) rename(aside, place);
}

/** Removes those of the folders that are empty. */
export function removeEmpty(folders: readonly string[]): void {
  for (const folder of folders) if (isThere(folder) && fs.readdirSync(folder).length === 0) fs.rmdirSync(folder);
}

/** Cleans up after a swap that was never performed, or was undone. */
export function discard({ staged, aside, isInPlace, newParents }: Swap): void {
  removeTree(staged);
  if (isInPlace) removeTree(aside);
  removeEmpty(newParents);
}

/** Cleans up after a successful swap. The old content is moved to `keptAt`. */
export function finish({ staged, aside }: Swap, keptAt: string): void {
  removeTree(staged);
  moveTree(aside, keptAt);
}
