import { isLinkedBelow, subagentFilesIn } from '../../../components/folders';
import type { FileStore } from '../../../platform/file-store';
import { relativeWithSlashes } from '../../../platform/paths';
import { readSkill } from '../frontmatter';
import { readPluginSubagent, readSubagent } from '../subagent';
import type { LevelFolder } from './levels';
import { type ClaudePlugin, type ClaudeSubagent, type Discovery, statusOf } from './model';

/** A subagent before it is known whether another one has its name. */
type Candidate = Omit<ClaudeSubagent, 'status' | 'shadowedBy'>;

const fileNameOf = ({ path }: FileStore, file: string): string => path.basename(file, '.md');

function subagentsOfLevel({ files, settings }: Discovery, { level, folder }: LevelFolder): Candidate[] {
  const lockFile = level === 'enterprise' ? undefined : settings.pluginSubagentsOnlyFile;
  return subagentFilesIn(files, folder).map((file): Candidate => {
    const skill = readSkill(files.source(file));
    const subagent = { ...readSubagent(skill, fileNameOf(files, file)), skill, file, level };
    const cause = file.endsWith('.md') ? subagent.defects[0] : 'extension';
    return !cause && lockFile ? { ...subagent, cause: 'plugins-only', causeFile: lockFile } : { ...subagent, cause };
  });
}

function subagentsOfPlugin(files: FileStore, plugin: ClaudePlugin): Candidate[] {
  const agents = files.path.join(plugin.root, 'agents');
  return plugin.contents.subagents().map(({ file, isInFolder }): Candidate => {
    const skill = readSkill(files.source(file));
    const folders = isInFolder ? relativeWithSlashes(files.path, agents, file).split('/').slice(0, -1) : [];
    const definition = readPluginSubagent(skill, fileNameOf(files, file), plugin.name, folders);
    const isLinked = isInFolder && isLinkedBelow(files, agents, file);
    const cause = isLinked
      ? 'linked'
      : (definition.defects.find((defect) => defect === 'invalid-name') ?? plugin.cause);
    return { ...definition, skill, file, level: 'plugin', plugin, cause, causeFile: plugin.causeFile };
  });
}

/** Unlike a skill, a personal subagent loses to all others, and of two added folders the later one wins. */
const strongestFirst = (folders: readonly LevelFolder[]): LevelFolder[] => [
  ...folders.filter(({ level, addedFrom }) => level !== 'personal' && !addedFrom),
  ...folders.filter(({ addedFrom }) => addedFrom).reverse(),
  ...folders.filter(({ level }) => level === 'personal'),
];

/** The subagents in the folders of the levels, and those of the plugins. Those that load come first. */
export function subagentsIn(
  discovery: Discovery,
  folders: readonly LevelFolder[],
  plugins: readonly ClaudePlugin[],
): ClaudeSubagent[] {
  const { files, settings } = discovery;
  const candidates = [
    ...strongestFirst(folders).flatMap((folder) => subagentsOfLevel(discovery, folder)),
    ...plugins.flatMap((plugin) => subagentsOfPlugin(files, plugin)),
  ];
  const winners = new Map<string, ClaudeSubagent>();
  const subagents = candidates.map((candidate): ClaudeSubagent => {
    if (candidate.cause) return { ...candidate, status: statusOf(candidate) };
    const shadowedBy = winners.get(candidate.name);
    if (shadowedBy) return { ...candidate, cause: 'shadowed', status: 'shadowed', shadowedBy };
    const causeFile = settings.deniedSubagents.get(candidate.name) ?? settings.deniedSubagents.get('');
    const winner: ClaudeSubagent = causeFile
      ? { ...candidate, cause: 'denied', causeFile, status: 'off' }
      : { ...candidate, status: 'active' };
    winners.set(winner.name, winner);
    return winner;
  });
  return subagents.sort((a, b) => Number(a.status !== 'active') - Number(b.status !== 'active'));
}
