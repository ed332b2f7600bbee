import type { PlatformPath } from 'node:path';
import { groupBy } from '../base/collections';
import { LIMITS } from '../base/limits';
import { perObject } from '../base/memo';
import type { EntryKind, FileSystem, FolderEntry } from './file-system';
import { childOf } from './paths';
import { decodeSource, forgetSource, type Source } from './source';

const NO_ENTRIES: readonly FolderEntry[] = [];
const byLowerName = perObject((entries: readonly FolderEntry[]) => groupBy(entries, ({ name }) => name.toLowerCase()));

/** Unless the disk is watched, a saved text cannot change. Its path then stands for it, so that it can be released. */
type Version = Source | string;
const fileOf = (version: Version): string => (typeof version === 'string' ? version : version.file);

/**
 * The file system as last seen, with the editor's unsaved documents laid over it.
 * A file yields the same Source object until it changes, so that work can be cached by that object.
 */
export class FileStore {
  readonly path: PlatformPath;
  private readonly folders = new Map<string, ReturnType<FileSystem['list']>>();
  private readonly links = new Set<string>();
  private readonly realPaths = new Map<string, string>();
  private readonly gitRoots = new Map<string, string | undefined>();
  private readonly runBits = new Map<string, ReadonlyMap<string, boolean>>();
  private readonly saved = new Map<string, { source: Source; stamp: string | undefined; isStale: boolean }>();
  private readonly unsaved = new Map<string, Source>();
  private readonly lookedUp = new Set<string>();
  /** The files that the innermost running `memoize` has read. */
  private reads?: Set<string>;
  /** The files that have been read from the disk since the last `release`. */
  private recentFiles: string[] = [];

  /** With `watching`, each read notes the file's time and size, so that `refresh` keeps what has not changed. */
  constructor(
    readonly disk: FileSystem,
    readonly watching = false,
  ) {
    this.path = disk.path;
  }

  list(folder: string): readonly FolderEntry[] {
    const entries = this.listing(folder);
    return typeof entries === 'string' ? NO_ENTRIES : entries;
  }

  isUnreadable(folder: string): boolean {
    return this.listing(folder) === 'unreadable';
  }

  kind(path: string): EntryKind | undefined {
    this.noteLookUp(path);
    return this.disk.status(path)?.kind;
  }

  /** The entry of `folder` with this name, or else one whose name differs only in letter case. */
  findIgnoringCase(folder: string, name: string): FolderEntry | undefined {
    if (this.watching) this.noteLookUp(childOf(this.path, folder, name));
    const entries = this.list(folder);
    const alike = byLowerName(entries).get(name.toLowerCase());
    return alike?.find((entry) => entry.name === name) ?? alike?.[0];
  }

  realPath(path: string): string {
    let real = this.realPaths.get(path);
    if (real === undefined) this.realPaths.set(path, (real = this.findRealPath(path)));
    return real;
  }

  source(file: string, maxBytes: number = LIMITS.fileBytes): Source {
    this.reads?.add(file);
    return this.inEditor(file) ?? this.savedSource(file, maxBytes);
  }

  /** Remembers a result for each key, for as long as none of the files that were read for it has changed. */
  memoize<Key, T>(compute: (key: Key) => T): (key: Key) => T {
    const results = new Map<Key, { value: T; versions: Version[] }>();
    return (key) => {
      const known = results.get(key);
      if (known?.versions.every((version) => this.versionOf(fileOf(version)) === version)) return known.value;
      const outer = this.reads;
      const reads = (this.reads = new Set<string>());
      try {
        const value = compute(key);
        results.set(key, { value, versions: [...reads].map((file) => this.versionOf(file)) });
        return value;
      } finally {
        this.reads = outer;
        for (const file of reads) outer?.add(file);
      }
    };
  }

  /** Of the files that were read since the last call, frees the texts of those that pass the test. The others stay in memory. */
  release(isFinished: (file: string) => boolean): void {
    for (const file of this.recentFiles.filter(isFinished)) {
      forgetSource(this.saved.get(file)!.source);
      this.saved.delete(file);
    }
    this.recentFiles = [];
  }

  inEditor(file: string): Source | undefined {
    return this.unsaved.get(file) ?? this.unsavedThroughLink(file);
  }

  hasRead(file: string): boolean {
    return this.saved.has(file);
  }

  /** Whether any result so far may depend on this path, even if nothing was there. */
  dependsOn(path: string): boolean {
    return this.hasRead(path) || this.lookedUp.has(path.toLowerCase());
  }

