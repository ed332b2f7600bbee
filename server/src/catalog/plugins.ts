import { childOf } from '../files/paths';
import { spanAt } from '../text/span';
import { asList, asRecord, asString, type Values } from '../text/values';
import { type Installation, installations } from './installed-plugins';
import type { LevelFolder } from './levels';
import type { Cause, Plugin } from './model';
import type { PluginSource } from './plugin-contents';
import { COMPONENT_KEYS, readManifest } from './plugin-manifest';
import { type Discovery, isPluginRoot } from './skill-folders';

const MARKETPLACE_OF_ORIGIN = {
  'plugin-dir': 'inline',
  'skills-folder': 'skills-dir',
  workspace: 'workspace',
  installed: '',
};

function stop(plugin: Plugin, cause: Cause, file?: string): void {
  if (!plugin.cause) Object.assign(plugin, { cause, causeFile: file });
}

export function openPlugin(
  discovery: Discovery,
  root: string,
  origin: Plugin['origin'],
  { offer = {}, ...known }: Partial<Installation> = {},
): PluginSource {
  const manifest = readManifest(discovery, root);
  const named = manifest.isFatal ? undefined : asString(manifest.values.name);
  const name = named ?? asString(offer.name) ?? known.id?.split('@')[0] ?? discovery.files.path.basename(root);
  const plugin: Plugin = {
    name,
    id: known.id ?? `${name}@${MARKETPLACE_OF_ORIGIN[origin]}`,
    root,
    origin,
    manifestFile: manifest.json?.file,
    version: asString(manifest.values.version) ?? known.version,
    offered: known.offered,
    hasErrors: manifest.hasErrors,
  };
  if (manifest.isFatal) stop(plugin, 'plugin-broken', plugin.manifestFile);
  if (manifest.json && offer.strict === false && COMPONENT_KEYS.some((key) => key in offer)) {
    const message =
      'Claude Code drops the whole plugin: its marketplace entry has "strict": false and names components, ' +
      'which conflicts with this manifest. Remove one of the two.';
    discovery.problems.push(manifest.json.findingAt('broken-plugin', ['name'], message));
    stop(plugin, 'plugin-broken', plugin.manifestFile);
  }
  return { plugin, manifest: manifest.values, offer };
}

function pluginRootsIn({ files }: Discovery, folder: string): string[] {
  const children = files
    .list(folder)
    .filter(({ kind }) => kind === 'folder')
    .map(({ name }) => childOf(files.path, folder, name));
  return children.filter((child) => isPluginRoot(files, child)).sort();
}

function fromPluginDir(discovery: Discovery, dir: string): PluginSource[] {
  const { files } = discovery;
  const isOnePlugin =
    files.list(dir).some(({ name }) => ['skills', 'commands', 'SKILL.md'].includes(name)) || isPluginRoot(files, dir);
  const children = isOnePlugin ? [] : pluginRootsIn(discovery, dir);
  const sources = (children.length > 0 ? children : [dir]).map((root) => openPlugin(discovery, root, 'plugin-dir'));
  if (!files.kind(dir)) {
    const message = 'This plugin folder does not exist, so Claude Code reports an error. Correct the path.';
    discovery.problems.push({ rule: 'broken-plugin', file: dir, span: spanAt(0, 0), message });
    Object.assign(sources[0]!.plugin, { cause: 'plugin-broken', hasErrors: true });
  }
  return sources;
}

function fromInstallation(discovery: Discovery, installation: Installation): PluginSource {
  const source = openPlugin(discovery, installation.root, 'installed', installation);
  const setting = discovery.settings.enabledPlugins.get(installation.id);
  if (!setting?.enabled) stop(source.plugin, 'plugin-disabled', setting?.from.file);
  else if (!installation.offer || !discovery.files.kind(installation.root)) {
    const reason = installation.offer ? 'its installed files are gone' : 'no known marketplace offers it';
    const message = `"${installation.id}" is enabled, but Claude Code does not load it: ${reason}. Install it again.`;
    discovery.problems.push(
      setting.from.findingAt('broken-plugin', ['enabledPlugins', installation.id], message, 'key'),
    );
    stop(source.plugin, 'not-offered');
  }
  return source;
}

function fromSkillsFolder(discovery: Discovery, { level, folder, addedFrom }: LevelFolder): PluginSource[] {
  if (level === 'enterprise' || addedFrom) return [];
  const { files, settings } = discovery;
  return pluginRootsIn(discovery, files.path.join(folder, 'skills')).map((root) => {
    const source = openPlugin(discovery, root, 'skills-folder');
    if (settings.pluginsOnlyFile) stop(source.plugin, 'plugins-only', settings.pluginsOnlyFile);
    if (level === 'project' && !settings.isProjectTrusted())
      Object.assign(source.plugin, { cause: source.plugin.cause ?? 'untrusted-project', hasErrors: false });
    return source;
  });
}

function applySwitch({ settings, problems }: Discovery, { plugin, manifest }: PluginSource): void {
  const setting = settings.enabledPlugins.get(plugin.id);
  if (setting ? setting.enabled : manifest.defaultEnabled !== false) return;
  stop(plugin, 'plugin-disabled', setting?.from.file ?? plugin.manifestFile);
  const message = `The plugin "${plugin.name}" is disabled here, so none of its skills load. Set this to true to get them.`;
  if (setting) problems.push(setting.from.findingAt('disabled-plugin', ['enabledPlugins', plugin.id], message));
}

const dependencyNames = (manifest: Values): string[] =>
  asList(manifest.dependencies).map((each) => (asString(each) ?? asString(asRecord(each).name) ?? '').split('@')[0]!);

/** The plugins that the host knows of, in its load order. */
export function hostPlugins(discovery: Discovery, folders: readonly LevelFolder[]): PluginSource[] {
  const sources = [
    ...discovery.setup.pluginDirs.flatMap((dir) => fromPluginDir(discovery, dir)),
    ...installations(discovery).map((installation) => fromInstallation(discovery, installation)),
    ...folders.flatMap((folder) => fromSkillsFolder(discovery, folder)),
  ];
  const loaded = new Map<string, Plugin>();
  for (const source of sources) {
    const { plugin } = source;
    applySwitch(discovery, source);
    const earlier = loaded.get(plugin.name);
    if (earlier && earlier.origin !== plugin.origin) stop(plugin, 'plugin-replaced', earlier.root);
    if (!earlier && !plugin.cause) loaded.set(plugin.name, plugin);
  }
  for (const { plugin, manifest } of sources) {
    const missing = dependencyNames(manifest).find((name) => !loaded.has(name));
    if (plugin.cause || missing === undefined) continue;
    const message = `Claude Code drops the whole plugin, because the plugin "${missing}" that it depends on is not loaded.`;
    discovery.problems.push({ rule: 'broken-plugin', file: plugin.manifestFile!, span: spanAt(0, 1), message });
    Object.assign(plugin, { cause: 'plugin-broken', causeFile: plugin.manifestFile, hasErrors: true });
  }
  return sources;
}
