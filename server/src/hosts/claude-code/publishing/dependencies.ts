import { asRecord } from '../../../base/values';
import { type JsonPart, wholeOf } from '../../../platform/json-file';
import { dependenciesUnder } from '../plugins/opening';
import type { WorkspacePlugin } from './marketplace';

const entryOf = ({ plugin }: WorkspacePlugin): JsonPart | undefined => plugin.contents.entry;

/** A plugin without a manifest has its marketplace entry in that role. */
const manifestOf = ({ plugin: { contents } }: WorkspacePlugin): JsonPart | undefined =>
  contents.manifest ? wholeOf(contents.manifest) : contents.entry;

/** The plugins of the same marketplace that a plugin's manifest or entry names under `key`. */
function pluginsNamed(
  all: readonly WorkspacePlugin[],
  owner: WorkspacePlugin,
  declaration: JsonPart | undefined,
  key = 'dependencies',
): WorkspacePlugin[] {
  const json = entryOf(owner)?.json;
  if (!json || !declaration) return [];
  const offeredAs = (name: string): WorkspacePlugin | undefined =>
    all.find((other) => entryOf(other)?.json === json && asRecord(entryOf(other)?.value).name === name);
  return dependenciesUnder(declaration, key)
    .filter(({ marketplace }) => marketplace === undefined || marketplace === json.values.name)
    .flatMap(({ name }) => offeredAs(name) ?? []);
}

/** The plugins among `all` that one of them cannot load without. */
export const dependenciesOf = (each: WorkspacePlugin, all: readonly WorkspacePlugin[]): WorkspacePlugin[] =>
  [entryOf(each), manifestOf(each)].flatMap((declaration) => pluginsNamed(all, each, declaration));

/**
 * The order in which plugins load after a user has installed them one by one. It decides whose descriptions fit the
 * budget. The dependencies in a marketplace entry are installed before their plugin, and those in a manifest after it.
 */
export function inInstallOrder(all: readonly WorkspacePlugin[]): WorkspacePlugin[] {
  const seen = new Set<WorkspacePlugin>();
  function withEntryDependencies(each: WorkspacePlugin): WorkspacePlugin[] {
    if (seen.has(each)) return [];
    seen.add(each);
    return [...pluginsNamed(all, each, entryOf(each)).flatMap(withEntryDependencies), each];
  }
  return all.flatMap((chosen) => {
    const installed = withEntryDependencies(chosen);
    // The loop also visits the plugins that it appends.
    for (const each of installed)
      for (const key of ['dependencies', 'optionalDependencies'])
        installed.push(...pluginsNamed(all, each, manifestOf(each), key).flatMap(withEntryDependencies));
    return installed;
  });
}
