import { asRecord, asString, isRecord } from '../../../base/values';
import { MANIFEST_FOLDER } from '../../../components/folders';
import { entriesOf } from '../../../components/plugins';
import { readJsonFile } from '../../../platform/json-file';
import { isInside } from '../../../platform/paths';
import type { Installation, Loss, RouteInput } from '../../route';
import { type ClaudeCatalog, statusOf } from '../catalog/model';

/** What Claude Code's catalog says as installed, in the form that all routes share. */
export function install({ files, repository, catalog }: RouteInput): Installation {
  const here = catalog() as ClaudeCatalog;
  const installed = here.asInstalled();
  const offered = here.publications.filter(({ isOffered }) => isOffered);
  const marketplace = readJsonFile(files, files.path.join(repository, MANIFEST_FOLDER, 'marketplace.json'));
  const remotePlugins = (marketplace ? entriesOf(marketplace) : [])
    .map(({ value }) => asRecord(value))
    .flatMap(({ name, source }) => (isRecord(source) ? (asString(name) ?? []) : []));

  function lossOf(file: string): Loss {
    const entry = installed.entryOf(file);
    if (entry) return { kind: 'inactive', entry };
    const own = here.entryOf(file);
    if (own?.cause === 'left-out') return { kind: 'inactive', entry: own };
    const isInPlugin = offered.some(({ plugin }) => plugin && isInside(files.path, plugin.root, file));
    return marketplace && !isInPlugin
      ? { kind: 'not-listed', marketplace, hasRemotePlugins: remotePlugins.length > 0 }
      : { kind: 'not-searched' };
  }
  return {
    skills: installed.entries
      .filter((entry) => ['active', 'conditional'].includes(statusOf(entry)))
      .map(({ command, file, kind }) => ({ name: command, file: files.realPath(file), kind })),
    marketplace,
    plugins: offered.flatMap(({ plugin }) => {
      if (!plugin) return [];
      const { entry, manifest } = plugin.contents;
      return { name: plugin.name, root: plugin.root, entry, manifest, problems: [] };
    }),
    remotePlugins,
    isByHand: offered.length > 0 && offered.every((each) => !each.marketplace),
    problems: [],
    lossOf,
  };
}
