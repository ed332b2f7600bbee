import { groupBy } from '../../../base/collections';
import { perObject } from '../../../base/memo';
import { asRecord } from '../../../base/values';
import { manifestsAt } from '../../../components/manifests';
import { entriesOf } from '../../../components/plugins';
import { isSampleFolder } from '../../../components/samples';
import type { FileStore } from '../../../platform/file-store';
import { partOf, wholeOf } from '../../../platform/json-file';
import { ancestors, isInside, relativeWithSlashes } from '../../../platform/paths';
import { SKILL_FILE } from '../../../skill/skill';
import {
  type ClaudeCatalog,
  type ClaudeEntry,
  type ClaudePlugin,
  type ClaudePublication,
  statusOf,
} from '../catalog/model';
import type { SetupProblem } from '../catalog/problems';

/** A skill inside a plugin or a marketplace that no install brings along. */
interface UnpublishedSkill {
  readonly entry: ClaudeEntry;
  /** The first package of the marketplace or plugin that it is in. */
  readonly holder: ClaudePublication;
  /** The plugin around it, if that loads no skill at all. */
  readonly emptyPlugin?: ClaudePlugin;
}

function asUnpublished(
  files: FileStore,
  { publications }: ClaudeCatalog,
  entry: ClaudeEntry,
): UnpublishedSkill | undefined {
  const { path } = files;
  const folder = path.dirname(entry.file);
  const holders = publications.filter(({ plugin, marketplace, isOffered }) => {
    const root = marketplace?.root ?? plugin?.root;
    return isOffered && root !== undefined && isInside(path, root, folder);
  });
  const [holder] = holders;
  if (!holder) return undefined;
  const isPartOfAnother = ancestors(path, path.dirname(folder)).some(
    (above) => isInside(path, holder.repository, above) && files.findIgnoringCase(above, SKILL_FILE),
  );
  const isSetAside = relativeWithSlashes(path, holder.repository, folder)
    .split('/')
    .some((name) => name.startsWith('.') || isSampleFolder(name));
  if (isPartOfAnother || isSetAside) return undefined;
  const around = holders.filter((each) => each.copies(entry.file));
  const haveNoSkill = around.every((each) => !each.catalog().entries.some(({ kind }) => kind === 'skill'));
  return { entry, holder, emptyPlugin: haveNoSkill ? around[0]?.plugin : undefined };
}

const searches = perObject((files: FileStore) =>
  perObject((catalog: ClaudeCatalog): UnpublishedSkill[] =>
    catalog.entries
      .filter(
        (entry) => entry.kind === 'skill' && statusOf(entry) === 'not-installed' && !catalog.publicationOf(entry.file),
      )
      .flatMap((entry) => asUnpublished(files, catalog, entry) ?? []),
  ),
);

export const unpublishedSkillsIn = (files: FileStore, catalog: ClaudeCatalog): UnpublishedSkill[] =>
  searches(files)(catalog);

/**
 * Leaving skills out is one decision, so it is one problem for each marketplace, or for each plugin that is in none.
 */
export function unpublishedProblems(files: FileStore, catalog: ClaudeCatalog): SetupProblem[] {
  const leftOut = unpublishedSkillsIn(files, catalog).filter(({ emptyPlugin }) => !emptyPlugin);
  return [...groupBy(leftOut, ({ holder }) => holder.marketplace?.json ?? holder.declaration?.json)].flatMap(
    ([json, skills]): SetupProblem[] =>
      json
        ? [
            {
              kind: 'unpublished-skills',
              part: partOf(wholeOf(json), 'name'),
              entries: skills.map(({ entry }) => entry),
              plugins: skills[0]!.holder.marketplace?.plugins ?? [skills[0]!.holder.plugin!.contents],
            },
          ]
        : [],
  );
}

/**
 * A folder with skills among the listed plugins. If it is the only one without an entry, the entry was probably
 * forgotten.
 */
export function forgottenPlugins(files: FileStore, { publications }: ClaudeCatalog): SetupProblem[] {
  const { path } = files;
  const listed = publications.filter(({ marketplace, plugin }) => marketplace && plugin!.root !== marketplace.root);
  const roots = new Set(listed.map(({ plugin }) => plugin!.root));
  return [...groupBy(listed, ({ plugin }) => path.dirname(plugin!.root))].flatMap(
    ([parent, [first]]): SetupProblem[] => {
      if (path.basename(parent) !== 'plugins') return [];
      const { json, root } = first!.marketplace!;
      const [folder, another] = files
        .list(parent)
        .filter(({ name }) => !/^[._]|^(?:example|sample|template)-plugin$/.test(name) && !isSampleFolder(name))
        .map(({ name }) => path.join(parent, name))
        .filter((each) => !roots.has(each) && files.kind(path.join(each, 'skills')) === 'folder');
      if (!folder || another) return [];
      // An entry may fetch the folder from this very repository, to pin its version.
      if (entriesOf(json).some(({ value }) => asRecord(value).name === path.basename(folder))) return [];
      const formats = manifestsAt(files, folder).map(({ format }) => format);
      // A plugin needs no manifest. But if its neighbors have one and this folder does not, it may not be a plugin.
      const isLikeTheOthers = formats.length === 0 && !first!.plugin!.contents.manifest;
      if (!formats.includes('claude-code') && !isLikeTheOthers) return [];
      const source = `./${relativeWithSlashes(path, root, folder)}`;
      return [{ kind: 'forgotten-plugin', part: partOf(wholeOf(json), 'name'), source }];
    },
  );
}
