import { replace } from '../../base/span';
import { quotedEnd } from '../../base/wording';
import { looseText } from '../../skill/field-values';
import { quoteValue } from '../../skill/yaml-repair';
import { lostToComment } from '../spans';
import type { FrontmatterContext } from '../context';
import { defineRule } from '../rule';

const PROSE_FIELDS = ['description', 'when_to_use', 'argument-hint', 'compatibility'];

export const cutByComment = defineRule<FrontmatterContext>({
  id: 'cut-by-comment',
  severity: 'error',
  why: 'In an unquoted YAML value, a space followed by `#` starts a comment, so the model never sees the rest.',
  check({ skill, report }) {
    for (const key of PROSE_FIELDS) {
      const lost = lostToComment(skill, key);
      if (!lost) continue;
      const field = skill.frontmatter!.field(key)!;
      const read = looseText(skill.values[key]);
      report(
        lost,
        `" #" starts a YAML comment, so "${key}" ${read ? `ends after ${quotedEnd(read)}` : 'is empty'}. Quote the value.`,
        {
          // The model reads only the description and `when_to_use`, and neither for a manual-only skill.
          severity: skill.modelInvocable && (key === 'description' || key === 'when_to_use') ? undefined : 'info',
          fixes: [{ title: 'Quote the value', safe: true, edits: [replace(field.valueSpan, quoteValue(field.raw))] }],
        },
      );
    }
  },
});