  /** All files below a folder, as paths with `/`. Linked folders are not entered. */
  filesBelow(folder: string, skip: (name: string) => boolean = () => false): string[] {
    const found: string[] = [];
    const collect = (current: string, prefix: string, depth: number): void => {
      for (const { name, kind, isLink } of depth > LIMITS.folderDepth ? [] : this.list(current)) {
        if (skip(name)) continue;
        if (kind !== 'folder' || isLink) found.push(prefix + name);
        else collect(childOf(this.path, current, name), `${prefix}${name}/`, depth + 1);
      }
    };
    collect(folder, '', 0);
    return found;
  }

  /** The nearest folder, from `start` upwards, that holds `.git`. */
  gitRoot(start: string): string | undefined {
    if (!this.gitRoots.has(start)) {
      const parent = this.path.dirname(start);
      const above = (): string | undefined => (parent === start ? undefined : this.gitRoot(parent));
      this.gitRoots.set(start, this.kind(this.path.join(start, '.git')) ? start : above());
    }
    return this.gitRoots.get(start);
  }

  /** Windows has no run bit, so there it is the one that git would give to others. Undefined if git has none either. */
  hasRunBit(file: string): boolean | undefined {
    const { recordedRunBits } = this.disk;
    if (!recordedRunBits) return this.disk.status(file)?.executable;
    const root = this.gitRoot(this.path.dirname(file));
    if (!root) return undefined;
    if (!this.runBits.has(root)) this.runBits.set(root, recordedRunBits(root));
    return this.runBits.get(root)!.get(file);
  }

  setUnsaved(file: string, text: string): void {
    const { hasBom, encoding } = this.savedSource(file, LIMITS.fileBytes);
    const source: Source = { file, text, hasBom, encoding };
    this.unsaved.set(file, text.length > LIMITS.fileBytes ? { ...source, text: '', failure: 'too-large' } : source);
  }

  dropUnsaved(file: string): void {
    this.unsaved.delete(file);
  }

  /** Forgets what the disk looked like. Only for a store that is `watching`. */
  refresh(): void {
    this.folders.clear();
    this.links.clear();
    this.realPaths.clear();
    this.gitRoots.clear();
    this.runBits.clear();
    for (const [file, known] of this.saved) {
      if (known.isStale) this.saved.delete(file);
      else known.isStale = true;
    }
    // Saving may have changed an open document's encoding.
    for (const [file, { text, failure }] of this.unsaved) if (!failure) this.setUnsaved(file, text);
  }

  private versionOf(file: string): Version {
    this.reads?.add(file);
    return this.watching ? this.source(file) : (this.inEditor(file) ?? file);
  }

  private noteLookUp(path: string): void {
    // In lower case, since a file that appears under another spelling changes the answer too.
    if (this.watching) this.lookedUp.add(path.toLowerCase());
  }

  private findRealPath(path: string): string {
    // In a folder that has been listed, only symbolic links need a call to the disk.
    const folder = this.path.dirname(path);
    const isPlain = folder !== path && typeof this.folders.get(folder) === 'object' && !this.links.has(path);
    const real = isPlain
      ? childOf(this.path, this.realPath(folder), this.path.basename(path))
      : this.disk.realPath(path);
    // Most paths are real, and one string for both saves memory and is quicker to look up.
    return real === undefined || real === path ? path : real;
  }

  private listing(folder: string): ReturnType<FileSystem['list']> {
    let entries = this.folders.get(folder);
    if (entries) return entries;
    this.folders.set(folder, (entries = this.disk.list(folder)));
    for (const { name, isLink } of typeof entries === 'string' ? [] : entries)
      if (isLink) this.links.add(childOf(this.path, folder, name));
    return entries;
  }

  private unsavedThroughLink(file: string): Source | undefined {
    const target = this.unsaved.size > 0 ? this.unsaved.get(this.realPath(file)) : undefined;
    return target && { ...target, file };
  }

  private savedSource(file: string, maxBytes: number): Source {
    const known = this.saved.get(file);
    if (known && !known.isStale) return known.source;
    const status = this.watching ? this.disk.status(file) : undefined;
    const stamp = status && `${status.modified} ${status.size}`;
    const source =
      known && stamp && known.stamp === stamp ? known.source : decodeSource(file, this.disk.read(file, maxBytes));
    this.saved.set(file, { source, stamp, isStale: false });
    if (!this.watching) this.recentFiles.push(file);
    return source;
  }
}
