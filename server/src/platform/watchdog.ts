// A process that is killed cannot clean up. So while there are temporary folders, a second process waits for this one
// to end, and then stops the programs that were still running and removes the folders.
import { spawn, type ChildProcessByStdio } from 'node:child_process';
import { tmpdir } from 'node:os';
import type { Writable } from 'node:stream';

/** Each line of its input is the whole state. The input ends when this process does, however that happens. */
const SCRIPT = `
let state = { folders: [], programs: [] };
const attempt = (work) => { try { work(); } catch {} };
const signal = (name) => state.programs.forEach((pid) => attempt(() => process.kill(-pid, name)));
const remove = () => state.folders.forEach((folder) =>
  attempt(() => require('node:fs').rmSync(folder, { recursive: true, force: true, maxRetries: 5 })));
require('node:readline').createInterface({ input: process.stdin })
  .on('line', (line) => attempt(() => (state = JSON.parse(line))))
  .on('close', () => {
    if (state.folders.length === 0) return;
    // An agent that is asked to stop also ends its shells, which have process groups of their own.
    signal('SIGTERM');
    remove();
    setTimeout(() => { signal('SIGKILL'); remove(); }, 1000);
  });`;

/** Whoever changes these calls `tellWatchdog`. Each program leads a process group. */
export const inUse = { folders: new Set<string>(), programs: new Set<number>() };

let watchdog: ChildProcessByStdio<Writable, null, null> | undefined;

function start(): NonNullable<typeof watchdog> {
  const child = spawn(process.execPath, ['-e', SCRIPT], {
    cwd: tmpdir(),
    // In the editor, the executable is Electron.
    env: { ...process.env, ELECTRON_RUN_AS_NODE: '1', NODE_OPTIONS: '' },
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
    windowsHide: true,
  });
  // The work can go on without it: the next run removes what a kill left.
  for (const each of [child, child.stdin]) each.on('error', () => undefined);
  child.unref();
  return child;
}

export function tellWatchdog(): void {
  const { folders, programs } = inUse;
  if (folders.size > 0) watchdog ??= start();
  watchdog?.stdin.write(`${JSON.stringify({ folders: [...folders], programs: [...programs] })}\n`);
  if (folders.size > 0) return;
  watchdog?.stdin.end();
  watchdog = undefined;
}
