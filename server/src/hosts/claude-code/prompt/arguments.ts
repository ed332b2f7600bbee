import { insert, replace, spanAt } from '../../../base/span';
import { type MarkedText, type MarkingEdit, rewrite } from '../../../catalog/invocation';
import { findInjectedCommands } from '../../common/injected-commands';
import { findPlaceholders } from '../../common/placeholders';

/** A backslash before a character that is special in a shell. */
const ESCAPED = String.raw`\\[\s\\'"$\x60#*?;|&<>()[\]{}~]`;
/** A string in double quotes, one in single quotes, an escaped character, or any other single character. */
const PIECE = new RegExp(String.raw`"(?:\\[^]|[^"\\])*"|'[^']*'|${ESCAPED}|[^]`, 'y');

/** Splits like a shell that expands nothing. A quote that opens a word and is never closed takes the rest. */
function splitArguments(typed: string): string[] {
  const words: string[] = [];
  let word: string | undefined;
  for (let at = 0; at < typed.length;) {
    PIECE.lastIndex = at;
    const piece = PIECE.exec(typed)![0];
    if (word === undefined && (piece === '"' || piece === "'")) return [...words, typed.slice(at)];
    at += piece.length;
    if (/^[ \t\r\n]$/.test(piece)) {
      if (word !== undefined) words.push(word);
      word = undefined;
    } else if (piece !== '\\\n') {
      word = (word ?? '') + (piece.length === 1 ? piece : piece.slice(1, piece.startsWith('\\') ? 2 : -1));
    }
  }
  return word === undefined ? words : [...words, word];
}

/** The host keeps typed text from becoming an injected command. */
const defuse = (text: string): string =>
  text
    .replaceAll('`!', '` !')
    .replaceAll('!`', '! `')
    .replace(/(?<!\S)!/g, '\\!');

/** Arguments may change a command, but the host breaks up any that they would create. */
function withoutNewCommands(before: string, edits: readonly MarkingEdit[], filled: MarkedText): MarkedText {
  let found = findInjectedCommands(filled.text);
  if (found.length === 0) return filled;
  const asMarks = findInjectedCommands(before).map(({ start }) => spanAt(start, 1));
  let starts = rewrite({ text: before, marks: asMarks.map((span) => ({ ...span, kind: 'command', note: '' })) }, edits);
  for (let pass = 0; pass < 10; pass++) {
    const known = new Set(starts.marks.filter(({ kind }) => kind === 'command').map(({ start }) => start));
    const created = found.filter(({ start }) => !known.has(start));
    if (created.length === 0) break;
    const spaces = created.map(({ start, form }) => insert(start + (form === 'block' ? 3 : 1), ' '));
    filled = rewrite(filled, spaces);
    starts = rewrite(starts, spaces);
    found = findInjectedCommands(filled.text);
  }
  return filled;
}

export function fillArguments(prompt: MarkedText, typed: string, names: readonly string[]): MarkedText {
  const words = splitArguments(typed);
  const edits: MarkingEdit[] = [];
  for (const placeholder of findPlaceholders(prompt.text, names)) {
    const { kind, index } = placeholder;
    const value = kind === 'all' ? typed : (words[index ?? -1] ?? (kind === 'named' ? '' : undefined));
    if (kind === 'escape') edits.push(replace(placeholder, ''));
    else if (value !== undefined) edits.push({ ...replace(placeholder, defuse(value)), kind: 'argument' });
  }
  if (typed && !edits.some(({ kind }) => kind)) {
    const note = 'Appended, because the body has no placeholder for the arguments';
    edits.push({ ...insert(prompt.text.length, `\n\nARGUMENTS: ${defuse(typed)}`), kind: 'argument', note });
  }
  return withoutNewCommands(prompt.text, edits, rewrite(prompt, edits));
}
