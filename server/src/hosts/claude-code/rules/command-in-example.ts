import { insert } from '../../../base/span';
import { quoted, sameProblemIn } from '../../../base/wording';
import { defineRule } from '../../../lint/rule';
import { examplePlace, injectedCommandsOf } from '../../common/injected-commands';
import type { ClaudeContext } from './context';

export const commandInExample = defineRule<ClaudeContext>({
  id: 'command-in-example',
  severity: 'warning',
  target: 'claude-code',
  why:
    'Claude Code runs an injected command (`` !`command` ``) anywhere in the body, even in a code block or a ' +
    'comment that is meant as an example.',
  check({ skill, isShared, report }) {
    const examples = injectedCommandsOf(skill).filter((command) => examplePlace(skill, command));
    const [first] = examples;
    if (!first) return;
    const edits = examples.filter(({ form }) => form === 'inline').map(({ start }) => insert(start, '\\'));
    report(
      first,
      `${quoted(first.command)} runs whenever the skill loads, although it is in ${examplePlace(skill, first)}. If it fails, the skill does not load. ` +
        `Put a backslash before the "!", or move the example to references/.${sameProblemIn(examples, 'command')}`,
      { fixes: edits.length > 0 ? [{ title: 'Escape as \\!', likely: !isShared(), edits }] : [] },
    );
  },
});
