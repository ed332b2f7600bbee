import { lazy } from '../base/memo';
import { wordList } from '../base/patterns';
import { LANGUAGES } from './languages';
import { chinese } from './languages/chinese';
import { japanese } from './languages/japanese';
import type { Language } from './languages/language';

const LATIN_LANGUAGES = LANGUAGES.filter(({ markers }) => markers);

/** For each marker word, the languages that have it. */
const languagesOfMarker = lazy(() => {
  const languages = new Map<string, Language[]>();
  for (const language of LATIN_LANGUAGES)
    for (const word of wordList(language.markers)) languages.set(word, [...(languages.get(word) ?? []), language]);
  return languages;
});

/** Neighbours that share short words with the known languages: Portuguese, Italian, Dutch, Catalan, the Nordic ones. */
const FOREIGN_WORDS = new Set(
  wordList(`
  quando uma não você usuário ao dos em della degli di che gli utente het een voor wanneer van gebruik amb els quan och när
  för att når og til`),
);
const FOREIGN_LETTERS = /[ãõåøæìòąęłśżźčřšžěğışőűășțđơư]/;

export const wordsOf = (text: string): string[] => text.toLowerCase().match(/[a-z\dß-öø-ɏ]+/g) ?? [];

/**
 * The languages that a text may be in: none for one that the rules do not know, several where it is too short to tell.
 */
export function possibleLanguages(text: string, words = wordsOf(text)): Language[] {
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;

  if (count(/[\u0370-\u1dff\uac00-\ud7af]/g) > words.length) return [];
  if (count(/[\u3040-\u30ff\u3400-\u9fff]/g) > words.length / 2)
    return [/[\u3040-\u30ff]/.test(text) ? japanese : chinese];

  const markers = languagesOfMarker();
  const mayBeForeign = FOREIGN_LETTERS.test(text.toLowerCase());
  const hits = new Map(LATIN_LANGUAGES.map((language) => [language, 0]));
  let foreignHits = 0;
  for (const word of words) {
    markers.get(word)?.forEach((language) => hits.set(language, hits.get(language)! + 1));
    if (FOREIGN_WORDS.has(word) || (mayBeForeign && FOREIGN_LETTERS.test(word))) foreignHits++;
  }
  const most = Math.max(...hits.values());
  if (foreignHits > 0 && foreignHits * 4 >= most) return [];
  // Short words are shared between languages, so a lead of one proves nothing.
  return LATIN_LANGUAGES.filter((language) => hits.get(language)! >= most - 1).sort(
    (a, b) => hits.get(b)! - hits.get(a)!,
  );
}
