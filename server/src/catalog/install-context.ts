import type { Catalog, Entry, Publication } from './model';

/** One way in which a skill is installed: here on the author's machine, or on that of a user of its package. */
export interface InstallContext {
  readonly entry: Entry;
  readonly catalog?: Catalog;
  readonly publication?: Publication;
}

/** A published skill is checked as its users get it. If the agent also loads it in this project, it is checked here too. */
export function installContextsOf(catalog: Catalog | undefined, entry: Entry): [InstallContext, ...InstallContext[]] {
  const publication = catalog?.publicationOf(entry.file);
  const installed = publication?.catalog();
  const installedEntry = installed?.entryOf(entry.file);
  if (!installedEntry) return [{ entry, catalog }];
  const asInstalled = { entry: installedEntry, catalog: installed, publication };
  const isOnlyPublished = entry.level === 'workspace' || entry.plugin?.origin === 'workspace';
  return isOnlyPublished ? [asInstalled] : [{ entry, catalog, publication }, asInstalled];
}
