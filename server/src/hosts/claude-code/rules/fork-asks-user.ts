import { around } from '../../../base/lines';
import { type Span, spanOfMatch } from '../../../base/span';
import { defineRule } from '../../../lint/rule';
import { itemsOfField } from '../../../references/markdown';
import type { ClaudeContext } from './context';

const ASKS =
  /\bAskUserQuestion\b|\b(?:[Ww]ait for (?:the )?user|Ask the user (?:which|what|whether|how|to confirm|to choose))/g;
const RULES_OUT = /\b(?:not|no|never|cannot|can't|don't|without|unavailable|instead of|nicht|kein\w*)\b/i;

export const forkAsksUser = defineRule<ClaudeContext>({
  id: 'fork-asks-user',
  severity: 'warning',
  target: 'claude-code',
  why:
    'A skill with `context: fork` runs as a subagent, which has no `AskUserQuestion` tool and cannot wait ' +
    'for an answer.',
  check({ skill, report }) {
    if (!skill.forks) return;
    const isInstructed = (span: Span): boolean => {
      const { before: line, after } = around(skill.text, span);
      const before = line.replace(/.*[.!?。] /s, '');
      return !RULES_OUT.test(before.replace(/^\W*if\b[^,]*,/i, '')) && !RULES_OUT.test(after.slice(0, 20));
    };
    const inBody = [...skill.body.matchAll(ASKS)]
      .map((match) => spanOfMatch(match, skill.bodyStart))
      .find(isInstructed);
    const place = inBody ?? itemsOfField(skill, 'allowed-tools').find(({ text }) => text === 'AskUserQuestion')?.span;
    if (place)
      report(
        place,
        'A forked skill cannot ask the user, because it runs as a subagent. Remove "context: fork", or take the ' +
          'answer as an argument.',
        // A tool in the list may never be called.
        { severity: inBody ? undefined : 'info' },
      );
  },
});
