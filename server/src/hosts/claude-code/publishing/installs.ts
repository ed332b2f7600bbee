import { lazy, perObject } from '../../../base/memo';
import { runNow } from '../../../base/task';
import { asRecord } from '../../../base/values';
import type { Components, Marketplace, Package } from '../../../components/components';
import type { PluginContents } from '../../../components/plugins';
import {
  type Cause,
  type ClaudeCatalog,
  type ClaudeEntry,
  type ClaudePlugin,
  type ClaudePublication,
  type Discovery,
  statusOf,
} from '../catalog/model';
import { EntryIndex, inHostOrder, realSkillsFirst, resolvePrecedence } from '../catalog/precedence';
import { defaultSettings } from '../catalog/settings';
import { subagentsIn } from '../catalog/subagents';
import { competitorsAmong } from '../catalog/visibility';
import { isOnByDefault } from '../plugins/entries';
import { dependenciesOf, inInstallOrder } from './dependencies';
import type { WorkspacePlugin } from './marketplace';

/** What an install puts on a user's machine. */
export interface Install {
  readonly plugin?: ClaudePlugin;
  readonly entries: readonly ClaudeEntry[];
}

/** A copy of the plugin and its entries. With a `cause` the copy is inactive, and without one it loads. */
export function installOf({ plugin: own, entries }: WorkspacePlugin, cause?: Cause, causeFile?: string): Install {
  const plugin = { ...own, cause, causeFile };
  return { plugin, entries: entries.map((entry) => ({ ...entry, plugin })) };
}

/** The result of installing a plugin, which may be that it fails or is turned off. */
function actualInstallOf(written: WorkspacePlugin, isNeeded: boolean): Install {
  const { plugin, declarations, foreignDependencyFile } = written;
  const offeredIn = declarations.at(-1)?.json.file;
  if (written.failsToInstall) return installOf(written, 'install-fails', offeredIn);
  if (plugin.cause) return installOf(written, plugin.cause, plugin.causeFile);
  if (foreignDependencyFile) return installOf(written, 'dependency-missing', foreignDependencyFile);
  // An install turns on the plugins that it depends on.
  if (isNeeded || isOnByDefault(plugin)) return installOf(written);
  const isSetInEntry = 'defaultEnabled' in asRecord(plugin.contents.entry?.value);
  return installOf(written, 'off-by-default', isSetInEntry ? offeredIn : plugin.manifestFile);
}

/** The result of installing all these plugins. One that depends on a plugin that does not load does not load either. */
function actualInstallsOf(offered: readonly WorkspacePlugin[]): Install[] {
  const needs = new Map(offered.map((each) => [each, dependenciesOf(each, offered)]));
  const needed = new Set(offered.filter(({ plugin }) => isOnByDefault(plugin)).flatMap((each) => needs.get(each)!));
  for (const each of needed) for (const further of needs.get(each)!) needed.add(further);
  const installs = new Map(inInstallOrder(offered).map((each) => [each, actualInstallOf(each, needed.has(each))]));
  const loads = (each: WorkspacePlugin): boolean => !installs.get(each)!.plugin!.cause;
  const nextToFail = (): WorkspacePlugin | undefined =>
    offered.find((each) => loads(each) && !needs.get(each)!.every(loads));
  for (let each; (each = nextToFail());)
    installs.set(each, installOf(each, 'dependency-missing', each.declarations[0]?.json.file));
  return [...installs.values()];
}

/** The catalog of a user who has installed only these, and who works in a project of their own. */
function installedCatalog({ files, setup: here, platform }: Discovery, installs: readonly Install[]): ClaudeCatalog {
  const setup = { ...here, project: files.path.join(here.home, 'your-project'), pluginDirs: [], addDirs: [] };
  const settings = defaultSettings(files, setup);
  const all = installs.flatMap((install) => install.entries).filter(({ cause }) => cause !== 'left-out');
  // `resolvePrecedence` changes the entries, so each catalog needs its own copies.
  const entries = inHostOrder(all).map((entry) => ({ ...entry }));
  const discovery: Discovery = { files, platform, setup, settings, problems: [] };
  const { loaded, lookUp } = runNow(resolvePrecedence(discovery, entries));
  const index = new EntryIndex(files);
  for (const entry of realSkillsFirst(entries)) index.add(entry);
  const plugins = installs.flatMap(({ plugin }) => plugin ?? []);

  const catalog: ClaudeCatalog = {
    view: 'installed',
    setup,
    settings,
    entries: entries.filter(
      (entry) => statusOf(entry) !== 'ignored' || entry.kind === 'workflow' || index.get(entry.file) === entry,
    ),
    loaded,
    plugins,
    publications: [],
    problems: [],
    entryOf: (file) => index.get(file),
    publicationOf: () => undefined,
    lookUp,
    subagents: lazy(() => subagentsIn(discovery, [], plugins)),
    competitors: () => competitorsAmong(loaded),
    asInstalled: () => catalog,
  };
  return catalog;
}

type Published = Pick<ClaudeCatalog, 'publications' | 'publicationOf' | 'asInstalled'>;

/** What Claude Code makes of each package. `collections` has the entries of those that are not plugins. */
export function publishedFrom(
  discovery: Discovery,
  { packages, packageOf }: Components,
  plugins: readonly WorkspacePlugin[],
  collections: ReadonlyMap<Package, Install>,
): Published {
  const opened = new Map(plugins.map((each) => [each.plugin.contents, each]));
  // A plugin is checked as if it installed, so that fixing its manifest uncovers nothing new.
  const catalogWith = (all: readonly PluginContents[]): ClaudeCatalog =>
    installedCatalog(
      discovery,
      inInstallOrder(all.map((contents) => opened.get(contents)!)).map((each) => installOf(each)),
    );
  const catalogOfMarketplace = perObject((marketplace: Marketplace) => catalogWith(marketplace.plugins));

  const publicationFor = perObject((each: Package): ClaudePublication => {
    const { repository, copies, marketplace, isOffered, plugin: contents } = each;
    const written = contents && opened.get(contents);
    const catalog = lazy(() =>
      contents ? catalogWith([contents]) : installedCatalog(discovery, [collections.get(each)!]),
    );
    const marketplaceCatalog = marketplace ? () => catalogOfMarketplace(marketplace) : catalog;
    const declaration = written?.declarations[0];
    return {
      repository,
      copies,
      marketplace,
      isOffered,
      plugin: written?.plugin,
      declaration,
      catalog,
      marketplaceCatalog,
    };
  });
  return {
    publications: packages.map(publicationFor),
    publicationOf(file) {
      const owner = packageOf(file);
      return owner && publicationFor(owner);
    },
    asInstalled: lazy(() => {
      const offered = packages.flatMap(({ plugin, isOffered }) => (plugin && isOffered ? opened.get(plugin)! : []));
      return installedCatalog(discovery, [...collections.values(), ...actualInstallsOf(offered)]);
    }),
  };
}
