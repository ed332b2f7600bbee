import { unique } from '../../../base/collections';
import type { Task } from '../../../base/task';
import { asRecord } from '../../../base/values';
import { foldersWith, type WorkspaceScan } from '../../../components/scan';
import type { FileStore } from '../../../platform/file-store';
import { isInside, relativeWithSlashes } from '../../../platform/paths';
import { readSkill } from '../frontmatter';
import { type Install, installOf } from '../publishing/installs';
import type { WorkspacePlugin } from '../publishing/marketplace';
import { commandsOf, type LevelFolder, skillsOf } from './levels';
import type { ClaudeEntry, ClaudePlugin, Discovery } from './model';

/** Skills in `.claude` folders below the start folder. The host loads them once a file there is touched. */
export function* nestedEntries(
  discovery: Discovery,
  scan: WorkspaceScan,
  folders: readonly LevelFolder[],
  isTaken: (name: string) => boolean,
): Task<ClaudeEntry[]> {
  const { files, setup } = discovery;
  const entries: ClaudeEntry[] = [];
  const claudeFolders = unique(foldersWith(scan, '.claude').map((folder) => files.path.join(folder, '.claude')));
  for (const folder of claudeFolders.sort()) {
    if (folders.some((known) => known.folder === folder)) continue;
    for (const command of commandsOf(discovery, { level: 'workspace', folder }))
      entries.push({ ...command, cause: 'not-installed' });
    if (!isInside(files.path, setup.project, folder)) continue;
    const scope = relativeWithSlashes(files.path, setup.project, files.path.dirname(folder));
    for (const entry of yield* skillsOf(discovery, { level: 'project', folder })) {
      const command = !entry.cause && isTaken(entry.command) ? `${scope}:${entry.command}` : entry.command;
      entries.push({ ...entry, command, cause: entry.cause ?? 'nested', causeFile: files.path.dirname(folder) });
    }
  }
  return entries;
}

/** A file that is in no place that the host reads. */
export function looseEntry(files: FileStore, file: string): ClaudeEntry {
  const { path } = files;
  const baseDir = path.dirname(file);
  const common = {
    skill: readSkill(files.source(file)),
    file,
    level: 'workspace',
    aliases: [],
    cause: 'not-installed',
  } as const;
  return path.basename(file).toLowerCase() === 'skill.md'
    ? { ...common, kind: 'skill', command: path.basename(baseDir), baseDir }
    : { ...common, kind: 'command', command: path.basename(file, '.md') };
}

/** The workspace's plugins that the host does not load here, with their entries. */
export function uninstalledPlugins(plugins: readonly WorkspacePlugin[], loaded: readonly ClaudePlugin[]): Install[] {
  const loadedRoots = new Set(loaded.map(({ root }) => root));
  // If marketplace entries share a folder, those that list their skills come before one that takes all skills.
  const namesSkills = ({ plugin }: WorkspacePlugin): number =>
    Number('skills' in asRecord(plugin.contents.entry?.value));
  return plugins
    .filter(({ plugin }) => !loadedRoots.has(plugin.root))
    .sort((a, b) => namesSkills(b) - namesSkills(a))
    .map((written) => {
      const { cause = 'not-installed', causeFile } = written.plugin;
      const { plugin, entries } = installOf(written, cause, causeFile);
      const loadsAtAll = (entry: ClaudeEntry): boolean => !entry.cause || entry.cause === 'install-fails';
      return { plugin, entries: entries.map((entry) => (loadsAtAll(entry) ? { ...entry, cause, causeFile } : entry)) };
    });
}

/** The files of a collection that would not load once they are installed. */
export const misnamedEntries = ({ entries }: Install): ClaudeEntry[] =>
  entries.filter(({ cause }) => cause === 'file-name').map((entry) => ({ ...entry, level: 'workspace' }));
