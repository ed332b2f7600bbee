import type { Task } from '../../../base/task';
import { isPluginRoot } from '../../../components/folders';
import { readPlugin } from '../../../components/plugins';
import { childOf } from '../../../platform/paths';
import type { LevelFolder } from '../catalog/levels';
import type { ClaudePlugin, Discovery } from '../catalog/model';
import { fileOfProblem } from '../catalog/problems';
import { isOnByDefault } from './entries';
import {
  dependencyProblems,
  type Installation,
  installations,
  type OpenedPlugin,
  openPlugin,
  markPluginInactive,
} from './opening';

function pluginRootsIn({ files }: Discovery, folder: string): string[] {
  const children = files
    .list(folder)
    .filter(({ kind }) => kind === 'folder')
    .map(({ name }) => childOf(files.path, folder, name));
  return children.filter((child) => isPluginRoot(files, child)).sort();
}

function markAsBroken(plugin: ClaudePlugin, file?: string): void {
  markPluginInactive(plugin, 'plugin-broken', file);
  plugin.hasErrors = true;
}

function* fromPluginDir(discovery: Discovery, dir: string): Task<OpenedPlugin[]> {
  const { files } = discovery;
  const isOnePlugin =
    files.list(dir).some(({ name }) => ['skills', 'commands', 'SKILL.md'].includes(name)) || isPluginRoot(files, dir);
  const children = isOnePlugin ? [] : pluginRootsIn(discovery, dir);
  const opened: OpenedPlugin[] = [];
  for (const root of children.length > 0 ? children : [dir])
    opened.push(openPlugin(discovery, yield* readPlugin(discovery, root), 'plugin-dir'));
  if (!files.kind(dir)) {
    discovery.problems.push({ kind: 'missing-plugin-dir', file: dir });
    markAsBroken(opened[0]!.plugin);
  }
  return opened;
}

function* fromInstallation(discovery: Discovery, installation: Installation): Task<OpenedPlugin> {
  const { id, root, entry } = installation;
  const opened = openPlugin(discovery, yield* readPlugin(discovery, root, entry), 'installed', installation);
  const setting = discovery.settings.enabledPlugins.get(id);
  if (!setting?.enabled) markPluginInactive(opened.plugin, 'plugin-disabled', setting?.from.file);
  else if (!entry || !discovery.files.kind(root)) {
    discovery.problems.push({ kind: 'not-installed', json: setting.from, id, isOffered: entry !== undefined });
    markPluginInactive(opened.plugin, 'not-offered');
  }
  return opened;
}

function* fromSkillsFolder(discovery: Discovery, { level, folder, addedFrom }: LevelFolder): Task<OpenedPlugin[]> {
  if (level === 'enterprise' || addedFrom) return [];
  const { files, settings } = discovery;
  const opened: OpenedPlugin[] = [];
  for (const root of pluginRootsIn(discovery, files.path.join(folder, 'skills')))
    opened.push(openPlugin(discovery, yield* readPlugin(discovery, root, undefined, false), 'skills-folder'));
  for (const { plugin } of opened) {
    if (settings.pluginsOnlyFile) markPluginInactive(plugin, 'plugins-only', settings.pluginsOnlyFile);
    if (level !== 'project' || settings.isProjectTrusted()) continue;
    markPluginInactive(plugin, 'untrusted-project');
    plugin.hasErrors = false;
  }
  return opened;
}

function applyEnabledSetting({ settings, problems }: Discovery, plugin: ClaudePlugin): void {
  const setting = settings.enabledPlugins.get(plugin.id);
  if (setting ? setting.enabled : isOnByDefault(plugin)) return;
  markPluginInactive(plugin, 'plugin-disabled', setting?.from.file ?? plugin.manifestFile);
  if (setting) problems.push({ kind: 'disabled', json: setting.from, id: plugin.id, name: plugin.name });
}

/** The plugins that Claude Code knows of, in its load order. */
export function* hostPlugins(discovery: Discovery, folders: readonly LevelFolder[]): Task<ClaudePlugin[]> {
  const opened: OpenedPlugin[] = [];
  for (const dir of discovery.setup.pluginDirs) opened.push(...(yield* fromPluginDir(discovery, dir)));
  for (const installation of installations(discovery)) opened.push(yield* fromInstallation(discovery, installation));
  for (const folder of folders) opened.push(...(yield* fromSkillsFolder(discovery, folder)));

  const loaded = new Map<string, ClaudePlugin>();
  for (const { plugin } of opened) {
    applyEnabledSetting(discovery, plugin);
    const earlier = loaded.get(plugin.name);
    if (earlier && earlier.origin !== plugin.origin) markPluginInactive(plugin, 'plugin-replaced', earlier.root);
    if (!earlier && !plugin.cause) loaded.set(plugin.name, plugin);
  }
  for (const each of opened.filter(({ plugin }) => !plugin.cause)) {
    const [missing] = dependencyProblems(each, (name) => loaded.has(name));
    if (!missing) continue;
    discovery.problems.push(missing);
    markAsBroken(each.plugin, fileOfProblem(missing));
  }
  return opened.map(({ plugin }) => plugin);
}
