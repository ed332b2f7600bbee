import fs from 'node:fs';
import path from 'node:path';
import { pause } from '../base/task';

const PATIENCE_MS = 3000;

const isHeldOpen = (error: unknown): boolean =>
  process.platform === 'win32' && ['EPERM', 'EACCES', 'EBUSY'].includes((error as NodeJS.ErrnoException).code ?? '');

/**
 * Windows refuses to rename what another program holds open. A virus scanner or an indexer does so with each new file,
 * but only for a moment.
 */
export function rename(from: string, to: string): void {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return fs.renameSync(from, to);
    } catch (error) {
      if (!isHeldOpen(error)) throw error;
      if (Date.now() > deadline) {
        const place = from.endsWith('.tmp') ? to : from;
        throw new Error(`${place} is read-only or in use. Close the programs and terminals that have it open.`, {
          cause: error,
        });
      }
      pause(50);
    }
  }
}

/** A name beside `target`, so that renaming onto it stays on one file system. */
export const temporaryBeside = (target: string): string =>
  path.join(path.dirname(target), `.skillwright-${Math.random().toString(36).slice(2)}.tmp`);

/** Readers see the old content or the new, never a part. Links and permissions stay. */
export function writeAtomically(file: string, content: string | Uint8Array): void {
  const exists = fs.existsSync(file);
  const target = exists ? fs.realpathSync(file) : file;
  if (exists) fs.accessSync(target, fs.constants.W_OK);
  fs.mkdirSync(path.dirname(target), { recursive: true });
  const temporary = temporaryBeside(target);
  try {
    fs.writeFileSync(temporary, content, { flush: true });
    if (exists) fs.chmodSync(temporary, fs.statSync(target).mode);
    rename(temporary, target);
  } finally {
    fs.rmSync(temporary, { force: true });
  }
}
