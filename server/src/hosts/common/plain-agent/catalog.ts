import type { Task } from '../../../base/task';
import type { CatalogInput } from '../../../catalog/model';
import { isInside } from '../../../platform/paths';
import { SKILL_FILE } from '../../../skill/skill';
import { publishedBy } from './installed';
import { catalogOf, entryFor, resolveEntries } from './loading';
import type { PlainCatalog, PlainEntry, Profile } from './model';
import { foldersUpTo } from './search';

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
  const unfinishedFolders: string[] = [];
  for (const found of profile.find(files, setup, settings)) {
    if ('unfinishedFolder' in found) unfinishedFolders.push(found.unfinishedFolder);
    else entries.push(entryFor(profile, files, found.file, found));
    yield;
  }
  const known = new Set(entries.map(({ file }) => file));
  // The agent may well find a skill that our own search did not reach.
  const isUnreached = (file: string): boolean =>
    unfinishedFolders.some((folder) => isInside(files.path, files.realPath(folder), files.realPath(file)));
  for (const file of [...components.scan.skillFiles].sort()) {
    if (!known.has(file))
      entries.push(isUnreached(file) ? entryFor(profile, files, file) : missedEntry(profile, input, file));
    yield;
  }

  const resolved = resolveEntries(profile, files, settings, entries);
  return catalogOf(profile, input, settings, resolved, {
    view: 'here',
    unfinishedFolders,
    ...publishedBy(profile, input),
  });
}
