import { nextLineStart } from '../../text/lines';
import { replace } from '../../text/span';
import { hasSoundFrontmatter } from '../places';
import { defineRule } from '../rule';

export const duplicateKey = defineRule({
  id: 'duplicate-key',
  severity: 'error',
  why: 'Claude Code keeps only the last of two equal keys, and strict parsers reject the file.',
  example: { bad: 'allowed-tools: Read\nallowed-tools: Grep', good: 'allowed-tools: Read, Grep' },
  check({ skill, options, report }) {
    if (!hasSoundFrontmatter(skill)) return;
    const fields = skill.frontmatter!.fields();
    const last = new Map(fields.map((field) => [field.key, field]));
    for (const field of fields) {
      const winner = last.get(field.key)!;
      if (winner === field) continue;
      const isHarmless = winner.raw === field.raw && options.target !== 'spec';
      const effect =
        options.target === 'spec'
          ? 'Strict parsers reject the file'
          : isHarmless
            ? 'Other agents may reject the file'
            : 'This value is lost';
      const lines = { start: skill.text.lastIndexOf('\n', field.start) + 1, end: nextLineStart(skill.text, field.end) };
      report(field.keySpan, `${effect}, because "${field.key}" is set again below. Keep one of the two.`, {
        severity: isHarmless ? 'warning' : undefined,
        fixes: [{ title: `Remove this "${field.key}"`, edits: [replace(lines, '')] }],
      });
    }
  },
});
