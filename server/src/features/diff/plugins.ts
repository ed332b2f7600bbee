import { unique } from '../../base/collections';
import { perObject } from '../../base/memo';
import { type PluginFolder, pluginFolderAt } from '../../components/config-files';
import { manifestsOf } from '../../workspace/offered-routes';
import type { Project } from '../../workspace/project';

/** The plugins that the project publishes, for any vendor. */
export const pluginsIn = perObject((project: Project): PluginFolder[] => {
  const { files, components } = project;
  const packaged = (components?.packages ?? []).flatMap(({ plugin }) =>
    plugin ? pluginFolderAt(files, plugin.root, plugin.entry) : [],
  );
  const otherRoots = manifestsOf(project).flatMap(({ kind, root }) =>
    kind === 'plugin' && !packaged.some((plugin) => plugin.root === root) ? root : [],
  );
  return [...packaged, ...unique(otherRoots).map((root) => pluginFolderAt(files, root))];
});
