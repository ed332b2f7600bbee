import { lazy } from '../base/memo';
import { possibleLanguages, wordsOf } from './detect';
import { evidenceNeeded, evidenceOf, namesIn } from './evidence';
import { english } from './languages/english';
import type { DescriptionPart, Language } from './languages/language';
import { leftoverOf, openBlanksIn, type Leftover } from './leftovers';
import { knownWordsIn, type Term, termsOf } from './terms';
import { saysWhen } from './triggers';

export type Vagueness = Leftover | 'open-blank' | 'breaks-off' | 'claims-everything' | 'nothing-concrete';

export interface DescriptionReading {
  /** Undefined for a language that the rules do not know, or cannot tell. */
  readonly language?: Language;
  readonly terms: readonly Term[];
  /** The products and formats that it names. */
  readonly names: () => readonly string[];
  readonly vagueness?: Vagueness;
}

/** With this many narrow words, a description says something whatever else it does. */
const SURELY_SPECIFIC = 9;
/** A description that breaks off, or that claims to be for everything, is still clear with this much evidence. */
const EVIDENCE_DESPITE_PROBLEM = 2.5;

function vaguenessOf(
  text: string,
  name: string,
  language: Language,
  { terms, names }: DescriptionReading,
): Vagueness | undefined {
  const nameTerms = termsOf(name, language);
  const leftover = leftoverOf(text, language, terms, name, nameTerms);
  if (leftover) return leftover;
  const evidence = evidenceOf(text, language, terms, names(), nameTerms);
  if (evidence < EVIDENCE_DESPITE_PROBLEM && /[:：]$/.test(text)) return 'breaks-off';
  if (evidence < EVIDENCE_DESPITE_PROBLEM && language.claimsAll.test(text)) return 'claims-everything';
  return evidence < evidenceNeeded(terms) ? 'nothing-concrete' : undefined;
}

interface Analysis {
  /** The language in which the terms were read. */
  readonly language: Language;
  /** False if English was only taken by default. */
  readonly isSure: boolean;
  /** False for a text that is surely in none of the supported languages. */
  readonly mayBeKnown: boolean;
  readonly terms: readonly Term[];
}

/** This is a function of its own so that a reading, which stays in memory, does not keep the list of words alive. */
function analyze(text: string): Analysis {
  const words = wordsOf(text);
  const candidates = possibleLanguages(text, words);
  // If the marker words do not decide, take the language whose vocabulary covers most of the text.
  const known = candidates.length === 1 ? [1] : candidates.map((each) => knownWordsIn(words, each));
  const most = Math.max(0, ...known);
  const language = candidates[known.indexOf(most)] ?? english;
  return { language, isSure: most > 0, mayBeKnown: candidates.length > 0, terms: termsOf(text, language, words) };
}

/** Rates a description by the evidence that it is about something in particular. */
export function readDescription(written: string, name: string): DescriptionReading {
  const text = written.slice(0, 2000).normalize('NFC').trim();
  const { language, isSure, mayBeKnown, terms } = analyze(text);
  const reading = {
    language: isSure ? language : undefined,
    terms,
    names: lazy(() => namesIn(text, language, terms, name)),
    vagueness: undefined,
  };
  // A blank reaches the model as it is, however good the rest of the description may be.
  if (openBlanksIn(text).length > 0) return { ...reading, vagueness: 'open-blank' };
  const mayBeVague = mayBeKnown && terms.filter(({ kind }) => kind === 'narrow').length < SURELY_SPECIFIC;
  return mayBeVague ? { ...reading, vagueness: vaguenessOf(text, name, language, reading) } : reading;
}

export function missingParts(text: string, { language = english, vagueness }: DescriptionReading): DescriptionPart[] {
  const isSaid: Record<DescriptionPart, boolean> = {
    what: !vagueness,
    // "When the user needs help" does not count as saying when.
    when: !vagueness && saysWhen(text, language),
    whenNot: language.saysWhenNot.test(text) && (!vagueness || vagueness === 'nothing-concrete'),
  };
  return (['what', 'when', 'whenNot'] as const).filter((part) => !isSaid[part]);
}
