import { formatNumber, quotedEnd } from '../../../base/wording';
import type { Entry } from '../../../catalog/model';
import { descriptionReadingOf } from '../../../lint/descriptions/analysis';
import { SHORTEN_DESCRIPTION } from '../../../lint/effects';
import { defineRule } from '../../../lint/rule';
import { valueSpan } from '../../../lint/spans';
import { english } from '../../../prose/languages/english';
import { quotationsIn } from '../../../prose/triggers';
import type { Skill } from '../../../skill/skill';
import { descriptionCap, listedText } from '../prompt/listing';
import type { ClaudeContext } from './context';

const MAX_HARMLESS_CUT = 300;

/** Whether only a closing remark is cut off, which quotes no request and does not say when to use the skill. */
function losesLittle(skill: Skill, entry: Entry, cut: string): boolean {
  const { saysWhen } = descriptionReadingOf(skill, entry)?.language ?? english;
  return !skill.whenToUse && cut.length <= MAX_HARMLESS_CUT && !saysWhen.test(cut) && quotationsIn(cut).length === 0;
}

export const descriptionTooLong = defineRule<ClaudeContext>({
  id: 'description-too-long',
  severity: 'warning',
  target: 'claude-code',
  why:
    'Claude Code cuts `description` and `when_to_use` off after 1,536 characters in total. The triggers, ' +
    'which usually come last, are then lost.',
  check({ skill, entry, catalog, report }) {
    const text = listedText(entry, skill);
    const cap = descriptionCap(catalog);
    if (text.length <= cap || !skill.modelInvocable) return;
    report(
      valueSpan(skill, skill.whenToUse && skill.description.length < cap ? 'when_to_use' : 'description'),
      {
        problem: `The description has ${formatNumber(text.length)} characters.`,
        agent: 'Claude Code',
        effect: { kind: 'cuts-description', limit: cap },
        advice: `In Claude Code, it ends after ${quotedEnd(text.slice(0, cap - 1))}. ${SHORTEN_DESCRIPTION}`,
      },
      { size: text.length, severity: losesLittle(skill, entry, text.slice(cap)) ? 'info' : undefined },
    );
  },
});
