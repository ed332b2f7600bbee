import { violations } from '../../../base/schemas/validate';
import { asRecord } from '../../../base/values';
import { isAgentPluginsManifest } from '../../../components/manifests';
import type { FileStore } from '../../../platform/file-store';
import { type JsonFile, type JsonPart, partOf, readJsonFile, wholeOf } from '../../../platform/json-file';
import type { InstallProblem } from '../../route';
import { type FileFormat, FORMATS } from '../manifests/formats';
import { refusesMarketplace, refusesPlugin } from './model';

/** The installers refuse any other version of the Agent Plugins format. */
/** Those of the JSON files at `paths` that exist, in that order. */
export const jsonFilesAt = (files: FileStore, root: string, paths: readonly string[]): JsonFile[] =>
  paths.flatMap((each) => readJsonFile(files, files.path.join(root, each)) ?? []);

/** The installers parse a file as it is saved, so a byte order mark makes it invalid. */
export const isInvalidJson = (files: FileStore, { file, error }: JsonFile): boolean =>
  error !== undefined || files.source(file).hasBom;

/** The plugin's manifest in the Agent Plugins format, which comes before any vendor's own. */
export const portableManifestOf = (files: FileStore, root: string): JsonFile | undefined =>
  jsonFilesAt(files, root, ['plugin.json']).find((json) => !json.error && isAgentPluginsManifest(files, json));

/** The values for which an installer refuses a file of this format. */
const refusedParts = ({ schema, isFatal }: FileFormat, json: JsonFile): JsonPart[] =>
  (schema ? violations(schema, json.value) : [])
    .filter((violation) => isFatal?.(violation))
    .map(({ path }) => path.reduce(partOf, wholeOf(json)));

export const fieldProblems = (format: FileFormat, json: JsonFile): InstallProblem[] =>
  refusedParts(format, json).map((part) => refusesPlugin('invalid-field', part));

/** Why an installer rejects a portable manifest. `versions` matches the `$schema` of each version that it knows. */
export function portableProblems(json: JsonFile, versions: RegExp): InstallProblem[] {
  const schema = partOf(wholeOf(json), '$schema');
  return versions.test(String(schema.value))
    ? fieldProblems(FORMATS['agent-plugins'].plugin, json)
    : [refusesPlugin('invalid-field', schema)];
}

export function marketplaceProblems(files: FileStore, format: FileFormat, json: JsonFile): InstallProblem[] {
  if (isInvalidJson(files, json)) return [refusesMarketplace('invalid-json', wholeOf(json))];
  return refusedParts(format, json).map((part) => refusesMarketplace('invalid-field', part));
}

/** The path in an entry's `source`, written as text or as `{ "source": "local", "path": … }`. */
export function localSourceOf(entry: JsonPart): JsonPart | undefined {
  const source = partOf(entry, 'source');
  if (typeof source.value === 'string') return source;
  return asRecord(source.value).source === 'local' ? partOf(source, 'path') : undefined;
}
