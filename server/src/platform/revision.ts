import path from 'node:path';
import { UserError } from '../base/errors';
import { lazy } from '../base/memo';
import { git, gitBytes, gitLines } from './git';

/** A file as a revision had it. */
interface PastFile {
  readonly isLink: boolean;
  readonly executable: boolean;
  /** For a link, its target. */
  readonly bytes: () => Buffer;
}

/** The files that differ from a revision, by their real paths. Null for one that was not there yet. */
export type Differences = ReadonlyMap<string, PastFile | null>;

const MODES = { absent: '000000', link: '120000', submodule: '160000', executable: '100755' };

async function commitOf(root: string, revision: string): Promise<string> {
  const [commit] = await gitLines(root, [
    'rev-parse',
    '--verify',
    '--quiet',
    '--end-of-options',
    `${revision}^{commit}`,
  ]);
  if (!commit) throw new UserError(`The git revision "${revision}" was not found. In a shallow clone, fetch it first.`);
  return commit;
}

async function recordsOf(root: string, args: readonly string[]): Promise<string[]> {
  const output = await git(root, args, { seconds: 120, maxChars: 2 ** 28 });
  if (output === undefined) throw new UserError(`"git ${args[0]}" failed in ${root}.`);
  return output.split('\0').slice(0, -1);
}

function contentOf(root: string, blob: string): Buffer {
  const bytes = gitBytes(root, ['cat-file', 'blob', blob]);
  if (!bytes) throw new UserError(`"git cat-file" failed in ${root}.`);
  return bytes;
}

/** How the working tree at `root` differs from a revision. What git ignores counts as unchanged. */
export async function differencesFrom(root: string, revision: string): Promise<Differences> {
  const commit = await commitOf(root, revision);
  const untracked = await recordsOf(root, ['ls-files', '-z', '--others', '--exclude-standard']);
  const records = await recordsOf(root, [
    'diff',
    '-z',
    '--raw',
    '--no-renames',
    '--no-abbrev',
    '--no-ext-diff',
    '--ignore-submodules',
    commit,
    '--',
  ]);
  const differences = new Map<string, PastFile | null>(untracked.map((file) => [path.resolve(root, file), null]));
  for (let at = 0; at < records.length; at += 2) {
    const [mode, , blob] = records[at]!.slice(1).split(' ');
    const bytes = lazy(() => contentOf(root, blob!));
    const past = { isLink: mode === MODES.link, executable: mode === MODES.executable, bytes };
    if (mode !== MODES.submodule)
      differences.set(path.resolve(root, records[at + 1]!), mode === MODES.absent ? null : past);
  }
  return differences;
}
