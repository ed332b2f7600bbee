import { unique } from '../base/collections';
import { wordList } from '../base/patterns';
import { AGENTS } from '../hosts';
import { humanDirOf } from '../hosts/outheis/stores';
import { isInside } from '../platform/paths';
import { GENERATED_FOLDERS } from '../platform/private-files';
import type { Project } from './project';

export interface Watch {
  readonly folder: string;
  readonly pattern: string;
}

const MOST_LINKED_FOLDERS = 50;

/** What to watch outside the workspace. The folders need not exist yet. */
export function watchesOf(project: Project): Watch[] {
  const { files, outheis } = project;
  const { setup, knownCatalog: catalog } = project.primary;
  const { path } = files;
  const watched = project.viewsInUse.map((view) => view.agent.layout.watched(files, view.setup));
  const [trees, settings] = [watched.flatMap((each) => each.trees), watched.flatMap((each) => each.settings)];
  const whole = [
    ...trees,
    ...['skills', 'rules', 'memory'].flatMap((store) =>
      [humanDirOf(files, setup), outheis?.systemDir].flatMap((base) => (base ? [path.join(base, store)] : [])),
    ),
  ];
  const elsewhere = (catalog?.entries ?? [])
    .map(({ file, plugin }) => plugin?.root ?? path.dirname(files.realPath(file)))
    .filter(
      (folder) => !isInside(path, setup.project, folder) && !whole.some((known) => isInside(path, known, folder)),
    );
  return [
    ...[...whole, ...unique(elsewhere).slice(0, MOST_LINKED_FOLDERS)].map((folder) => ({ folder, pattern: '**/*' })),
    ...settings.map((folder) => ({ folder, pattern: '*.{json,jsonc,toml}' })),
  ];
}

/** A change at or below one of these names can add a skill, a component, a setting or a sign of an agent. */
const RELEVANT_NAMES = new Set([
  ...wordList('skills commands skill.md plugin.json .gitignore outheis .outheis rules memory'),
  ...AGENTS.flatMap(({ layout }) => [...layout.signs, ...layout.manifests]).map((sign) =>
    sign.replace(/.*\//, '').toLowerCase(),
  ),
]);

const isRelevantName = (name: string): boolean =>
  RELEVANT_NAMES.has(name.toLowerCase()) || /^\.skillwright|settings.*\.(?:json|d)$/i.test(name);

/**
 * Whether a change on disk can affect the project. Others are ignored, so that a build in the workspace causes no
 * rescans.
 */
export function isAffectedBy(
  { files, folder, primary: { knownCatalog: catalog, setup } }: Project,
  changed: string,
  isNew: boolean,
): boolean {
  if (files.dependsOn(changed)) return true;
  const { path } = files;
  const namesBelow = (base: string): string[] => changed.slice(base.length).split(path.sep);
  // A folder such as `venv` counts only below the place in question, since a skill may have that name too.
  const holdsChange = (base: string | undefined): boolean =>
    base !== undefined &&
    isInside(path, base, changed) &&
    !namesBelow(base).some((name) => GENERATED_FOLDERS.has(name));
  if (catalog?.entries.some(({ file, baseDir }) => isInside(path, changed, file) || holdsChange(baseDir))) return true;

  const isInWorkspace = isInside(path, folder, changed);
  const names = namesBelow(isInWorkspace ? folder : '');
  if (names.some((name, index) => GENERATED_FOLDERS.has(name) && names[index - 1] !== 'skills')) return false;
  if (!catalog || !isInWorkspace || isInside(path, setup.configDir, changed)) return true;
  if (names.some(isRelevantName)) return true;
  // Any Markdown file may point at a skill, so the index has to know it.
  if (isNew && changed.endsWith('.md')) return true;
  // Editors often report only the folder that was created or deleted, not the files in it.
  if (isNew && files.disk.status(changed)?.kind === 'folder') return true;
  // A new file in a plugin may be a new component.
  return catalog.plugins.some(({ root }) => holdsChange(root));
}
