import { groupBy } from '../../../base/collections';
import { perObject } from '../../../base/memo';
import { capitalise, listOf } from '../../../base/wording';
import type { Entry } from '../../../catalog/model';
import { describeEntry } from '../../../catalog/names';
import { overlapConflicts } from '../../../lint/descriptions/overlaps';
import type { Conflict } from '../../../protocol/tree';
import type { ClaudeCatalog, ClaudeEntry } from './model';
import { isBuiltIn } from './visibility';

export const losersOf = perObject((catalog: ClaudeCatalog) =>
  groupBy(
    catalog.loaded.filter(({ shadowedBy }) => shadowedBy),
    ({ shadowedBy }) => shadowedBy!,
  ),
);

/** An alias that an active entry claims but does not get. If `holder` is absent, a built-in command has the name. */
export function lostAlias(
  catalog: ClaudeCatalog,
  entry: ClaudeEntry,
): { alias: string; holder?: ClaudeEntry } | undefined {
  // Every plugin skill that repeats its folder's name asks for the bare name. Its author did not choose that.
  const chosen = entry.aliases.filter((alias) => !/\s/.test(alias) && !entry.command.endsWith(`:${alias}`));
  for (const alias of entry.cause || entry.scope ? [] : chosen) {
    const holder = catalog.lookUp(alias);
    if (holder !== entry) return { alias, holder };
    if (isBuiltIn(catalog, alias)) return { alias };
  }
  return undefined;
}

export const replacesBuiltIn = (catalog: ClaudeCatalog, entry: ClaudeEntry): boolean =>
  !entry.cause && isBuiltIn(catalog, entry.command);

export const conflictsOf = perObject((catalog: ClaudeCatalog): Conflict[] => {
  const conflicts: Conflict[] = [];
  const add = (kind: Conflict['kind'], entries: readonly (Entry | undefined)[], message: string): void => {
    conflicts.push({ kind, files: entries.flatMap((entry) => entry?.file ?? []), message });
  };

  for (const entry of catalog.loaded) {
    const losers = losersOf(catalog).get(entry);
    if (losers)
      add(
        'shadowing',
        [entry, ...losers],
        `${capitalise(describeEntry(entry))} /${entry.command} shadows ${listOf(losers.map(describeEntry))} with ` +
          'the same name.',
      );
    const lost = lostAlias(catalog, entry);
    if (lost)
      add(
        'alias',
        [lost.holder, entry],
        `/${lost.alias} already runs ${lost.holder?.command ?? 'a built-in command'}, so it is not an alias of ` +
          `${entry.command}.`,
      );
    if (replacesBuiltIn(catalog, entry))
      add('built-in', [entry], `/${entry.command} replaces the built-in command with the same name.`);
  }
  return [...conflicts, ...overlapConflicts(catalog)];
});
