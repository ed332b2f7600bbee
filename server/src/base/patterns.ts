import { lazy } from './memo';

/** A regular expression with `\p{…}`. As a literal it would load the Unicode tables at each start, needed or not. */
export const unicodePattern = (source: string, flags: 'u' | 'gu' | 'gv'): (() => RegExp) =>
  lazy(() => new RegExp(source, flags));

/** The words of a list that is written as running text. */
export const wordList = (text: string): string[] => text.trim().split(/\s+/);

/** Matches where one of the pieces does. Their own flags do not count. */
export const anyOf = (pieces: readonly RegExp[], flags = ''): RegExp =>
  new RegExp(pieces.map(({ source }) => `(?:${source})`).join('|'), flags);

/** Matches one of the pieces where it starts a word and ends one. */
export const anyWord = (pieces: readonly RegExp[], flags = ''): RegExp =>
  new RegExp(String.raw`\b(?:${anyOf(pieces).source})\b`, flags);

/** The pieces, one after the other. */
export const sequence = (pieces: readonly RegExp[], flags = ''): RegExp =>
  new RegExp(pieces.map(({ source }) => `(?:${source})`).join(''), flags);

/** Every match of a global pattern that cannot match an empty text. `matchAll` is slower, as it copies the pattern. */
export function matchesFrom(text: string, pattern: RegExp, from = 0): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  pattern.lastIndex = from;
  for (let match; (match = pattern.exec(text));) matches.push(match);
  return matches;
}

/** As `matchesFrom`, if every match starts with `opening`. `indexOf` finds a rare character much faster. */
export function matchesOpeningWith(text: string, opening: string, pattern: RegExp, from = 0): RegExpExecArray[] {
  const first = text.indexOf(opening, from);
  return first < 0 ? [] : matchesFrom(text, pattern, first);
}
