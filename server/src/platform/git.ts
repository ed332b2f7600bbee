import spawn from 'cross-spawn';
import path from 'node:path';
import { runProcess } from './processes';
import { commandLineOf } from './programs';

/** A repository's own configuration could name programs for these. */
const RUN_NOTHING = ['-c', 'core.fsmonitor=false', '-c', 'log.showSignature=false'];

/** A partial clone fetches missing objects by itself, through whatever program its configuration names. */
const withoutFetching = (): NodeJS.ProcessEnv => ({
  ...process.env,
  GIT_NO_LAZY_FETCH: '1',
  GIT_ALLOW_PROTOCOL: 'none',
});

/** What git printed. Undefined if it failed, or is not installed. */
export async function git(
  cwd: string,
  args: readonly string[],
  limits = { seconds: 10, maxChars: 2 ** 22 },
): Promise<string | undefined> {
  const { stdout, status } = await runProcess('git', [...RUN_NOTHING, ...args], { cwd, ...limits });
  return status === 0 ? stdout : undefined;
}

export async function gitLines(cwd: string, args: readonly string[]): Promise<string[]> {
  return ((await git(cwd, args)) ?? '').split('\n').filter(Boolean);
}

/** As `git`, for the readers of files, which cannot wait. */
export function gitBytes(cwd: string, args: readonly string[], env?: NodeJS.ProcessEnv): Buffer | undefined {
  const [program, ...leading] = commandLineOf('git') ?? [];
  if (!program) return undefined;
  const options = { cwd, env, maxBuffer: Infinity, timeout: 60_000, windowsHide: true };
  const { stdout, status } = spawn.sync(program, [...leading, ...RUN_NOTHING, ...args], options);
  return status === 0 ? stdout : undefined;
}

/** Listing the index runs no hook and no filter, so it is safe in a repository that is not trusted. */
function indexRecords(root: string, options: readonly string[] = []): string[] {
  return (gitBytes(root, ['ls-files', '-z', ...options], withoutFetching())?.toString() ?? '').split('\0').slice(0, -1);
}

/** Relative to the root, with `/`. Empty if git is not installed. */
export const trackedFiles = (root: string): string[] => indexRecords(root);

/** The file of patterns that the user ignores in every repository. */
export function globalIgnoreFile(root: string): string | undefined {
  const standard = `${process.env.XDG_CONFIG_HOME || '~/.config'}/git/ignore`;
  const file = gitBytes(root, ['config', '--path', '--default', standard, 'core.excludesFile'])?.toString().trim();
  return file ? path.resolve(root, file) : undefined;
}

/** For each file that git knows, whether it is recorded as executable. */
export function recordedRunBits(root: string): Map<string, boolean> {
  const records = indexRecords(root, ['--stage']);
  const fileOf = (record: string): string => path.join(root, record.slice(record.indexOf('\t') + 1));
  return new Map(records.map((record) => [fileOf(record), record.startsWith('100755')]));
}
