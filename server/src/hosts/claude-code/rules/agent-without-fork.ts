import { hasUsableFrontmatter } from '../../../lint/spans';
import { defineRule } from '../../../lint/rule';
import { isTrue } from '../../../skill/field-values';
import { addField } from '../../../skill/yaml-repair';
import type { ClaudeContext } from './context';

export const agentWithoutFork = defineRule<ClaudeContext>({
  id: 'agent-without-fork',
  severity: 'info',
  target: 'claude-code',
  why: '`agent` and `background` apply only to a skill that runs as a subagent.',
  check({ skill, report }) {
    const { frontmatter, values, text } = skill;
    const key = values.agent ? 'agent' : 'background';
    const isSet = Boolean(values.agent) || isTrue(values.background);
    if (!isSet || skill.forks || !hasUsableFrontmatter(skill)) return;
    const fixes =
      'context' in values
        ? []
        : [{ title: 'Add "context: fork"', edits: [addField(text, frontmatter, 'context: fork')] }];
    report(
      frontmatter!.locate([key], 'key'),
      `"${key}" has no effect, because the skill does not run as a subagent. Add "context: fork", or remove ` +
        'the key.',
      { fixes },
    );
  },
});
