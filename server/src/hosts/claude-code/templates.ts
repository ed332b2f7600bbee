import type { Template } from '../../protocol/sharing';
import type { SkillTemplate } from '../host';

/** What `new` starts a skill with. */
export const TEMPLATES: Record<Template, SkillTemplate> = {
  knowledge: {
    fields: [],
    body: '## Facts\n\n- Write what the model cannot know, one fact per line.\n\n## Example\n\nShow one request and its right answer.',
  },
  style: {
    fields: ['argument-hint: "[mode]"'],
    body:
      'Apply the mode $ARGUMENTS from [references/modes.md](references/modes.md). Without one, use `default`.\n\n' +
      '## Rules\n\n- Give each rule with a wrong and a right example.\n\n## Check\n\nRun `${CLAUDE_SKILL_DIR}/scripts/validate.sh FILE`, and fix what it reports.',
    files: {
      'references/modes.md': '# Modes\n\n## default\n\nDescribe the tone, the length and the form of address.\n',
      'scripts/validate.sh':
        '#!/bin/sh\n# Reports violations of the style in the given file. Add your own patterns.\n! grep -nE "[[:space:]]+$" "$1"\n',
    },
  },
  task: {
    fields: ['argument-hint: "[target]"', 'disable-model-invocation: true', 'allowed-tools: Bash(git status *)'],
    body: '1. Run `git status`, and stop if there are uncommitted changes.\n2. Name the exact command for $ARGUMENTS here, and add it to `allowed-tools`.\n3. Check the outcome, and report it.',
  },
  summary: {
    fields: [],
    body: '## Current state\n\n!`git status --short 2>/dev/null || echo "no repository"`\n\n## Task\n\nSummarize the state above in at most five points, the riskiest first.',
  },
  research: {
    fields: ['argument-hint: "[question]"', 'context: fork', 'agent: Explore'],
    body: 'Answer this question: $ARGUMENTS\n\n1. Search for the files that are relevant, and read them.\n2. Report the answer first, then the evidence as `file:line`.',
  },
};
