import schema from '../../../../schemas/spec-skill.schema.json';
import { perObject } from '../../base/memo';
import { specSkill } from '../../base/schemas/validators.generated.mjs';
import { type ParsedYaml, parseYaml } from '../../base/yaml';
import type { Source } from '../../platform/source';
import { frontmatterBetween, openingFenceEnd } from '../../skill/frontmatter';
import { frontmatterSchema } from '../../skill/schema';
import { type Skill, skillFrom } from '../../skill/skill';
import { type YamlReading, yamlReading } from '../../skill/yaml-reading';
import { CLAUDE_CODE_KEYS, SKILL_DIR } from '../common/placeholders';
import { notPortableFor, portablePaths } from '../common/portability';
import type { Host } from '../host';
import { nameMismatch } from './rules/name-mismatch';
import { uploadRefused } from './rules/upload-refused';

/** Duplicate keys have a rule of their own. */
const parse = (yaml: string): ParsedYaml => parseYaml(yaml, { uniqueKeys: false });

function read(yaml: string): YamlReading {
  const { value = null, error } = parse(yaml);
  return yamlReading(error ? 'dropped' : 'valid', value, error);
}

/** The file as most other tools read it: split by gray-matter, and with no second try for invalid YAML. */
const readPortableSkill = perObject((source: Source): Skill => {
  const { text } = source;
  const start = openingFenceEnd(text);
  if (start === undefined) return skillFrom(source, undefined, SKILL_DIR);
  const end = text.indexOf('\n---', start - 1) + 1;
  return skillFrom(source, end > 0 ? frontmatterBetween(text, { start, end }, { read, parse }) : undefined, SKILL_DIR);
});

/** The portable format of agentskills.io. It says what a skill looks like, but not where it is installed. */
export const spec: Host = {
  id: 'spec',
  name: 'the portable format',
  schema: frontmatterSchema(schema, specSkill),
  usualKeys: CLAUDE_CODE_KEYS,
  effectOf: ({ kind }) => ({ kind: kind === 'unknown-key' ? 'refuses-upload' : 'rejects-skill' }),
  paths: portablePaths,
  rules: [nameMismatch, notPortableFor('spec', 'every other agent'), uploadRefused],
  referenceRules: [],
  read: readPortableSkill,
};

/** The service that takes skills in this format as zip files. */
export const UPLOAD_SERVICE = 'claude.ai';
