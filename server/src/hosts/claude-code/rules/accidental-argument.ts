import { groupBy } from '../../../base/collections';
import { insert, shift, slice } from '../../../base/span';
import { sameProblemIn } from '../../../base/wording';
import { defineRule } from '../../../lint/rule';
import { otherMeaning } from '../../common/dollar-meanings';
import { findPlaceholders } from '../../common/placeholders';
import type { ClaudeContext } from './context';

const ORDINALS = ['first', 'second', 'third', 'fourth', 'fifth', 'sixth', 'seventh', 'eighth', 'ninth', 'tenth'];

export const accidentalArgument = defineRule<ClaudeContext>({
  id: 'accidental-argument',
  severity: 'warning',
  target: 'claude-code',
  why: 'Claude Code replaces `$0` to `$9` with the words of the arguments, inside code too. Prices and the parameters of shell functions or SQL are overwritten.',
  check({ skill, isShared, report }) {
    if (!skill.body.includes('$') || !/\$\d/.test(skill.body)) return;
    const accidents = findPlaceholders(skill.body, skill.argumentNames).flatMap((placeholder) => {
      const span = shift(placeholder, skill.bodyStart);
      const meaning = placeholder.kind === 'digit' && otherMeaning(skill, span);
      return meaning ? [{ span, meaning, ordinal: ORDINALS[placeholder.index!] }] : [];
    });
    for (const same of groupBy(accidents, ({ meaning }) => meaning).values()) {
      const { span, meaning, ordinal } = same[0]!;
      const written = slice(skill.text, span);
      const title = same.length > 1 ? `Escape all ${same.length} with a backslash` : `Escape as \\${written}`;
      report(
        span,
        `This ${meaning} is overwritten: Claude Code replaces ${written} with the ${ordinal} word of the arguments. Write \\${written}.${sameProblemIn(same, 'place')}`,
        { fixes: [{ title, likely: !isShared(), edits: same.map((each) => insert(each.span.start, '\\')) }] },
      );
    }
  },
});
