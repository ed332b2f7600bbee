import type { FileStore } from '../files/file-store';
import type { HostSetup } from '../hosts/system';
import type { Finding } from '../text/finding';
import type { Task } from '../text/task';
import { uniqueBy } from '../text/values';
import { levelFolders, readLevels } from './levels';
import { type Catalog, type Entry, statusOf } from './model';
import { pluginCommands, pluginSkills, type PluginSource } from './plugin-contents';
import { hostPlugins } from './plugins';
import { settlePrecedence } from './precedence';
import { readSettings } from './settings';
import type { Discovery } from './skill-folders';
import { looseEntry, nestedEntries, workspacePlugins } from './workspace-entries';
import type { WorkspaceScan } from './workspace-scan';

/** The host lists the commands of all plugins before the skills of any. */
function* pluginEntries(discovery: Discovery, sources: readonly PluginSource[]): Task<Entry[]> {
  const commands: Entry[][] = [];
  const skills: Entry[][] = [];
  for (const source of sources) {
    commands.push(pluginCommands(discovery, source));
    skills.push(yield* pluginSkills(discovery, source));
  }
  return [...commands, ...skills].flat();
}

/** One marketplace entry may ignore a file that another one offers, so real skills claim their files first. */
const realSkillsFirst = (a: Entry, b: Entry): number =>
  Number(statusOf(a) === 'ignored') - Number(statusOf(b) === 'ignored');

export function* buildCatalog(files: FileStore, setup: HostSetup, scan: WorkspaceScan): Task<Catalog> {
  const problems: Finding[] = [...scan.problems];
  const settings = readSettings(files, setup, problems);
  const discovery: Discovery = { files, setup, settings, problems };
  const folders = levelFolders(discovery);

  const ofLevels = yield* readLevels(discovery, folders);
  const known = hostPlugins(discovery, folders);
  const entries = ofLevels.concat(yield* pluginEntries(discovery, known));
  const { loaded, lookUp } = yield* settlePrecedence(discovery, entries);

  // A file that is reached by several paths is one entry, under the first path.
  const byFile = new Map<string, Entry>();
  const byTarget = new Map<string, Entry>();
  const register = (entry: Entry): void => {
    if (entry.declared?.isInline) return;
    if (!byFile.has(entry.file)) byFile.set(entry.file, entry);
    if (!byTarget.has(files.realPath(entry.file))) byTarget.set(files.realPath(entry.file), entry);
  };
  const entryOf = (file: string): Entry | undefined => byFile.get(file) ?? byTarget.get(files.realPath(file));
  function* addUnknown(candidates: readonly Entry[]): Task<void> {
    for (const entry of candidates.toSorted(realSkillsFirst)) {
      if (!entryOf(entry.file)) entries.push(entry);
      register(entry);
      yield;
    }
  }
  for (const entry of entries) {
    register(entry);
    yield;
  }

  const written = yield* workspacePlugins(discovery, scan, known);
  const inPlugins = yield* pluginEntries(discovery, written);
  for (const entry of inPlugins) {
    if (!entry.cause) Object.assign(entry, { cause: entry.plugin?.cause, causeFile: entry.plugin?.causeFile });
  }
  const nested = yield* nestedEntries(discovery, scan, folders, (name) => lookUp(name) !== undefined);
  yield* addUnknown([...inPlugins, ...nested]);
  for (const file of [...scan.skillFiles].sort()) if (!entryOf(file)) yield* addUnknown([looseEntry(files, file)]);

  const distinct = uniqueBy(problems, ({ file, span, message }) => `${file} ${span.start} ${message}`);
  const plugins = [...known, ...written].map(({ plugin }) => plugin);
  return { setup, settings, entries, loaded, plugins, problems: distinct, entryOf, lookUp };
}
