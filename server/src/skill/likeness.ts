import { sum } from '../base/collections';
import { perObject } from '../base/memo';
import type { Skill } from './skill';

const linesOfSkill = perObject(
  ({ description, body }: Skill) =>
    new Set([description, ...body.split('\n')].map((line) => line.trim()).filter(Boolean)),
);

/** From 0 to 1: how much of the two texts, by length, is in lines that both have. */
export function likeness(a: Skill, b: Skill): number {
  const weightOf = (lines: Iterable<string>): number => sum([...lines].map((line) => line.length));
  const shared = [...linesOfSkill(a)].filter((line) => linesOfSkill(b).has(line));
  return (2 * weightOf(shared)) / Math.max(1, weightOf(linesOfSkill(a)) + weightOf(linesOfSkill(b)));
}

/** Headings and boilerplate alone stay below this. */
const LEAST_LIKENESS = 0.2;

/** Whether two skills are versions of the same skill. */
export const areRelated = (a: Skill, b: Skill): boolean =>
  (a.description !== '' && a.description === b.description) || likeness(a, b) >= LEAST_LIKENESS;
