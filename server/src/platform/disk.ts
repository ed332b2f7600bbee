import fs from 'node:fs';
import path from 'node:path';
import type { EntryKind, FileSystem } from './file-system';
import { recordedRunBits } from './git';
import { stat } from './stat';

function kindOf(entry: fs.Dirent | fs.Stats | undefined): EntryKind {
  if (entry?.isFile()) return 'file';
  return entry?.isDirectory() ? 'folder' : 'other';
}

function failureOf(error: unknown): 'missing' | 'unreadable' {
  return ['ENOENT', 'ENOTDIR', 'ELOOP'].includes((error as NodeJS.ErrnoException).code ?? '')
    ? 'missing'
    : 'unreadable';
}

export const disk: FileSystem = {
  path,
  recordedRunBits: process.platform === 'win32' ? recordedRunBits : undefined,

  list(folder) {
    try {
      return fs.readdirSync(folder, { withFileTypes: true }).map((entry) => {
        const isLinked = entry.isSymbolicLink();
        return {
          name: entry.name,
          kind: kindOf(isLinked ? stat(path.join(folder, entry.name)) : entry),
          isLink: isLinked,
        };
      });
    } catch (error) {
      return failureOf(error);
    }
  },

  status(file) {
    const stats = stat(file);
    return (
      stats && {
        kind: kindOf(stats),
        size: stats.size,
        modified: stats.mtimeMs,
        executable: (stats.mode & 0o100) !== 0,
      }
    );
  },

  read(file, maxBytes) {
    let descriptor: number | undefined;
    try {
      // Most files that are looked for do not exist, and an exception for each would be slow.
      const stats = fs.statSync(file, { throwIfNoEntry: false });
      if (!stats) return 'missing';
      if (!stats.isFile()) return 'not-a-file';
      if (stats.size > maxBytes) return 'too-large';
      // If the file has become a pipe in the meantime, opening it without O_NONBLOCK would block forever.
      descriptor = fs.openSync(file, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
      const bytes = Buffer.allocUnsafe(stats.size);
      return bytes.subarray(0, fs.readSync(descriptor, bytes, 0, stats.size, 0));
    } catch (error) {
      return failureOf(error);
    } finally {
      if (descriptor !== undefined) fs.closeSync(descriptor);
    }
  },

  realPath(file) {
    try {
      return fs.realpathSync.native(file);
    } catch {
      return undefined;
    }
  },
};

/** Empty for a folder that is missing or cannot be read. */
export function namesIn(folder: string): string[] {
  const entries = disk.list(folder);
  return typeof entries === 'string' ? [] : entries.map(({ name }) => name);
}

/** Unlike `disk.read`, this throws. */
export const readText = (file: string): string => new TextDecoder().decode(fs.readFileSync(file));

export const streamBytes = (file: string): AsyncIterable<Buffer> =>
  fs.createReadStream(file, { highWaterMark: 2 ** 20 });

export const isLink = (file: string): boolean => fs.lstatSync(file).isSymbolicLink();
