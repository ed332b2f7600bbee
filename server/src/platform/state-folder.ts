// The state folder holds the backups, the lock, and the journal of a change that is under way.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { messageOf, UserError } from '../base/errors';
import { stat } from './stat';
import { isWritable } from './trees';

const inHome = (home: string): string => path.join(home, '.skillwright');

/** Containers often have a read-only home. The name is fixed, so that a later command finds the backups again. */
function fallbackFor(home: string): string {
  const hash = createHash('sha256').update(`${process.getuid?.()} ${home}`).digest('hex');
  return path.join(tmpdir(), `skillwright-state-${hash.slice(0, 16)}`);
}

/** Anyone can create a name in the temporary folder, and a planted backup could overwrite any of the user's files. */
function isPrivateFolder(folder: string): boolean {
  if (!stat(folder)) return false;
  const stats = fs.lstatSync(folder);
  return stats.isDirectory() && (!process.getuid || (stats.uid === process.getuid() && (stats.mode & 0o077) === 0));
}

/** The state folders that exist, the one in the home folder first. */
export const stateFoldersOf = (home: string): string[] => [
  ...[inHome(home)].filter((folder) => stat(folder)),
  ...[fallbackFor(home)].filter(isPrivateFolder),
];

export const cannotKeepBackup = (folder: string, error: unknown): UserError =>
  new UserError(
    `Nothing was changed, because no backup can be kept in ${folder} (${messageOf(error)}). Free some space there, or make it writable.`,
  );

/** Returns false where that is not permitted. */
function createWritable(folder: string): boolean {
  try {
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
    return isWritable(folder);
  } catch (error) {
    const { code = '' } = error as NodeJS.ErrnoException;
    if (['EACCES', 'EPERM', 'EROFS', 'ENOTDIR', 'ENOENT'].includes(code)) return false;
    throw cannotKeepBackup(folder, error);
  }
}

export function writableStateFolder(home: string): string {
  if (createWritable(inHome(home))) return inHome(home);
  const fallback = fallbackFor(home);
  if (createWritable(fallback) && isPrivateFolder(fallback)) return fallback;
  throw new UserError(
    `Nothing was changed, because no backup can be kept: ${inHome(home)} is read-only, and ${fallback} is ` +
      'read-only or open to other users. Make one of them writable only by you.',
  );
}
