import { around } from '../base/lines';
import { applyEdits, type Edit, replace, slice } from '../base/span';
import type { Located } from '../components/hooks';
import { type PathReference, pathTextOf } from './model';

/** Rewrites a JSON or YAML string. A string in JSON's quotes is valid in both. */
export const rewriteValue = ({ text, span }: Located, edits: readonly Edit[]): Edit =>
  replace(span, JSON.stringify(applyEdits(text, edits)));

/** Whether a shell command has an open quote at the end of `before`. */
export const isInQuotes = (before: string): boolean =>
  /["']/.test(before.replace(/\\.|"(?:[^"\\]|\\.)*"|'[^']*'/g, ''));

/** In `"$DIR"/x` the closing quote is inside the path, so a replacement has to bring its own. */
const closingQuoteOf = (written: string): string => (written.includes('"/') ? '"' : '');

/** Gives a reference another path. */
export function replacePath(text: string, reference: PathReference, path: string): Edit {
  const { within, form, command } = reference;
  if (!within) {
    const written = form === 'link' ? path.replaceAll(' ', '%20') : path;
    return replace(reference, written + closingQuoteOf(slice(text, reference)));
  }
  const { value, at } = within;
  const isOneArgument = value.text === slice(value.text, at) && command?.text !== value.text;
  const needsQuotes =
    form === 'hook' && !isOneArgument && path.includes('$') && !isInQuotes(value.text.slice(0, at.start));
  return rewriteValue(value, [replace(at, needsQuotes ? `"${path}"` : path + closingQuoteOf(slice(value.text, at)))]);
}

/** A file's name as the target of a link. Between angle brackets, spaces and parentheses can stay. */
const encodeInLink = (name: string, isInBrackets: boolean): string =>
  name.replace(
    isInBrackets ? /[%#?<>]/g : /[%#?<> ()]/g,
    (char) => `%${char.charCodeAt(0).toString(16).toUpperCase()}`,
  );

/**
 * Changes what follows the root of a path. The root stays as it is written, and so do the names that are kept, with
 * their percent-encoding. With `isCommand`, a name that a shell would split gets quotes.
 */
export function replaceAfterRoot(text: string, reference: PathReference, path: string, isCommand: boolean): Edit {
  const { form, within, start } = reference;
  const written = slice(text, reference);
  const old = reference.path.split('/');
  const parts = written.split('/');
  if (within && !written.endsWith(reference.path))
    return replacePath(text, reference, pathTextOf({ root: reference.root, path }));

  const spellings = parts.slice(-old.length);
  const spell = (name: string): string =>
    spellings[old.indexOf(name)] ?? (form === 'link' ? encodeInLink(name, text[start - 1] === '<') : name);
  const root = parts.slice(0, -old.length);
  const rest = path.split('/').map(spell).join('/');
  const joined = (tail: string): string => [...root, tail].join('/');
  if (!isCommand || !/[\s()&;]/.test(path)) return replace(reference, joined(rest));

  const isOneArgument = within?.value.text === written && reference.command?.text !== written;
  const before = within
    ? within.value.text.slice(0, within.at.start)
    : around(text, reference).before.replace(/.*`/, '');
  if (isOneArgument || (isInQuotes(before) && !written.includes('"'))) return replace(reference, joined(rest));
  if (!within) return replace(reference, joined(`"${rest}"`));
  const { value, at } = within;
  return rewriteValue(value, [replace({ start: at.end - reference.path.length, end: at.end }, `"${rest}"`)]);
}
