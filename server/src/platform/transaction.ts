import fs from 'node:fs';
import path from 'node:path';
import { messageOf, UserError } from '../base/errors';
import { parseJson } from '../base/json';
import { asRecord } from '../base/values';
import { readText } from './disk';
import { withLock } from './lock';
import { cannotKeepBackup } from './state-folder';
import { discard, finish, perform, prepareBackup, stage, type Swap, swapFor, undo } from './swap';
import { type FileTree, isThere, moveTree, removeTree, treeAt, writeTree } from './trees';
import { rename, writeAtomically } from './writing';

export interface Replacement {
  /** A real path. */
  readonly place: string;
  readonly tree: FileTree;
}

/** The journal's file is named after its phase, since renaming it needs no free space. */
type Phase = 'staging' | 'swapping' | 'finishing';

interface Journal {
  readonly version: 1;
  /** The inode of the state folder, so that a journal that came with a repository or an archive is never acted on. */
  readonly owner: string;
  readonly command: string;
  readonly backup: string;
  readonly swaps: readonly Swap[];
}

/** What `backup.json` holds. Version 1 has only `places`, which all existed. */
export interface BackupRecord {
  readonly version: number;
  readonly command?: string;
  readonly places: readonly string[];
  /** The places that did not exist before. */
  readonly created?: readonly string[];
  /** The folders that were made to hold them, innermost first. */
  readonly newFolders?: readonly string[];
}

export const BACKUP_VERSION = 2;

export const backupsIn = (state: string): string => path.join(state, 'backups');
export const recordIn = (backup: string): string => path.join(backup, 'backup.json');
export const copyIn = (backup: string, index: number, place: string): string =>
  path.join(backup, String(index), path.basename(place));

const journalFile = (state: string, phase: Phase): string => path.join(state, `${phase}.json`);
const inodeOf = (folder: string): string => String(fs.statSync(folder, { bigint: true }).ino);
const advance = (state: string, from: Phase, to: Phase): void =>
  rename(journalFile(state, from), journalFile(state, to));
const openPhase = (state: string): Phase | undefined =>
  (['staging', 'swapping', 'finishing'] as const).find((phase) => fs.existsSync(journalFile(state, phase)));

/**
 * This empty file exists from the start of a change until it has succeeded or failed, so only a kill leaves it behind.
 * It outlasts the recovery, which any command may do, and tells `restore` that the newest backup is of an earlier
 * command.
 */
const startMarker = (state: string): string => path.join(state, 'started');

function markStart(state: string): void {
  try {
    fs.writeFileSync(startMarker(state), '');
  } catch (error) {
    throw cannotKeepBackup(state, error);
  }
}

function rollBack(state: string, { swaps, backup }: Journal): void {
  if (openPhase(state) === 'swapping') {
    for (const swap of swaps.toReversed()) undo(swap);
    advance(state, 'swapping', 'staging');
  }
  for (const swap of swaps.toReversed()) discard(swap);
  removeTree(backup);
  fs.rmSync(journalFile(state, 'staging'));
}

function complete(state: string, { swaps, backup }: Journal): void {
  for (const [index, swap] of swaps.entries()) finish(swap, copyIn(backup, index, swap.place));
  fs.rmSync(startMarker(state), { force: true });
  fs.rmSync(journalFile(state, 'finishing'));
}

/** Since the interruption, the user may have worked on what is about to be undone. */
function rescue(state: string, { swaps }: Journal): string {
  const folder = path.join(state, 'interrupted', timeAsName());
  for (const [index, swap] of swaps.entries()) {
    if (swap.isInPlace) writeTree(copyIn(folder, index, swap.place), treeAt(swap.place));
  }
  for (const swap of swaps.toReversed()) undo(swap);
  advance(state, 'swapping', 'staging');
  for (const [index, swap] of swaps.entries()) moveTree(swap.staged, copyIn(folder, index, swap.place));
  return folder;
}

