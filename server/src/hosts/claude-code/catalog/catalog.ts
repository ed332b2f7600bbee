import { lazy } from '../../../base/memo';
import type { Task } from '../../../base/task';
import type { CatalogInput } from '../../../catalog/model';
import type { Package } from '../../../components/components';
import { pluginEntries } from '../plugins/entries';
import { hostPlugins } from '../plugins/loading';
import { type Install, publishedFrom } from '../publishing/installs';
import { openWorkspacePlugins } from '../publishing/marketplace';
import { levelFolders, readLevels, skillEntries } from './levels';
import type { ClaudeCatalog, ClaudeEntry, Discovery } from './model';
import { EntryIndex, inHostOrder, realSkillsFirst, resolvePrecedence } from './precedence';
import type { SetupProblem } from './problems';
import { readSettings } from './settings';
import { subagentsIn } from './subagents';
import { competitorsAmong } from './visibility';
import { workflowsOfLevels } from './workflows';
import { looseEntry, misnamedEntries, nestedEntries, uninstalledPlugins } from './workspace-entries';

export function* buildCatalog({ files, setup, components }: CatalogInput): Task<ClaudeCatalog> {
  const { scan } = components;
  const problems: SetupProblem[] = [];
  const settings = readSettings(files, setup, problems);
  const discovery: Discovery = { files, platform: setup.system.platform, setup, settings, problems };

  const folders = levelFolders(discovery);
  const ofLevels = yield* readLevels(discovery, folders);
  const plugins = yield* hostPlugins(discovery, folders);
  const ofPlugins: ClaudeEntry[][] = [];
  for (const plugin of plugins) ofPlugins.push(yield* pluginEntries(discovery, plugin));
  const entries = inHostOrder([...ofLevels, ...workflowsOfLevels(discovery, folders), ...ofPlugins.flat()]);
  const { loaded, lookUp } = yield* resolvePrecedence(discovery, entries);

  const index = new EntryIndex(files);
  for (const entry of entries) {
    index.add(entry);
    yield;
  }
  function* addUnknown(candidates: readonly ClaudeEntry[]): Task<void> {
    for (const entry of realSkillsFirst(candidates)) {
      if (!index.get(entry.file)) entries.push(entry);
      index.add(entry);
      yield;
    }
  }

  const written = yield* openWorkspacePlugins(discovery, components);
  const collections = new Map<Package, Install>();
  for (const each of components.packages.filter(({ plugin }) => !plugin))
    collections.set(each, { entries: yield* skillEntries(discovery, each.skills, 'personal') });
  const uninstalled = uninstalledPlugins(written, plugins);
  const allPlugins = [...plugins, ...uninstalled.flatMap(({ plugin }) => plugin ?? [])];
  const inPlugins = inHostOrder(uninstalled.flatMap((install) => install.entries));
  const nested = yield* nestedEntries(discovery, scan, folders, (name) => lookUp(name) !== undefined);
  yield* addUnknown([...inPlugins, ...nested, ...[...collections.values()].flatMap(misnamedEntries)]);
  for (const file of [...scan.skillFiles].sort()) if (!index.get(file)) yield* addUnknown([looseEntry(files, file)]);

  return {
    view: 'here',
    setup,
    settings,
    entries,
    loaded,
    plugins: allPlugins,
    problems,
    entryOf: (file) => index.get(file),
    lookUp,
    subagents: lazy(() => subagentsIn(discovery, folders, allPlugins)),
    competitors: () => competitorsAmong(loaded),
    ...publishedFrom(discovery, components, written, collections),
  };
}
