import { distance } from 'fastest-levenshtein';
import { eastAsianWidth } from 'get-east-asian-width';
import { unicodePattern } from './patterns';
import { perObject } from './memo';
import { maskSecrets } from './secrets';

/** Groups thousands by hand, as loading a locale costs more than checking a skill. */
export const formatNumber = (value: number): string => String(Math.round(value)).replace(/\B(?=(\d{3})+$)/g, ',');

export const countOf = (count: number, noun: string, plural = `${noun}s`): string =>
  `${formatNumber(count)} ${count === 1 ? noun : plural}`;

export const aboutTokens = (tokens: number): string => `~${countOf(tokens, 'token')}`;

export const capitalise = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export function listOf(items: readonly string[], conjunction = 'and'): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} ${conjunction} ${items.at(-1)}`;
}

/** Makes foreign text safe to print: no escape codes, no direction overrides, and no line of its own. */
export function printable(text: string): string {
  // eslint-disable-next-line no-control-regex -- control characters are the subject
  return text.replace(/[\0-\x08\x0a-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g, '\ufffd');
}

/** For text whose lines are meant to be lines. */
export const printableLines = (text: string): string => text.split('\n').map(printable).join('\n');

export function shorten(text: string, length: number): string {
  // A secret that the cut had halved would no longer be recognised.
  const start = maskSecrets(text.slice(0, length * 4 + 400));
  const line = printable(start.replace(/\s+/g, ' ').trim());
  return line.length > length ? `${line.slice(0, length - 1).toWellFormed()}…` : line;
}

export const quoted = (text: string, length = 60): string => `"${shorten(text, length)}"`;

/** Quotes the end of a text, for saying where it was cut. */
export function quotedEnd(text: string, length = 50): string {
  const masked = maskSecrets(text);
  return quoted(masked.length > length ? `…${masked.slice(1 - length)}` : masked, length);
}

const bare = (word: string): string => word.toLowerCase().replace(/[-_\s]/g, '');

/** A long list, such as the names of all skills, is searched many times. */
const bareFormsOf = perObject((candidates: readonly string[]) => candidates.map(bare));

/**
 * The candidate that `word` was very probably meant to be: it differs in case, in a separator, or by a typo. Those in
 * `except` are skipped.
 */
export function nearMiss(
  word: string,
  candidates: readonly string[],
  except: readonly string[] = [],
): string | undefined {
  const typed = bare(word);
  const allowed = [4, 9].filter((length) => typed.length >= length).length; // a longer word may have more typos
  const letters = (text: string): string => [...text].sort().join('');
  let best: { candidate: string; typos: number } | undefined;
  // Two typos leave at least one third of a word as it is, which is quicker to test than the distance.
  const thirds = [0, 1, 2].map((part) => typed.slice((part * typed.length) / 3, ((part + 1) * typed.length) / 3));
  const forms = bareFormsOf(candidates);
  for (let index = 0; index < forms.length; index++) {
    const wanted = forms[index]!;
    if (Math.abs(wanted.length - typed.length) > 2 || !thirds.some((part) => wanted.includes(part))) continue;
    const candidate = candidates[index]!;
    if (except.includes(candidate)) continue;
    let typos = distance(typed, wanted);
    if (typos === 2 && letters(typed) === letters(wanted)) typos = 1; // two letters swapped
    if (typos <= allowed && typos < (best?.typos ?? Infinity)) best = { candidate, typos };
  }
  return best?.candidate;
}

/**
 * Whether a near miss can be corrected without asking: no other candidate is close, and the two do not differ in a
 * number or a file extension, as `step-2.md` and `step-3.md` or `run.js` and `run.ts` do.
 */
export function isOnlyNearMiss(word: string, meant: string, candidates: readonly string[]): boolean {
  const marksOf = (name: string): string => (name.toLowerCase().match(/\d+|\.\w+$/g) ?? []).join(' ');
  return nearMiss(word, [meant]) === meant && marksOf(word) === marksOf(meant) && !nearMiss(word, candidates, [meant]);
}

/** Whatever a skill says stays text in Markdown: no link, image, tag or new block. */
export const markdownText = (text: string): string =>
  printable(text.replace(/\s+/g, ' ')).replace(/[!-/:-@[-`{-~]/g, '\\$&');

/** Up to four files by name; of more, three and the number of the others. */
export const listOfFiles = (names: readonly string[]): string =>
  listOf(names.length > 4 ? [...names.slice(0, 3), countOf(names.length - 3, 'more file')] : names);

/** For a finding that stands for several of the same kind. Empty if there is only one. */
export function sameProblemIn(all: readonly unknown[], noun: string): string {
  const more = all.length - 1;
  return more > 0
    ? ` ${countOf(more, `more ${noun}`)} in this file ${more > 1 ? 'have' : 'has'} the same problem.`
    : '';
}

const ONE_COLUMN_EACH = /^[\x20-\x7e\xa0-\xac\xae-\u02ff\u2010-\u2027\u2190-\u2193]*$/;
const MAY_NOT_BE_ONE_COLUMN = /[^\x20-\x7e]/gu;

const emoji = unicodePattern(
  String.raw`\p{Regional_Indicator}{2}|[\d#*]\ufe0f\u20e3|` +
    String.raw`(?:\p{Emoji_Presentation}|\p{Extended_Pictographic}\ufe0f)(?:\p{Emoji_Modifier}|\u200d\p{Extended_Pictographic}\ufe0f?)*`,
  'gu',
);
const zeroWidth = unicodePattern(String.raw`[\p{Mn}\p{Me}\p{Cf}\p{Cc}]`, 'gu');

/** Terminal columns, which is how the host measures its listing: wide characters and emoji count twice. */
export function displayWidth(text: string): number {
  if (ONE_COLUMN_EACH.test(text)) return text.length;
  const plain = text.replace(emoji(), '..').replace(zeroWidth(), '');
  let width = plain.length;
  for (const char of plain.match(MAY_NOT_BE_ONE_COLUMN) ?? [])
    width += eastAsianWidth(char.codePointAt(0)!) - char.length;
  return width;
}

export const sameProblemInOthers = (more: number, noun: string): string =>
  more > 0 ? ` ${countOf(more, `more ${noun}`)} ${more > 1 ? 'have' : 'has'} the same problem.` : '';

export const sameProblemInSkills = (more: number): string => sameProblemInOthers(more, 'skill');
