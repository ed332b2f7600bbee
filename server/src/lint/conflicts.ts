import { describeEntry } from '../catalog/explain';
import type { Catalog, Entry } from '../catalog/model';
import { isBuiltIn } from '../catalog/visibility';
import { groupBy, perObject } from '../text/values';
import { capitalise, listOf, quoted } from '../text/wording';
import { type Overlap, overlapsOf } from './overlaps';

/** A competition between skills. */
export interface Conflict {
  readonly kind: 'shadowing' | 'alias' | 'built-in' | 'overlap';
  /** The winner first. */
  readonly files: readonly string[];
  readonly message: string;
}

export const losersOf = perObject((catalog: Catalog) =>
  groupBy(
    catalog.loaded.filter(({ shadowedBy }) => shadowedBy),
    ({ shadowedBy }) => shadowedBy!,
  ),
);

/** An alias that an active entry asks for and does not get. Without a `holder`, a built-in has it. */
export function lostAlias(catalog: Catalog, entry: Entry): { alias: string; holder?: Entry } | undefined {
  // Every plugin skill that repeats its folder's name asks for the bare name. Its author did not choose that.
  const chosen = entry.aliases.filter((alias) => !/\s/.test(alias) && !entry.command.endsWith(`:${alias}`));
  for (const alias of entry.cause || entry.scope ? [] : chosen) {
    const holder = catalog.lookUp(alias);
    if (holder !== entry) return { alias, holder };
    if (isBuiltIn(catalog, alias)) return { alias };
  }
  return undefined;
}

export const replacesBuiltIn = (catalog: Catalog, entry: Entry): boolean =>
  !entry.cause && isBuiltIn(catalog, entry.command);

export const sharedWordsOf = ({ sharedWords }: Overlap): string =>
  listOf(sharedWords.slice(0, 6).map((word) => quoted(word)));

export const conflictsOf = perObject((catalog: Catalog): Conflict[] => {
  const conflicts: Conflict[] = [];
  const add = (kind: Conflict['kind'], entries: readonly (Entry | undefined)[], message: string): number =>
    conflicts.push({ kind, files: entries.flatMap((entry) => entry?.file ?? []), message });
  const overlaps = overlapsOf(catalog);
  const paired = new Set<Entry>();

  for (const entry of catalog.loaded) {
    const losers = losersOf(catalog).get(entry);
    if (losers)
      add(
        'shadowing',
        [entry, ...losers],
        `${capitalise(describeEntry(entry))} /${entry.command} hides ${listOf(losers.map(describeEntry))} of that name.`,
      );
    const lost = lostAlias(catalog, entry);
    if (lost)
      add(
        'alias',
        [lost.holder, entry],
        `/${lost.alias} runs ${lost.holder?.command ?? 'a built-in'}, so ${entry.command} does not get it as an alias.`,
      );
    if (replacesBuiltIn(catalog, entry))
      add('built-in', [entry], `/${entry.command} replaces the built-in of that name.`);
    const overlap = overlaps.get(entry);
    if (!overlap || (paired.has(overlap.other) && overlaps.get(overlap.other)?.other === entry)) continue;
    paired.add(entry);
    add(
      'overlap',
      [entry, overlap.other],
      `The model can hardly choose between ${entry.command} and ${overlap.other.command}: both speak of ${sharedWordsOf(overlap)}.`,
    );
  }
  return conflicts;
});
