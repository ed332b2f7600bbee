// What a plain agent loads for a user who installs what the repository publishes. `installs`, `--as-installed` and the
// catalog in which a published skill is checked all get their entries from `entriesOf`, so they agree.
import { firstOfEach, unique } from '../../../base/collections';
import { lazy, perObject } from '../../../base/memo';
import { asString } from '../../../base/values';
import type { CatalogInput, Plugin, Publication } from '../../../catalog/model';
import type { Package } from '../../../components/components';
import { manifestsAt } from '../../../components/manifests';
import type { FileStore } from '../../../platform/file-store';
import { isInside } from '../../../platform/paths';
import { SKILL_FILE } from '../../../skill/skill';
import type { Installation, InstallProblem, Loss, RouteInput } from '../../route';
import { jsonFilesAt } from '../installer/manifests';
import { type Installer, isRefusal, type Offer, type OpenedPlugin } from '../installer/model';
import { catalogOf, type CatalogParts, entryFor, isRead, resolveEntries } from './loading';
import { fatalProblemOf, type PlainCatalog, type PlainEntry, type Profile, type SkillsFolder } from './model';

/** Undefined if the repository has none of the files that the installer starts from. */
function offerIn(installer: Installer, files: FileStore, repository: string): Offer | undefined {
  const [start] = jsonFilesAt(files, repository, installer.startFiles);
  return start && installer.offerOf(files, repository, start);
}

const marketplaceRefusalOf = ({ problems }: Offer): InstallProblem | undefined =>
  problems.find(({ effect }) => effect === 'refuses-marketplace');

const installablePlugins = (offer: Offer | undefined): OpenedPlugin[] =>
  !offer || marketplaceRefusalOf(offer) ? [] : offer.plugins.filter(({ problems }) => !problems.some(isRefusal));

const catalogPluginOf = perObject(({ name, root, manifest, entry }: OpenedPlugin): Plugin => {
  const marketplace = asString(entry?.json.values.name);
  return {
    name,
    id: marketplace ? `${name}@${marketplace}` : name,
    root,
    origin: 'workspace',
    manifestFile: manifest?.file,
    version: asString(manifest?.values.version),
  };
});

/** What the agent finds once these plugins are installed. A skill comes before a command of the same name. */
function entriesOf(
  profile: Profile,
  installer: Installer,
  files: FileStore,
  plugins: readonly OpenedPlugin[],
): PlainEntry[] {
  const found = plugins.flatMap((plugin) =>
    plugin
      .contents()
      .filter(({ loss }) => !loss)
      .map(({ file, kind, folder }) => {
        const root: SkillsFolder = { folder, level: 'plugin', source: 'plugin' };
        return { ...entryFor(profile, files, file, { root, kind }), plugin: catalogPluginOf(plugin), folder };
      }),
  );
  const identityOf = ({ file, plugin }: PlainEntry): string =>
    installer.loadsSharedFileOnce ? files.realPath(file) : `${plugin!.id} ${files.realPath(file)}`;
  const distinct = firstOfEach(found, identityOf).sort(
    (a, b) => Number(b.kind === 'skill') - Number(a.kind === 'skill'),
  );
  const read = distinct.filter((entry) => isRead(profile, entry));
  const names = installer.namesOf(files, read);
  const entries = [
    ...read.map((entry, index) => ({ ...entry, command: names[index]! })),
    ...distinct.filter((entry) => !isRead(profile, entry)),
  ];
  return resolveEntries(profile, files, profile.settingsOf(files), entries, identityOf);
}

/** Why the agent does not load a file that was installed. */
function lossOfEntry(profile: Profile, entry: PlainEntry): Loss | undefined {
  const problem = fatalProblemOf(profile, entry);
  if (problem) return { kind: 'invalid-skill', skill: entry.skill, problem };
  return entry.shadowedBy && { kind: 'same-name', file: entry.shadowedBy.file };
}

export function installationOf(
  profile: Profile,
  installer: Installer,
  { files, repository, standalonePlugins }: RouteInput,
): Installation {
  const standalone = (roots: readonly string[]): Offer => ({
    plugins: roots.map((root) => installer.open(files, root)),
    remotePlugins: [],
    problems: [],
  });
  const offer = offerIn(installer, files, repository) ?? (standalonePlugins && standalone(standalonePlugins));
  const plugins = offer?.plugins ?? [];
  const entries = entriesOf(profile, installer, files, installablePlugins(offer));
  const byFile = lazy(() => new Map(entries.map((entry) => [files.realPath(entry.file), entry])));
  const contentsByFile = lazy(
    () =>
      new Map(
        plugins
          .toReversed()
          .flatMap((plugin) =>
            plugin.contents().map(({ file, loss }) => [files.realPath(file), { plugin, loss }] as const),
          ),
      ),
  );

  function lossOf(file: string): Loss {
    if (!offer) return { kind: 'no-manifest', expected: installer.startFiles };
    const real = files.realPath(file);
    const entry = byFile().get(real);
    const found = contentsByFile().get(real);
    const around = plugins.filter(({ root }) => isInside(files.path, files.realPath(root), real));
    const plugin = found?.plugin ?? around.sort((a, b) => b.root.length - a.root.length)[0];
    const problem = marketplaceRefusalOf(offer) ?? (entry ? undefined : plugin?.problems.find(isRefusal));
    if (problem) return { kind: 'install-fails', problem };
    const known = (entry && lossOfEntry(profile, entry)) ?? found?.loss;
    if (known) return known;
    const { marketplace, remotePlugins } = offer;
    if (!plugin && marketplace) return { kind: 'not-listed', marketplace, hasRemotePlugins: remotePlugins.length > 0 };
    if (!plugin) return { kind: 'not-searched' };
    const unfinished = plugin
      .contents()
      .find(
        ({ folder, loss }) => loss?.kind === 'unfinished-search' && isInside(files.path, files.realPath(folder), real),
      );
    return (
      unfinished?.loss ??
      plugin.whyMissed(files.path.join(plugin.root, files.path.relative(files.realPath(plugin.root), real)))
    );
  }
  return {
    skills: entries
      .filter((entry) => !lossOfEntry(profile, entry))
      .map(({ command, file, kind }) => ({ name: command, file: files.realPath(file), kind })),
    marketplace: offer?.marketplace,
    plugins,
    remotePlugins: offer?.remotePlugins ?? [],
    problems: [...(offer?.problems ?? []), ...plugins.flatMap(({ problems }) => problems)],
    lossOf,
  };
}

