// Long values are shortened around what has changed, and never in a way that hides that something was left out.
import type { diffArrays } from 'diff';
import { editBetween } from '../../base/span';
import { countOf } from '../../base/wording';

const MOST_CHARS = 1000;
const SHORT_CHARS = 200;
const CONTEXT_CHARS = 40;
const CONTEXT_WORDS = 5;
/** A few common words between two changes are mostly a coincidence, and would only break up the phrase. */
const MOST_BRIDGED_WORDS = 2;

export function clipped(text: string, length = MOST_CHARS): string {
  const line = text.replace(/[ \t]+/g, ' ');
  if (line.length <= length + CONTEXT_CHARS) return line;
  return `${line.slice(0, length).toWellFormed()}… (${countOf(line.length - length, 'more character')})`;
}

/** Two versions of a text. If they are long, most of their common start and end is left out. */
export function changedStretch(before: string, after: string): string[] {
  if (Math.max(before.length, after.length) <= SHORT_CHARS) return [before, after];
  const { start, end } = editBetween(before, after);
  const from = Math.max(0, start - CONTEXT_CHARS);
  const fromEnd = Math.max(0, before.length - end - CONTEXT_CHARS);
  return [before, after].map((text) =>
    clipped(`${from > 0 ? '…' : ''}${text.slice(from, text.length - fromEnd).toWellFormed()}${fromEnd > 0 ? '…' : ''}`),
  );
}

type Marks = Record<'text' | 'removed' | 'added', (text: string) => string>;

/** Two versions of a description, with the words marked that only one of them has. */
export function markChangedWords(before: string, after: string, marks: Marks, diff: typeof diffArrays): string[] {
  const [old = [], current = []] = [before, after].map((text) => text.split(/\s+/).filter(Boolean));
  const runs = diff(old, current);
  return (['removed', 'added'] as const).map((side) => {
    const own = runs.filter((run) => run[side] || !(run.added || run.removed));
    const pieces: { words: string[]; isChanged: boolean }[] = [];
    for (const [index, { value, [side]: isOwn }] of own.entries()) {
      const isBridge = value.length <= MOST_BRIDGED_WORDS && own[index - 1]?.[side] && own[index + 1]?.[side];
      const isChanged = isOwn || isBridge === true;
      if (isChanged && pieces.at(-1)?.isChanged) pieces.at(-1)!.words.push(...value);
      else pieces.push({ words: [...value], isChanged });
    }
    const shown = pieces.map(({ words, isChanged }) => {
      if (isChanged) return marks[side](clipped(words.join(' ')));
      const isLong = words.length > 3 * CONTEXT_WORDS;
      const kept = isLong ? [...words.slice(0, CONTEXT_WORDS), '…', ...words.slice(-CONTEXT_WORDS)] : words;
      return marks.text(kept.join(' '));
    });
    return shown.join(' ');
  });
}

/** On one line, with the characters spelled out that a reviewer could not see. */
export const visibleCode = (text: string): string =>
  text
    .replace(/\r?\n/g, ' ⏎ ')
    .replace(/\p{Cf}/gu, (char) => `<U+${char.codePointAt(0)!.toString(16).toUpperCase().padStart(4, '0')}>`);
