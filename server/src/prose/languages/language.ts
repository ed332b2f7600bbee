import { lazy } from '../../base/memo';

export type DescriptionPart = 'what' | 'when' | 'whenNot';

/** The texts of the cases that `eval init` writes. All but `askFor` tell the author what to fill in. */
export interface StarterTexts {
  /** Makes a request of a subject. The subject follows a colon, so that it needs no inflection. */
  readonly askFor: (subject: string) => string;
  readonly clear: string;
  readonly ambiguous: string;
  readonly impossible: string;
  readonly nearMiss: string;
  readonly typical: string;
  readonly terse: string;
  readonly translated: string;
  /** These three come before a colon, and then a situation, a trigger with a blank, or the name of a skill. */
  readonly inSituation: string;
  readonly fillIn: string;
  readonly forRival: string;
}

export type Pattern = Pick<RegExp, 'test' | 'exec'>;

/**
 * What the description rules know of one language. To add a language, write one of these, list it in `index.ts`, and
 * add its file to `vocabulary/`.
 */
export interface Language {
  readonly code: string;
  /** Frequent words that tell this language from its neighbours. */
  readonly markers: string;
  /** Absent for scripts without spaces, whose known words are cut out of the text instead. */
  readonly stem?: (word: string) => string;
  /** Long words are made of shorter ones, as in German. */
  readonly compounds?: boolean;
  /** Praise made of words that are concrete on their own, such as "battle-tested". */
  readonly slogans?: RegExp;
  /** The endings of adjectives, adverbs and abstract nouns, which seldom name a subject. */
  readonly abstractEnding?: RegExp;
  /** The sentences that a quick fix adds. Each has one blank, in square brackets. */
  readonly blanks: Readonly<Record<DescriptionPart, string>>;
  readonly placeholder: Pattern;
  /** "Helps with" names no action, so it does not make a task of the noun that follows. */
  readonly offersHelp: Pattern;
  /** A claim to be for everything, which no later word narrows. */
  readonly claimsAll: Pattern;
  /** A wide trigger, which needs a boundary. */
  readonly broad: Pattern;
  readonly saysWhen: Pattern;
  readonly saysWhenNot: Pattern;
  /** Each captures what a clause says the skill is not for, as `subjects` or a `situation`, and has the `d` flag. */
  readonly exclusions: readonly RegExp[];
  readonly starters: StarterTexts;
}

/**
 * Matches one of the lower-case alternatives as whole words, in any letter case. `\b` knows no accents, so this looks
 * at letters.
 */
export function phrases(...alternatives: string[]): Pattern {
  // The `i` flag would double the time to compile it.
  const pattern = lazy(() => new RegExp(`(?<![a-zà-öø-ÿ])(?:${alternatives.join('|')})(?![a-zà-öø-ÿ])`));
  return { test: (text) => pattern().test(text.toLowerCase()), exec: (text) => pattern().exec(text.toLowerCase()) };
}

export const CLAUSE_END = String.raw`(?=\s*(?:[.,;:!—–]|$))`;
