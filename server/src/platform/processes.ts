import { type ChildProcessWithoutNullStreams, spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import spawn from 'cross-spawn';
import { commandLineOf, isBatchFile, wouldBeMangled } from './programs';
import { inUse, tellWatchdog } from './watchdog';

function parentOnLinux(pid: string): number {
  try {
    // The program's name stands in brackets, and may hold any character.
    return Number(/\) \S+ (\d+)[^)]*$/.exec(readFileSync(`/proc/${pid}/stat`, 'utf8'))?.[1]);
  } catch {
    return NaN; // it has just ended
  }
}

function pidsOnLinux(): string[] {
  try {
    return readdirSync('/proc').filter((name) => /^\d+$/.test(name));
  } catch {
    return []; // a sandbox may have no /proc, and the process itself must still be ended
  }
}

/** Each process with its parent. Slim Linux images have no `ps`. */
function family(): number[][] {
  if (process.platform === 'linux') return pidsOnLinux().map((pid) => [Number(pid), parentOnLinux(pid)]);
  const { stdout } = spawnSync('/bin/ps', ['-A', '-o', 'pid=', '-o', 'ppid='], { encoding: 'utf8' });
  return (stdout ?? '').split('\n').map((line) => line.trim().split(/\s+/).map(Number));
}

function kill(pid: number): void {
  try {
    process.kill(pid, 'SIGKILL');
  } catch {
    // It has ended already.
  }
}

/** Ends what is left of the group that this process led. */
function endGroup(leader: number): void {
  if (process.platform !== 'win32') kill(-leader);
}

/**
 * Ends a running process and all that it started. An agent gives each shell a group of its own, so its group is not
 * enough. It is synchronous, since it also runs while this program exits.
 */
function endTree(root: number): void {
  if (process.platform === 'win32') {
    const taskkill = path.join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', 'taskkill.exe');
    spawnSync(taskkill, ['/pid', String(root), '/t', '/f'], { windowsHide: true });
    return kill(root);
  }
  const all = family();
  const tree = [root];
  for (const member of tree) tree.push(...all.filter(([, parent]) => parent === member).map(([pid]) => pid!));
  for (const member of tree) {
    endGroup(member);
    kill(member);
  }
}

export interface ProcessOptions {
  readonly cwd: string;
  readonly seconds: number;
  readonly maxChars: number;
  readonly env?: NodeJS.ProcessEnv;
  readonly input?: string;
  readonly signal?: AbortSignal;
  /** Gets each whole line of the output. Once it says yes, the program is ended. */
  readonly isEnough?: (line: string) => boolean;
}

export interface ProcessResult {
  readonly stdout: string;
  readonly stderr: string;
  readonly status?: number;
  /** Why it has no status. */
  readonly stopped?: 'not-found' | 'cannot-start' | 'batch-file' | 'time' | 'output' | 'cancelled' | 'enough';
}

const running = inUse.programs;
const endRunning = (): void => running.forEach(endTree);

/** Runs a program without a shell. At a limit, or when cancelled, it is ended together with its children. */
export function runProcess(program: string, args: readonly string[], options: ProcessOptions): Promise<ProcessResult> {
  const { cwd, env, signal, maxChars } = options;
  const ownGroup = process.platform !== 'win32';
  const [file, ...leading] = commandLineOf(program, env) ?? [];
  if (!file) return Promise.resolve({ stdout: '', stderr: '', stopped: 'not-found' });
  if (isBatchFile(file) && wouldBeMangled(args))
    return Promise.resolve({ stdout: '', stderr: '', stopped: 'batch-file' });
  return new Promise((resolve) => {
    // Node alone refuses batch files.
    const child = spawn(file, [...leading, ...args], {
      cwd,
      env,
      detached: ownGroup,
      windowsHide: true,
    }) as ChildProcessWithoutNullStreams;
    const output = { stdout: '', stderr: '' };
    let stopped: ProcessResult['stopped'];

    const { pid } = child;
    let seen = 0;
    if (pid) running.add(pid);
    tellWatchdog();
    if (!process.listeners('exit').includes(endRunning)) process.on('exit', endRunning);

    const stop = (reason: ProcessResult['stopped']): void => {
      stopped ??= reason;
      if (pid && running.has(pid)) endTree(pid);
      child.stdout.destroy();
      child.stderr.destroy();
    };
    const cancel = (): void => stop('cancelled');
    const timer = setTimeout(() => stop('time'), options.seconds * 1000);
    signal?.addEventListener('abort', cancel);
    if (signal?.aborted) cancel();

    for (const stream of ['stdout', 'stderr'] as const) {
      child[stream].setEncoding('utf8').on('data', (text: string) => {
        output[stream] += text;
        if (output[stream].length <= maxChars) return;
        output[stream] = output[stream].slice(0, maxChars);
        stop('output');
      });
    }
    child.stdout.on('data', () => {
      if (!options.isEnough) return;
      const end = output.stdout.lastIndexOf('\n') + 1;
      const lines = output.stdout.slice(seen, end).split('\n');
      seen = end;
      if (lines.some(options.isEnough)) stop('enough');
    });
    child.stdin.on('error', () => undefined).end(options.input ?? ''); // it need not read its input
    child.on('error', (error: NodeJS.ErrnoException) => stop(error.code === 'ENOENT' ? 'not-found' : 'cannot-start'));
    child.on('exit', () => {
      running.delete(pid!);
      tellWatchdog();
      endGroup(pid!);
    });
    child.on('close', (status) => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', cancel);
      resolve({ ...output, stopped, status: stopped ? undefined : (status ?? undefined) });
    });
  });
}
