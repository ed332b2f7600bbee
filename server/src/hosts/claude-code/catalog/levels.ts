import { byLocale } from '../../../base/collections';
import type { Task } from '../../../base/task';
import { readCommandsFolder, readSkillsFolder, type SkillFile } from '../../../components/folders';
import { targetOfLinkAsText } from '../../../platform/links-as-text';
import { ancestors } from '../../../platform/paths';
import type { Level } from '../../../protocol/common';
import { RESERVED_IN_PROJECTS } from '../facts';
import { readSkill } from '../frontmatter';
import type { Cause, ClaudeEntry, Discovery } from './model';

/** A folder such as `.claude`, with `skills`, `commands`, `agents` and `workflows` in it. */
export interface LevelFolder {
  readonly level: Level;
  readonly folder: string;
  readonly addedFrom?: string;
}

/** The start folder and its parents, up to the git root and never as far as the home folder. */
function projectFolders({ files, setup }: Pick<Discovery, 'files' | 'setup'>): string[] {
  const chain = ancestors(files.path, setup.project);
  const homeAt = chain.indexOf(setup.home);
  const belowHome = homeAt < 0 ? chain : chain.slice(0, homeAt);
  const gitAt = belowHome.indexOf(files.gitRoot(setup.project) ?? '');
  return gitAt < 0 ? belowHome : belowHome.slice(0, gitAt + 1);
}

/** Strongest first. */
export function levelFolders(discovery: Pick<Discovery, 'files' | 'setup'>): LevelFolder[] {
  const { files, setup } = discovery;
  const dotClaude = (dir: string): string => files.path.join(dir, '.claude');
  const all: LevelFolder[] = [
    { level: 'enterprise', folder: dotClaude(setup.managedDir) },
    { level: 'personal', folder: setup.configDir },
    ...projectFolders(discovery).map((dir): LevelFolder => ({ level: 'project', folder: dotClaude(dir) })),
    ...setup.addDirs.map((dir): LevelFolder => ({ level: 'project', folder: dotClaude(dir), addedFrom: dir })),
  ];
  return all.filter(({ folder }, index) => all.findIndex((other) => other.folder === folder) === index);
}

/** A skill file that can become an entry. */
export type LoadableSkillFile = SkillFile & { readonly misplacement?: Cause };

/** A symbolic link that git checked out as a text file cannot become an entry, so it is recorded as a problem. */
export function withoutTextLinks({ files, problems }: Discovery, found: readonly SkillFile[]): LoadableSkillFile[] {
  for (const { file } of found.filter(({ misplacement }) => misplacement === 'link-as-text'))
    problems.push({ kind: 'link-as-text', file, target: targetOfLinkAsText(files, file)! });
  return found.filter((each): each is LoadableSkillFile => each.misplacement !== 'link-as-text');
}

function reservedNameCause(name: string, level: Level): Cause | undefined {
  if (level === 'project' && RESERVED_IN_PROJECTS.includes(name.toLowerCase())) return 'reserved-name';
  if (name.toLowerCase() === 'synced') return 'reserved-folder';
  return /[<>\p{Cc}]/u.test(name) ? 'folder-name' : undefined;
}

export function* skillEntries(discovery: Discovery, found: readonly SkillFile[], level: Level): Task<ClaudeEntry[]> {
  const { files } = discovery;
  const entries: ClaudeEntry[] = [];
  for (const { name, file, misplacement, isNamedByField } of withoutTextLinks(discovery, found)) {
    const skill = readSkill(files.source(file));
    const command = (isNamedByField && skill.name) || name;
    const aliases = skill.name && skill.name !== command ? [skill.name] : [];
    const cause = misplacement ?? reservedNameCause(command, level);
    entries.push({ skill, file, level, kind: 'skill', command, aliases, baseDir: files.path.dirname(file), cause });
    yield;
  }
  return entries;
}

export function* skillsOf(discovery: Discovery, { level, folder, addedFrom }: LevelFolder): Task<ClaudeEntry[]> {
  const found = yield* readSkillsFolder(discovery, discovery.files.path.join(folder, 'skills'));
  return (yield* skillEntries(discovery, found, level)).map((entry) => ({ ...entry, addedFrom }));
}

export function commandsOf({ files }: Discovery, { level, folder, addedFrom }: LevelFolder): ClaudeEntry[] {
  return readCommandsFolder(files, files.path.join(folder, 'commands')).map(({ name, file, isSkill }) => ({
    skill: readSkill(files.source(file)),
    file,
    level,
    kind: 'command',
    command: name,
    aliases: [],
    addedFrom,
    baseDir: isSkill ? files.path.dirname(file) : undefined,
  }));
}

/** The entries outside plugins, in Claude Code's order: the skills level by level, then all commands. */
export function* readLevels(discovery: Discovery, folders: readonly LevelFolder[]): Task<ClaudeEntry[]> {
  let entries: ClaudeEntry[] = [];
  for (const folder of folders) entries = entries.concat(yield* skillsOf(discovery, folder));
  const commands = folders.flatMap((folder) => commandsOf(discovery, folder));
  return entries.concat(commands.sort((a, b) => byLocale(a.command, b.command)));
}
