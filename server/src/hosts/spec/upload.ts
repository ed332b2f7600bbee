import { sum } from '../../base/collections';
import { asString } from '../../base/values';
import type { Skill } from '../../skill/skill';

const MOST_FILES = 200;
const MOST_MEGABYTES = 30;
const RESERVED_WORDS = /anthropic|claude/i;

/** What the upload service rejects in a skill's fields. */
export function fieldObstacles(skill: Skill): { key: string; obstacle: string }[] {
  const reserved = RESERVED_WORDS.exec(asString(skill.values.name) ?? '')?.[0];
  return [
    ...(reserved ? [{ key: 'name', obstacle: `its name contains the reserved word "${reserved}"` }] : []),
    ...(/<[^<>\s][^<>]*>/.test(skill.description)
      ? [{ key: 'description', obstacle: 'its description contains a tag in angle brackets' }]
      : []),
  ];
}

/** Why the upload service would reject a skill, beyond the rules of the portable format. */
export function uploadObstacles(skill: Skill, files: readonly { name: string; size: number }[]): string[] {
  const obstacles = fieldObstacles(skill).map(({ obstacle }) => obstacle);
  if (skill.source.hasBom) obstacles.push('its SKILL.md starts with a byte order mark, not with ---');
  const further = files.find(({ name }) => /\/SKILL\.md$/i.test(name));
  if (further) obstacles.push(`it contains a second SKILL.md, ${further.name}`);
  if (files.length > MOST_FILES) obstacles.push(`it has ${files.length} files, and the limit is ${MOST_FILES}`);
  if (sum(files.map(({ size }) => size)) > MOST_MEGABYTES * 1e6)
    obstacles.push(`it is larger than ${MOST_MEGABYTES} MB`);
  return obstacles;
}
