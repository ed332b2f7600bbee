import { sum } from '../../base/collections';
import { lazy, perParse } from '../../base/memo';
import { capitalise } from '../../base/wording';
import type { Entry } from '../../catalog/model';
import { bareName } from '../../catalog/names';
import { wordsOf } from '../../prose/detect';
import { english } from '../../prose/languages/english';
import type { Language } from '../../prose/languages/language';
import { termsOf, type Term, type WordClass } from '../../prose/terms';
import { descriptionReadingOf, triggerText } from './analysis';

/** The words of a skill's description and name, prepared for comparing it with other skills. */
export interface TermVector {
  readonly entry: Entry;
  readonly language: Language;
  /** The description, without the sentences that say what the skill is not for. */
  readonly text: string;
  /** Keyed by meaning, so that synonyms count once. */
  readonly terms: ReadonlyMap<string, Term>;
  /** The sum of the weights of `terms`. */
  readonly weight: number;
  /** The words of the skill's name, without those such as "helper" that any name could have. */
  readonly nameTerms: readonly Term[];
  /** The products and formats that the description names, in lower case. */
  readonly products: () => readonly string[];
}

/** The more specific a word is, the more it means that two descriptions share it. */
const WEIGHTS: Partial<Record<WordClass, number>> = {
  narrow: 1,
  everyday: 0.8,
  abstract: 0.5,
  action: 0.5,
  field: 0.5,
  plain: 0.2,
};

