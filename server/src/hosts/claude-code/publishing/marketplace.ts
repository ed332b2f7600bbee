import { unique } from '../../../base/collections';
import { anyOf, wordList } from '../../../base/patterns';
import { violations } from '../../../base/schemas/validate';
import { marketplace as marketplaceSchema } from '../../../base/schemas/validators.generated.mjs';
import type { Task } from '../../../base/task';
import { asRecord, asString, asStrings, type Values } from '../../../base/values';
import type { Components, Marketplace } from '../../../components/components';
import { entriesOf, sourceFolderOf } from '../../../components/plugins';
import { isAmongSamples } from '../../../components/samples';
import { itemsOf, type JsonFile, type JsonPart, partOf, wholeOf } from '../../../platform/json-file';
import { isInside, relativeWithSlashes } from '../../../platform/paths';
import { realSpelling } from '../../../platform/spelling';
import { isInSubmodule } from '../../../references/supplied-files';
import type { ClaudeEntry, Discovery } from '../catalog/model';
import { fileOfProblem, type SetupProblem, type SourceProblem } from '../catalog/problems';
import { pluginEntries } from '../plugins/entries';
import { dependenciesIn, dependencyProblems, type OpenedPlugin, openPlugin } from '../plugins/opening';
import { pathProblems, rootManifestProblems } from '../plugins/validation';
import { rangeProblems } from './version-ranges';

function causeOf({ files }: Discovery, entry: JsonPart, source: string, root: string): SourceProblem | undefined {
  const hasPluginRoot = typeof asRecord(entry.json.values.metadata).pluginRoot === 'string';
  if (source.includes('\\')) return 'backslash';
  if (source.split('/').includes('..')) return 'outside';
  if (!/^\.(?:\/|$)/.test(source) && !(hasPluginRoot && /^[^/]+$/.test(source))) return 'no-dot';
  const kind = files.kind(root);
  if (kind === 'folder') return undefined;
  if (kind) return 'file';
  return isInSubmodule(files, entry.json.file, root) ? undefined : 'missing';
}

/** The `source` that was probably meant, if there is exactly one candidate. */
function meantSource(
  { files }: Discovery,
  entry: JsonPart,
  source: string,
  pluginRoots: readonly string[],
): string | undefined {
  const { path } = files;
  const base = path.resolve(entry.json.file, '..', '..');
  const tidy = source.replaceAll('\\', '/').replace(/^(?:\.{0,2}\/)+|\/+$/g, '');
  const pluginRoot = asString(asRecord(entry.json.values.metadata).pluginRoot) ?? '';
  const respelled = [tidy, `${pluginRoot}/${tidy}`]
    .flatMap((each) => realSpelling(files, base, each) ?? [])
    .map((each) => path.join(base, each));
  const names = [path.basename(tidy), asRecord(entry.value).name];
  // A backup or a sample of the plugin is not where it has moved to.
  const moved = pluginRoots.filter((root) => names.includes(path.basename(root)) && !isAmongSamples(path, base, root));
  const [only, another] = unique(respelled.length > 0 ? respelled : moved).filter(
    (each) => isInside(path, base, each) && files.kind(each) === 'folder',
  );
  return only && !another ? `./${relativeWithSlashes(path, base, only)}` : undefined;
}

/** Why nothing can be installed from an entry's local `source`. `pluginRoots` are the plugins that do exist. */
function sourceProblems(discovery: Discovery, entry: JsonPart, pluginRoots: readonly string[]): SetupProblem[] {
  const part = partOf(entry, 'source');
  const root = sourceFolderOf(discovery.files, entry);
  if (typeof part.value !== 'string' || !root) return [];
  const cause = causeOf(discovery, entry, part.value, root);
  return cause
    ? [{ kind: 'bad-source', part, cause, meant: meantSource(discovery, entry, part.value, pluginRoots) }]
    : [];
}

/** A plugin that is being written in the workspace, as it would load. */
export interface WorkspacePlugin extends OpenedPlugin {
  readonly entries: readonly ClaudeEntry[];
  /** Its marketplace cannot install it. */
  readonly failsToInstall?: boolean;
  /** The file in which it depends on a plugin of another marketplace. It does not load without that plugin. */
  readonly foreignDependencyFile?: string;
}

const RESERVED = wordList(`
  agent-skills anthropic-agent-skills anthropic-plugin-directory claude-plugin-directory claude-community
  claude-code-marketplace claude-code-plugins claude-tag-plugins claude-for-legal claude-for-financial-services
  financial-services-plugins first-party-plugins knowledge-work-plugins life-sciences healthcare inline builtin skills-dir`);

const SOUNDS_OFFICIAL = anyOf(
  [
    /official[-_.]*(?:claude|anthropic)/,
    /(?:claude|anthropic)[-_.]*official/,
    /^(?:claude|anthropic)[-_.]*(?:marketplace|plugins)/,
  ],
  'i',
);

/** Whether the host refuses a marketplace for its name. Anthropic's own may have any. */
function hasReservedName({ name, owner }: Values): boolean {
  const { name: ownerName, email } = asRecord(owner);
  const isOfAnthropic =
    /^anthropic\b/i.test(asString(ownerName) ?? '') || /@anthropic\.com$/i.test(asString(email) ?? '');
  return (
    typeof name === 'string' && !isOfAnthropic && (RESERVED.includes(name.toLowerCase()) || SOUNDS_OFFICIAL.test(name))
  );
}

