import { sum } from '../base/collections';
import { applyEdits, type Edit, replace, slice, spanAt } from '../base/span';
import { bareName } from '../catalog/names';
import type { Located } from '../components/hooks';
import type { FileStore } from '../platform/file-store';
import { relativeWithSlashes } from '../platform/paths';
import type { NameReference, PathReference, ResolvedPath } from './model';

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

/** Renames `folder` in a path that leads through it, if the path spells out its name. */
export function renameInPath(
  { path }: FileStore,
  text: string,
  reference: ResolvedPath,
  folder: string,
  name: string,
): Edit[] {
  const { target, outcome, isPattern } = reference;
  const old = path.basename(folder);
  const segments = slice(text, reference).split('/');
  // The folder is found by counting from the end, since the path may start anywhere.
  const depth = target === folder ? 0 : relativeWithSlashes(path, folder, target!).split('/').length;
  const hasOpenEnd = segments.at(-1) === '' || (isPattern && outcome !== 'missing');
  const at = segments.length - 1 - depth - Number(hasOpenEnd);
  if (segments[at] !== old) return [];
  const start = reference.start + sum(segments.slice(0, at).map((segment) => segment.length + 1));
  return [replace(spanAt(start, old.length), name)];
}

/** Changes the last part of a name, so that a plugin's prefix stays. */
export const renameInName = ({ end, name: old }: NameReference, name: string): Edit =>
  replace({ start: end - bareName(old).length, end }, name);
