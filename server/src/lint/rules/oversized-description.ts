import { formatNumber } from '../../base/wording';
import { defineRule } from '../rule';
import { valueSpan } from '../spans';

export const oversizedDescription = defineRule({
  id: 'oversized-description',
  severity: 'warning',
  why: 'All descriptions share the budget of the listing. This rule runs only if you set `maxDescriptionChars`.',
  check({ skill, options: { maxDescriptionChars = Infinity }, report }) {
    const { description, whenToUse } = skill;
    const length = description.length + whenToUse.length;
    if (length <= maxDescriptionChars) return;
    const subject = whenToUse ? 'The description and "when_to_use" have' : 'The description has';
    report(
      valueSpan(skill, description ? 'description' : 'when_to_use'),
      `${subject} ${formatNumber(length)} characters, above the limit of ${formatNumber(maxDescriptionChars)} ` +
        'that "maxDescriptionChars" sets. Keep what the skill does and when to use it, and move details to the body.',
      { size: length },
    );
  },
});
