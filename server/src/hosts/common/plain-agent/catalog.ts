import { firstOfEach, groupBy } from '../../../base/collections';
import { lazy, perObject } from '../../../base/memo';
import type { Task } from '../../../base/task';
import type { CatalogInput, Publication } from '../../../catalog/model';
import type { Package } from '../../../components/components';
import type { FileStore } from '../../../platform/file-store';
import { isInside } from '../../../platform/paths';
import { SKILL_FILE } from '../../../skill/skill';
import {
  fatalProblemOf,
  type FoundFile,
  type PlainCatalog,
  type PlainEntry,
  type PlainSettings,
  type Profile,
  type SkillsFolder,
} from './model';
import { foldersUpTo } from './search';

function entryFor(profile: Profile, files: FileStore, file: string, place: Partial<FoundFile> = {}): PlainEntry {
  const { path } = files;
  const { root, skipReason, kind = /^skill\.md$/i.test(path.basename(file)) ? 'skill' : 'command' } = place;
  const skill = profile.read(files.source(file));
  const baseDir = kind === 'skill' ? path.dirname(file) : undefined;
  const isNamed = !fatalProblemOf(profile, { skill, kind });
  const command = isNamed ? profile.nameOf(files, skill, kind) : path.basename(baseDir ?? file, '.md');
  return { skill, file, level: root?.level ?? 'workspace', kind, baseDir, command, aliases: [], root, skipReason };
}

export const looseEntryFor = (profile: Profile, files: FileStore, file: string): PlainEntry =>
  entryFor(profile, files, file);

const isRead = (profile: Profile, entry: PlainEntry): boolean =>
  entry.root !== undefined && !entry.skipReason && !fatalProblemOf(profile, entry);

/** Decides which entries are shadowed or turned off, and builds the catalog from them. */
function catalogOf<Settings extends PlainSettings>(
  profile: Profile<Settings>,
  { files, setup }: Pick<CatalogInput, 'files' | 'setup'>,
  settings: Settings,
  candidates: readonly PlainEntry[],
  rest: Pick<PlainCatalog, 'view' | 'publications' | 'publicationOf'> & { asInstalled?: () => PlainCatalog },
): PlainCatalog {
  // A file that is found under several paths becomes one entry, under a path from which it loads.
  const readFirst = candidates.toSorted((a, b) => Number(isRead(profile, b)) - Number(isRead(profile, a)));
  const entries = firstOfEach(readFirst, ({ file }) => files.realPath(file)).map((entry) => ({
    ...entry,
    isManualOnly: profile.isManualOnly(files, entry),
    disabledIn: entry.root && settings.disabledIn(entry.command, entry.file),
  }));
  const loaded = entries.filter((entry) => isRead(profile, entry));
  const byName = groupBy(loaded, ({ command }) => command);
  for (const [winner, ...losers] of profile.allowsDuplicateNames ? [] : byName.values())
    for (const loser of losers) loser.shadowedBy = winner;

  const byTarget = new Map(entries.map((entry) => [files.realPath(entry.file), entry]));
  const listed = lazy(() => loaded.filter((entry) => !entry.shadowedBy && !entry.disabledIn && !entry.isManualOnly));
  const catalog: PlainCatalog = {
    setup,
    settings,
    entries,
    loaded,
    plugins: [],
    entryOf: (file) => byTarget.get(files.realPath(file)),
    lookUp: (name) => byName.get(name)?.[0],
    subagents: () => [],
    competitors: listed,
    listing: lazy(() => profile.listingOf(listed(), { files, setup, settings })),
    asInstalled: () => catalog,
    ...rest,
  };
  return catalog;
}

/** The catalog of somebody who has put these skills into their home folder, and has nothing else. */
function installedCatalog(
  profile: Profile,
  { files, setup }: CatalogInput,
  packages: readonly Package[],
): PlainCatalog {
  const root: SkillsFolder = {
    folder: files.path.join(setup.home, profile.homeFolders[0]),
    level: 'personal',
    source: 'user',
  };
  const entries = packages
    .flatMap(({ skills }) => skills)
    .filter(({ file }) => files.path.basename(file) === SKILL_FILE)
    .map(({ file }) => entryFor(profile, files, file, { root }));
  const rest = { view: 'installed', publications: [], publicationOf: () => undefined } as const;
  return catalogOf(profile, { files, setup }, profile.settingsOf(files), entries, rest);
}

/**
 * The entry for a skill that the agent's search does not find. One inside another skill is a sample, and is not
 * reported.
 */
function missedEntry(profile: Profile, { files, setup }: CatalogInput, file: string): PlainEntry {
  const { path } = files;
  const folder = profile.projectFolders
    .map((each) => path.join(setup.project, each))
    .find((each) => isInside(path, each, file));
  const isSample = (): boolean =>
    foldersUpTo(files, path.dirname(file), folder)
      .slice(1, -1)
      .some((outer) => files.findIgnoringCase(outer, SKILL_FILE));
  if (!folder || isSample()) return entryFor(profile, files, file);
  return entryFor(profile, files, file, {
    root: { folder, level: 'project', source: 'project' },
    skipReason: profile.searchLimit,
  });
}

export function* buildPlainCatalog(profile: Profile, input: CatalogInput): Task<PlainCatalog> {
  const { files, setup, components } = input;
  const settings = profile.settingsOf(files, setup);
  const entries: PlainEntry[] = [];
  for (const found of profile.find(files, setup, settings)) {
    entries.push(entryFor(profile, files, found.file, found));
    yield;
  }
  const known = new Set(entries.map(({ file }) => file));
  for (const file of [...components.scan.skillFiles].sort()) {
    if (!known.has(file)) entries.push(missedEntry(profile, input, file));
    yield;
  }

  const { packages, packageOf } = components;
  const publicationFor = perObject((each: Package): Publication<PlainEntry> => {
    const catalog = lazy(() => installedCatalog(profile, input, [each]));
    return { repository: each.repository, copies: each.copies, catalog, marketplaceCatalog: catalog };
  });
  const offered = packages.filter(({ isOffered }) => isOffered);
  return catalogOf(profile, input, settings, entries, {
    view: 'here',
    publications: packages.map(publicationFor),
    publicationOf(file) {
      const owner = packageOf(file);
      return owner && publicationFor(owner);
    },
    asInstalled: lazy(() => installedCatalog(profile, input, offered)),
  });
}
