import { existsSync } from 'node:fs';
import path from 'node:path';
import { LIMITS } from '../base/limits';
import { runProcess } from './processes';
import { type CommandLine, programFile, variableOf } from './programs';

type Shell = 'bash' | 'powershell';

export const NO_BASH = 'Git Bash was not found. Install Git for Windows, or set CLAUDE_CODE_GIT_BASH_PATH.';

/**
 * On Windows, the agent uses the bash of Git for Windows, which is not on the PATH; a `bash` that is there belongs to
 * WSL. Git's own `cmd` folder is, and bash is in the `bin` beside it.
 */
export function bashProgram(
  platform: NodeJS.Platform,
  env: NodeJS.ProcessEnv,
  exists: (file: string) => boolean,
): string | undefined {
  if (platform !== 'win32') return 'bash';
  const { win32 } = path;
  const gitFolders = (variableOf(env, 'PATH') ?? '')
    .split(win32.delimiter)
    .filter((folder) => win32.isAbsolute(folder) && exists(win32.join(folder, 'git.exe')));
  const candidates = [
    ...gitFolders.flatMap((folder) => ['..', '../..'].map((up) => win32.join(folder, up, 'bin/bash.exe'))),
    win32.join(variableOf(env, 'ProgramFiles') ?? 'C:\\Program Files', 'Git/bin/bash.exe'),
  ];
  return env.CLAUDE_CODE_GIT_BASH_PATH || candidates.find(exists);
}

export const ownBash = (): string | undefined => bashProgram(process.platform, process.env, existsSync);

/** Windows PowerShell would otherwise print in the console's code page. */
const PRINT_UTF8 = '[Console]::OutputEncoding = [Text.UTF8Encoding]::new()';

/** Undefined if the shell is not installed. Off Windows, the agent takes bash whatever the skill asks for. */
function shellCommand(shell: Shell, command: string): CommandLine | undefined {
  if (shell === 'powershell' && process.platform === 'win32')
    return [
      programFile('pwsh') ?? 'powershell',
      '-NoProfile',
      '-NonInteractive',
      '-Command',
      `${PRINT_UTF8}; ${command}`,
    ];
  const bash = ownBash();
  return bash ? [bash, '-c', `exec 2>&1\n${command}`] : undefined;
}

interface CommandResult {
  /** Standard output and standard error, in the order in which they were written. */
  readonly output: string;
  /** Undefined when it could not start or ran out of time; `output` then says why. */
  readonly status?: number;
  readonly isCut?: boolean;
}

export type CommandRunner = (command: string, options: { cwd: string; shell: Shell }) => Promise<CommandResult>;

export const runInjectedCommand: CommandRunner = async (command, { cwd, shell }) => {
  const [program, ...args] = shellCommand(shell, command) ?? [];
  if (!program) return { output: NO_BASH };
  const { stdout, stderr, status, stopped } = await runProcess(program, args, {
    cwd,
    seconds: LIMITS.commandSeconds,
    maxChars: LIMITS.commandOutputChars,
  });
  if (stopped === 'time') return { output: `The command was stopped after ${LIMITS.commandSeconds} seconds.` };
  if (stopped && stopped !== 'output') return { output: `${program} could not be started.` };
  return { output: stdout + stderr, status, isCut: stopped === 'output' };
};
