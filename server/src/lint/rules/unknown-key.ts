import { replace } from '../../base/span';
import { asRecord } from '../../base/values';
import { quoted } from '../../base/wording';
import { pathPatterns } from '../../skill/field-values';
import { explanationOf, type FrontmatterContext } from '../context';
import { defineRule } from '../rule';
import { meantKey } from './misspelt-key';

/** How Cursor, Copilot and Kiro limit a rule to some files. */
const SCOPE_KEYS = ['globs', 'glob', 'applyTo', 'fileMatchPattern'];

const HINTS = new Map([
  ['tools', 'To pre-approve tools, use "allowed-tools".'],
  ...SCOPE_KEYS.map((key) => [key, 'To limit the skill to some files, use "paths".'] as const),
  ...['trigger', 'triggers', 'keywords', 'when'].map(
    (key) => [key, 'The model never sees it, so put triggers in "description".'] as const,
  ),
]);

/** Whether the key is meant to limit the skill to some files, and `paths` would do that here. */
function shouldBePaths({ skill: { values }, entry, dialect }: FrontmatterContext, key: string): boolean {
  const hasPaths = 'paths' in asRecord(dialect.schema.json.properties) && entry.kind === 'skill' && !entry.plugin;
  const limits = pathPatterns(values[key]).some((pattern) => /\w/.test(pattern)) && values.alwaysApply !== true;
  return SCOPE_KEYS.includes(key) && hasPaths && limits && !('paths' in values);
}

export const unknownKey = defineRule<FrontmatterContext>({
  id: 'unknown-key',
  severity: 'info',
  why: 'An agent ignores frontmatter keys that it does not know, and the portable format rejects them.',
  check(context) {
    const { skill, dialect, report } = context;
    for (const violation of dialect.schema.violationsIn(skill)) {
      if (violation.kind !== 'unknown-key' || meantKey(skill, violation)) continue;
      const key = String(violation.path.at(-1));
      const isEvent = violation.path.length > 1;
      const problem = `${quoted(key)} is not a known ${isEvent ? 'hook event' : 'key'}.`;
      const isSkill = 'metadata' in asRecord(dialect.schema.json.properties);
      const advice = isEvent || !isSkill ? '' : (HINTS.get(key) ?? 'Put your own data under "metadata".');
      const explanation = explanationOf(context, { kind: 'unknown-key', violation }, problem, advice);
      const span = skill.frontmatter!.locate(violation.path, 'key');
      const fixes = [{ title: 'Change to "paths"', edits: [replace(span, 'paths')] }];
      report(span, explanation, shouldBePaths(context, key) ? { severity: 'warning', fixes } : {});
    }
  },
});
