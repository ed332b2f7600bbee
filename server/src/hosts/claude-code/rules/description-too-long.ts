import { formatNumber, quotedEnd } from '../../../base/wording';
import { isClosingRemark } from '../../../lint/descriptions/analysis';
import { SHORTEN_DESCRIPTION } from '../../../lint/effects';
import { defineRule } from '../../../lint/rule';
import { valueSpan } from '../../../lint/spans';
import { descriptionCap, listedText } from '../prompt/listing';
import type { ClaudeContext } from './context';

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
      {
        size: text.length,
        severity: !skill.whenToUse && isClosingRemark(skill, entry, text.slice(cap)) ? 'info' : undefined,
      },
    );
  },
});
