import claudeCodeSchema from '../../../schemas/claude-code-skill.schema.json';
import specSchema from '../../../schemas/spec-skill.schema.json';
import { type Violation, violations } from '../schemas/validate';
import { claudeCodeSkill, specSkill } from '../schemas/validators.generated.mjs';
import { perObject, type Values } from '../text/values';
import type { Skill } from './skill';

/** What a skill is written for: Claude Code, or the portable format of agentskills.io. */
export type Target = 'claude-code' | 'spec';

export const schemaOf = (target: Target): Values => (target === 'spec' ? specSchema : claudeCodeSchema);

export const FIELD_NAMES: readonly string[] = Object.keys(claudeCodeSchema.properties);

const VIOLATIONS_FOR = {
  'claude-code': perObject((values: Values) => violations(claudeCodeSkill, values)),
  spec: perObject((values: Values) => violations(specSkill, values)),
};

export function schemaViolations({ frontmatter, values }: Skill, target: Target): readonly Violation[] {
  return !frontmatter?.isMap || frontmatter.outcome === 'dropped' ? [] : VIOLATIONS_FOR[target](values);
}