/** Sentences that send requests elsewhere. */
const EXCLUSION =
  /\b(?:not for|(?:do(?:es)? not|don't|never) (?:use|trigger)|skip (?:when|for|if)|nicht für|pas pour|no usar)\b[^.]*/gi;
/**
 * A capitalised word that does not start a sentence. This finds products that are named with a common word, such as Go.
 */
const PROPER_NOUN = /(?<=[A-Za-zÀ-ÿ,] |\/|[\u3040-\u9fff] ?)[A-Z][A-Za-z]*/g;

/** Greek, Cyrillic, Korean and others. These words have no known meaning here, but they do tell two texts apart. */
const WORD_IN_OTHER_SCRIPT = /[\u0370-\u1dff\uac00-\ud7af]+/g;

export const weightOf = ({ kind }: Term): number => WEIGHTS[kind] ?? 0;

export const shortName = ({ command }: Entry): string => bareName(command).toLowerCase();

/** Undefined for a skill that the model does not choose by its description, or whose description is vague. */
export const termVectorOf = perParse((entry: Entry): TermVector | undefined => {
  const reading = descriptionReadingOf(entry.skill, entry);
  if (!reading || reading.vagueness) return undefined;
  const language = reading.language ?? english;
  const whole = triggerText(entry.skill);
  const text = whole.replace(EXCLUSION, '');
  const terms = new Map<string, Term>();
  for (const term of text === whole ? reading.terms : termsOf(text, language))
    if (weightOf(term) > 0 && !terms.has(term.sense)) terms.set(term.sense, term);
  // German capitalises every noun.
  const properNouns = (): string[] => (language.compounds ? [] : (text.match(PROPER_NOUN) ?? []));
  return {
    entry,
    language,
    text,
    terms,
    weight: sum([...terms.values()].map(weightOf)),
    nameTerms: termsOf(shortName(entry), language).filter(({ kind }) => kind !== 'frame' && kind !== 'praise'),
    products: lazy(() => [...reading.names(), ...properNouns().map((noun) => noun.toLowerCase())]),
  };
});

export const sharedTerms = (a: TermVector, b: TermVector): Term[] =>
  [...a.terms.values()].filter(({ sense }) => b.terms.has(sense));

/** From 0 to 1: the weight of the shared words, divided by the geometric mean of the two total weights. */
export function similarity(a: TermVector, b: TermVector): number {
  let shared = 0;
  for (const [sense, term] of a.terms) if (b.terms.has(sense)) shared += weightOf(term);
  return shared && shared / Math.sqrt(a.weight * b.weight);
}

/** From 0 to 1: the share of the words, as they are written, that both descriptions have. */
export function sharedWording(a: TermVector, b: TermVector): number {
  const wordSet = ({ text, language }: TermVector): Set<string> =>
    new Set([
      ...(language.stem ? wordsOf(text) : termsOf(text, language).map(({ word }) => word)),
      ...(text.match(WORD_IN_OTHER_SCRIPT) ?? []),
    ]);
  const [first, second] = [wordSet(a), wordSet(b)];
  return (2 * [...first].filter((word) => second.has(word)).length) / (first.size + second.size);
}

/** Whether one name adds nothing to the other, as with `oauth` and `setup-oauth`. */
export function haveSameSubject(a: TermVector, b: TermVector): boolean {
  const isWithin = ({ nameTerms }: TermVector, other: TermVector): boolean =>
    nameTerms.length > 0 && nameTerms.every(({ sense }) => other.nameTerms.some((term) => term.sense === sense));
  return isWithin(a, b) || isWithin(b, a);
}

/** Whether `words` occur in `text` as whole words. */
export const containsWords = (text: string, words: string): boolean =>
  ` ${wordsOf(text).join(' ')} `.includes(` ${wordsOf(words).join(' ')} `);

/** The products that only `own` names, such as Debian where the other has Fedora. */
const ownProducts = (own: TermVector, other: TermVector): string[] =>
  own.products().filter((product) => !containsWords(other.text, product));

/** Whether a word of the skill's name is a product that the other description does not mention. */
const isNamedAfterOwnProduct = (own: TermVector, other: TermVector): boolean =>
  ownProducts(own, other).some((product) => containsWords(shortName(own.entry), product)) ||
  // At the start of a sentence, and in German, a capital does not show that a word is a name.
  own.nameTerms.some(
    ({ word, sense, kind }) => kind === 'narrow' && !other.terms.has(sense) && own.text.includes(capitalise(word)),
  );

/** Whether each skill is named after a product of its own, so that the user's project decides between them. */
export const areForDifferentProducts = (a: TermVector, b: TermVector): boolean =>
  isNamedAfterOwnProduct(a, b) && isNamedAfterOwnProduct(b, a);

/** Whether the skill's name has a word that its own description repeats and that sets it apart from the other skill. */
const hasOwnSubject = (own: TermVector, other: TermVector): boolean =>
  termsOf(own.entry.command, own.language).some(
    ({ word, stem, sense, kind }) =>
      (own.terms.has(sense) || wordsOf(own.text).some((each) => each.startsWith(word))) &&
      !termsOf(other.entry.command, other.language).some((term) => term.sense === sense) &&
      (kind === 'action' || !(other.terms.has(sense) || other.text.toLowerCase().includes(stem))),
  );

/** Whether the skill is named for an action that the other lacks, as `remix-review` is beside `remix`. */
const hasOwnAction = (own: TermVector, other: TermVector): boolean =>
  own.nameTerms.some(({ kind, sense }) => kind === 'action' && own.terms.has(sense) && !other.terms.has(sense));

/**
 * Whether each name is a conversion of its own. The descriptions of `csv-to-json` and `json-to-csv` have the same
 * words.
 */
const areDifferentConversions = (a: TermVector, b: TermVector): boolean =>
  [a, b].every(({ entry }) => /-(?:to|from)-|\D2\D/.test(shortName(entry))) &&
  shortName(a.entry) !== shortName(b.entry);

/** The share of two descriptions that must be the same, word for word, for them to come from one template. */
const MIN_TEMPLATE_SHARE = 0.6;

/** Whether both are the same text around one gap, which each fills with a specific word or a number of its own. */
function fillOneTemplate(a: TermVector, b: TermVector): boolean {
  const [first, second] = [a.text.toLowerCase(), b.text.toLowerCase()];
  const shortest = Math.min(first.length, second.length);
  let [prefix, suffix] = [0, 0];
  while (prefix < shortest && first[prefix] === second[prefix]) prefix++;
  while (prefix + suffix < shortest && first.at(-1 - suffix) === second.at(-1 - suffix)) suffix++;
  const fillsGap = (own: TermVector, other: TermVector): boolean =>
    /\d/.test(own.text.slice(prefix, own.text.length - suffix)) ||
    [...own.terms.values()].some(({ kind, sense }) => kind === 'narrow' && !other.terms.has(sense));
  const isTemplate = prefix + suffix >= MIN_TEMPLATE_SHARE * Math.max(first.length, second.length);
  return isTemplate && fillsGap(a, b) && fillsGap(b, a);
}

const openingOf = ({ text }: TermVector): string => text.split(/[.,] | \(/, 1)[0]!;

/** The words of a skill's name that are in its first sentence, and not in that of the other skill. */
const wordsThatSetApart = (own: TermVector, other: TermVector): Term[] =>
  own.nameTerms.filter(({ word }) => containsWords(openingOf(own), word) && !containsWords(openingOf(other), word));

/** Whether each description starts with a subject from its own name that the other lacks, as Python and Rust. */
export function areNamedApart(a: TermVector, b: TermVector): boolean {
  const isSubject = ({ kind }: Term): boolean => kind === 'narrow' || kind === 'everyday' || kind === 'field';
  return wordsThatSetApart(a, b).some(isSubject) && wordsThatSetApart(b, a).some(isSubject);
}

/** Whether at least one description has been adapted to its skill's name, and so is not a forgotten copy. */
export const isEitherNamedApart = (a: TermVector, b: TermVector): boolean =>
  wordsThatSetApart(a, b).length + wordsThatSetApart(b, a).length > 0;

/** Whether the descriptions differ just as the names do, as "Adds trees" for `tree` and "Adds tree items" for `tree-item`. */
function differAsNames(a: TermVector, b: TermVector): boolean {
  const addsOwnName = (own: TermVector, other: TermVector): boolean =>
    wordsOf(shortName(own.entry)).some((word) => {
      const has = (text: string): boolean => wordsOf(text).some((each) => each === word || each === `${word}s`);
      return has(own.text) && !has(other.text) && !has(shortName(other.entry));
    });
  const areRelated = wordsOf(shortName(a.entry))[0] === wordsOf(shortName(b.entry))[0];
  return areRelated && (addsOwnName(a, b) || addsOwnName(b, a));
}

/** Whether two similar skills each name their own product, subject or action, so that the model can choose. */
export const areFamily = (a: TermVector, b: TermVector): boolean =>
  (hasOwnSubject(a, b) && hasOwnSubject(b, a)) ||
  (ownProducts(a, b).length > 0 && ownProducts(b, a).length > 0) ||
  isNamedAfterOwnProduct(a, b) ||
  isNamedAfterOwnProduct(b, a) ||
  areDifferentConversions(a, b) ||
  differAsNames(a, b) ||
  hasOwnAction(a, b) ||
  hasOwnAction(b, a) ||
  fillOneTemplate(a, b);
