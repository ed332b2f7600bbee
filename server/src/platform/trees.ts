import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { rename } from './writing';

/** One thing in a folder. A file's bytes stay on disk until it is written, so its size does not matter. */
export interface TreeEntry {
  /** Relative, with `/`. Empty for the folder itself, or for a file that stands alone. */
  readonly name: string;
  /** `other` is a pipe, a socket or a device. */
  readonly kind: 'file' | 'folder' | 'link' | 'other';
  readonly mode?: number;
  readonly size: number;
  readonly modified?: number;
  /** Its present location. */
  readonly from?: string;
  /** The bytes of a file that is new. */
  readonly content?: Buffer;
  /** The target of a symbolic link. */
  readonly target?: string;
}

/** Each folder comes before what it holds. An empty tree stands for nothing at all. */
export type FileTree = readonly TreeEntry[];

/** Unlike `existsSync`, this sees a broken link. */
export const isThere = (place: string): boolean => fs.lstatSync(place, { throwIfNoEntry: false }) !== undefined;

function kindOf(stats: fs.Stats): TreeEntry['kind'] {
  if (stats.isSymbolicLink()) return 'link';
  if (stats.isDirectory()) return 'folder';
  return stats.isFile() ? 'file' : 'other';
}

/** All that is at a place. No link is followed, and nothing is listed below a folder that `enters` rejects. */
export function treeAt(place: string, enters: (name: string) => boolean = () => true): FileTree {
  const entries: TreeEntry[] = [];
  function add(name: string): void {
    const from = path.join(place, name);
    const stats = fs.lstatSync(from);
    const kind = kindOf(stats);
    const target = kind === 'link' ? fs.readlinkSync(from) : undefined;
    entries.push({ name, kind, from, target, mode: stats.mode & 0o7777, size: stats.size, modified: stats.mtimeMs });
    if (kind !== 'folder' || !enters(name)) return;
    for (const child of fs.readdirSync(from).sort()) add(name ? `${name}/${child}` : child);
  }
  if (isThere(place)) add('');
  return entries;
}

export function newFile(name: string, text: string | Uint8Array, mode?: number): TreeEntry {
  const content = Buffer.from(text);
  return { name, kind: 'file', content, size: content.length, mode };
}

export const NEW_FOLDER: TreeEntry = { name: '', kind: 'folder', size: 0 };

/** Changes whenever something at the place does. Small files are read, as two writes can share a time. */
export function stampOf(place: string): string {
  const hash = createHash('sha256');
  for (const entry of treeAt(place)) {
    const { name, kind, mode, size, modified, target } = entry;
    hash.update(JSON.stringify(kind === 'folder' ? [name, mode] : [name, mode, size, modified, target]));
    if (kind === 'file' && name === '' && size < 2 ** 23) hash.update(bytesOf(entry));
  }
  return hash.digest('hex');
}

export const bytesOf = ({ content, from }: TreeEntry): Buffer => content ?? fs.readFileSync(from!);

export function* chunksOf({ content, from, size }: TreeEntry): Generator<Buffer> {
  if (content) {
    yield content;
    return;
  }
  const descriptor = fs.openSync(from!, 'r');
  try {
    for (;;) {
      const chunk = Buffer.allocUnsafe(Math.min(size + 1, 2 ** 23));
      const length = fs.readSync(descriptor, chunk);
      if (length === 0) return;
      yield chunk.subarray(0, length);
    }
  } finally {
    fs.closeSync(descriptor);
  }
}

/** The same for two text files that differ only in their line ends. */
export function hashOf(file: TreeEntry): string {
  const hash = createHash('sha256');
  let held = '';
  for (const chunk of chunksOf(file)) {
    const raw = held + chunk.toString('latin1');
    held = raw.endsWith('\r') ? '\r' : ''; // its LF may open the next chunk
    const text = raw.slice(0, raw.length - held.length);
    hash.update(chunk.includes(0) ? text : text.replaceAll('\r\n', '\n'), 'latin1');
  }
  return hash.update(held).digest('hex');
}

