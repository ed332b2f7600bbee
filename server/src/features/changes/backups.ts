import path from 'node:path';
import { UserError } from '../../base/errors';
import { parseJson } from '../../base/json';
import { asRecord, asString, asStrings } from '../../base/values';
import { listOfFiles } from '../../base/wording';
import { disk, namesIn, readText } from '../../platform/disk';
import { stateFoldersOf } from '../../platform/state-folder';
import {
  BACKUP_VERSION,
  type BackupRecord,
  backupsIn,
  copyIn,
  recordIn,
  wasInterrupted,
} from '../../platform/transaction';
import { isThere, isWritable, realPlace, treeAt } from '../../platform/trees';
import type { BackupSummary } from '../../protocol/changes';
import type { AgentView } from '../../workspace/project';
import { requireNoRoot } from './guards';
import { type Plan, planOf, type Step } from './plans';

function readRecord(backup: string): Required<BackupRecord> {
  const file = recordIn(backup);
  if (!disk.status(file)) throw new UserError(`${backup} is not a backup, because it has no backup.json.`);
  const { version, command, places, created, newFolders } = asRecord(parseJson(readText(file)).value);
  if (version !== 1 && version !== BACKUP_VERSION)
    throw new UserError(
      `${file} is damaged, or was written by a newer skillwright. This release reads versions 1 and 2.`,
    );
  return {
    version,
    command: asString(command) ?? 'a change',
    places: asStrings(places),
    created: asStrings(created),
    newFolders: asStrings(newFolders),
  };
}

function backupFolders({ setup }: AgentView): string[] {
  return stateFoldersOf(setup.home)
    .map(backupsIn)
    .flatMap((all) => namesIn(all).map((name) => path.join(all, name)))
    .filter((folder) => disk.status(recordIn(folder)))
    .sort((a, b) => (path.basename(a) < path.basename(b) ? 1 : -1));
}

export const hasBackups = (view: AgentView): boolean => backupFolders(view).length > 0;

/** The newest first. */
export function listBackups(view: AgentView): BackupSummary[] {
  return backupFolders(view).flatMap((folder) => {
    const time = path.basename(folder).replace(/T(\d\d)-(\d\d)-(\d\d)-/, 'T$1:$2:$3.');
    try {
      const { command, places } = readRecord(folder);
      return [{ folder, time, command, places }];
    } catch {
      return []; // restoring it by its path says what is wrong
    }
  });
}

/** A command's own writes may come this long after its backup. */
const WRITING_MS = 1000;

function laterEditNotes({ show }: AgentView, backup: string, steps: readonly Step[]): string[] {
  const since = (disk.status(backup)?.modified ?? Infinity) + WRITING_MS;
  const edited = steps
    .flatMap((step) => treeAt(step.path))
    .filter(({ kind, modified = 0 }) => kind === 'file' && modified > since)
    .map(({ from }) => show(from!));
  if (edited.length === 0) return [];

  return [`Warning: your later changes to ${listOfFiles(edited)} are undone too. They are kept in a new backup.`];
}

/** Recovery has already undone the killed command, and the newest backup belongs to the one before it. */
function planAfterInterruption(view: AgentView): Plan {
  const [earlier] = listBackups(view);
  return planOf(
    view,
    'restore',
    [],
    [
      'The last command was interrupted, and none of its changes remain. Nothing else was undone.',
      ...(earlier ? [`To undo "${earlier.command}" as well, run: skillwright restore "${earlier.folder}"`] : []),
    ],
  );
}

/** Undoes the command that made the given backup, or else the last one. The file `except` stays as it is now. */
export function restorePlan(view: AgentView, given?: string, except?: string): Plan {
  const state = stateFoldersOf(view.setup.home).find(isWritable);
  if (state && wasInterrupted(state) && !given) return planAfterInterruption(view);
  const backup = given ?? backupFolders(view)[0];
  if (!backup) throw new UserError('There is no backup, because skillwright has not changed any files yet.');
  const { version, command, places, created, newFolders } = readRecord(backup);
  const steps = places.map((place, index): Step => {
    const copy = copyIn(backup, index, place);
    if (!created.includes(place) && !isThere(copy))
      throw new UserError(`The backup is incomplete: ${copy} is missing. Nothing was restored.`);
    // Version 1 kept what a link led to, under the link's path.
    return { path: place, tree: treeAt(copy), replacesLink: version > 1 };
  });
  const needed = steps.filter(
    (step) => (step.tree.length > 0 || isThere(step.path)) && !(except && step.path === realPlace(except)),
  );
  if (needed.length === 0) throw new UserError(`"${command}" has no changes left to undo.`);
  for (const step of needed) if (!treeAt(step.path, () => false)[0]?.target) requireNoRoot(view, realPlace(step.path));
  const [, undone] = /^restore: undo (.*)/s.exec(command) ?? [];
  const original = command.replace(/^restore: (?:undo|redo) /, '');
  const effect = undone
    ? `This undoes the last restore, which applies "${undone}" again. To go further back, name a backup from ` +
      '"restore --list".'
    : `This undoes "${original}".`;
  const notes = [
    version === 1
      ? 'The backup contains only the files that its command replaced. Files that the command created, such as a ' +
        'moved copy, are kept.'
      : effect,
    ...laterEditNotes(view, backup, needed),
  ];
  return { ...planOf(view, `restore: ${undone ? 'redo' : 'undo'} ${original}`, needed, notes), emptied: newFolders };
}
