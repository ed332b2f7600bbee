import schema from '../../../../schemas/spec-skill.schema.json';
import { specSkill } from '../../base/schemas/validators.generated.mjs';
import { frontmatterSchema } from '../../skill/schema';
import { CLAUDE_CODE_KEYS } from '../common/placeholders';
import { notPortableFor, portablePaths } from '../common/portability';
import type { Host } from '../host';
import { readPortableSkill } from './reading';
import { nameMismatch } from './rules/name-mismatch';
import { nonStringValue } from './rules/non-string-value';
import { strictYaml } from './rules/strict-yaml';
import { byteOrderMark } from './rules/byte-order-mark';
import { uploadRefused } from './rules/upload-refused';

/** The portable format of agentskills.io. It says what a skill looks like, but not where it is installed. */
export const spec: Host = {
  id: 'spec',
  name: 'the portable format',
  schema: frontmatterSchema(schema, specSkill),
  usualKeys: CLAUDE_CODE_KEYS,
  effectOf: ({ kind }) => ({ kind: kind === 'unknown-key' ? 'refuses-upload' : 'rejects-skill' }),
  paths: portablePaths,
  rules: [byteOrderMark, strictYaml, nonStringValue, nameMismatch, notPortableFor('spec'), uploadRefused],
  referenceRules: [],
  read: readPortableSkill,
};

/** What this rule reports stops the reference validator, but is not known to stop an upload. */
export const VALIDATOR_ONLY_RULE = strictYaml.id;

/** The service that takes skills in this format as zip files. */
export const UPLOAD_SERVICE = 'claude.ai';