function writeEntry(place: string, { kind, from, content, target, mode, modified }: TreeEntry): void {
  if (kind === 'link') fs.symlinkSync(target!, place);
  if (kind === 'folder') fs.mkdirSync(place, { recursive: true, mode: mode === undefined ? undefined : mode | 0o700 });
  if (kind !== 'file') return;
  if (content) fs.writeFileSync(place, content, { mode, flag: 'wx', flush: true });
  else fs.copyFileSync(from!, place, fs.constants.COPYFILE_EXCL | fs.constants.COPYFILE_FICLONE);
  if (modified !== undefined) fs.utimesSync(place, new Date(), modified / 1000);
  if (mode !== undefined) fs.chmodSync(place, mode);
}

/** Nothing may be at the place yet. Pipes and sockets hold no data, and are left out. */
export function writeTree(place: string, tree: FileTree): void {
  for (const entry of tree) {
    const own = path.join(place, entry.name);
    fs.mkdirSync(path.dirname(own), { recursive: true });
    writeEntry(own, entry);
  }
  // A read-only folder gets its mode only once it is filled.
  for (const { name, kind, mode } of tree.toReversed())
    if (kind === 'folder' && mode !== undefined) fs.chmodSync(path.join(place, name), mode);
}

/** Removes read-only folders too. Only for what skillwright has written, or has a copy of. */
export function removeTree(place: string): void {
  const stats = fs.lstatSync(place, { throwIfNoEntry: false });
  if (!stats) return;
  if (!stats.isDirectory()) return fs.unlinkSync(place);
  if ((stats.mode & 0o700) !== 0o700) fs.chmodSync(place, 0o700);
  for (const name of fs.readdirSync(place)) removeTree(path.join(place, name));
  fs.rmdirSync(place);
}

/** Renames where it can, and copies across file systems. After an interruption it can be called again. */
export function moveTree(from: string, to: string): void {
  if (!isThere(from)) return;
  if (!isThere(to)) {
    fs.mkdirSync(path.dirname(to), { recursive: true });
    try {
      return fs.renameSync(from, to);
    } catch {
      const partial = `${to}.partial`;
      removeTree(partial);
      writeTree(partial, treeAt(from));
      rename(partial, to);
    }
  }
  removeTree(from);
}

/** Where a path leads, also if its last parts do not exist yet. */
export function realPlace(place: string): string {
  if (fs.existsSync(place)) return fs.realpathSync.native(place);
  const parent = path.dirname(place);
  return parent === place ? place : path.join(realPlace(parent), path.basename(place));
}

/** The same, but a link at the very end stays the link. */
export const realEntry = (place: string): string => path.join(realPlace(path.dirname(place)), path.basename(place));

export function isWritable(place: string): boolean {
  try {
    fs.accessSync(place, fs.constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

/** Unlike `hashOf`, this tells line ends apart. */
function exactHashOf(file: TreeEntry): string {
  const hash = createHash('sha256');
  for (const chunk of chunksOf(file)) hash.update(chunk);
  return hash.digest('hex');
}

/** An entry without a mode gets the default one, which for a file has no run bits. */
const hasMode = ({ kind, mode = 0 }: TreeEntry, wanted: number | undefined): boolean =>
  wanted === undefined ? kind !== 'file' || (mode & 0o111) === 0 : mode === wanted;

function isSame(wanted: TreeEntry, found: TreeEntry | undefined): boolean {
  if (found?.kind !== wanted.kind) return false;
  if (wanted.kind === 'link') return found.target === wanted.target;
  if (!hasMode(found, wanted.mode)) return false;
  return wanted.kind !== 'file' || (found.size === wanted.size && exactHashOf(found) === exactHashOf(wanted));
}

/** Whether writing the tree at `place` would change nothing but modification times. */
export function isAlreadyAt(place: string, tree: FileTree): boolean {
  const found = new Map(treeAt(place).map((entry) => [entry.name, entry]));
  // A tree need not list the folders that its files are in.
  const names = new Set(
    tree.flatMap(({ name }) => ['', ...name.split('/').map((_, at, parts) => parts.slice(0, at + 1).join('/'))]),
  );
  try {
    return found.size === names.size && tree.every((entry) => isSame(entry, found.get(entry.name)));
  } catch {
    return false; // A file that cannot be read can still be replaced.
  }
}
