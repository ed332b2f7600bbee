import type { Fix } from '../../base/finding';
import { showPath, type Violation } from '../../base/schemas/validate';
import { replace, type Span } from '../../base/span';
import { isRecord } from '../../base/values';
import { formatNumber } from '../../base/wording';
import { looseText, meantBoolean } from '../../skill/field-values';
import type { Skill } from '../../skill/skill';
import { quoteValue } from '../../skill/yaml-repair';
import { explanationOf, type FrontmatterContext } from '../context';
import { defineRule } from '../rule';
import { hasUsableFrontmatter } from '../spans';

const PROSE_FIELDS = ['description', 'when_to_use', 'argument-hint'];

function whatItIs(value: unknown): string {
  if (Array.isArray(value)) return ', but YAML reads it as a list';
  if (isRecord(value)) return ', but YAML reads it as a map';
  return typeof value === 'string' && value.length > 64
    ? `, but has ${formatNumber([...value].length)} characters`
    : '';
}

function fixesFor(skill: Skill, { path, value, expected, suggestion }: Violation, span: Span): Fix[] {
  if (suggestion) return [{ title: `Change to "${suggestion}"`, likely: true, edits: [replace(span, suggestion)] }];
  if (expected === 'true or false' && typeof value === 'string')
    return ['true', 'false'].map((answer) => ({ title: `Change to "${answer}"`, edits: [replace(span, answer)] }));
  const field =
    path.length === 1 && PROSE_FIELDS.includes(String(path[0])) && skill.frontmatter!.field(String(path[0]));
  if (!field || typeof value !== 'object' || field.raw.startsWith('- ') || !field.raw) return [];
  // If the "key" has spaces, the value is really a sentence that contains a colon.
  const safe = isRecord(value) && !field.raw.startsWith('{') && Object.keys(value)[0]?.includes(' ');
  return [{ title: 'Quote the value', safe, likely: true, edits: [replace(field.valueSpan, quoteValue(field.raw))] }];
}

export const invalidValue = defineRule<FrontmatterContext>({
  id: 'invalid-value',
  severity: 'error',
  why: 'An agent ignores or misreads a field whose value has the wrong type.',
  check(context) {
    const { skill, dialect, report } = context;
    for (const violation of hasUsableFrontmatter(skill) ? dialect.schema.violationsIn(skill) : []) {
      const { kind, path, value, expected } = violation;
      const isMissingDescription = path[0] === 'description' && (value === undefined || value === null || value === '');
      if (kind === 'unknown-key' || isMissingDescription) continue;
      const span = skill.frontmatter!.locate(path);
      const meansFork = path[0] === 'context' && /^(?:fork|sub-?agent)/i.test(looseText(value));
      const answer = expected === 'true or false' ? meantBoolean(value) : undefined;
      const suggestion = answer ?? violation.suggestion ?? (meansFork ? 'fork' : undefined);
      const requirement =
        kind === 'missing-key' ? `is missing; it must be ${expected}` : `must be ${expected}${whatItIs(value)}`;
      const problem = `"${showPath(path)}" ${requirement}.`;
      const advice = suggestion ? `Did you mean "${suggestion}"?` : '';
      report(span, explanationOf(context, { kind: 'invalid-value', violation }, problem, advice), {
        fixes: fixesFor(skill, { ...violation, suggestion }, span),
      });
    }
  },
});
