import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { UserError } from '../base/errors';
import { pause } from '../base/task';

const held = new Set<string>();

export function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return true;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** The claim of another process that is still running. Those of dead ones are removed. */
function rivalClaim(folder: string, own: string): string | undefined {
  for (const name of fs.readdirSync(folder)) {
    const claim = path.join(folder, name);
    const pid = Number.parseInt(name);
    if (claim === own || !(pid > 0)) continue;
    if (pid !== process.pid && isRunning(pid)) return claim;
    fs.rmSync(claim, { force: true });
  }
  return undefined;
}

/**
 * Runs `work` while no other process does so with this folder. A lock lasts as long as its process. The usual libraries
 * let it expire by time, which would take it from a long copy and keep it after a kill.
 */
export function withLock<T>(folder: string, work: () => T, patienceMs = 30_000): T {
  if (held.has(folder)) return work();
  const own = path.join(folder, `${process.pid}-${randomUUID()}`);
  const deadline = Date.now() + patienceMs;
  fs.mkdirSync(folder, { recursive: true });
  try {
    for (;;) {
      fs.writeFileSync(own, '');
      const rival = rivalClaim(folder, own);
      if (!rival) break;
      fs.rmSync(own);
      if (Date.now() > deadline)
        throw new UserError(`Another skillwright process is changing files. If none is running, delete ${rival}.`);
      pause(20 + Math.random() * 80);
    }
    held.add(folder);
    return work();
  } finally {
    held.delete(folder);
    try {
      fs.rmSync(own, { force: true });
    } catch {
      // The work is done, and a claim ends with its process.
    }
  }
}
