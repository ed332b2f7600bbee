import { levelFolders } from '../catalog/levels';
import { SKIPPED_FOLDERS } from '../catalog/workspace-scan';
import { isInside } from '../files/paths';
import { humanDirOf } from '../outheis/stores';
import { unique } from '../text/values';
import type { Project } from './project';

export interface Watch {
  readonly folder: string;
  readonly pattern: string;
}

const MOST_LINKED_FOLDERS = 50;

/** What to watch outside the workspace. The folders need not exist yet. */
export function watchesOf({ files, setup, catalog, outheis }: Project): Watch[] {
  const { path } = files;
  const levels = levelFolders({ files, setup }).map(({ folder }) => folder);
  const whole = [
    // Not all of ~/.claude: the host writes transcripts there all the time.
    ...levels.flatMap((folder) => ['skills', 'commands'].map((name) => path.join(folder, name))),
    path.join(setup.configDir, 'plugins'),
    path.join(setup.managedDir, 'managed-settings.d'),
    ...setup.pluginDirs,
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
    ...[...levels, setup.managedDir].map((folder) => ({ folder, pattern: '*.json' })),
  ];
}

const TELLING_PATH =
  /[\\/](?:\.claude|\.claude-plugin|\.?outheis|skills|rules|memory|commands|\.skillwright[^\\/]*|skill\.md|plugin\.json|[^\\/]*settings[^\\/]*\.(?:json|d))(?:[\\/]|$)/i;

/** Whether a change on disk can bear on the project, so that a build in the workspace causes no rescans. */
export function isAffectedBy({ files, catalog, setup, folder }: Project, changed: string, isNew: boolean): boolean {
  const { path } = files;
  const isInWorkspace = isInside(path, folder, changed);
  const tail = isInWorkspace ? changed.slice(folder.length) : changed;
  if (tail.split(path.sep).some((name) => SKIPPED_FOLDERS.has(name))) return false;
  if (!catalog || !isInWorkspace || TELLING_PATH.test(tail) || isInside(path, setup.configDir, changed)) return true;
  // Editors often report only the folder that was created or deleted, not the files in it.
  if (isNew && files.kind(changed) === 'folder') return true;
  return catalog.entries.some(
    ({ file, baseDir }) => isInside(path, changed, file) || (baseDir !== undefined && isInside(path, baseDir, changed)),
  );
}
