import { lazy } from '../text/values';
import { chinese } from './chinese';
import { english } from './english';
import { french } from './french';
import { german } from './german';
import { japanese } from './japanese';
import type { Language } from './language';
import { spanish } from './spanish';

const LATIN_LANGUAGES = [english, german, french, spanish];

const markerSets = lazy(() =>
  LATIN_LANGUAGES.map((language) => ({ language, markers: new Set(language.markers.split(' ')) })),
);

/** Neighbours that share short words with the known languages: Portuguese, Italian, Dutch, Catalan, the Nordic ones. */
const FOREIGN_WORDS = new Set(
  'quando uma não você usuário ao dos em della degli di che gli utente het een voor wanneer van gebruik amb els quan och när för att når og til'.split(
    ' ',
  ),
);
const FOREIGN_LETTERS = /[ãõåøæìòąęłśżźčřšžěğışőűășțđơư]/;

export const wordsOf = (text: string): string[] => text.toLowerCase().match(/[a-z\dß-öø-ɏ]+/g) ?? [];

/** The languages that a text may be in: none for one that the rules do not know, several where it is too short to tell. */
export function possibleLanguages(text: string): Language[] {
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  const words = wordsOf(text);
  if (count(/[\u0370-\u1dff\uac00-\ud7af]/g) > words.length) return [];
  if (count(/[\u3040-\u30ff\u3400-\u9fff]/g) > words.length / 2)
    return [/[\u3040-\u30ff]/.test(text) ? japanese : chinese];

  const ranked = markerSets()
    .map(({ language, markers }) => ({ language, hits: words.filter((word) => markers.has(word)).length }))
    .sort((a, b) => b.hits - a.hits);
  const foreignHits = words.filter((word) => FOREIGN_WORDS.has(word) || FOREIGN_LETTERS.test(word)).length;
  const most = ranked[0]!.hits;
  if (foreignHits > 0 && foreignHits * 4 >= most) return [];
  // Short words are shared between languages, so a lead of one proves nothing.
  return ranked.filter(({ hits }) => hits >= most - 1).map(({ language }) => language);
}
