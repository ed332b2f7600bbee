// What a repository is made of: its marketplaces, its plugins and its skills without a manifest. This layer only finds
// files. Each host in hosts/ then decides which of them its agent loads, and under what names.
import { byLocale, getOrAdd, unique, uniqueBy } from '../base/collections';
import { lazy } from '../base/memo';
import type { Task } from '../base/task';
import type { FileStore } from '../platform/file-store';
import { type JsonFile, readJsonFile } from '../platform/json-file';
import { ancestors, childOf, isInside, relativeWithSlashes } from '../platform/paths';
import { SKILL_FILE } from '../skill/skill';
import { type Disk, hasField, MANIFEST_FOLDER, readSkillsFolder, type SkillFile, skillFileIn } from './folders';
import { entriesOf, type PluginContents, readPlugin, sourceFolderOf } from './plugins';
import { isAmongSamples, isSampleFolder } from './samples';
import { emptyScan, foldersWith, type WorkspaceScan } from './scan';

export interface Marketplace {
  readonly json: JsonFile;
  readonly root: string;
  /** The local plugins whose folders exist. */
  readonly plugins: readonly PluginContents[];
}

/** What a user installs in one piece: a plugin, or a collection of skills without a manifest. */
export interface Package {
  /** The root of the author's checkout. */
  readonly repository: string;
  readonly skills: readonly SkillFile[];
  readonly plugin?: PluginContents;
  readonly marketplace?: Marketplace;
  /** False for a plugin inside a marketplace that does not list it. Users of that marketplace cannot get it. */
  readonly isOffered: boolean;
  /** Whether an install copies this file. */
  readonly copies: (file: string) => boolean;
}

export interface Components {
  readonly scan: WorkspaceScan;
  readonly marketplaces: readonly Marketplace[];
  /** The plugins that no marketplace lists. */
  readonly unlistedPlugins: readonly PluginContents[];
  /** The folders that have a plugin manifest. */
  readonly pluginRoots: readonly string[];
  /** What the repository publishes. Samples and vendored plugins are not among them. */
  readonly packages: readonly Package[];
  /** The package that ships a skill or a command. */
  readonly packageOf: (file: string) => Package | undefined;
}

export const NO_COMPONENTS: Components = {
  scan: emptyScan(),
  marketplaces: [],
  unlistedPlugins: [],
  pluginRoots: [],
  packages: [],
  packageOf: () => undefined,
};

/** Where to look for components. */
export interface ComponentSearch extends Disk {
  readonly project: string;
  readonly scan: WorkspaceScan;
  /** Whether a folder belongs to an agent, as `.agents` does. Skills there are installed, not published. */
  readonly belongsToAgent: (folder: string) => boolean;
}

/** The checkout that contains a path. Without git, that is the project, or else the folder that was scanned. */
function repositoryOf({ files, project, scan }: ComponentSearch, place: string): string {
  return files.gitRoot(place) ?? [project, ...scan.roots].find((each) => isInside(files.path, each, place)) ?? place;
}

function foldersWithManifest({ files, scan }: ComponentSearch, name: string): string[] {
  return unique([...scan.parents, ...foldersWith(scan, MANIFEST_FOLDER)])
    .filter((folder) => files.findIgnoringCase(files.path.join(folder, MANIFEST_FOLDER), name))
    .sort();
}

function pluginRootsIn(search: ComponentSearch): string[] {
  const has = (folder: string, wanted: string): boolean =>
    search.files.list(folder).some(({ name }) => name === wanted);
  // A plugin.json at the top of a plugin may be a misplaced manifest. Next to the manifest folder it is another
  // agent's.
  const withTopManifest = foldersWith(search.scan, 'plugin.json').filter(
    (folder) => has(folder, 'skills') && !has(folder, MANIFEST_FOLDER),
  );
  return unique([...foldersWithManifest(search, 'plugin.json'), ...withTopManifest]).sort();
}

function* readMarketplaces(search: ComponentSearch): Task<Marketplace[]> {
  const { files } = search;
  const marketplaces: Marketplace[] = [];
  for (const root of foldersWithManifest(search, 'marketplace.json')) {
    const json = readJsonFile(files, files.path.join(root, MANIFEST_FOLDER, 'marketplace.json'));
    if (!json) continue;
    const plugins: PluginContents[] = [];
    for (const entry of entriesOf(json)) {
      const folder = sourceFolderOf(files, entry);
      if (folder && files.kind(folder) === 'folder') plugins.push(yield* readPlugin(search, folder, entry));
    }
    marketplaces.push({ json, root, plugins });
  }
  return marketplaces;
}

/**
 * Installers search category folders, so depth is not a mistake here. A file without a description is ordinary
 * documentation.
 */
function* collectedInSkillsFolder(disk: Disk, root: string): Task<SkillFile[]> {
  const { files } = disk;
  const found = yield* readSkillsFolder(disk, files.path.join(root, 'skills'));
  return found
    .filter(({ file }) => !isAmongSamples(files.path, root, files.path.dirname(file)))
    .map((each) => (each.misplacement === 'too-deep' ? { name: each.name, file: each.file } : each))
    .filter(
      ({ misplacement, file }) =>
        !misplacement ||
        misplacement === 'link-as-text' ||
        (misplacement === 'file-name' && hasField(files, file, 'description')),
    );
}

