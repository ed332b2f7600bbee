// The fields of a subagent, and what Claude Code does about a mistake in them.
import skillSchema from '../../../../schemas/claude-code-skill.schema.json';
import schema from '../../../../schemas/claude-code-subagent.schema.json';
import type { Effect } from '../../base/finding';
import type { Violation } from '../../base/schemas/validate';
import { claudeCodeSubagent } from '../../base/schemas/validators.generated.mjs';
import type { FrontmatterContext } from '../../lint/context';
import { looseText } from '../../skill/field-values';
import { frontmatterSchema } from '../../skill/schema';
import type { Skill } from '../../skill/skill';
import { effectOf as effectOnSkill, isOtherEffort } from './effects';
import { GUARDING_EVENTS } from './hook-events';
import type { SubagentDefinition } from './subagent';

/** For security, a plugin's subagent cannot set these. */
export const IGNORED_IN_PLUGINS = ['hooks', 'mcpServers', 'permissionMode'];

/** A skill's key for its tools, which authors carry over. */
export const ALLOWED_TOOLS_KEY = /^allowed[-_]?tools$/i;

const SKILL_ONLY_KEYS = ['context', 'agent', 'paths', 'arguments', 'disable-model-invocation', 'user-invocable'];

const { properties } = schema;

/** Completion and hover follow no references to other files, so the schema of hooks is copied in. */
export const subagentSchema = frontmatterSchema(
  {
    ...schema,
    properties: {
      ...properties,
      hooks: { ...skillSchema.properties.hooks, description: properties.hooks.description },
    },
    definitions: skillSchema.definitions,
  },
  claudeCodeSubagent,
);

function effectOfInvalidValue(
  skill: Skill,
  { path, value }: Violation,
  { defects, description }: SubagentDefinition,
  isInPlugin: boolean,
): Effect | undefined {
  const key = String(path[0]);
  // A `tools` that leaves the subagent with none has a check of its own.
  if (
    value === null ||
    isOtherEffort(key, value) ||
    key === 'tools' ||
    (isInPlugin && IGNORED_IN_PLUGINS.includes(key))
  )
    return undefined;
  const isGuardingHook = key === 'hooks' && (path.length === 1 || GUARDING_EVENTS.includes(String(path[1])));
  if (isGuardingHook) return defects.includes('invalid-hooks') ? { kind: 'drops-subagent' } : undefined;
  if (key === 'name' || key === 'description') {
    if (!isInPlugin) return { kind: 'drops-subagent' };
    return key === 'description' && !skill.description
      ? { kind: 'replaces-description', seen: description }
      : undefined;
  }
  return { kind: 'ignores-setting', isHarmless: /^(?:false|none|default|inherit)$/.test(looseText(value)) };
}

export function subagentDialect(subagent: SubagentDefinition, isInPlugin: boolean): FrontmatterContext['dialect'] {
  const withoutFields: Effect = isInPlugin
    ? { kind: 'drops-subagent-fields', seen: subagent.description }
    : { kind: 'drops-subagent' };
  return {
    name: 'Claude Code',
    schema: subagentSchema,
    usualKeys: Object.keys(properties),
    effectOf(mistake, skill, entry) {
      const onSkill = (): Effect | undefined => effectOnSkill(mistake, skill, entry);
      switch (mistake.kind) {
        case 'no-frontmatter':
          return withoutFields;
        case 'invalid-yaml':
          return onSkill()?.kind === 'drops-fields' ? withoutFields : onSkill();
        case 'invalid-value':
          return effectOfInvalidValue(skill, mistake.violation, subagent, isInPlugin);
        case 'misspelled-key': {
          const { key, meant } = mistake;
          // `ineffective-grant` reports this key, which is no misspelling of `disallowedTools`.
          if (ALLOWED_TOOLS_KEY.test(key)) return undefined;
          if (!isInPlugin && (meant === 'name' || meant === 'description')) return { kind: 'drops-subagent' };
          return {
            kind: 'ignores-setting',
            isHarmless: meant === 'color' || (isInPlugin && IGNORED_IN_PLUGINS.includes(meant)),
          };
        }
        case 'unknown-key': {
          // Subagents often carry notes of their own. Only from a skill's key does the author expect an effect.
          const key = String(mistake.violation.path[0]);
          return SKILL_ONLY_KEYS.includes(key) || key === 'hooks' ? onSkill() : undefined;
        }
        case 'duplicate-key':
          return mistake.key in properties ? onSkill() : undefined;
        case 'missing-description':
          return undefined;
      }
    },
  };
}
