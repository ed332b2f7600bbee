import { insert } from '../../../base/span';
import { quoted } from '../../../base/wording';
import { defineRule } from '../../../lint/rule';
import { examplePlace, injectedCommandsOf } from '../../common/injected-commands';
import type { ClaudeContext } from './context';

export const commandInExample = defineRule<ClaudeContext>({
  id: 'command-in-example',
  severity: 'warning',
  target: 'claude-code',
  why: 'Claude Code runs injected commands wherever they stand. Code blocks and comments do not protect an example.',
  check({ skill, isShared, report }) {
    for (const command of injectedCommandsOf(skill)) {
      const place = examplePlace(skill, command);
      if (!place) continue;
      const fixes =
        command.form === 'inline'
          ? [{ title: 'Escape as \\!', likely: !isShared(), edits: [insert(command.start, '\\')] }]
          : [];
      report(
        command,
        `This runs whenever the skill loads, although it stands in ${place}. If ${quoted(command.command)} fails, the skill does not load. Put a backslash before the "!", or move the example to references/.`,
        { fixes },
      );
    }
  },
});
