import { possibleLanguages } from '../language/detect';
import type { Template } from '../protocol';
import { capitalise } from '../text/wording';

export interface SkillAnswers {
  readonly name: string;
  readonly template: Template;
  readonly does: string;
  readonly when?: string;
  readonly not?: string;
}

const CONNECTORS: Partial<Record<string, readonly [string, string]>> = {
  en: ['Use when', 'Not for'],
  de: ['Nutzen, wenn', 'Nicht für'],
  fr: ['À utiliser quand', 'Pas pour'],
  es: ['Usar cuando', 'No usar para'],
  zh: ['适用于：', '不适用于：'],
  ja: ['使う場面：', '対象外：'],
};

export function descriptionOf({ does, when = '', not = '' }: SkillAnswers): string {
  const code = possibleLanguages(`${does} ${when}`)[0]?.code ?? 'en';
  const [use, avoid] = CONNECTORS[code] ?? CONNECTORS.en!;
  const [space, stop] = code === 'zh' || code === 'ja' ? ['', '。'] : [' ', '.'];
  const sentence = (lead: string, text: string): string =>
    text.trim() && capitalise((lead + space + text.trim()).trim()).replace(/[.。]?$/, stop);
  const parts = [
    sentence('', does),
    sentence(use, when.replace(/^\s*(?:use )?(?:when|wenn|quand|cuando) /i, '')),
    sentence(avoid, not.replace(/^\s*(?:not |nicht )?(?:for|für) /i, '')),
  ];
  // Three dashes would end the frontmatter.
  return parts.filter(Boolean).join(space).replace(/\s+/g, ' ').replace(/-{3,}/g, '—');
}

const TEMPLATES: Record<Template, { fields: string[]; body: string; files?: Record<string, string> }> = {
  knowledge: {
    fields: [],
    body: '## Facts\n\n- Write what the model cannot know, one fact a line.\n\n## Example\n\nShow one request and its right answer.',
  },
  style: {
    fields: ['argument-hint: "[mode]"'],
    body:
      'Apply the mode $ARGUMENTS from [references/modes.md](references/modes.md). Without one, use `default`.\n\n' +
      '## Rules\n\n- Give each rule with a wrong and a right example.\n\n## Check\n\nRun `${CLAUDE_SKILL_DIR}/scripts/validate.sh FILE`, and mend what it reports.',
    files: {
      'references/modes.md': '# Modes\n\n## default\n\nDescribe the tone, the length and the form of address.\n',
      'scripts/validate.sh':
        '#!/bin/sh\n# Reports breaches of the style in the given file. Add your own patterns.\n! grep -nE "[[:space:]]+$" "$1"\n',
    },
  },
  task: {
    fields: ['argument-hint: "[target]"', 'disable-model-invocation: true', 'allowed-tools: Bash(git status *)'],
    body: '1. Run `git status`, and stop if there are uncommitted changes.\n2. Name the exact command for $ARGUMENTS here, and add it to `allowed-tools`.\n3. Check the outcome, and report it.',
  },
  summary: {
    fields: [],
    body: '## Current state\n\n!`git status --short 2>/dev/null || echo "no repository"`\n\n## Task\n\nSummarise the state above in at most five points, the riskiest first.',
  },
  research: {
    fields: ['argument-hint: "[question]"', 'context: fork', 'agent: Explore'],
    body: 'Answer this question: $ARGUMENTS\n\n1. Search for the files that bear on it, and read them.\n2. Report the answer first, then the evidence as `file:line`.',
  },
};

/** The files of a new skill, by their paths in its folder. */
export function templateFiles(answers: SkillAnswers): Record<string, string> {
  const { fields, body, files } = TEMPLATES[answers.template];
  const name = /^(?:\d.*|true|false|null)$/i.test(answers.name) ? `"${answers.name}"` : answers.name;
  const frontmatter = [`name: ${name}`, `description: ${JSON.stringify(descriptionOf(answers))}`, ...fields].join('\n');
  return {
    'SKILL.md': `---\n${frontmatter}\n---\n\n# ${capitalise(answers.name.replace(/[-_]/g, ' '))}\n\n${body}\n`,
    ...files,
  };
}