function formProblems(json: JsonFile): SetupProblem[] {
  if (json.error) return [{ kind: 'not-json', json, role: 'marketplace' }];
  const problems = violations(marketplaceSchema, json.value).map((violation): SetupProblem => {
    const isInEntry = violation.path[0] === 'plugins' && violation.path.length > 1;
    return { kind: 'wrong-manifest', json, violation, loss: isInEntry ? 'entry' : 'marketplace' };
  });
  return hasReservedName(json.values)
    ? [...problems, { kind: 'reserved-name', part: partOf(wholeOf(json), 'name') }]
    : problems;
}

/** A problem in one entry leaves the others alone. */
const stopsEntry = (problem: SetupProblem, { at }: JsonPart): boolean =>
  problem.kind !== 'wrong-manifest' || problem.loss === 'marketplace' || problem.violation.path[1] === at[1];

/** What goes wrong with a plugin that does get installed. */
function problemsAfterInstall(discovery: Discovery, entry: JsonPart, { plugin, errors }: OpenedPlugin): SetupProblem[] {
  const hookPaths = itemsOf(partOf(entry, 'hooks')).filter(({ value }) => typeof value === 'string');
  const version = partOf(entry, 'version');
  const cause = errors.find((error) => ![plugin.manifestFile, entry.json.file].includes(fileOfProblem(error)));
  const problems = pathProblems(discovery, entry, plugin.root);
  problems.push(...hookPaths.map((part): SetupProblem => ({ kind: 'entry-hooks-path', part })));
  if (cause) problems.push({ kind: 'entry-with-error', part: partOf(entry, 'name'), cause });
  if (version.value !== undefined && plugin.version !== undefined && version.value !== plugin.version)
    problems.push({ kind: 'versions-apart', part: version, plugin });
  return problems;
}

function foreignDependencies({ values }: JsonFile, { declarations }: OpenedPlugin): SetupProblem[] {
  const allowed = asStrings(values.allowCrossMarketplaceDependenciesOn);
  return declarations.flatMap(dependenciesIn).flatMap(({ part, name, marketplace }): SetupProblem[] => {
    if (marketplace === undefined || marketplace === values.name) return [];
    return [
      {
        kind: 'foreign-dependency',
        part,
        dependency: `${name}@${marketplace}`,
        isAllowed: allowed.includes(marketplace),
      },
    ];
  });
}

/** An install follows links only within the marketplace. */
function failingIfLinkedOutside(discovery: Discovery, root: string, entry: JsonPart, skill: ClaudeEntry): ClaudeEntry {
  const { files, problems } = discovery;
  if (skill.cause || isInside(files.path, files.realPath(root), files.realPath(skill.file))) return skill;
  problems.push({ kind: 'bad-source', part: partOf(entry, 'source'), cause: 'link-leaves', meant: skill.command });
  return { ...skill, cause: 'install-fails', causeFile: entry.json.file };
}

/** Notes what would go wrong when a user adds the marketplace and installs each of its plugins. */
function* openMarketplace(
  discovery: Discovery,
  marketplace: Marketplace,
  pluginRoots: readonly string[],
): Task<WorkspacePlugin[]> {
  const { problems } = discovery;
  const { json, root, plugins } = marketplace;
  const ofForm = formProblems(json);
  problems.push(...ofForm);

  const names = entriesOf(json).map(({ value }) => asRecord(value).name);
  // A dependency on another marketplace does not stop the install.
  const isAvailable = (name: string, from?: string): boolean =>
    names.includes(name) || (from !== undefined && from !== json.values.name);
  const contentsOf = new Map(plugins.map((contents) => [contents.entry!.value, contents]));
  const result: WorkspacePlugin[] = [];
  for (const [index, entry] of entriesOf(json).entries()) {
    const isDuplicate = names[index] !== undefined && names.indexOf(names[index]) < index;
    if (isDuplicate) problems.push({ kind: 'duplicate-entry', part: partOf(entry, 'name') });
    const ofSource = sourceProblems(discovery, entry, pluginRoots);
    problems.push(...ofSource);
    const contents = contentsOf.get(entry.value);
    if (!contents) continue;

    const opened = openPlugin(discovery, contents, 'workspace');
    const ofInstall = [...dependencyProblems(opened, isAvailable), ...rootManifestProblems(discovery, contents, entry)];
    const foreign = foreignDependencies(json, opened);
    problems.push(
      ...ofInstall,
      ...foreign,
      ...rangeProblems(marketplace, opened),
      ...problemsAfterInstall(discovery, entry, opened),
    );
    const hasError = ofSource.length + ofInstall.length > 0 || ofForm.some((problem) => stopsEntry(problem, entry));
    const all = yield* pluginEntries(discovery, opened.plugin);
    const entries = ofSource.length > 0 ? all : all.map((each) => failingIfLinkedOutside(discovery, root, entry, each));
    result.push({
      ...opened,
      entries,
      failsToInstall: isDuplicate || hasError,
      foreignDependencyFile: foreign.map(fileOfProblem)[0],
    });
  }
  return result;
}

/** The plugins of the workspace's marketplaces, and then those that no marketplace lists. */
export function* openWorkspacePlugins(discovery: Discovery, components: Components): Task<WorkspacePlugin[]> {
  const plugins: WorkspacePlugin[] = [];
  for (const marketplace of components.marketplaces)
    plugins.push(...(yield* openMarketplace(discovery, marketplace, components.pluginRoots)));
  for (const contents of components.unlistedPlugins) {
    const opened = openPlugin(discovery, contents, 'workspace');
    plugins.push({ ...opened, entries: yield* pluginEntries(discovery, opened.plugin) });
  }
  return plugins;
}
