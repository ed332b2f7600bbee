import { groupBy } from '../../../base/collections';
import { asStrings } from '../../../base/values';
import type { PluginContents } from '../../../components/plugins';
import { isSampleFolder } from '../../../components/samples';
import type { FileStore } from '../../../platform/file-store';
import { partOf, wholeOf } from '../../../platform/json-file';
import type { ClaudeCatalog } from '../catalog/model';
import type { SetupProblem } from '../catalog/problems';
import { readSkill } from '../frontmatter';

/** The keys of a manifest that replace a folder instead of adding to it. */
const REPLACED_FOLDERS = [
  { key: 'commands', folder: 'commands', extension: '.md' },
  { key: 'agents', folder: 'agents', extension: '.md' },
  { key: 'workflows', folder: 'workflows', extension: '.js' },
  { key: 'outputStyles', folder: 'output-styles', extension: '.md' },
];

/** A README, a draft or an example. */
const isSetAside = (name: string): boolean => /^[._]|^[A-Z_-]+\.md$/.test(name) || isSampleFolder(name);

function problemsOf(files: FileStore, sharing: readonly PluginContents[]): SetupProblem[] {
  const { path } = files;
  const { root, manifest } = sharing[0]!;
  if (!manifest) return [];
  const declarations = [wholeOf(manifest), ...sharing.flatMap(({ entry }) => entry ?? [])];
  return REPLACED_FOLDERS.flatMap(({ key, folder, extension }): SetupProblem[] => {
    const part = partOf(wholeOf(manifest), key);
    // An empty list turns the folder off on purpose.
    if (asStrings(part.value).length === 0) return [];
    const listed = declarations
      .flatMap((each) => asStrings(partOf(each, key).value))
      .map((each) => path.resolve(root, each));
    // A wrong path is reported by itself, and may stand for the very file that seems to be left out.
    if (!listed.every((each) => files.kind(each))) return [];
    // A namesake of a listed file is its source, or its version for another agent.
    const names = new Set(
      listed.flatMap((each) => [each, ...files.filesBelow(each)]).map((each) => path.basename(each)),
    );
    // A subagent, or a command in a subfolder, that has no description is probably text for the listed files to read.
    const isMeantToLoad = (file: string): boolean =>
      extension !== '.md' ||
      (key !== 'agents' && path.dirname(file) === `./${folder}`) ||
      readSkill(files.source(path.join(root, file))).description !== '';
    const paths = files
      .filesBelow(path.join(root, folder))
      .filter(
        (file) => file.endsWith(extension) && !file.split('/').some(isSetAside) && !names.has(path.basename(file)),
      )
      .map((file) => `./${folder}/${file}`)
      .filter(isMeantToLoad);
    return paths.length > 0 ? [{ kind: 'unlisted-files', part, paths }] : [];
  });
}

/** The files in a plugin's usual folders that do not load, because its manifest lists others in their place. */
export function unlistedFiles(files: FileStore, { publications }: ClaudeCatalog): SetupProblem[] {
  const plugins = publications.flatMap(({ plugin }) => plugin?.contents ?? []);
  return [...groupBy(plugins, ({ root }) => root).values()].flatMap((sharing) => problemsOf(files, sharing));
}
