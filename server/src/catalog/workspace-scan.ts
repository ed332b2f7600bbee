import type { FileStore } from '../files/file-store';
import { ancestors, childOf } from '../files/paths';
import type { Finding } from '../text/finding';
import { LIMITS } from '../text/limits';
import { spanAt } from '../text/span';
import type { Task } from '../text/task';
import { SKILL_FILE } from './skill-folders';

/** What lies below some folders, whether the host reads it or not. */
export interface WorkspaceScan {
  readonly skillFiles: Set<string>;
  readonly pluginRoots: Set<string>;
  readonly marketplaceFiles: Set<string>;
  readonly claudeFolders: Set<string>;
  readonly problems: Finding[];
}

/** Folders of other people's code and of caches. */
export const SKIPPED_FOLDERS: ReadonlySet<string> = new Set([
  'node_modules',
  '.git',
  '.hg',
  '.svn',
  '.venv',
  'venv',
  'site-packages',
  '__pycache__',
  '.tox',
  '.mypy_cache',
  '.pytest_cache',
  '.next',
  '.nuxt',
  '.yarn',
  '.pnpm-store',
  'bower_components',
  '.gradle',
  '.terraform',
  '.cache',
  '.vscode-test',
]);

function notePlugin(files: FileStore, scan: WorkspaceScan, folder: string): void {
  const manifests = childOf(files.path, folder, '.claude-plugin');
  for (const { name } of files.list(manifests)) {
    if (name === 'plugin.json') scan.pluginRoots.add(folder);
    if (name === 'marketplace.json') scan.marketplaceFiles.add(childOf(files.path, manifests, name));
  }
}

function visit(files: FileStore, scan: WorkspaceScan, folder: string): string[] {
  const entries = files.list(folder);
  const has = (wanted: string): boolean => entries.some(({ name }) => name === wanted);
  // Build tools mark their output folders with this file. A skill's folder is never one.
  if (has('CACHEDIR.TAG') || has('pyvenv.cfg')) return [];
  const below: string[] = [];
  for (const { name, kind, isLink } of entries) {
    if (kind === 'folder') {
      const child = childOf(files.path, folder, name);
      const isSkill = (): boolean => files.list(child).some((entry) => entry.name === SKILL_FILE);
      if (name === '.claude-plugin') notePlugin(files, scan, folder);
      if (name === '.claude') scan.claudeFolders.add(child);
      // Links are followed only to a skill, so that loops and huge trees elsewhere cost nothing.
      if (!isLink && !SKIPPED_FOLDERS.has(name)) below.push(child);
      else if (files.path.basename(folder) === 'skills' && isSkill())
        scan.skillFiles.add(childOf(files.path, child, SKILL_FILE));
    } else if (name === SKILL_FILE) scan.skillFiles.add(childOf(files.path, folder, name));
    else if (name === 'plugin.json' && has('skills')) scan.pluginRoots.add(folder);
  }
  return below;
}

export const emptyScan = (): WorkspaceScan => ({
  skillFiles: new Set(),
  pluginRoots: new Set(),
  marketplaceFiles: new Set(),
  claudeFolders: new Set(),
  problems: [],
});

/** `roots` are folders or single files. `skipped` are folders that are read elsewhere, such as the personal level. */
export function* scanWorkspace(
  files: FileStore,
  roots: readonly string[],
  skipped: readonly string[],
): Task<WorkspaceScan> {
  const scan = emptyScan();
  const unread = (file: string, reason: string): number =>
    scan.problems.push({
      rule: 'unreadable-file',
      file,
      span: spanAt(0, 0),
      severity: 'warning',
      message: `No skill in this folder was checked: ${reason}.`,
    });
  for (const root of roots) {
    const isFolder = files.kind(root) === 'folder';
    if (!isFolder && /\.md$/i.test(root)) scan.skillFiles.add(root);
    const chain = ancestors(files.path, root);
    for (const folder of chain.slice(1, chain.indexOf(files.gitRoot(root) ?? '') + 1 || undefined))
      notePlugin(files, scan, folder);

    const pending: [string, number][] = isFolder ? [[root, 0]] : [];
    for (let next; (next = pending.pop());) {
      const [folder, depth] = next;
      if (depth > LIMITS.folderDepth) unread(folder, `it lies more than ${LIMITS.folderDepth} folders deep`);
      else if (files.isUnreadable(folder)) unread(folder, 'it cannot be read; check its permissions');
      else
        for (const child of visit(files, scan, folder)) if (!skipped.includes(child)) pending.push([child, depth + 1]);
      yield;
    }
  }
  return scan;
}
