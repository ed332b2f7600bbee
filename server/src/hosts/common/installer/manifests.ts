import { asRecord, isRecord } from '../../../base/values';
import { isAgentPluginsManifest } from '../../../components/manifests';
import type { FileStore } from '../../../platform/file-store';
import { type JsonFile, type JsonPart, partOf, readJsonFile, wholeOf } from '../../../platform/json-file';
import type { InstallProblem } from '../../route';
import { refusesPlugin } from './model';

/** Those of the JSON files at `paths` that exist, in that order. */
export const jsonFilesAt = (files: FileStore, root: string, paths: readonly string[]): JsonFile[] =>
  paths.flatMap((each) => readJsonFile(files, files.path.join(root, each)) ?? []);

/** The installers parse a file as it is saved, so a byte order mark makes it invalid. */
export const isInvalidJson = (files: FileStore, { file, error }: JsonFile): boolean =>
  error !== undefined || files.source(file).hasBom;

/** The plugin's manifest in the Agent Plugins format, which comes before any vendor's own. */
export const portableManifestOf = (files: FileStore, root: string): JsonFile | undefined =>
  jsonFilesAt(files, root, ['plugin.json']).find((json) => !json.error && isAgentPluginsManifest(files, json));

const isText = (value: unknown): value is string => typeof value === 'string';
const optional =
  (isValid: (value: unknown) => boolean) =>
  (value: unknown): boolean =>
    value === undefined || isValid(value);

const PORTABLE_FIELDS: Record<string, (value: unknown) => boolean> = {
  $schema: (value) => value === 'https://agent-plugins.org/schemas/1.0.0/plugin.schema.json',
  name: (value) => isText(value) && /^(?!.*(?:--|\.\.))[a-z\d](?:[a-z\d.-]{0,62}[a-z\d])?$/.test(value),
  version: optional(isText),
  description: optional(isText),
  author: optional((value) => isRecord(value) && Object.values(value).every(isText)),
  homepage: optional(isText),
  repository: optional(isText),
  license: optional(isText),
  keywords: optional((value) => Array.isArray(value) && value.every(isText)),
};

/** The fields of a portable manifest for which the format tells an installer to reject the plugin. */
export const portableProblems = (json: JsonFile): InstallProblem[] =>
  Object.entries(PORTABLE_FIELDS)
    .filter(([key, isValid]) => !isValid(json.values[key]))
    .map(([key]) => refusesPlugin('invalid-field', partOf(wholeOf(json), key)));

/** The path in an entry's `source`, written as text or as `{ "source": "local", "path": … }`. */
export function localSourceOf(entry: JsonPart): JsonPart | undefined {
  const source = partOf(entry, 'source');
  if (isText(source.value)) return source;
  return asRecord(source.value).source === 'local' ? partOf(source, 'path') : undefined;
}
