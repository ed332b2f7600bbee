// A quick test for whether a text may have a word, for when stemming the whole text would take too long.
import { getOrAdd } from '../base/collections';
import { lazy } from '../base/memo';
import { spellOutSymbols, type Term } from './terms';
import { VOCABULARIES } from './vocabularies.generated.mjs';

/** A stemmer cuts off the end of a word, and may change the last letter that it keeps. */
const MAX_BEGINNING = 4;
const beginningOf = (stem: string): string => stem.slice(0, Math.min(MAX_BEGINNING, stem.length - 1));

/** In lower case and without accents, since some stemmers remove them. */
export const foldText = (text: string): string =>
  spellOutSymbols(text)
    .toLowerCase()
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .replaceAll('ß', 'ss');

/** For each sense, the stems that have it in any language. */
const synonyms = lazy(() => {
  const bySense = new Map<string, string[]>();
  for (const line of Object.values(VOCABULARIES).flatMap(({ same }) => same)) {
    const stems = line.split(' ');
    getOrAdd(bySense, stems[0]!, () => []).push(...stems);
  }
  return bySense;
});

/** Tests a text from `foldText`. It passes every text that has a word with the term's sense, and some others. */
export function mayHaveSense({ sense }: Term): (folded: string) => boolean {
  const beginnings = (synonyms().get(sense) ?? [sense]).map((stem) => beginningOf(foldText(stem)));
  return (folded) => beginnings.some((beginning) => folded.includes(beginning));
}
