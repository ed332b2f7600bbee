// Quick fixes that publish a skill or a plugin. Whether to publish is the author's choice, so none is applied unasked.
import { groupBy, unique } from '../../../base/collections';
import type { Fix } from '../../../base/finding';
import { asRecord, asString } from '../../../base/values';
import { quoted } from '../../../base/wording';
import type { Entry } from '../../../catalog/model';
import { manifestFileOf, type PluginContents } from '../../../components/plugins';
import { addEntriesFix, addList, addToList } from '../../../lint/json-fixes';
import type { FileStore } from '../../../platform/file-store';
import { type JsonFile, partOf, readJsonFile, wholeOf } from '../../../platform/json-file';
import { isInside, relativeWithSlashes } from '../../../platform/paths';

/** Where more plugins share a folder, a menu of them all would be no help. */
const MOST_PLUGINS_OFFERED = 8;

/** Adds an entry for each source, which is a path from the marketplace's root. */
export function entryFix(files: FileStore, marketplace: JsonFile, sources: readonly string[]): Fix {
  const entries = sources.map((source) => {
    const root = files.path.resolve(marketplace.file, '../..', source);
    const name = asString(readJsonFile(files, manifestFileOf(files, root))?.values.name);
    return { name: name ?? files.path.basename(root), source };
  });
  return addEntriesFix(files, marketplace, entries);
}

/** Names the skills where the plugin lists its others, or else in a new list. `file` is that of the finding. */
function skillsFix(files: FileStore, file: string, plugin: PluginContents, folders: readonly string[]): Fix[] {
  const { root, entry, manifest } = plugin;
  const declarations = [entry, manifest && wholeOf(manifest)].filter((each) => each !== undefined);
  const declaration = declarations.find(({ value }) => 'skills' in asRecord(value)) ?? declarations.at(-1)!;
  const { text } = files.source(declaration.json.file);
  const list = partOf(declaration, 'skills');
  const paths = folders.map((folder) => `./${relativeWithSlashes(files.path, root, folder)}`);
  // An entry's list can replace the usual folder, whose skills must not get lost.
  const usual = declaration === entry && files.kind(files.path.join(root, 'skills')) ? ['./skills'] : [];
  const edit =
    list.value === undefined
      ? addList(text, declaration, 'skills', [...usual, ...paths])
      : addToList(text, list, paths);
  if (!edit) return [];
  const name = quoted(String(asRecord(declarations[0]!.value).name));
  const edits =
    declaration.json.file === file
      ? { edits: [edit] }
      : { otherFiles: [{ file: declaration.json.file, edits: [edit] }] };
  return [
    { title: `Add ${paths.length > 1 ? `${paths.length} skills` : quoted(paths[0]!)} to the plugin ${name}`, ...edits },
  ];
}

/** A skill can join a plugin whose folder it is in. Any other needs an entry of its own, or the plugin around it does. */
export function listingFixes(
  files: FileStore,
  json: JsonFile,
  plugins: readonly PluginContents[],
  skills: readonly Entry[],
): Fix[] {
  const { path } = files;
  const roots = plugins.map(({ root }) => root).sort((a, b) => b.length - a.length);
  const byRoot = groupBy(
    skills.map(({ file }) => path.dirname(file)),
    (folder) => roots.find((root) => isInside(path, root, folder)),
  );
  return [...byRoot].flatMap(([root, folders]) => {
    if (root !== undefined) {
      const sharing = plugins.filter((plugin) => plugin.root === root).slice(0, MOST_PLUGINS_OFFERED);
      return sharing.flatMap((plugin) => skillsFix(files, json.file, plugin, folders));
    }
    const top = path.resolve(json.file, '../..');
    const sources = folders.map(
      (folder) => `./${relativeWithSlashes(path, top, folder).replace(/\/skills\/[^/]+$/, '')}`,
    );
    return entryFix(files, json, unique(sources));
  });
}
