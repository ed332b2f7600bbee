import { asRecord } from '../../../base/values';
import { type JsonPart, wholeOf } from '../../../platform/json-file';
import { dependenciesIn } from '../plugins/opening';
import type { WorkspacePlugin } from './marketplace';

/** The plugins of the same marketplace that one of a plugin's declarations depends on. */
function neededBy(
  { plugin: { contents } }: WorkspacePlugin,
  declaration: JsonPart | undefined,
  all: readonly WorkspacePlugin[],
): WorkspacePlugin[] {
  const marketplace = contents.entry?.json;
  if (!marketplace || !declaration) return [];
  return dependenciesIn(declaration)
    .filter((dependency) => (dependency.marketplace ?? marketplace.values.name) === marketplace.values.name)
    .flatMap(
      ({ name }) =>
        all.find(
          ({ plugin: { contents: other } }) =>
            other.entry?.json === marketplace && asRecord(other.entry.value).name === name,
        ) ?? [],
    );
}

const neededByEntry = (each: WorkspacePlugin, all: readonly WorkspacePlugin[]): WorkspacePlugin[] =>
  neededBy(each, each.plugin.contents.entry, all);

function neededByManifest(each: WorkspacePlugin, all: readonly WorkspacePlugin[]): WorkspacePlugin[] {
  const { manifest } = each.plugin.contents;
  return neededBy(each, manifest && wholeOf(manifest), all);
}

export const dependenciesOf = (each: WorkspacePlugin, all: readonly WorkspacePlugin[]): WorkspacePlugin[] => [
  ...neededByEntry(each, all),
  ...neededByManifest(each, all),
];

/**
 * The order in which plugins load after a user has installed them one by one. It decides whose descriptions fit the
 * budget. The dependencies in a marketplace entry are installed before their plugin, and those in a manifest after it.
 */
export function inInstallOrder(all: readonly WorkspacePlugin[]): WorkspacePlugin[] {
  const seen = new Set<WorkspacePlugin>();
  function withEntryDependencies(each: WorkspacePlugin): WorkspacePlugin[] {
    if (seen.has(each)) return [];
    seen.add(each);
    return [...neededByEntry(each, all).flatMap(withEntryDependencies), each];
  }
  return all.flatMap((chosen) => {
    const installed = withEntryDependencies(chosen);
    // The loop also visits the plugins that it appends.
    for (const each of installed) installed.push(...neededByManifest(each, all).flatMap(withEntryDependencies));
    return installed;
  });
}
