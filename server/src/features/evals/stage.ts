import path from 'node:path';
import { firstOfEach, unique } from '../../base/collections';
import { UserError } from '../../base/errors';
import type { Values } from '../../base/values';
import type { Entry, SkillEntry } from '../../catalog/model';
import { disk } from '../../platform/disk';
import { type FolderFile, writeFiles } from '../../platform/folders';
import { relativeWithSlashes, withSlashes } from '../../platform/paths';
import type { AgentView } from '../../workspace/project';
import type { AgentTask } from './agent';
import { competitorText, Confinement } from './confinement';
import { type RunPaths, withPaths } from './permissions';
import { type Fixture, type OnPrivate, pluginFiles, skillFiles } from './skill-files';

/** What each run gets a fresh copy of: the skill under test, and those that it competes with. */
export interface Stage {
  /** By their place below the run's folder. */
  readonly folders: ReadonlyMap<string, readonly FolderFile[]>;
  readonly pluginDirs: readonly string[];
  readonly settings: Values;
  /** The place of the skill under test. */
  readonly skillPlace?: string;
  /** The places that the variables in a case's rules stand for. */
  readonly variables: RunPaths;
  /** False for a configured command, which gets the skill unchanged because it cannot be told what a case allows. */
  readonly isConfined: boolean;
}

const WORK = 'project';

/** A competitor only has to be choosable, so it is staged without its other files. */
const entryFileOnly = ({ skill }: Entry, name: string): FolderFile[] => [
  { name, content: Buffer.from(competitorText(skill)), executable: false, modified: 0 },
];

/** The skills and commands that the agent lists here, and those that it would list once the workspace's own were installed. */
export function competitorsIn({ agent, catalog }: AgentView): Entry[] {
  const listed = [catalog, catalog.asInstalled()].flatMap((viewName) => agent.listing(viewName).lines);
  return firstOfEach(
    listed.map(({ entry }) => entry).filter(({ kind }) => kind !== 'workflow'),
    ({ command }) => command,
  );
}

const placeOf = ({ plugin, command }: Entry): string =>
  plugin
    ? `plugins/${plugin.name}/skills/${command.slice(plugin.name.length + 1)}`
    : `${WORK}/.claude/skills/${command}`;

/** The agent finds the enterprise's skills by itself. */
const foldersOf = (competitors: readonly Entry[]): Map<string, readonly FolderFile[]> =>
  new Map(
    competitors
      .filter(({ level, command }) => level !== 'enterprise' && !command.includes('/'))
      .map((entry) => [placeOf(entry), entryFileOnly(entry, 'SKILL.md')]),
  );

/**
 * A skill that a setting reduces to its name must compete so. Only the staged skills are approved, since the built-in
 * ones and the enterprise's would bring grants of their own.
 */
function stageFrom({ agent, catalog }: AgentView, folders: Stage['folders'], staged: readonly Entry[]): Stage {
  const nameOnly = agent.listing(catalog).lines.filter(({ isNameOnly }) => isNameOnly);
  const names = staged.filter(({ level }) => level !== 'enterprise').map(({ command }) => command);
  return {
    folders,
    pluginDirs: unique([...folders.keys()].flatMap((place) => /^plugins\/[^/]+/.exec(place) ?? [])),
    settings: {
      skillOverrides: Object.fromEntries(nameOnly.map(({ entry }) => [entry.command, 'name-only'])),
      permissions: { allow: unique(names).map((name) => `Skill(${name})`) },
    },
    variables: [],
    isConfined: true,
  };
}

/** All skills on equal terms. */
export function openStage(view: AgentView): Stage {
  const competitors = competitorsIn(view);
  return stageFrom(view, foldersOf(competitors), competitors);
}

