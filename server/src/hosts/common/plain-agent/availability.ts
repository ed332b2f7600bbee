import { groupBy } from '../../../base/collections';
import { capitalise, listOf } from '../../../base/wording';
import type { ShowPath } from '../../../catalog/model';
import { describeEntry } from '../../../catalog/names';
import { overlapConflicts } from '../../../lint/descriptions/overlaps';
import { explain } from '../../../lint/effects';
import type { Conflict } from '../../../protocol/tree';
import { areRelated } from '../../../skill/likeness';
import type { Availability } from '../../host';
import { fatalProblemOf, type PlainCatalog, type PlainEntry, type Profile } from './model';
import { describeProblem } from './problems';

/** Whether the winning skill is its namesake in another agent's folder, so that each is probably written for one agent. */
export const isEditionOfWinner = ({ shadowedBy: winner, level, root }: PlainEntry): boolean =>
  winner?.level === level && winner.root?.source === root?.source && winner.root?.folder !== root?.folder;

/** Whether this is a copy of the winning skill. Copies can drift apart, but do not conflict. */
export function isCopyOfWinner(entry: PlainEntry): boolean {
  const { shadowedBy: winner, level, skill } = entry;
  if (winner?.level !== level) return false;
  return winner.skill.text === skill.text || (isEditionOfWinner(entry) && areRelated(skill, winner.skill));
}

function statusAndReason(profile: Profile, entry: PlainEntry, show: ShowPath): Pick<Availability, 'status' | 'reason'> {
  const { root, skipReason, disabledIn, shadowedBy, command } = entry;
  if (!root) {
    const reason = `The skill is not in a folder that ${profile.name} reads. To use it, copy it to ${profile.projectFolders[0]}.`;
    return { status: 'not-installed', reason };
  }
  if (skipReason) return { status: 'ignored', reason: `${profile.name} never loads this file: ${skipReason}.` };
  const fatal = fatalProblemOf(profile, entry);
  if (fatal) {
    const { problem, advice } = describeProblem(entry.skill, fatal);
    return {
      status: 'ignored',
      reason: explain([{ problem, agent: profile.name, effect: { kind: 'drops-skill' }, advice }]),
    };
  }
  if (disabledIn)
    return { status: 'off', reason: `The skill is turned off for ${profile.name} in ${show(disabledIn)}.` };
  if (!shadowedBy) return { status: 'active' };
  const choice = profile.picksNamesakeByChance
    ? `either this skill or ${show(shadowedBy.file)} for "${command}", at random`
    : `${show(shadowedBy.file)} for "${command}" instead of this skill`;
  const reason = isCopyOfWinner(entry)
    ? `${profile.name} reads the copy in ${show(shadowedBy.file)} instead.`
    : `${profile.name} loads ${choice}. To use both, rename one of them.`;
  return { status: 'shadowed', reason };
}

export function availabilityOf(profile: Profile, entry: PlainEntry, show: ShowPath): Availability {
  const isModelOnly = profile.extraFields?.['user-invocable'] !== undefined && !entry.skill.userInvocable;
  const unlessManual = isModelOnly ? 'model' : 'both';
  const ifManual = isModelOnly ? 'nobody' : 'user';
  return { ...statusAndReason(profile, entry, show), invokedBy: entry.isManualOnly ? ifManual : unlessManual };
}

export function conflictsOf(profile: Profile, catalog: PlainCatalog): Conflict[] {
  const verb = profile.picksNamesakeByChance ? 'may shadow' : 'shadows';
  const losers = catalog.loaded.filter((entry) => entry.shadowedBy && !isCopyOfWinner(entry));
  const shadowings = [...groupBy(losers, ({ shadowedBy }) => shadowedBy!)].map(([winner, own]): Conflict => ({
    kind: 'shadowing',
    files: [winner, ...own].map(({ file }) => file),
    message:
      `${capitalise(describeEntry(winner))} ${winner.command} ${verb} ${listOf(own.map(describeEntry))} with ` +
      'the same name.',
  }));
  return [...shadowings, ...overlapConflicts(catalog)];
}
