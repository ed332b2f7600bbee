import type { Violation } from '../../base/schemas/validate';
import { replace } from '../../base/span';
import { meantBoolean } from '../../skill/field-values';
import type { Skill } from '../../skill/skill';
import { explanationOf, type FrontmatterContext } from '../context';
import { defineRule } from '../rule';

/** Real words that happen to be one letter away from a field. */
const OTHER_WORDS = new Set(['agents', 'models', 'mode', 'content', 'contexts', 'effect', 'game', 'names', 'books']);

/** Whether a value is of the kind that a known key takes. If not, the author meant some other key of their own. */
function fits(key: string, value: unknown): boolean {
  if (key === 'user-invocable' || key === 'disable-model-invocation') return meantBoolean(value) !== undefined;
  return key !== 'hooks' || typeof value === 'object';
}

/** The field that an unknown key was probably meant to be. */
export function meantKey(skill: Skill, { kind, path, suggestion }: Violation): string | undefined {
  if (kind !== 'unknown-key' || !suggestion || OTHER_WORDS.has(String(path[0]))) return undefined;
  // "argument" is nearer to "arguments", but its value is nearly always a hint.
  const meant = path[0] === 'argument' && suggestion === 'arguments' ? 'argument-hint' : suggestion;
  if (path.length > 1) return meant;
  return fits(meant, skill.values[String(path[0])]) && !(meant in skill.values) ? meant : undefined;
}

export const misspeltKey = defineRule<FrontmatterContext>({
  id: 'misspelt-key',
  severity: 'error',
  why: 'An agent silently ignores a misspelled frontmatter key.',
  check(context) {
    const { skill, dialect, report } = context;
    for (const violation of dialect.schema.violationsIn(skill)) {
      const meant = meantKey(skill, violation);
      if (!meant) continue;
      const key = String(violation.path.at(-1));
      const span = skill.frontmatter!.locate(violation.path, 'key');
      const mistake = { kind: 'misspelled-key', key, meant } as const;
      report(span, explanationOf(context, mistake, `"${key}" is not a known key.`, `Did you mean "${meant}"?`), {
        // A nested key may be a hook event that is newer than our list.
        severity: violation.path.length > 1 ? 'warning' : undefined,
        fixes: [{ title: `Change to "${meant}"`, likely: key !== 'argument', edits: [replace(span, meant)] }],
      });
    }
  },
});
