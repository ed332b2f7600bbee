import { type InjectedCommand, injectedCommandsOf } from '../../skill/injected-commands';
import { codeBlockAt, isInComment } from '../../skill/outline';
import type { Skill } from '../../skill/skill';
import { around } from '../../text/lines';
import { insert } from '../../text/span';
import { quoted } from '../../text/wording';
import { defineRule } from '../rule';

/** Where a command stands that looks like a mere illustration. */
export function examplePlace(skill: Skill, command: InjectedCommand): string | undefined {
  if (isInComment(skill, command.start)) return 'an HTML comment';
  const block = codeBlockAt(skill, command.start);
  if (block && !block.language.startsWith('!')) {
    // A fence around nothing but a command is there to frame its output.
    const rest = skill.text.slice(block.start, command.start) + skill.text.slice(command.end, block.end);
    const framesOutput =
      rest.length < 100 && !/^(?:markdown|md)$/.test(block.language) && /^\s*[`~]+\w*\s+[`~]+\s*$/.test(rest);
    return framesOutput ? undefined : 'a code block';
  }
  return /``\s?$/.test(around(skill.text, command).before) ? 'inline code' : undefined;
}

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
