import path from 'node:path';
import { groupBy, unique } from '../../base/collections';
import { LIMITS } from '../../base/limits';
import { maskSecrets } from '../../base/secrets';
import { countOf, printable } from '../../base/wording';
import type { ShowPath } from '../../catalog/model';
import { currentIgnores, isCredentialsName, privacyIn } from '../../platform/private-files';
import { bytesOf, type FileTree, hashOf, treeAt, type TreeEntry } from '../../platform/trees';
import type { ChangedFile, Review } from '../../protocol/changes';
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
  return `Changed: ${label}${isRunBit ? ' (executable permission)' : link}\n`;
}

/** A file that is shown line by line, or else the words that stand for the change. */
type Difference = (ChangedFile & { readonly summary: string }) | string;

async function patchOf({ label, before, after }: ChangedFile): Promise<string | undefined> {
  const { createTwoFilesPatch } = await import('diff');
  const nameFor = (text: string | undefined): string => (text === undefined ? '/dev/null' : label);
  const options = { context: 2, timeout: 1000 };
  const patch = createTwoFilesPatch(
    nameFor(before),
    nameFor(after),
    before ?? '',
    after ?? '',
    undefined,
    undefined,
    options,
  );
  return patch?.replace(/^(?:Index: .*\n)?=+\n/, '');
}

async function unifiedDiffOf(differences: Iterable<Difference>): Promise<string> {
  let diff = '';
  for (const each of differences)
    diff +=
      typeof each === 'string'
        ? each
        : ((diff.length < LIMITS.diffChars ? await patchOf(each) : undefined) ?? each.summary);
  return diff;
}

/** A folder such as node_modules counts as one thing. */
const reportedName = ({ name, kind }: TreeEntry, isLeftOut: LeavesOut): string =>
  pathsDownTo(name).find((each) => isLeftOut(each, each !== name || kind === 'folder')) ?? name;

function areEqual(old: FileTree, now: FileTree): boolean {
  const isSame = (a: TreeEntry, b: TreeEntry): boolean =>
    a.name === b.name && (a.from === b.from || signatureOf(a) === signatureOf(b));
  return old.length === now.length && old.every((entry, index) => isSame(entry, now[index]!));
}

/** Compares two folders, or two files. It ignores line ends, masks secrets, and only names what is left out. */
function* differencesOf(place: string, olds: FileTree, news: FileTree, isLeftOut: LeavesOut): Iterable<Difference> {
  const oldByName = groupBy(olds, (entry) => reportedName(entry, isLeftOut));
  const newByName = groupBy(news, (entry) => reportedName(entry, isLeftOut));
  for (const name of unique([...oldByName.keys(), ...newByName.keys()]).sort()) {
    const old = oldByName.get(name) ?? [];
    const now = newByName.get(name) ?? [];
    if (areEqual(old, now)) continue;
    const label = printable(path.join(place, name));
    const summary = summaryOf(label, old[0], now[0]);
    const [before, after] = isLeftOut(name) ? [] : [shownText(old[0], label), shownText(now[0], label)];
    if (before === undefined || after === undefined || before === after) yield summary;
    else yield { label, summary, before: old[0] && before, after: now[0] && after };
  }
}

/** A unified diff of two folders, or of two files. */
export const diffOf = (
  place: string,
  before: FileTree,
  after: FileTree,
  isLeftOut: LeavesOut = () => false,
): Promise<string> => unifiedDiffOf(differencesOf(place, before, after, isLeftOut));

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
function* differencesIn(steps: Plan['steps'], show: ShowPath = (file) => file): Iterable<Difference> {
  for (const { path: written, place, tree, source, holds, packed } of steps) {
    const old = treeAt(place);
    const label = printable(show(written));
    if (packed)
      yield `${old.length > 0 ? 'Changed' : 'New'}: ${label}, with ${countOf(packed.length, 'file')}\n${indented(packed)}`;
    else if (holds && old.length === 0) yield `New: ${label}, with ${printable(holds)}\n`;
    else if (source && old.length === 0)
      yield `New: ${label}, with ${fileCount(tree)} from ${printable(show(source))}\n${fileList(tree)}`;
    else if (tree.length === 0 && old.length > 1) yield `Removed: ${label}, with ${fileCount(old)}\n`;
    else yield* differencesOf(show(written), old, tree, leftOutOf(old, tree));
  }
}

export const diffOfPlan = ({ steps }: Plan): Promise<string> => unifiedDiffOf(differencesIn(steps));

/** The same for a diff editor. That has room for the lines of each new file, so no words stand in for them. */
export function reviewOf({ steps }: Plan, show: ShowPath): Review {
  const files: ChangedFile[] = [];
  let otherChanges = '';
  let size = 0;
  for (const each of differencesIn(
    steps.map((step) => ({ ...step, holds: undefined })),
    show,
  )) {
    if (typeof each === 'string') otherChanges += each;
    else if (size > LIMITS.diffChars) otherChanges += each.summary;
    else {
      const { label, before, after } = each;
      files.push({ label, before, after });
      size += (before?.length ?? 0) + (after?.length ?? 0);
    }
  }
  return { files, otherChanges };
}
