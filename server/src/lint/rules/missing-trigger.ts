import { saysWhen } from '../../prose/triggers';
import { descriptionReadingOf } from '../descriptions/analysis';
import { blankFixes } from '../descriptions/fixes';
import { defineRule } from '../rule';
import { valueSpan } from '../spans';

export const missingTrigger = defineRule({
  id: 'missing-trigger',
  severity: 'info',
  why: 'A skill triggers more reliably if its description says when to use it, in any wording.',
  check({ skill, entry, report }) {
    if (skill.whenToUse || skill.paths.length > 0 || entry.kind === 'command') return;
    const reading = descriptionReadingOf(skill, entry);
    if (!reading?.language || reading.vagueness || saysWhen(skill.description, reading.language)) return;
    report(
      valueSpan(skill, 'description'),
      'The description says what the skill does, but not when to use it. Add the requests or situations that ' +
        'should trigger it.',
      { fixes: blankFixes(skill, reading, ['when']) },
    );
  },
});
