import { groupBy } from '../../../base/collections';
import { capitalise, listOf } from '../../../base/wording';
import { describeEntry, type ShowPath } from '../../../catalog/describe';
import { overlapConflicts } from '../../../lint/descriptions/overlaps';
import type { Conflict } from '../../../protocol/tree';
import { areRelated } from '../../../skill/likeness';
import type { Standing } from '../../host';
import { dropFault, type PlainCatalog, type PlainEntry, type Profile } from './model';

/** The same skill, kept in the folders of several agents. It can drift, but is no conflict. */
export const isCopyOfWinner = ({ shadowedBy: winner, level, root, skill }: PlainEntry): boolean =>
  winner?.level === level &&
  winner.root?.source === root?.source &&
  winner.root?.folder !== root?.folder &&
  areRelated(skill, winner.skill);

function statusAndReason(profile: Profile, entry: PlainEntry, show: ShowPath): Pick<Standing, 'status' | 'reason'> {
  const { root, passedOver, offIn, shadowedBy, command } = entry;
  if (!root) {
    const reason = `It lies in no folder that ${profile.name} reads. To use it, copy it to ${profile.projectFolders[0]}.`;
    return { status: 'not-installed', reason };
  }
  if (passedOver) return { status: 'ignored', reason: `${profile.name} never loads this file: ${passedOver}.` };
  const fault = dropFault(profile, entry);
  if (fault) return { status: 'ignored', reason: `${profile.name} drops this skill. ${fault.cause}` };
  if (offIn) return { status: 'off', reason: `Turned off for ${profile.name} in ${show(offIn)}.` };
  if (!shadowedBy) return { status: 'active' };
  const reason = isCopyOfWinner(entry)
    ? `${profile.name} reads its copy ${show(shadowedBy.file)}.`
    : `${profile.name} takes ${show(shadowedBy.file)} for "${command}", not this one. Rename or remove one of the two.`;
  return { status: 'shadowed', reason };
}

export function standingOf(profile: Profile, entry: PlainEntry, show: ShowPath): Standing {
  const isModelOnly = profile.heededFields.includes('user-invocable') && !entry.skill.userInvocable;
  const unlessManual = isModelOnly ? 'model' : 'both';
  const ifManual = isModelOnly ? 'nobody' : 'user';
  return { ...statusAndReason(profile, entry, show), invokedBy: entry.isManualOnly ? ifManual : unlessManual };
}

export function conflictsOf(catalog: PlainCatalog): Conflict[] {
  const losers = catalog.loaded.filter((entry) => entry.shadowedBy && !isCopyOfWinner(entry));
  const shadowings = [...groupBy(losers, ({ shadowedBy }) => shadowedBy!)].map(([winner, own]): Conflict => ({
    kind: 'shadowing',
    files: [winner, ...own].map(({ file }) => file),
    message: `${capitalise(describeEntry(winner))} ${winner.command} hides ${listOf(own.map(describeEntry))} of that name.`,
  }));
  return [...shadowings, ...overlapConflicts(catalog)];
}
