/** What the description rules know of one language. To add a language, write one of these and list it in `detect.ts`. */
export interface Language {
  readonly code: string;
  /** Frequent words that tell this language from its neighbours. */
  readonly markers: string;
  readonly stopWords: readonly string[];
  /** Absent for scripts without spaces, whose known words are cut out of the text instead. */
  readonly stem?: (word: string) => string;
  /** Long words are made of shorter ones, as in German. */
  readonly compounds?: boolean;
  /** Words about the skill itself: "use", "skill", "user". */
  readonly frame: string;
  /** Words of advertising. */
  readonly praise: string;
  /** Actions and things that fit nearly every request. */
  readonly generic: string;
  /** Praise made of words that are concrete on their own, such as "battle-tested". */
  readonly slogans?: RegExp;
  readonly placeholder: RegExp;
  /** A claim to be for everything, which no later word narrows. */
  readonly claimsAll: RegExp;
  /** A wide trigger, which needs a boundary. */
  readonly broad: RegExp;
  readonly saysWhen: RegExp;
  readonly saysWhenNot: RegExp;
}

/** Matches one of the alternatives as whole words. `\b` knows no accents, so this looks at letters. */
export const phrases = (...alternatives: string[]): RegExp =>
  new RegExp(`(?<![a-zà-öø-ÿ])(?:${alternatives.join('|')})(?![a-zà-öø-ÿ])`, 'i');

export const CLAUSE_END = String.raw`(?=\s*(?:[.,;:!—–]|$))`;
