import { examplePlace, injectedCommandsOf } from '../../skill/injected-commands';
import { insert } from '../../text/span';
import { quoted } from '../../text/wording';
import { defineRule } from '../rule';

export const commandInExample = defineRule({
  id: 'command-in-example',
  severity: 'warning',
  target: 'claude-code',
  why: 'Claude Code runs injected commands wherever they stand. Code blocks and comments do not protect an example.',
  example: { bad: '```markdown\nBuild: !`make`\n```', good: '```markdown\nBuild: \\!`make`\n```' },
  check({ skill, report }) {
    for (const command of injectedCommandsOf(skill)) {
      const place = examplePlace(skill, command);
      if (!place) continue;
      const fixes = command.form === 'inline' ? [{ title: 'Escape as \\!', edits: [insert(command.start, '\\')] }] : [];
      report(
        command,
        `${quoted(command.command)} runs whenever the skill loads, although it stands in ${place}; if it fails, the skill does not load. Put a backslash before the "!", or move the example to references/.`,
        { fixes },
      );
    }
  },
});
