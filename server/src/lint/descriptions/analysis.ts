// The description rules share this folder. `analysis.ts` reads a description once for all of them, `similarity.ts`
// compares two descriptions, `overlaps.ts` finds the pairs of skills that compete, and `fixes.ts` has the quick fixes.
// What depends on the human language is in `prose/`.
import { perObject } from '../../base/memo';
import type { Entry } from '../../catalog/model';
import { bareName } from '../../catalog/names';
import { type DescriptionReading, readDescription } from '../../prose/description';
import { english } from '../../prose/languages/english';
import { quotationsIn } from '../../prose/triggers';
import type { Skill } from '../../skill/skill';
import { isCutShort, lostToComment } from '../spans';

/** The text by which the model chooses a skill. */
export const triggerText = ({ description, whenToUse }: Skill): string =>
  whenToUse ? `${description} ${whenToUse}`.trim() : description;

const readings = perObject<Skill, Map<string, DescriptionReading>>(() => new Map());

/**
 * The analysis of a skill's description. Undefined if the model never chooses the skill by its description, or if a
 * stray `---` or ` #` cuts it short.
 */
export function descriptionReadingOf(skill: Skill, entry: Entry): DescriptionReading | undefined {
  if (!skill.description || !skill.modelInvocable || isCutShort(skill) || lostToComment(skill, 'description'))
    return undefined;
  const name = skill.name || bareName(entry.command);
  const known = readings(skill);
  if (!known.has(name)) known.set(name, readDescription(triggerText(skill), name));
  return known.get(name);
}

const MAX_REMARK_CHARS = 300;

/** Whether the end of a description is only a remark, which quotes no request and does not say when to use the skill. */
export function isClosingRemark(skill: Skill, entry: Entry, end: string): boolean {
  const { saysWhen } = descriptionReadingOf(skill, entry)?.language ?? english;
  return end.length <= MAX_REMARK_CHARS && !saysWhen.test(end) && quotationsIn(end).length === 0;
}