function collectedAtRoot(disk: Disk, root: string): SkillFile[] {
  const { files } = disk;
  const own = skillFileIn(disk, root);
  // A repository that is one skill can be cloned under any name.
  if (own) return [{ name: files.path.basename(root), file: own, isNamedByField: true }];
  return files
    .list(root)
    .filter(({ name, kind }) => kind === 'folder' && !name.startsWith('.') && !isSampleFolder(name))
    .flatMap(({ name }): SkillFile[] => {
      const folder = childOf(files.path, root, name);
      const entry = files.findIgnoringCase(folder, SKILL_FILE);
      if (!entry || entry.kind === 'folder') return [];
      const file = childOf(files.path, folder, entry.name);
      if (skillFileIn(disk, folder)) return [{ name, file }];
      return hasField(files, file, 'name') ? [{ name, file, misplacement: 'file-name' }] : [];
    });
}

/** The project may be a collection within a larger repository, or a folder inside a collection. */
function* readCollection(
  search: ComponentSearch,
  scanned: string,
  taken: readonly string[],
): Task<Package | undefined> {
  const { files, project, belongsToAgent } = search;
  const { path } = files;
  const roots = unique([...(isInside(path, project, scanned) ? [project] : []), repositoryOf(search, scanned)]);
  for (const root of roots.filter((each) => !belongsToAgent(each))) {
    const skills = [...(yield* collectedInSkillsFolder(search, root)), ...collectedAtRoot(search, root)]
      .filter(({ file }) => !taken.some((folder) => isInside(path, folder, file)))
      .sort((a, b) => byLocale(a.name, b.name));
    if (skills.length === 0) continue;
    const folders = new Set(skills.map(({ file }) => path.dirname(file)));
    const copies = (file: string): boolean => ancestors(path, file).some((folder) => folders.has(folder));
    return { repository: root, skills, isOffered: true, copies };
  }
  return undefined;
}

function pluginPackages(
  search: ComponentSearch,
  allMarketplaces: readonly Marketplace[],
  unlisted: readonly PluginContents[],
): Package[] {
  const { files, project } = search;
  const { path } = files;
  const isPublished = ({ root }: { root: string }): boolean => {
    const top = isInside(path, project, root) ? project : repositoryOf(search, root);
    const isInstalledHere = relativeWithSlashes(path, top, root).split('/').includes('.claude');
    return !isInstalledHere && !isAmongSamples(path, top, path.join(root, MANIFEST_FOLDER));
  };
  const marketplaces = allMarketplaces.filter(isPublished).sort((a, b) => a.root.length - b.root.length);

  function packageFor(plugin: PluginContents, marketplace?: Marketplace): Package {
    const outermost = marketplace?.root ?? plugin.root;
    return {
      repository: files.gitRoot(outermost) ?? (marketplace ? outermost : repositoryOf(search, outermost)),
      skills: plugin.skills.filter(({ misplacement }) => misplacement !== 'left-out'),
      plugin,
      marketplace,
      isOffered: !marketplaces.some((other) => other !== marketplace && isInside(path, other.root, outermost)),
      copies: (file) =>
        isInside(path, plugin.root, file) && isInside(path, files.realPath(outermost), files.realPath(file)),
    };
  }
  return [
    ...marketplaces.flatMap((marketplace) => marketplace.plugins.map((plugin) => packageFor(plugin, marketplace))),
    ...unlisted.filter(isPublished).map((plugin) => packageFor(plugin)),
  ];
}

/** A file belongs to the first package that has it in a proper place, or else to the first that has it at all. */
function packagesByFile(files: FileStore, packages: readonly Package[]): Map<string, Package> {
  const byTarget = new Map<string, Package>();
  for (const isMisplaced of [false, true]) {
    for (const each of packages) {
      const skills = each.skills.filter(({ misplacement }) => Boolean(misplacement) === isMisplaced);
      const commands = [...(each.plugin?.commands ?? []), ...(each.plugin?.declaredCommands ?? [])];
      for (const { file } of isMisplaced ? skills : [...skills, ...commands])
        if (file) getOrAdd(byTarget, files.realPath(file), () => each);
    }
  }
  return byTarget;
}

export function* findComponents(search: ComponentSearch): Task<Components> {
  const { files, scan } = search;
  const pluginRoots = pluginRootsIn(search);
  const marketplaces = yield* readMarketplaces(search);
  const listed = new Set(marketplaces.flatMap(({ plugins }) => plugins.map(({ root }) => root)));
  const unlistedPlugins: PluginContents[] = [];
  for (const root of pluginRoots) if (!listed.has(root)) unlistedPlugins.push(yield* readPlugin(search, root));

  const packages = pluginPackages(search, marketplaces, unlistedPlugins);
  const taken = [...pluginRoots, ...marketplaces.map(({ root }) => root)];
  for (const scanned of uniqueBy(scan.roots, (root) => repositoryOf(search, root))) {
    const collection = yield* readCollection(search, scanned, taken);
    if (collection) packages.push(collection);
  }
  const byTarget = lazy(() => packagesByFile(files, packages));
  const packageOf = (file: string): Package | undefined => byTarget().get(files.realPath(file));
  return { scan, marketplaces, unlistedPlugins, pluginRoots, packages, packageOf };
}
