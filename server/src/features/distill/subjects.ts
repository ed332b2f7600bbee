// Reduces words to what they are about, in the same way for English and German: a correction is too short to tell its
// language, and users mix the two.
import { lazy, perText } from '../../base/memo';
import { english } from '../../prose/languages/english';
import { german } from '../../prose/languages/german';
import { DIMENSIONS, knownSubjectOf } from '../../prose/synonyms';
import { termsOf } from '../../prose/terms';
import { ACTIONS, CARRIERS, FILLERS, NEGATIONS, REJECTIONS, MODALS, WISH_OPENERS } from './cues';

/** A format such as DD.MM.YYYY is one word, and so is a number. */
const WORD = /\b\w{1,4}(?:[./:-]\w{1,4}){2}\b|\p{L}+|\d+/gu;

export const wordsIn = (text: string): string[] => text.match(WORD) ?? [];

export const isFigure = (subject: string): boolean => /^\d+$|[./:-]/.test(subject);

/** A stem, a figure, or a choice such as `length=0`. Undefined for a word that names nothing. */
export const subjectOf = perText((word: string): string | undefined => {
  if (isFigure(word)) return word;
  const known = knownSubjectOf(word);
  if (known) return known;
  const isCue = [CARRIERS, FILLERS, NEGATIONS, REJECTIONS, MODALS, WISH_OPENERS].some((cues) => cues.has(word));
  const isGrammar = /^[a-zß-ÿ]+$/.test(word) && [english, german].some((each) => termsOf(word, each).length === 0);
  return isCue || isGrammar ? undefined : german.stem!(english.stem!(word));
});

export const subjectsIn = (words: readonly string[]): string[] => words.flatMap((word) => subjectOf(word) ?? []);

export const isChoice = (subject: string): boolean => subject.includes('=');

/** "Short" and "long" are about the same thing. Any other subject is its own dimension. */
export const dimensionOf = (subject: string): string => subject.replace(/=.*/, '=');

/** The choice that remains when this one is ruled out, if only one does. */
export function otherChoice(subject: string): string | undefined {
  const [dimension = '', index] = subject.split('=');
  return index && DIMENSIONS[dimension]?.length === 2 ? `${dimension}=${1 - Number(index)}` : undefined;
}

const actionStems = lazy(() => new Set([...ACTIONS].map(subjectOf)));

export const isAction = (subject: string): boolean => actionStems().has(subject);
