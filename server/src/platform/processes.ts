import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import spawn from 'cross-spawn';
import { endGroup, endTree } from './process-tree';
import { commandLineOf, isBatchFile, wouldBeMangled } from './programs';
import { inUse, tellWatchdog } from './watchdog';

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
