import { unique } from '../../../base/collections';
import { asRecord, asString, type Values } from '../../../base/values';
import { entriesOf, sourceFolderOf } from '../../../components/plugins';
import { type JsonPart, readJsonFile } from '../../../platform/json-file';
import { absolute } from '../../../platform/paths';
import type { ClaudePlugin, Discovery } from '../catalog/model';

export interface Installation {
  readonly id: string;
  readonly root: string;
  readonly version?: string;
  /** Its entry in the marketplace's checkout. Without one the host does not load it. */
  readonly entry?: JsonPart;
  readonly offered: NonNullable<ClaudePlugin['offered']>;
}

/** The plugins installed for this project, in the order in which the settings name them. */
export function installations(discovery: Discovery): Installation[] {
  const { files, setup, settings, problems } = discovery;
  const { path } = files;
  const readIndex = (name: string): Values => {
    const json = readJsonFile(files, path.join(setup.configDir, 'plugins', name));
    if (json?.error) problems.push({ kind: 'not-json', json, role: 'plugin-index' });
    return json?.values ?? {};
  };
  const installed = asRecord(readIndex('installed_plugins.json').plugins);
  const known = readIndex('known_marketplaces.json');
  const projects = [setup.project, files.gitRoot(setup.project)];
  const appliesHere = ({ scope, projectPath }: Values): boolean =>
    (scope !== 'project' && scope !== 'local') ||
    projects.includes(absolute(path, setup.project, asString(projectPath) ?? '/'));

  return unique([...settings.enabledPlugins.keys(), ...Object.keys(installed)]).flatMap((id): Installation[] => {
    const record = [installed[id] ?? []].flat().map(asRecord).find(appliesHere);
    const installPath = asString(record?.installPath);
    if (!installPath) return [];
    const [name, shop = ''] = id.split('@');
    const { installLocation, source } = asRecord(known[shop]);
    const checkout = asString(installLocation);
    const marketplace = checkout
      ? readJsonFile(files, path.join(checkout, '.claude-plugin', 'marketplace.json'))
      : undefined;
    const entry = marketplace && entriesOf(marketplace).find(({ value }) => asRecord(value).name === name);
    const offered = { root: entry && sourceFolderOf(files, entry), version: asString(asRecord(entry?.value).version) };
    // A marketplace that is a local folder is read in place, not from the cache.
    const root =
      (asRecord(source).source === 'directory' && offered.root) || absolute(path, setup.configDir, installPath);
    return [{ id, root, version: asString(record?.version), entry, offered }];
  });
}
