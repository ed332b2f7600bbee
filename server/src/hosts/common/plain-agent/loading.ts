import { firstOfEach, groupBy } from '../../../base/collections';
import { lazy } from '../../../base/memo';
import type { CatalogInput } from '../../../catalog/model';
import type { FileStore } from '../../../platform/file-store';
import {
  fatalProblemOf,
  type FoundFile,
  type PlainCatalog,
  type PlainEntry,
  type PlainSettings,
  type Profile,
} from './model';

export function entryFor(profile: Profile, files: FileStore, file: string, place: Partial<FoundFile> = {}): PlainEntry {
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

export const isRead = (profile: Profile, entry: PlainEntry): boolean =>
  entry.root !== undefined && !entry.skipReason && !fatalProblemOf(profile, entry);

/**
 * Decides which entries are shadowed or turned off. Those with the same `identityOf`, such as a file that is found
 * under several paths, become one entry, under a path from which it loads.
 */
export function resolveEntries(
  profile: Profile,
  files: FileStore,
  settings: PlainSettings,
  candidates: readonly PlainEntry[],
  identityOf = ({ file }: PlainEntry): string => files.realPath(file),
): PlainEntry[] {
  const readFirst = candidates.toSorted((a, b) => Number(isRead(profile, b)) - Number(isRead(profile, a)));
  const entries = firstOfEach(readFirst, identityOf).map((entry) => ({
    ...entry,
    isManualOnly: profile.isManualOnly(files, entry),
    disabledIn: entry.root && settings.disabledIn(entry.command, entry.file),
  }));
  const byName = groupBy(
    entries.filter((entry) => isRead(profile, entry)),
    ({ command }) => command,
  );
  for (const [winner, ...losers] of profile.allowsDuplicateNames ? [] : byName.values())
    for (const loser of losers) loser.shadowedBy = winner;
  return entries;
}

/** What a catalog does not get from its entries. */
export type CatalogParts = Pick<PlainCatalog, 'view' | 'publicationOf'> &
  Partial<Pick<PlainCatalog, 'plugins' | 'asInstalled' | 'unfinishedFolders'>> & {
    readonly publications: () => PlainCatalog['publications'];
  };

/** Builds a catalog from entries that `resolveEntries` has given. */
export function catalogOf<Settings extends PlainSettings>(
  profile: Profile<Settings>,
  { files, setup }: Pick<CatalogInput, 'files' | 'setup'>,
  settings: Settings,
  entries: readonly PlainEntry[],
  { publications, ...rest }: CatalogParts,
): PlainCatalog {
  const loaded = entries.filter((entry) => isRead(profile, entry));
  const byName = groupBy(loaded, ({ command }) => command);
  const byTarget = new Map(entries.map((entry) => [files.realPath(entry.file), entry]));
  const listed = lazy(() => loaded.filter((entry) => !entry.shadowedBy && !entry.disabledIn && !entry.isManualOnly));
  const catalog: PlainCatalog = {
    setup,
    settings,
    entries,
    loaded,
    plugins: [],
    get publications() {
      return publications();
    },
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
