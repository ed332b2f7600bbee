import { replace, shift } from '../../../base/span';
import { defineRule } from '../../../lint/rule';
import { otherMeaning } from '../../common/dollar-meanings';
import { findPlaceholders } from '../../common/placeholders';
import type { ClaudeContext } from './context';

export const skippedArgument = defineRule<ClaudeContext>({
  id: 'skipped-argument',
  severity: 'info',
  target: 'claude-code',
  why: 'Claude Code counts arguments from `$0`, unlike a shell.',
  check({ skill, report }) {
    const hint = skill.body.includes('$1') && skill.frontmatter?.field('argument-hint')?.raw;
    if (!hint || !/^["']?[[<][\w-]+[\]>]["']?$/.test(hint)) return;
    const placeholders = findPlaceholders(skill.body, skill.argumentNames);
    if (!placeholders.every(({ kind, index }) => kind === 'digit' && index === 1)) return;
    for (const span of placeholders.map((placeholder) => shift(placeholder, skill.bodyStart))) {
      if (otherMeaning(skill, span)) continue;
      report(
        span,
        '$1 is the second argument, so it is not replaced when the user gives only one. Use $0 for the first.',
        {
          fixes: [{ title: 'Change to $0', likely: true, edits: [replace(span, '$0')] }],
        },
      );
    }
  },
});
