import { sum } from '../../base/collections';
import { perObject } from '../../base/memo';
import { capitalise } from '../../base/wording';
import type { Entry } from '../../catalog/model';
import { bareName } from '../../catalog/names';
import { english } from '../../prose/languages/english';
import { termsOf, type Term, type WordClass } from '../../prose/terms';
import { judgedDescription, triggerText } from './analysis';

/** The words of a description, weighted by how specific they are. */
export interface TermVector {
  readonly entry: Entry;
  /** Keyed by meaning, so that synonyms count once. */
  readonly terms: ReadonlyMap<string, Term>;
  readonly weight: number;
  /** The words of its name that say something. */
  readonly nameTerms: readonly Term[];
  /** The words of its name, and of its plugin's, that its description also uses. */
  readonly subjects: readonly Term[];
  readonly names: () => readonly string[];
}

const WEIGHTS: Partial<Record<WordClass, number>> = {
  narrow: 1,
  everyday: 0.8,
  abstract: 0.5,
  action: 0.5,
  field: 0.5,
  plain: 0.2,
};

/** Sentences that send requests elsewhere. */
const EXCLUSION = /\b(?:not for|(?:do not|don't|never) (?:use|trigger)|skip (?:when|for|if)|nicht für)\b[^.]*/gi;

export const weightOf = ({ kind }: Term): number => WEIGHTS[kind] ?? 0;

export const shortName = ({ command }: Entry): string => bareName(command).toLowerCase();

/** Undefined for a skill that the model does not choose by its description, or whose description is vague. */
export const termVectorOf = perObject((entry: Entry): TermVector | undefined => {
  const reading = judgedDescription(entry.skill, entry);
  if (!reading || reading.vagueness) return undefined;
  const language = reading.language ?? english;
  const text = triggerText(entry.skill);
  const included = text.replace(EXCLUSION, '');
  const all = included === text ? reading.terms : termsOf(included, language);
  const terms = new Map<string, Term>();
  for (const term of all) if (weightOf(term) > 0 && !terms.has(term.sense)) terms.set(term.sense, term);
  const lowerText = text.toLowerCase();
  const subjects = termsOf(entry.command, language).filter(
    ({ word, sense }) => terms.has(sense) || lowerText.includes(` ${word}`),
  );
  const nameTerms = termsOf(shortName(entry), language).filter((term) => weightOf(term) > 0);
  return { entry, terms, nameTerms, weight: sum([...terms.values()].map(weightOf)), subjects, names: reading.names };
});

export const sharedTerms = (a: TermVector, b: TermVector): Term[] =>
  [...a.terms.values()].filter(({ sense }) => b.terms.has(sense));

/** From 0 to 1: the shared weight, against the geometric mean of the two weights. */
export function similarity(a: TermVector, b: TermVector): number {
  let shared = 0;
  for (const [sense, term] of a.terms) if (b.terms.has(sense)) shared += weightOf(term);
  return shared && shared / Math.sqrt(a.weight * b.weight);
}

/** The share of two descriptions that must be the same, word for word, for one to be a variant of the other. */
const TEMPLATE_SHARE = 0.6;

const textOf = ({ entry }: TermVector): string => triggerText(entry.skill).toLowerCase();

const mentions = (vector: TermVector, { word, sense }: Term): boolean =>
  vector.terms.has(sense) || new RegExp(`(?<![a-z])${word}`).test(textOf(vector));

/** The words of its name that could set it apart, and that the other's name lacks. */
const ownSubjects = (vector: TermVector, other: TermVector): Term[] =>
  vector.subjects.filter(
    ({ sense, kind }) => kind !== 'praise' && !other.subjects.some((term) => term.sense === sense),
  );

/** Whether one name adds nothing to the other, as with `oauth` and `setup-oauth`. */
export function haveSameSubject(a: TermVector, b: TermVector): boolean {
  const isWithin = ({ nameTerms }: TermVector, other: TermVector): boolean =>
    nameTerms.length > 0 && nameTerms.every(({ sense }) => other.nameTerms.some((term) => term.sense === sense));
  return isWithin(a, b) || isWithin(b, a);
}

/** Products that only this one names, such as Debian beside Fedora. Abbreviations are often another word for the same. */
const ownProducts = (vector: TermVector, other: TermVector): string[] =>
  vector
    .names()
    .filter((name) => !textOf(other).includes(name) && (name.length > 3 || vector.entry.command.includes(name)));

/** One sentence with a gap, which each fills with a narrow word of its own. */
function areVariants(a: TermVector, b: TermVector): boolean {
  const [first, second] = [textOf(a), textOf(b)];
  const shortest = Math.min(first.length, second.length);
  let [start, end] = [0, 0];
  while (start < shortest && first[start] === second[start]) start++;
  while (start + end < shortest && first.at(-1 - end) === second.at(-1 - end)) end++;
  const fillsGap = (vector: TermVector, other: TermVector): boolean =>
    [...vector.terms.values()].some((term) => term.kind === 'narrow' && !mentions(other, term));
  return start + end >= TEMPLATE_SHARE * Math.max(first.length, second.length) && fillsGap(a, b) && fillsGap(b, a);
}

/** Whether each of two close skills names its own subject, or its own thing to do with it, so that the model can choose. */
export function areFamily(a: TermVector, b: TermVector): boolean {
  const hasOwnWord = (vector: TermVector, other: TermVector): boolean =>
    ownSubjects(vector, other).some((term) => !mentions(other, term) || term.kind === 'action');
  const isNamedAfterProduct = (vector: TermVector, other: TermVector): boolean =>
    ownProducts(vector, other).some((name) => vector.entry.command.toLowerCase().includes(name)) ||
    vector.subjects.some(
      (term) => !mentions(other, term) && triggerText(vector.entry.skill).includes(` ${capitalise(term.word)} `),
    );
  return (
    (hasOwnWord(a, b) && hasOwnWord(b, a)) ||
    (ownProducts(a, b).length > 0 && ownProducts(b, a).length > 0) ||
    isNamedAfterProduct(a, b) ||
    isNamedAfterProduct(b, a) ||
    areVariants(a, b)
  );
}
