import { perObject } from '../../base/memo';
import type { ParsedYaml } from '../../base/yaml';
import type { Source } from '../../platform/source';
import type { Skill } from '../../skill/skill';
import { readSimpleYaml, yamlReading, type YamlReading } from '../../skill/yaml-reading';
import type { Problem } from '../common/plain-agent/model';
import {
  fencedSkill,
  frontmatterProblems,
  NO_DESCRIPTION,
  notText,
  parseStrictly,
  withoutLastLineEnd,
} from '../common/plain-agent/reading';

const LONGEST_FOLDER_NAME = 255;

function read(yaml: string): YamlReading {
  const simple = readSimpleYaml(yaml);
  const { value = null, error }: ParsedYaml = simple
    ? { value: simple }
    : parseStrictly(withoutLastLineEnd(yaml), true);
  return error ? yamlReading('dropped', null, error) : yamlReading('valid', value);
}

export const readSkill = perObject((source: Source) =>
  fencedSkill(source, { opening: /^---$/, closing: /^---/ }, read),
);

/** Why the installer skips a skill, if it does. */
export function problemOf(skill: Skill): Problem | undefined {
  if (skill.source.failure) return { kind: 'unreadable' };
  const [unread] = frontmatterProblems(skill);
  if (unread) return unread;
  const { name, description } = skill.values;
  if (!name) return { kind: 'missing-name' };
  if (!description) return NO_DESCRIPTION;
  if (typeof name !== 'string') return notText('name');
  return typeof description === 'string' ? undefined : notText('description');
}

/** The name of the folder that a skill is installed in. */
export function folderNameFor({ name }: Skill): string {
  const words = name.toLowerCase().match(/[\w.]+/g) ?? [];
  const trimmed = /[^.-](?:.*[^.-])?/.exec(words.join('-'))?.[0];
  return trimmed?.slice(0, LONGEST_FOLDER_NAME) ?? 'unnamed-skill';
}
