import { unique } from '../../../base/collections';
import { asRecord, asString } from '../../../base/values';
import { sourceFolderOf } from '../../../components/plugins';
import { type JsonPart, partOf } from '../../../platform/json-file';
import { isInside, relativeWithSlashes } from '../../../platform/paths';
import { realSpelling } from '../../../platform/spelling';
import type { SetupProblem, SourceProblem } from '../catalog/problems';
import type { Discovery } from '../catalog/model';

function causeOf({ files }: Discovery, entry: JsonPart, source: string, root: string): SourceProblem | undefined {
  const hasPluginRoot = typeof asRecord(entry.json.values.metadata).pluginRoot === 'string';
  if (source.includes('\\')) return 'backslash';
  if (source.split('/').includes('..')) return 'outside';
  if (!/^\.(?:\/|$)/.test(source) && !(hasPluginRoot && /^[^/]+$/.test(source))) return 'no-dot';
  const kind = files.kind(root);
  if (kind === 'folder') return undefined;
  return kind ? 'file' : 'missing';
}

/** The source that would work, where there is just one. */
function meantSource(
  { files }: Discovery,
  entry: JsonPart,
  source: string,
  pluginRoots: readonly string[],
): string | undefined {
  const { path } = files;
  const base = path.resolve(entry.json.file, '..', '..');
  const tidy = source.replaceAll('\\', '/').replace(/^(?:\.{0,2}\/)+|\/+$/g, '');
  const pluginRoot = asString(asRecord(entry.json.values.metadata).pluginRoot) ?? '';
  const respelled = [tidy, `${pluginRoot}/${tidy}`]
    .flatMap((each) => realSpelling(files, base, each) ?? [])
    .map((each) => path.join(base, each));
  const names = [path.basename(tidy), asRecord(entry.value).name];
  const moved = pluginRoots.filter((root) => names.includes(path.basename(root)));
  const [only, another] = unique(respelled.length > 0 ? respelled : moved).filter(
    (each) => isInside(path, base, each) && files.kind(each) === 'folder',
  );
  return only && !another ? `./${relativeWithSlashes(path, base, only)}` : undefined;
}

/** Why nothing can be installed from an entry's local `source`. `pluginRoots` are the plugins that do exist. */
export function sourceProblems(discovery: Discovery, entry: JsonPart, pluginRoots: readonly string[]): SetupProblem[] {
  const part = partOf(entry, 'source');
  const root = sourceFolderOf(discovery.files, entry);
  if (typeof part.value !== 'string' || !root) return [];
  const cause = causeOf(discovery, entry, part.value, root);
  return cause
    ? [{ kind: 'bad-source', part, cause, meant: meantSource(discovery, entry, part.value, pluginRoots) }]
    : [];
}
