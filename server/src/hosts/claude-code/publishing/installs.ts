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
import { EntryIndex, realSkillsFirst, resolvePrecedence } from '../catalog/precedence';
import { defaultSettings } from '../catalog/settings';
import { subagentsIn } from '../catalog/subagents';
import { competitorsAmong } from '../catalog/visibility';
import { commandsFirst, isOnByDefault } from '../plugins/entries';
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
function actualInstallOf(written: WorkspacePlugin): Install {
  const { plugin, declarations } = written;
  const offeredIn = declarations.at(-1)?.json.file;
  if (written.failsToInstall) return installOf(written, 'install-fails', offeredIn);
  if (plugin.cause) return installOf(written, plugin.cause, plugin.causeFile);
  if (isOnByDefault(plugin)) return installOf(written);
  const isSetInEntry = 'defaultEnabled' in asRecord(plugin.contents.entry?.value);
  return installOf(written, 'off-by-default', isSetInEntry ? offeredIn : plugin.manifestFile);
}

/** The catalog of a user who has installed only these, and who works in a project of their own. */
function installedCatalog({ files, setup: here, platform }: Discovery, installs: readonly Install[]): ClaudeCatalog {
  const setup = { ...here, project: files.path.join(here.home, 'your-project'), pluginDirs: [], addDirs: [] };
  const settings = defaultSettings(files, setup);
  const all = installs.flatMap((install) => install.entries).filter(({ cause }) => cause !== 'left-out');
  // `resolvePrecedence` changes the entries, so each catalog needs its own copies.
  const entries = [...all.filter(({ plugin }) => !plugin), ...commandsFirst(all.filter(({ plugin }) => plugin))].map(
    (entry) => ({ ...entry }),
  );
  const discovery: Discovery = { files, platform, setup, settings, problems: [] };
  const { loaded, lookUp } = runNow(resolvePrecedence(discovery, entries));
  const index = new EntryIndex(files);
  for (const entry of realSkillsFirst(entries)) index.add(entry);
  const plugins = installs.flatMap(({ plugin }) => plugin ?? []);

  const catalog: ClaudeCatalog = {
    view: 'installed',
    setup,
    settings,
    entries: entries.filter((entry) => statusOf(entry) !== 'ignored' || index.get(entry.file) === entry),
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
      all.map((contents) => installOf(opened.get(contents)!)),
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
      return installedCatalog(discovery, [...collections.values(), ...offered.map(actualInstallOf)]);
    }),
  };
}
