// Edits that change a JSON file, and leave the rest of its layout as it is.
import type { Fix } from '../base/finding';
import { lineAt, lineEndOf } from '../base/lines';
import { type Edit, insert, replace } from '../base/span';
import type { FileStore } from '../platform/file-store';
import { itemsOf, type JsonFile, type JsonPart, partOf, spanOfPart, wholeOf } from '../platform/json-file';

/** A value on one line, with the spaces that people write. */
export const inline = (value: unknown): string => JSON.stringify(value, null, 1).replace(/\n */g, ' ');

/** What goes between the item that starts at this offset and the next. */
function separatorAt(text: string, offset: number): string {
  const before = text.slice(lineAt(text, offset).start, offset);
  return before.trim() ? ', ' : `,${lineEndOf(text)}${before}`;
}

/** Adds values to a list, or makes a list of a single value. */
export function addToList(text: string, list: JsonPart, values: readonly unknown[]): Edit {
  const last = itemsOf(list).at(-1);
  if (!last) return replace(spanOfPart(list), `[${values.map(inline).join(', ')}]`);
  const span = spanOfPart(last);
  const added = values.map((value) => separatorAt(text, span.start) + inline(value)).join('');
  return Array.isArray(list.value) ? insert(span.end, added) : replace(span, `[${inline(list.value)}${added}]`);
}

/** Adds a list to a map, after its "name". Undefined if it has no such text. */
export function addList(text: string, map: JsonPart, key: string, values: readonly unknown[]): Edit | undefined {
  const name = partOf(map, 'name');
  if (typeof name.value !== 'string') return undefined;
  const separator = separatorAt(text, spanOfPart(name, 'key').start);
  return insert(spanOfPart(name).end, `${separator}"${key}": [${values.map(inline).join(', ')}]`);
}

/** Removes a key whose value is text, with the comma on the side of `neighbor`, which stays in the same map. */
export function removeKey(text: string, part: JsonPart, neighbor: JsonPart): Edit {
  const { start } = spanOfPart(part, 'key');
  const { end } = spanOfPart(part);
  return start > spanOfPart(neighbor).start
    ? replace({ start: text.lastIndexOf(',', start), end }, '')
    : replace({ start, end: text.indexOf('"', end) }, '');
}

export function addEntriesFix(files: FileStore, marketplace: JsonFile, entries: readonly object[]): Fix {
  const edit = addToList(files.source(marketplace.file).text, partOf(wholeOf(marketplace), 'plugins'), entries);
  return { title: `Add ${entries.length > 1 ? 'entries' : 'an entry'} to the marketplace`, edits: [edit] };
}
