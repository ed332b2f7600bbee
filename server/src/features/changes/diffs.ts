import path from 'node:path';
import { groupBy, unique } from '../../base/collections';
import { LIMITS } from '../../base/limits';
import { maskSecrets } from '../../base/secrets';
import { countOf, printable } from '../../base/wording';
import { currentIgnores, isCredentialsName, privacyIn } from '../../platform/private-files';
import { bytesOf, type FileTree, hashOf, treeAt, type TreeEntry } from '../../platform/trees';
import { pathsDownTo, type LeavesOut } from './left-out';
import type { Plan } from './plans';

const isExecutable = ({ mode = 0 }: TreeEntry): boolean => (mode & 0o100) !== 0;

/** Equal for two entries that differ at most in their line ends. */
export function signatureOf(entry: TreeEntry): string {
  if (entry.kind === 'file') return `${hashOf(entry)} ${isExecutable(entry)}`;
  return `${entry.kind} ${entry.target ?? ''}`;
}

/** Undefined for what is not shown line by line. */
function shownText(entry: TreeEntry | undefined, label: string): string | undefined {
  if (!entry) return '';
  if (entry.kind !== 'file' || entry.size > LIMITS.diffedFileBytes || isCredentialsName(path.basename(label)))
    return undefined;
  const bytes = bytesOf(entry);
  return bytes.includes(0) ? undefined : maskSecrets(bytes.toString().replaceAll('\r\n', '\n'));
}

function summaryOf(label: string, old: TreeEntry | undefined, now: TreeEntry | undefined): string {
  if (!now) return `Removed: ${label}\n`;
  const link = now.target === undefined ? '' : ` (a link to ${printable(now.target)})`;
  if (!old) return `New: ${label}${link}\n`;
  const isRunBit = old.kind === 'file' && now.kind === 'file' && isExecutable(old) !== isExecutable(now);
  return `Changed: ${label}${isRunBit ? ' (its run bit)' : link}\n`;
}

async function patchOf(
  label: string,
  old: TreeEntry | undefined,
  now: TreeEntry | undefined,
): Promise<string | undefined> {
  const before = shownText(old, label);
  const after = shownText(now, label);
  if (before === undefined || after === undefined || before === after) return undefined;
  const { createTwoFilesPatch } = await import('diff');
  const names = [old ? label : '/dev/null', now ? label : '/dev/null'] as const;
  const patch = createTwoFilesPatch(...names, before, after, undefined, undefined, { context: 2, timeout: 1000 });
  return patch?.replace(/^(?:Index: .*\n)?=+\n/, '');
}

/** A folder such as node_modules counts as one thing. */
const reportedName = ({ name, kind }: TreeEntry, isLeftOut: LeavesOut): string =>
  pathsDownTo(name).find((each) => isLeftOut(each, each !== name || kind === 'folder')) ?? name;

function areEqual(old: FileTree, now: FileTree): boolean {
  const isSame = (a: TreeEntry, b: TreeEntry): boolean =>
    a.name === b.name && (a.from === b.from || signatureOf(a) === signatureOf(b));
  return old.length === now.length && old.every((entry, index) => isSame(entry, now[index]!));
}

/**
 * A unified diff of two folders, or of two files. It ignores line ends, masks secrets, and only names what is left out.
 */
export async function diffOf(
  place: string,
  before: FileTree,
  after: FileTree,
  isLeftOut: LeavesOut = () => false,
): Promise<string> {
  const olds = groupBy(before, (entry) => reportedName(entry, isLeftOut));
  const news = groupBy(after, (entry) => reportedName(entry, isLeftOut));
  let diff = '';
  for (const name of unique([...olds.keys(), ...news.keys()]).sort()) {
    const old = olds.get(name) ?? [];
    const now = news.get(name) ?? [];
    if (areEqual(old, now)) continue;
    const label = printable(path.join(place, name));
    const showsLines = diff.length < LIMITS.diffChars && !isLeftOut(name);
    const patch = showsLines ? await patchOf(label, old[0], now[0]) : undefined;
    diff += patch ?? summaryOf(label, old[0], now[0]);
  }
  return diff;
}

const fileCount = (tree: FileTree): string => countOf(tree.filter(({ kind }) => kind !== 'folder').length, 'file');

/** What is private or generated in one of the folders that these trees were read from. */
function leftOutOf(...trees: FileTree[]): LeavesOut {
  const ignores = currentIgnores();
  const folders = trees.flatMap(([root]) => (root?.kind === 'folder' && root.from ? [root.from] : []));
  const decisions = folders.map((folder) => privacyIn(folder, ignores));
  return (name, isFolder) => decisions.some((privacyOf) => privacyOf(name, isFolder));
}

const indented = (names: readonly string[]): string => names.map((name) => `  ${printable(name)}\n`).join('');

function fileList(tree: FileTree): string {
  const isLeftOut = leftOutOf(tree);
  const files = tree.filter(({ kind }) => kind !== 'folder');
  return indented(unique(files.map((file) => reportedName(file, isLeftOut))));
}

/** A new copy of a folder, or an archive, is shown as the list of its files. */
export async function diffOfPlan({ steps }: Plan): Promise<string> {
  let diff = '';
  for (const { path: shown, place, tree, source, holds, packed } of steps) {
    const old = treeAt(place);
    const label = printable(shown);
    if (packed)
      diff += `${old.length > 0 ? 'Changed' : 'New'}: ${label}, with ${countOf(packed.length, 'file')}\n${indented(packed)}`;
    else if (holds && old.length === 0) diff += `New: ${label}, with ${printable(holds)}\n`;
    else if (source && old.length === 0)
      diff += `New: ${label}, with ${fileCount(tree)} from ${printable(source)}\n${fileList(tree)}`;
    else if (tree.length === 0 && old.length > 1) diff += `Removed: ${label}, with ${fileCount(old)}\n`;
    else diff += await diffOf(shown, old, tree, leftOutOf(old, tree));
  }
  return diff;
}