/** Finishes or undoes a command that was killed, and says which. */
function recoverLocked(state: string): string | undefined {
  const phase = openPhase(state);
  if (!phase) return undefined;
  const file = journalFile(state, phase);
  const { value } = parseJson(readText(file));
  if (asRecord(value).version !== 1 || asRecord(value).owner !== inodeOf(state))
    throw new UserError(
      `${file} records an interrupted change that was not made here. Review the file, then delete it.`,
    );
  const journal = value as Journal;
  if (phase === 'finishing') {
    complete(state, journal);
    return `"${journal.command}" was interrupted earlier, and has now been completed.`;
  }
  const kept = phase === 'swapping' ? ` The files that it wrote are kept in ${rescue(state, journal)}.` : '';
  rollBack(state, journal);
  return `"${journal.command}" was interrupted earlier, and has now been undone.${kept}`;
}

const exclusively = <T>(state: string, work: () => T): T =>
  withLock(path.join(state, 'locks'), () => {
    recoverLocked(state);
    return work();
  });

/** Runs `work`, which may call `transact` once, while no other command can change files. */
export function asOneChange(state: string, work: () => string | undefined): string | undefined {
  const wasMarked = isThere(startMarker(state));
  let backup: string | undefined;
  markStart(state);
  try {
    backup = exclusively(state, () => {
      // The command that held the lock before has removed the marker.
      markStart(state);
      return work();
    });
    return backup;
  } finally {
    if (!backup && !wasMarked) fs.rmSync(startMarker(state), { force: true });
  }
}

/** Whether the last change was killed and has left nothing behind. It waits for one that is still under way. */
export const wasInterrupted = (state: string): boolean =>
  (isThere(startMarker(state)) || openPhase(state) !== undefined) &&
  exclusively(state, () => isThere(startMarker(state)));

/** Never throws, so that a command that only reads can go on. */
export function recover(state: string): string | undefined {
  if (!openPhase(state)) return undefined;
  try {
    return withLock(path.join(state, 'locks'), () => recoverLocked(state), 0);
  } catch (error) {
    return `A change could not be completed: ${messageOf(error)}`;
  }
}

const timeAsName = (time = Date.now()): string => new Date(time).toISOString().replace(/[:.]/g, '-');

function freeBackupFolder(state: string): string {
  for (let time = Date.now(); ; time++) {
    const folder = path.join(backupsIn(state), timeAsName(time));
    if (!isThere(folder)) return folder;
  }
}

/** Makes all the replacements or none, and returns the backup of the old content. Call it inside `asOneChange`. */
export function transact(state: string, command: string, replacements: readonly Replacement[]): string {
  const swaps = replacements.map(({ place, tree }) => swapFor(place, tree));
  const backup = freeBackupFolder(state);
  const journal: Journal = { version: 1, owner: inodeOf(state), command, backup, swaps };
  const record: BackupRecord = {
    version: BACKUP_VERSION,
    command,
    places: swaps.map(({ place }) => place),
    created: swaps.filter(({ existed }) => !existed).map(({ place }) => place),
    newFolders: swaps.toReversed().flatMap(({ newParents }) => newParents),
  };

  try {
    writeAtomically(journalFile(state, 'staging'), JSON.stringify(journal));
  } catch (error) {
    throw cannotKeepBackup(state, error);
  }
  try {
    writeAtomically(recordIn(backup), `${JSON.stringify(record, null, 2)}\n`);
    for (const [index, swap] of swaps.entries()) {
      prepareBackup(swap, copyIn(backup, index, swap.place));
      stage(swap, replacements[index]!.tree);
    }
    advance(state, 'staging', 'swapping');
    for (const swap of swaps) perform(swap);
    advance(state, 'swapping', 'finishing');
  } catch (error) {
    rollBack(state, journal);
    throw new UserError(`Nothing was changed, because a write failed: ${messageOf(error)}`);
  }
  try {
    complete(state, journal);
  } catch {
    // The change is made, but a hidden copy of the old files remains. The next command tries to remove it again.
  }
  return backup;
}
