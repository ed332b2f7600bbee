import { perObject } from '../../base/memo';
import type { Entry } from '../../catalog/model';
import { bareName } from '../../catalog/names';
import { type DescriptionReading, readDescription } from '../../prose/description';
import type { Skill } from '../../skill/skill';
import { isCutShort } from '../places';

export const triggerText = ({ description, whenToUse }: Skill): string => `${description} ${whenToUse}`.trim();

const readings = perObject<Skill, Map<string, DescriptionReading>>(() => new Map());

/** Undefined where the model never chooses by the description, or gets only the start of it. */
export function judgedDescription(skill: Skill, entry: Entry): DescriptionReading | undefined {
  if (!skill.description || !skill.modelInvocable || isCutShort(skill)) return undefined;
  const name = skill.name || bareName(entry.command);
  const known = readings(skill);
  if (!known.has(name)) known.set(name, readDescription(triggerText(skill), name));
  return known.get(name);
}
