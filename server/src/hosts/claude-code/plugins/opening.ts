import { unique } from '../../../base/collections';
import { asRecord, asString, type Values } from '../../../base/values';
import { entriesOf, type PluginContents, sourceFolderOf } from '../../../components/plugins';
import { itemsOf, type JsonPart, partOf, readJsonFile, wholeOf } from '../../../platform/json-file';
import { absolute } from '../../../platform/paths';
import type { Cause, ClaudePlugin, Discovery } from '../catalog/model';
import { fileOfProblem, type SetupProblem } from '../catalog/problems';
import {
  COMPONENT_KEYS,
  hookFileProblems,
  hookProblems,
  manifestProblems,
  misplacedParts,
  pathProblems,
} from './validation';

export interface Installation {
  readonly id: string;
  readonly root: string;
  readonly version?: string;
  /** Its entry in the marketplace's checkout. Without one the host does not load it. */
  readonly entry?: JsonPart;
  readonly offered: NonNullable<ClaudePlugin['offered']>;
}

/** The plugins installed for this project, in the order in which the settings name them. */
export function installations(discovery: Discovery): Installation[] {
  const { files, setup, settings, problems } = discovery;
  const { path } = files;
  const readIndex = (name: string): Values => {
    const json = readJsonFile(files, path.join(setup.configDir, 'plugins', name));
    if (json?.error) problems.push({ kind: 'not-json', json, role: 'plugin-index' });
    return json?.values ?? {};
  };
  const installed = asRecord(readIndex('installed_plugins.json').plugins);
  const known = readIndex('known_marketplaces.json');
  const projects = [setup.project, files.gitRoot(setup.project)];
  const appliesHere = ({ scope, projectPath }: Values): boolean =>
    (scope !== 'project' && scope !== 'local') ||
    projects.includes(absolute(path, setup.project, asString(projectPath) ?? '/'));

  return unique([...settings.enabledPlugins.keys(), ...Object.keys(installed)]).flatMap((id): Installation[] => {
    const record = [installed[id] ?? []].flat().map(asRecord).find(appliesHere);
    const installPath = asString(record?.installPath);
    if (!installPath) return [];
    const [name, marketplaceName = ''] = id.split('@');
    const { installLocation, source } = asRecord(known[marketplaceName]);
    const checkout = asString(installLocation);
    const marketplace = checkout
      ? readJsonFile(files, path.join(checkout, '.claude-plugin', 'marketplace.json'))
      : undefined;
    const entry = marketplace && entriesOf(marketplace).find(({ value }) => asRecord(value).name === name);
    const offered = { root: entry && sourceFolderOf(files, entry), version: asString(asRecord(entry?.value).version) };
    // A marketplace that is a local folder is read in place, not from the cache.
    const root =
      (asRecord(source).source === 'directory' && offered.root) || absolute(path, setup.configDir, installPath);
    return [{ id, root, version: asString(record?.version), entry, offered }];
  });
}

const MARKETPLACE_OF_ORIGIN = {
  'plugin-dir': 'inline',
  'skills-folder': 'skills-dir',
  workspace: 'workspace',
  installed: '',
};

/** A plugin that has been validated. */
export interface OpenedPlugin {
  readonly plugin: ClaudePlugin;
  /** Its manifest, unless that is invalid, and its marketplace entry. */
  readonly declarations: readonly JsonPart[];
  /** The problems that Claude Code reports as errors. */
  readonly errors: readonly SetupProblem[];
}

/** Notes why a plugin does not load. The first cause stays. */
export function markPluginInactive(plugin: ClaudePlugin, cause: Cause, file?: string): void {
  if (plugin.cause) return;
  plugin.cause = cause;
  plugin.causeFile = file;
}

const dropsPlugin = (problem: SetupProblem): boolean =>
  problem.kind === 'strict-conflict' ||
  (problem.kind === 'not-json' && problem.role === 'manifest') ||
  ('loss' in problem && problem.loss === 'plugin');

/** Whether the host shows an error for it. */
const isReported = (problem: SetupProblem): boolean =>
  'loss' in problem ? problem.loss !== 'value' : problem.kind !== 'misplaced-manifest';

/** Validates a plugin as Claude Code does, and notes what is wrong with it. */
export function openPlugin(
  discovery: Discovery,
  contents: PluginContents,
  origin: ClaudePlugin['origin'],
  known: Partial<Installation> = {},
): OpenedPlugin {
  const { root, manifest: json, entry } = contents;
  const problems = manifestProblems(discovery, contents);
  const manifest = json?.values ?? {};
  const offer = asRecord(entry?.value);
  const isValid = !problems.some(dropsPlugin);
  const declarations = [json && isValid ? wholeOf(json) : undefined, entry].filter((each) => each !== undefined);

  if (json && isValid) problems.push(...pathProblems(discovery, wholeOf(json), root));
  if (isValid) problems.push(...contents.hookFiles.flatMap(hookFileProblems), ...contents.hooks.flatMap(hookProblems));
  if (json && offer.strict === false && COMPONENT_KEYS.some((key) => key in offer))
    problems.push({ kind: 'strict-conflict', json });
  for (const servers of contents.serverFiles.filter(({ error }) => error))
    discovery.problems.push({ kind: 'not-json', json: servers, role: 'servers' });
  discovery.problems.push(...problems, ...misplacedParts(discovery, root, { manifest, offer }));

  const named = isValid ? asString(manifest.name) : undefined;
  // Advice for the author must use the name that the plugin will have once its manifest is corrected.
  const intended = origin === 'workspace' ? asString(manifest.name) : known.id?.split('@')[0];
  const name = named ?? asString(offer.name) ?? intended ?? discovery.files.path.basename(root);
  const errors = problems.filter(isReported);
  const plugin: ClaudePlugin = {
    name,
    id: known.id ?? `${name}@${MARKETPLACE_OF_ORIGIN[origin]}`,
    root,
    origin,
    manifestFile: json?.file,
    version: asString(manifest.version) ?? known.version,
    offered: known.offered,
    hasErrors: errors.length > 0,
    options: asRecord(manifest.userConfig),
    contents,
  };
  const fatal = problems.find(dropsPlugin);
  if (fatal) markPluginInactive(plugin, 'plugin-broken', fileOfProblem(fatal));
  return { plugin, declarations, errors };
}

export interface Dependency {
  readonly part: JsonPart;
  readonly name: string;
  readonly marketplace?: string;
}

/** The dependencies in a manifest or a marketplace entry, written as `name`, `name@marketplace` or an object. */
export function dependenciesUnder(declaration: JsonPart, key: string): Dependency[] {
  return itemsOf(partOf(declaration, key)).flatMap((part) => {
    const fields = asRecord(part.value);
    const written = asString(part.value) ?? asString(fields.name) ?? '';
    const [name, marketplace = asString(fields.marketplace)] = written.split('@');
    return name ? [{ part, name, marketplace }] : [];
  });
}

export const dependenciesIn = (declaration: JsonPart): Dependency[] => dependenciesUnder(declaration, 'dependencies');

/** The missing dependencies of a plugin. For `name@marketplace`, `isThere` gets the two parts separately. */
export function dependencyProblems(
  { declarations }: OpenedPlugin,
  isThere: (name: string, marketplace?: string) => boolean,
): SetupProblem[] {
  return declarations
    .flatMap(dependenciesIn)
    .filter(({ name, marketplace }) => !isThere(name, marketplace))
    .map(({ part, name }) => ({ kind: 'missing-dependency', part, dependency: name }));
}
