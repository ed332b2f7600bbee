import { uniqueBy } from '../../base/collections';
import { Refused, UserError } from '../../base/errors';
import { perObject } from '../../base/memo';
import { disk } from '../../platform/disk';
import { decodeSource, type Source, withBomOf } from '../../platform/source';
import { stateFoldersOf, writableStateFolder } from '../../platform/state-folder';
import { removeEmpty } from '../../platform/swap';
import { asOneChange, recover, type Replacement, transact } from '../../platform/transaction';
import {
  type FileTree,
  isAlreadyAt,
  isThere,
  isWritable,
  newFile,
  realEntry,
  realPlace,
  stampOf,
  treeAt,
} from '../../platform/trees';
import type { Instruction } from '../../protocol/sharing';
import type { AgentView } from '../../workspace/project';
import { linkObstacle } from './guards';

/** Puts a file or a whole folder at `path`. An empty tree removes what is there. */
export interface Step {
  readonly path: string;
  readonly tree: FileTree;
  /** The folder that it is a copy of. */
  readonly source?: string;
  /** What a new file holds, in words that are shown in place of its lines. */
  readonly holds?: string;
  /** The files in an archive. */
  readonly packed?: readonly string[];
  /** The text that it is an edit of. */
  readonly basedOn?: Source;
  /** A link at `path` is itself replaced. Otherwise writing goes through it. */
  readonly replacesLink?: boolean;
}

/** Writes that the user can see before they happen. Every change to a user's files is one. */
export interface Plan {
  /** What the user did, such as "move notes". */
  readonly command: string;
  readonly home: string;
  readonly steps: readonly (Step & Replacement)[];
  /** What will hold afterwards. */
  readonly notes: readonly string[];
  /** What the user can run afterwards. */
  readonly instructions?: readonly Instruction[];
  /** Each place that it reads or writes, as it was found. */
  readonly stamps: ReadonlyMap<string, string>;
  /** Folders to remove afterwards, if they are empty then. */
  readonly emptied?: readonly string[];
}

export function writeStep(path: string, content: string | Uint8Array): Step {
  const [old] = treeAt(realPlace(path), () => false);
  if (old?.kind === 'folder') throw new Refused(`${path} is a folder, so no file can be written there.`);
  if (old?.kind === 'file' && !isWritable(path)) throw new Refused(`${path} is read-only, so it was not changed.`);
  return { path, tree: [newFile('', content, old?.kind === 'file' ? old.mode : undefined)] };
}

/** Gives a file a new text, provided that it still has the one that `source` holds. */
export const editStep = (source: Source, text: string): Step => ({
  ...writeStep(source.file, withBomOf(source, text)),
  basedOn: source,
});

export const removalStep = (path: string): Step => ({ path, tree: [], replacesLink: true });

const placeOf = ({ path, replacesLink }: Step): string => (replacesLink ? realEntry(path) : realPlace(path));

export function planOf(view: AgentView, command: string, given: readonly Step[], notes: readonly string[] = []): Plan {
  const placed = given.map((step) => ({ ...step, place: placeOf(step) }));
  for (const { path, place } of placed) {
    const obstacle = linkObstacle(view, path, place);
    if (obstacle) throw new Refused(obstacle);
  }
  // Two paths may be links to one file.
  const steps = uniqueBy(placed, ({ place }) => place);
  const touched = steps.flatMap(({ place, source }) => (source ? [place, realPlace(source)] : [place]));
  const stamps = new Map(touched.map((place) => [place, stampOf(place)]));
  return { command, home: view.setup.home, steps, notes, stamps };
}

/** The steps that make a difference. The others are not carried out, and need no backup. */
export const effectiveSteps = perObject(({ steps }: Plan) =>
  steps.filter(({ place, tree }) => !isAlreadyAt(place, tree)),
);

export const replacesSomething = (plan: Plan): boolean => effectiveSteps(plan).some(({ place }) => isThere(place));

function requireUnchanged({ steps, stamps }: Plan): void {
  const savedText = ({ file }: Source): string => decodeSource(file, disk.read(file, Infinity)).text;
  const changed =
    [...stamps].find(([place, stamp]) => stampOf(place) !== stamp)?.[0] ??
    steps.find((step) => placeOf(step) !== step.place)?.path ??
    steps.find(({ basedOn }) => basedOn && savedText(basedOn) !== basedOn.text)?.path;
  if (changed) throw new UserError(`${changed} has changed in the meantime, so nothing was written.`);
}

function applyIn(state: string, plan: Plan): string | undefined {
  if (plan.steps.length === 0) return undefined;
  requireUnchanged(plan);
  const steps = effectiveSteps(plan);
  if (steps.length === 0) return undefined;
  const backup = transact(state, plan.command, steps);
  try {
    removeEmpty(plan.emptied ?? []);
  } catch {
    // An empty folder that stays does no harm.
  }
  return backup;
}

/** Returns the backup from which it can be undone, unless it changed nothing. */
export function applyPlan(plan: Plan): string | undefined {
  if (plan.steps.length === 0) return undefined;
  const state = writableStateFolder(plan.home);
  return asOneChange(state, () => applyIn(state, plan));
}

/** For a change that nobody is asked about. No other command can write between its reading and its writing. */
export function planAndApply({ setup }: AgentView, makePlan: () => Plan): void {
  const state = writableStateFolder(setup.home);
  asOneChange(state, () => applyIn(state, makePlan()));
}

/** Finishes or undoes a command that was killed, and says which. */
export const recoverChanges = ({ setup }: AgentView): string | undefined =>
  stateFoldersOf(setup.home)
    .flatMap((state) => recover(state) ?? [])
    .join(' ') || undefined;