export function stageOf(
  view: AgentView,
  entry: SkillEntry,
  { isBaseline, isIsolated, onPrivate }: { isBaseline: boolean; isIsolated: boolean; onPrivate: OnPrivate },
): Stage {
  const { catalog } = view;
  const namesake = entry.plugin
    ? undefined
    : catalog.entries.find(
        (other) =>
          other !== entry &&
          other.command === entry.command &&
          (other.level === 'enterprise' || (other.level === 'personal' && !isIsolated)),
      );
  if (namesake)
    throw new UserError(
      `The ${namesake.level} skill ${namesake.file} would run in place of the one under test. Rename one of the two.`,
    );
  if (isBaseline && entry.level === 'personal' && !isIsolated)
    throw new UserError(
      'A configured command would still load this personal skill, so it has no baseline. Move it to the project.',
    );

  const isOwnPlugin = ({ plugin }: Entry): boolean => plugin !== undefined && plugin.name === entry.plugin?.name;
  const competitors = competitorsIn(view).filter(
    ({ command, file }) => command !== entry.command && file !== entry.file,
  );
  const folders = foldersOf(competitors.filter((other) => !isOwnPlugin(other)));
  const { plugin, baseDir } = entry;
  let skillPlace = placeOf(entry);
  let pluginPlace = skillPlace;
  if (plugin) {
    pluginPlace = `plugins/${plugin.name}`;
    skillPlace = path.posix.join(pluginPlace, relativeWithSlashes(path, plugin.root, baseDir));
    folders.set(pluginPlace, pluginFiles(view, plugin.root, entry, onPrivate));
  }
  // The other skills of a plugin may use this one's files, so a baseline lacks only its SKILL.md.
  if (plugin || !isBaseline)
    folders.set(
      skillPlace,
      skillFiles(view, entry, onPrivate).filter(({ name }) => !isBaseline || name !== path.basename(entry.file)),
    );
  return {
    ...stageFrom(view, folders, [...(isBaseline ? [] : [entry]), ...competitors]),
    skillPlace,
    variables: [
      ['${CLAUDE_SKILL_DIR}', skillPlace],
      ['${CLAUDE_PLUGIN_ROOT}', pluginPlace],
      ['${CLAUDE_PROJECT_DIR}', WORK],
    ],
    isConfined: isIsolated,
  };
}

/** Adds the files that one case names. */
export function withFixtures(stage: Stage, fixtures: readonly Fixture[]): Stage {
  const { skillPlace = '' } = stage;
  // The fixtures come first, so that none of them replaces a staged skill.
  const folders = new Map([[WORK, fixtures.flatMap(({ files }) => files)], ...stage.folders]);
  const own = folders.get(skillPlace);
  if (own) folders.set(skillPlace, [...own, ...fixtures.flatMap((fixture) => fixture.skillFiles)]);
  return { ...stage, folders };
}

/** Claude Code loads the skills and subagents of all parent folders, up to the root of a repository. */
function hideParents(root: string): void {
  for (let folder = root; folder !== path.dirname(folder); folder = path.dirname(folder))
    if (disk.status(path.join(folder, '..', '.claude'))) return writeFiles(path.join(root, '.git'), []);
}

export interface StagedRun {
  readonly task: Pick<AgentTask, 'cwd' | 'pluginDirs' | 'settings' | 'allow' | 'hasServers'>;
  readonly paths: RunPaths;
  /** The rules that the hooks, MCP servers and attachments which were left out would need. */
  readonly missingRules: readonly string[];
}

/** Lays out one run, in which the agent can do only what `allow` names. `found` are files that are there already. */
export function layOut(
  root: string,
  stage: Stage,
  allow: readonly string[],
  found: readonly FolderFile[] = [],
): StagedRun {
  const cwd = path.join(root, WORK);
  const staged = [...stage.folders].flatMap(([place, files]) =>
    files.map((file) => ({ ...file, name: `${place}/${file.name}` })),
  );
  const below = (prefix: string): FolderFile[] =>
    staged
      .filter(({ name }) => name.startsWith(`${prefix}/`))
      .map((file) => ({ ...file, name: file.name.slice(prefix.length + 1) }));
  const confinement = new Confinement(allow);
  for (const dir of stage.pluginDirs) {
    const files = below(dir);
    writeFiles(path.join(root, dir), stage.isConfined ? confinement.pluginFiles(path.basename(dir), files) : files);
  }
  const files = [...found, ...below(WORK)];
  writeFiles(cwd, stage.isConfined ? confinement.projectFiles(files) : files);
  if (stage.isConfined) hideParents(root);

  const { hasHooks, hasServers, missingRules } = confinement;
  const paths = stage.variables.map(([name, place]) => [name, withSlashes(path, path.join(root, place))] as const);
  const task = {
    cwd,
    pluginDirs: stage.pluginDirs.map((dir) => path.join(root, dir)),
    settings: { ...stage.settings, disableAllHooks: !hasHooks },
    allow: allow.map((rule) => withPaths(rule, paths)),
    hasServers,
  };
  return { task, paths, missingRules };
}