const INSTALLED: CatalogParts = { view: 'installed', publications: () => [], publicationOf: () => undefined };

/** The catalog of somebody who has put these skills into their home folder, and has nothing else. */
function catalogOfCopies(profile: Profile, input: CatalogInput, skillFiles: readonly string[]): PlainCatalog {
  const { files, setup } = input;
  const folder = files.path.join(setup.home, profile.homeFolders[0]);
  const root: SkillsFolder = { folder, level: 'personal', source: 'user' };
  const found = skillFiles
    .filter((file) => files.path.basename(file) === SKILL_FILE)
    .map((file) => entryFor(profile, files, file, { root }));
  const settings = profile.settingsOf(files);
  return catalogOf(profile, input, settings, resolveEntries(profile, files, settings, found), INSTALLED);
}

/** The catalog of somebody who has installed these plugins, and has nothing else. */
function catalogOfPlugins(profile: Profile, input: CatalogInput, plugins: readonly OpenedPlugin[]): PlainCatalog {
  const { files } = input;
  const entries = profile.installer ? entriesOf(profile, profile.installer, files, plugins) : [];
  return catalogOf(profile, input, profile.settingsOf(files), entries, {
    ...INSTALLED,
    plugins: plugins.map(catalogPluginOf),
  });
}

/** What the agent makes of each package, and of all of them together. */
export function publishedBy(profile: Profile, input: CatalogInput): Omit<CatalogParts, 'view'> {
  const { files, repository, components, copiedSkills } = input;
  const { installer } = profile;
  const { packages, packageOf } = components;
  const offer = lazy(() => installer && offerIn(installer, files, repository));
  const listed = (): readonly OpenedPlugin[] => offer()?.plugins ?? [];
  const marketplaceCatalog = lazy(() => catalogOfPlugins(profile, input, listed()));

  // A plugin is checked as if it installed, so that fixing its manifest or listing it uncovers nothing new.
  const plugins = lazy(() => [
    ...listed(),
    ...unique(packages.flatMap(({ plugin }) => plugin?.root ?? []))
      .filter((root) => !listed().some((plugin) => plugin.root === root))
      .flatMap((root) => installer?.open(files, root) ?? []),
  ]);
  const filesOf = perObject(
    (plugin: OpenedPlugin) =>
      new Set(plugin.contents().flatMap(({ file, loss }) => (loss ? [] : files.realPath(file)))),
  );
  /** Only the plugins that may have the file are searched: those around it, and the one that links to it. */
  function pluginOf(file: string): OpenedPlugin | undefined {
    const linking = packageOf(file)?.plugin?.root;
    const mayHave = ({ root }: OpenedPlugin): boolean => root === linking || isInside(files.path, root, file);
    return plugins().find((plugin) => mayHave(plugin) && filesOf(plugin).has(files.realPath(file)));
  }
  const ofPlugin = perObject((opened: OpenedPlugin): Publication<PlainEntry> => {
    const catalog = lazy(() => catalogOfPlugins(profile, input, [opened]));
    return {
      repository: files.gitRoot(opened.root) ?? repository,
      copies: (file) => isInside(files.path, opened.root, file),
      plugin: catalogPluginOf(opened),
      catalog,
      marketplaceCatalog: listed().includes(opened) ? marketplaceCatalog : catalog,
    };
  });

  const isCopied = ({ plugin }: Package): boolean => !plugin || !installer;
  const ofCopies = perObject(({ repository: own, copies, skills }: Package): Publication<PlainEntry> => {
    const catalog = lazy(() =>
      catalogOfCopies(
        profile,
        input,
        skills.map(({ file }) => file),
      ),
    );
    return { repository: own, copies, catalog, marketplaceCatalog: catalog };
  });

  /** No agent's installer takes a bare collection, so its users copy the skills, as do those of an agent without one. */
  const usersCopySkills = (): boolean =>
    packages.length > 0 &&
    packages.every(isCopied) &&
    (!installer || (!offer() && manifestsAt(files, repository).length === 0));

  return {
    publications: lazy(() => [...plugins().map(ofPlugin), ...packages.filter(isCopied).map(ofCopies)]),
    publicationOf(file) {
      const plugin = pluginOf(file);
      if (plugin) return ofPlugin(plugin);
      const owner = packageOf(file);
      return owner && isCopied(owner) ? ofCopies(owner) : undefined;
    },
    asInstalled: lazy(() =>
      usersCopySkills()
        ? catalogOfCopies(profile, input, copiedSkills())
        : catalogOfPlugins(profile, input, installablePlugins(offer())),
    ),
  };
}
