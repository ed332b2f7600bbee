import type { Violation } from '../../schemas/validate';
import { schemaViolations } from '../../skill/schema';
import type { Skill } from '../../skill/skill';
import { replace } from '../../text/span';
import { defineRule } from '../rule';

/** Words of their own that happen to lie one letter from a field. */
const OTHER_WORDS = new Set(['agents', 'models', 'mode', 'content', 'contexts', 'effect', 'game', 'names', 'books']);

/** The field that an unknown key stands in for. */
export function meantKey(skill: Skill, { kind, path, suggestion }: Violation): string | undefined {
  if (kind !== 'unknown-key' || !suggestion || OTHER_WORDS.has(String(path[0]))) return undefined;
  return path.length === 1 && suggestion in skill.values ? undefined : suggestion;
}

export const misspeltKey = defineRule({
  id: 'misspelt-key',
  severity: 'error',
  why: 'Keys count only in their exact spelling. A near miss does nothing, and nothing says so.',
  example: { bad: 'disable_model_invocation: true', good: 'disable-model-invocation: true' },
  check({ skill, options, report }) {
    for (const violation of schemaViolations(skill, options.target)) {
      const meant = meantKey(skill, violation);
      if (!meant) continue;
      const span = skill.frontmatter!.locate(violation.path, 'key');
      const isUnused = options.target !== 'spec' && ['license', 'compatibility', 'metadata'].includes(meant);
      report(span, `"${violation.path.at(-1)}" has no effect. Did you mean "${meant}"?`, {
        // The list of hook events grows with each release.
        severity: isUnused ? 'info' : violation.path.length > 1 ? 'warning' : undefined,
        fixes: [{ title: `Change to "${meant}"`, edits: [replace(span, meant)] }],
      });
    }
  },
});
