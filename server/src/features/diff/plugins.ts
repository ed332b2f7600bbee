import { unique } from '../../base/collections';
import { asRecord, asString } from '../../base/values';
import { MANIFEST_PLACES } from '../../components/config-files';
import { isAmongSamples } from '../../components/samples';
import { type JsonFile, type JsonPart, readJsonFile } from '../../platform/json-file';
import { ancestors, isInside } from '../../platform/paths';
import type { AgentView } from '../../workspace/project';

/** A plugin for any vendor. */
export interface PluginFolder {
  readonly name: string;
  readonly root: string;
  readonly manifests: readonly JsonFile[];
  /** Its entry in a marketplace. */
  readonly entry?: JsonPart;
}

/** The plugins that the project publishes, and those of other vendors that hold one of the changed files. */
export function pluginsIn({ files, project }: AgentView, changedFiles: readonly string[]): PluginFolder[] {
  const { path } = files;
  function pluginAt(root: string, entry?: JsonPart): PluginFolder {
    const manifests = MANIFEST_PLACES.flatMap((place) => readJsonFile(files, path.join(root, place)) ?? []);
    const names = [asRecord(entry?.value), ...manifests.map(({ values }) => values)].map(({ name }) => asString(name));
    return { name: names.find(Boolean) ?? path.basename(root), root, manifests, entry };
  }
  const published = (project.components?.packages ?? []).flatMap(({ plugin }) =>
    plugin ? pluginAt(plugin.root, plugin.entry) : [],
  );
  const holdsManifest = (folder: string): boolean =>
    MANIFEST_PLACES.some((place) => place.includes('/') && folder.endsWith(path.sep + path.join(place, '..')));
  const others = unique(changedFiles.flatMap((file) => ancestors(path, path.dirname(file))))
    .filter((folder) => isInside(path, project.folder, folder) && !holdsManifest(folder))
    .filter((folder) => !published.some(({ root }) => root === folder))
    .filter((folder) => !isAmongSamples(path, project.folder, path.join(folder, '_')))
    .map((folder) => pluginAt(folder));
  return [...published, ...others.filter(({ manifests }) => manifests.length > 0)];
}
