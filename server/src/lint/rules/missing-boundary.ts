import { quoted } from '../../base/wording';
import { broadTriggerIn } from '../../prose/triggers';
import { descriptionReadingOf, triggerText } from '../descriptions/analysis';
import { blankFixes } from '../descriptions/fixes';
import { defineRule } from '../rule';
import { valueSpan } from '../spans';

export const missingBoundary = defineRule({
  id: 'missing-boundary',
  severity: 'info',
  why:
    'A skill with a very broad trigger loads for the wrong requests, unless its description also says when not to ' +
    'use it.',
  check({ skill, entry, report }) {
    const reading = descriptionReadingOf(skill, entry);
    const { language, vagueness } = reading ?? {};
    const text = triggerText(skill);
    const broad = language && !vagueness && !language.saysWhenNot.test(text) && broadTriggerIn(text, language);
    if (!broad) return;
    report(
      valueSpan(skill, 'description'),
      `${quoted(broad)} is a broad trigger, so the skill may load when it is not wanted. Add a sentence that ` +
        'says when not to use it.',
      { fixes: blankFixes(skill, reading!, ['whenNot']) },
    );
  },
});
