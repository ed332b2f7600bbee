import { nextLineStart } from '../../base/lines';
import { replace } from '../../base/span';
import { explanationOf, type FrontmatterContext } from '../context';
import { defineRule } from '../rule';
import { hasUsableFrontmatter } from '../spans';

export const duplicateKey = defineRule<FrontmatterContext>({
  id: 'duplicate-key',
  severity: 'error',
  why: 'If a frontmatter key appears twice, some agents keep only the last value and others reject the file.',
  check(context) {
    const { skill, report } = context;
    if (!hasUsableFrontmatter(skill)) return;
    const fields = skill.frontmatter!.fields();
    const last = new Map(fields.map((field) => [field.key, field]));
    for (const field of fields) {
      const { key } = field;
      const winner = last.get(key)!;
      if (winner === field) continue;
      const mistake = { kind: 'duplicate-key', key, isSameValue: winner.raw === field.raw } as const;
      const lines = { start: skill.text.lastIndexOf('\n', field.start) + 1, end: nextLineStart(skill.text, field.end) };
      report(field.keySpan, explanationOf(context, mistake, `"${key}" is set again below.`, 'Keep one of the two.'), {
        fixes: [{ title: `Remove this "${key}"`, likely: mistake.isSameValue, edits: [replace(lines, '')] }],
      });
    }
  },
});
