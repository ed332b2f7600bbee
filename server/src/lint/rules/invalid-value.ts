import { showPath, type Violation } from '../../schemas/validate';
import { looseText } from '../../skill/field-values';
import { schemaViolations } from '../../skill/schema';
import { effectiveDescription, type Skill } from '../../skill/skill';
import { quoteValue } from '../../skill/yaml-repair';
import type { Fix } from '../../text/finding';
import { replace, type Span } from '../../text/span';
import { isRecord } from '../../text/values';
import { formatNumber, quoted } from '../../text/wording';
import { hasSoundFrontmatter } from '../places';
import { defineRule } from '../rule';

const PROSE_FIELDS = ['description', 'when_to_use', 'argument-hint'];

function effectInHost(skill: Skill, key: string, value: unknown): string {
  if (key === 'description') return `The model sees only ${quoted(effectiveDescription(skill))}`;
  if (key === 'when_to_use') return `The model sees ${quoted(looseText(value))}`;
  if (key === 'user-invocable') return 'Claude Code reads this as false and hides the skill from the / menu';
  return key === 'disable-model-invocation' || key === 'background'
    ? 'Claude Code reads this as false'
    : 'Claude Code ignores this';
}

function whatItIs(value: unknown): string {
  if (Array.isArray(value)) return ', but YAML reads it as a list';
  if (isRecord(value)) return ', but YAML reads it as a map';
  return typeof value === 'string' && value.length > 64
    ? `, but has ${formatNumber([...value].length)} characters`
    : '';
}

function fixesFor(skill: Skill, { path, value, suggestion }: Violation, span: Span): Fix[] {
  if (suggestion) return [{ title: `Change to "${suggestion}"`, edits: [replace(span, suggestion)] }];
  const field =
    path.length === 1 && PROSE_FIELDS.includes(String(path[0])) && skill.frontmatter!.field(String(path[0]));
  if (!field || typeof value !== 'object' || field.raw.startsWith('- ') || !field.raw) return [];
  // A "key" with spaces in it is a sentence that ran into a colon.
  const safe = isRecord(value) && !field.raw.startsWith('{') && Object.keys(value)[0]?.includes(' ');
  return [{ title: 'Quote the value', safe, edits: [replace(field.valueSpan, quoteValue(field.raw))] }];
}

export const invalidValue = defineRule({
  id: 'invalid-value',
  severity: 'error',
  why: 'A value of the wrong kind is ignored or read as something else. The schemas in `schemas/` say what each field takes.',
  example: { bad: 'context: forked', good: 'context: fork' },
  check({ skill, options, report }) {
    for (const violation of hasSoundFrontmatter(skill) ? schemaViolations(skill, options.target) : []) {
      const { kind, path, value, expected } = violation;
      const key = String(path[0]);
      const isMissingDescription = key === 'description' && (value === undefined || value === null || value === '');
      const isUnset = value === null && key !== 'user-invocable' && options.target !== 'spec';
      const isRetrysDoing =
        skill.frontmatter!.outcome === 'retried' && typeof value === 'string' && value.includes(' #');
      if (kind === 'unknown-key' || isMissingDescription || isUnset || isRetrysDoing) continue;
      const span = skill.frontmatter!.locate(path);
      const suggestion =
        violation.suggestion ??
        (key === 'context' && /^(?:fork|sub-?agent)/i.test(looseText(value)) ? 'fork' : undefined);
      const effect =
        options.target === 'spec'
          ? 'The portable format rejects this skill'
          : effectInHost(skill, key, skill.values[key]);
      const rule =
        kind === 'missing-key' ? `is missing; it must be ${expected}` : `must be ${expected}${whatItIs(value)}`;
      const hint = suggestion ? ` Did you mean "${suggestion}"?` : '';
      report(span, `${effect}: "${showPath(path)}" ${rule}.${hint}`, {
        fixes: fixesFor(skill, { ...violation, suggestion }, span),
      });
    }
  },
});
