import fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { namesIn } from './disk';
import { isRunning } from './lock';
import { inUse, tellWatchdog } from './watchdog';

const PREFIX = 'skillwright-run-';

/** Windows keeps a folder until the last process in it has ended. Failing to remove it must not lose the result. */
const remove = (folder: string): Promise<void> =>
  fs.promises.rm(folder, { recursive: true, force: true, maxRetries: 5 }).catch(() => undefined);

/** The folders of processes that ended together with their watchdog, as in a power cut. */
function abandonedFolders(): string[] {
  return namesIn(tmpdir())
    .filter((name) => {
      const owner = name.startsWith(PREFIX) ? Number.parseInt(name.slice(PREFIX.length)) : NaN;
      return owner > 0 && !isRunning(owner);
    })
    .map((name) => path.join(tmpdir(), name));
}

/** Only the user can open the folder. It is removed afterwards, even if this process is killed. */
export async function inTemporaryFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  if (inUse.folders.size === 0) await Promise.all(abandonedFolders().map(remove));
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(tmpdir(), `${PREFIX}${process.pid}-`)));
  inUse.folders.add(folder);
  tellWatchdog();
  try {
    return await work(folder);
  } finally {
    await remove(folder);
    inUse.folders.delete(folder);
    tellWatchdog();
  }
}
