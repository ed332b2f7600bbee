import type { Fix } from '../../../base/finding';
import { replace } from '../../../base/span';
import { listOf } from '../../../base/wording';
import { inline, removeKey } from '../../../lint/json-fixes';
import type { FileStore } from '../../../platform/file-store';
import { type JsonPart, partOf, spanOfPart, wholeOf } from '../../../platform/json-file';

/** The keys of each kind of remote source. The first is required. */
const KEYS_OF_SOURCES = new Map<unknown, readonly string[]>([
  ['github', ['repo', 'ref', 'sha']],
  ['url', ['url', 'ref', 'sha']],
  ['git-subdir', ['url', 'path', 'ref', 'sha']],
  ['npm', ['package', 'registry']],
]);

export interface FlatSource {
  /** The start of a sentence. */
  readonly problem: string;
  readonly advice: string;
  readonly fixes: Fix[];
}

/** Recognizes a remote source whose keys are written in the marketplace's entry, and not in a map of their own. */
export function flatSourceAt(files: FileStore, source: JsonPart): FlatSource | undefined {
  const { json, at, value } = source;
  const entry = at.slice(0, -1).reduce(partOf, wholeOf(json));
  const known = KEYS_OF_SOURCES.get(value) ?? [];
  const keys = known.filter((key) => typeof partOf(entry, key).value === 'string');
  if (keys.length === 0 || keys[0] !== known[0]) return undefined;

  const { text } = files.source(json.file);
  const map = inline({ source: value, ...Object.fromEntries(keys.map((key) => [key, partOf(entry, key).value])) });
  const edits = [replace(spanOfPart(source), map), ...keys.map((key) => removeKey(text, partOf(entry, key), source))];
  return {
    problem: `The source "${String(value)}" is read as a folder's path`,
    advice: `Write "source": ${map}.`,
    fixes: [{ title: `Move ${listOf(keys.map((key) => `"${key}"`))} into "source"`, likely: true, edits }],
  };
}
