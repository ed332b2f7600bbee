import { LIMITS } from '../base/limits';
import type { Task } from '../base/task';
import type { FileStore } from '../platform/file-store';
import { GitIgnores } from '../platform/git-ignores';
import { ancestors, childOf, isInside } from '../platform/paths';
import { GENERATED_FOLDERS } from '../platform/private-files';
import { SKILL_FILE } from '../skill/skill';

/** What a search below some folders found, whether or not an agent reads it. */
export interface WorkspaceScan {
  /** The folders and files at which the search started. */
  readonly roots: readonly string[];
  readonly skillFiles: Set<string>;
  /** The other files that may point at a skill: Markdown, and configuration in the formats that agents use. */
  readonly otherFiles: string[];
  /** Hidden folders, where agents keep their files, and files named `plugin.json`. */
  readonly markers: Marker[];
  /** The folders above the roots, up to the repository's root. */
  readonly parents: Set<string>;
  readonly unread: UnreadFolder[];
}

interface Marker {
  readonly folder: string;
  readonly name: string;
}

export interface UnreadFolder {
  readonly folder: string;
  readonly cause: 'too-deep' | 'unreadable';
}

/** Notes what one folder holds, and returns the folders to search next. */
function visit(files: FileStore, scan: WorkspaceScan, folder: string): string[] {
  const entries = files.list(folder);
  const has = (wanted: string): boolean => entries.some(({ name }) => name === wanted);
  // Build tools mark their output folders with this file. A skill's folder is never one.
  if (has('CACHEDIR.TAG') || has('pyvenv.cfg')) return [];
  const below: string[] = [];
  for (const { name, kind, isLink } of entries) {
    if (kind === 'folder' ? name.startsWith('.') : name === 'plugin.json') scan.markers.push({ folder, name });
    if (kind === 'folder') {
      const child = childOf(files.path, folder, name);
      const isSkill = (): boolean => files.list(child).some((entry) => entry.name === SKILL_FILE);

      // Links are followed only to a skill, so that loops and huge trees elsewhere cost nothing.
      if (!isLink && !GENERATED_FOLDERS.has(name)) below.push(child);
      else if (files.path.basename(folder) === 'skills' && isSkill())
        scan.skillFiles.add(childOf(files.path, child, SKILL_FILE));
    } else if (name === SKILL_FILE) scan.skillFiles.add(childOf(files.path, folder, name));
    else if (/\.(?:md|jsonc?|toml|ya?ml)$/.test(name)) scan.otherFiles.push(childOf(files.path, folder, name));
  }
  return below;
}

export const emptyScan = (roots: readonly string[] = []): WorkspaceScan => ({
  roots,
  skillFiles: new Set(),
  otherFiles: [],
  markers: [],
  parents: new Set(),
  unread: [],
});

export interface ScanOptions {
  /** Folders that are read elsewhere, such as the personal level. */
  readonly skipped: readonly string[];
  /** Whether some agent reads skills from this folder. */
  readonly isAgentFolder: (folder: string) => boolean;
}

function parentsInRepository(files: FileStore, start: string): string[] {
  const chain = ancestors(files.path, start);
  const rootAt = chain.indexOf(files.gitRoot(start) ?? '');
  return rootAt < 0 ? chain.slice(1) : chain.slice(1, rootAt + 1);
}

/** A Markdown file in a skill's folder is one of that skill's documents. Any other is taken for a skill itself. */
function skillFileFor(files: FileStore, file: string): string {
  if (files.path.basename(file).toUpperCase() === SKILL_FILE.toUpperCase()) return file;
  const skillFiles = parentsInRepository(files, file).map((folder) => childOf(files.path, folder, SKILL_FILE));
  return skillFiles.find((each) => files.kind(each) === 'file') ?? file;
}

/**
 * Returns a test for build output, which is a git-ignored folder such as `dist`. An ignored folder does not count as
 * build output if an agent reads it, or if the user has asked for it.
 */
function buildOutputTest(
  files: FileStore,
  roots: readonly string[],
  isAgentFolder: ScanOptions['isAgentFolder'],
): (folder: string) => boolean {
  const { path } = files;
  const ignores = new GitIgnores(files);
  return (folder) => {
    if (!ignores.isIgnored(folder, true)) return false;
    const outermost = ancestors(path, folder).findLast(
      (each) => each !== path.dirname(each) && ignores.isIgnored(each, true),
    )!;
    const isRequested = roots.some((root) => isInside(path, outermost, root));
    const isLoaded = isAgentFolder(outermost) || isAgentFolder(path.join(outermost, 'skills'));
    return !isRequested && !isLoaded && !ignores.isTracked(folder);
  };
}

/** `roots` are folders or single files. */
export function* scanWorkspace(
  files: FileStore,
  roots: readonly string[],
  { skipped, isAgentFolder }: ScanOptions,
): Task<WorkspaceScan> {
  const scan = emptyScan(roots);
  for (const root of roots) {
    const isFolder = files.kind(root) === 'folder';
    if (!isFolder && /\.md$/i.test(root)) scan.skillFiles.add(skillFileFor(files, root));
    for (const parent of parentsInRepository(files, root)) scan.parents.add(parent);

    const pending = isFolder ? [{ folder: root, depth: 0 }] : [];
    while (pending.length > 0) {
      const { folder, depth } = pending.pop()!;
      if (depth > LIMITS.folderDepth) scan.unread.push({ folder, cause: 'too-deep' });
      else if (files.isUnreadable(folder)) scan.unread.push({ folder, cause: 'unreadable' });
      else {
        const children = visit(files, scan, folder).filter((child) => !skipped.includes(child));
        for (const child of children) pending.push({ folder: child, depth: depth + 1 });
      }
      yield;
    }
  }
  const isOutput = buildOutputTest(files, roots, isAgentFolder);
  for (const file of scan.skillFiles) if (isOutput(files.path.dirname(file))) scan.skillFiles.delete(file);
  return { ...scan, markers: scan.markers.filter(({ folder }) => !isOutput(folder)) };
}

/** The scanned folders that contain a marker of this name. */
export const foldersWith = ({ markers }: WorkspaceScan, wanted: string): string[] =>
  markers.filter(({ name }) => name === wanted).map(({ folder }) => folder);
