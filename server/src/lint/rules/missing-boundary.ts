import { quoted } from '../../base/wording';
import { broadTriggerIn } from '../../prose/triggers';
import { descriptionReadingOf, triggerText } from '../descriptions/analysis';
import { blankFixes } from '../descriptions/fixes';
import { defineRule } from '../rule';
import { valueSpan } from '../spans';

export const missingBoundary = defineRule({
  id: 'missing-boundary',
  severity: 'info',
  why: 'A wide trigger without a limit attracts requests that the skill was not written for.',
  check({ skill, entry, report }) {
    const reading = descriptionReadingOf(skill, entry);
    const { language, vagueness } = reading ?? {};
    const text = triggerText(skill);
    const broad = language && !vagueness && !language.saysWhenNot.test(text) && broadTriggerIn(text, language);
    if (!broad) return;
    report(
      valueSpan(skill, 'description'),
      `${quoted(broad)} is a wide trigger, so the skill may load where it is not wanted. Say when not to use it.`,
      { fixes: blankFixes(skill, reading!, ['whenNot']) },
    );
  },
});
