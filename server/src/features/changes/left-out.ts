import path from 'node:path';
import { listOf } from '../../base/wording';
import type { PrivacyOf } from '../../platform/private-files';
import { treeAt, type FileTree } from '../../platform/trees';

/** Whether a file or folder of a skill stays where it is. It holds for all that is below such a folder too. */
export type LeavesOut = (...entry: Parameters<PrivacyOf>) => unknown;

/** The folders above a name, outermost first, and then the name itself. */
export function pathsDownTo(name: string): string[] {
  const parts = name.split('/');
  return parts.map((_, index) => parts.slice(0, index + 1).join('/'));
}

const parentOf = (name: string): string => path.posix.dirname(name).replace(/^\.$/, '');

export interface SharedFolder {
  /** What is meant for others. */
  readonly shared: FileTree;
  /** The topmost files and folders that are not. */
  readonly leftOut: FileTree;
}

export function readShared(folder: string, leavesOut: LeavesOut): SharedFolder {
  const tree = treeAt(folder, (name) => !leavesOut(name, true));
  const leftOut = new Set(tree.filter(({ name, kind }) => leavesOut(name, kind === 'folder')));
  const rest = tree.filter((entry) => !leftOut.has(entry));
  // A folder that holds nothing else is not carried as an empty one.
  const filled = new Set(rest.map(({ name }) => parentOf(name)));
  const hollow = new Set([...leftOut].map(({ name }) => parentOf(name)).filter((name) => !filled.has(name)));
  return { shared: rest.filter(({ name }) => !hollow.has(name)), leftOut: [...leftOut] };
}

export function leftOutNotes(skillName: string, { leftOut }: SharedFolder): string[] {
  return leftOut.length > 0 ? [`Left out of ${skillName}: ${listOf(leftOut.map(({ name }) => name))}.`] : [];
}
