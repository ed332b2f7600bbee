import { groupBy } from '../../../base/collections';
import { perObject } from '../../../base/memo';
import type { Entry } from '../../../catalog/model';
import { bareName } from '../../../catalog/names';
import { defineRule } from '../../../lint/rule';
import { identitySpan } from '../../../lint/spans';
import { SKILL_FILE } from '../../../skill/skill';
import { explainStatus } from '../catalog/explain';
import type { ClaudeCatalog, ClaudeEntry } from '../catalog/model';
import { listingOf } from '../prompt/listing';
import type { ClaudeContext } from './context';

/** The folder that holds a skill's folder. */
const parentOf = ({ file }: Entry): string => file.split(/[\\/]/).slice(0, -2).join('/');

const shadowedByFolder = perObject(({ entries }: ClaudeCatalog) =>
  groupBy(
    entries.filter(({ shadowedBy }) => shadowedBy),
    parentOf,
  ),
);

/**
 * A collection may keep a second edition of its skills in a folder of their own, say for another agent. Users install
 * one of the two.
 */
const isVariant = (catalog: ClaudeCatalog, entry: ClaudeEntry): boolean =>
  (shadowedByFolder(catalog).get(parentOf(entry))?.length ?? 0) > 2;

/** A command that starts the skill of its name, and says much less than that skill, loses nothing. */
const isStubFor = (winner: Entry, { kind, level, skill, command }: Entry): boolean =>
  kind === 'command' &&
  winner.level === level &&
  skill.body.length < Math.max(600, winner.skill.body.length / 2) &&
  /skill|スキル|技能|스킬/i.test(skill.body) &&
  skill.body.includes(command);

/** A command may take a skill's name on purpose, and have the model read the skill's file. */
const isReadBy = (winner: Entry, { command }: Entry): boolean =>
  winner.skill.body.includes(`skills/${bareName(command)}/${SKILL_FILE}`);

/**
 * A plugin may have the same job twice: as a command for Claude Code, and as a skill for other agents. Nothing is lost
 * if the command is more than half as long as the skill and does not refer to it.
 */
const isTwinOf = (winner: Entry, { plugin, skill, command }: Entry): boolean =>
  winner.kind === 'command' &&
  plugin !== undefined &&
  winner.skill.body.length * 2 > skill.body.length &&
  !winner.skill.body.split('\n').some((line) => /skill/i.test(line) && line.includes(bareName(command)));

export const shadowedSkill = defineRule<ClaudeContext>({
  id: 'shadowed-skill',
  severity: 'warning',
  target: 'claude-code',
  why:
    'If two skills have the same name, usually only one of them runs. In Claude Code, a personal skill hides a ' +
    'project skill.',
  checksAnyFile: true,
  check({ skill, entry, catalog, publication, show, report }) {
    if (!catalog || !entry.shadowedBy) return;
    const isInCollection = publication !== undefined && !publication.plugin;
    if (isInCollection && isVariant(catalog, entry)) return;
    // `npx skills add` names the installed folder after `name`.
    const otherName = entry.shadowedBy.skill.name;
    if (isInCollection && skill.name && otherName && skill.name !== otherName) return;
    // A build may put a copy of each skill into the same package.
    if (publication && entry.shadowedBy.skill.text === skill.text) return;
    const isStillListed = listingOf(catalog).lineOf.has(entry);
    const note = isStillListed
      ? ` That ${entry.shadowedBy.kind} is hidden from the model, so the listing still shows this one's description.`
      : '';
    const message = isInCollection
      ? `${show(entry.shadowedBy.file)} has the same name, so users can install only one of the two. Rename or remove one.`
      : `Shadowed: ${explainStatus(entry, show)}${note}`;
    report(identitySpan(skill), message, {
      severity: [isStubFor, isReadBy, isTwinOf].some((isHarmless) => isHarmless(entry.shadowedBy!, entry))
        ? 'info'
        : undefined,
      related: [
        {
          file: entry.shadowedBy.file,
          message: `The ${entry.shadowedBy.level} ${entry.shadowedBy.kind} that runs instead`,
        },
      ],
    });
  },
});
