import { LIMITS } from '../../../base/limits';
import { anyOf, sequence } from '../../../base/patterns';
import { readScript } from '../../../base/shell-script';
import { quoted } from '../../../base/wording';
import { defineRule } from '../../../lint/rule';
import { examplePlace, injectedCommandsOf } from '../../common/injected-commands';
import type { ClaudeContext } from './context';

const anyCommand = (...commands: RegExp[]): RegExp => sequence([/^/, anyOf(commands), / |$/]);

const INSTALLS = anyCommand(
  /(?:npm|pnpm|yarn|bun) (?:i|ci|install|add|update)/,
  /(?:pip3?|uv pip|apt(?:-get)?|brew|cargo|gem|go|bundle|composer|poetry) install/,
  /uv sync|npx|uvx/,
);

const BUILDS = anyCommand(
  /(?:npm|pnpm|yarn|bun)(?: run)? (?:test|build)\S*/,
  /(?:cargo|go|dotnet|mvn|gradle|\.\/gradlew|docker) (?:test|build)/,
  /(?:python3? -m )?pytest|jest|vitest|rspec|tox|make/,
);

const CHANGES = anyCommand(
  /git (?:push|pull|commit|add|checkout|switch|reset|merge|rebase|clean|restore|stash(?! list| show))/,
  /rm|mv|cp|mkdir|touch|chmod|kill|sed -i/,
  /(?:kubectl|terraform) (?:apply|delete|destroy)/,
);

const CONNECTS = anyCommand(
  /curl|wget|ssh|scp|rsync|ping|aws|gcloud|az|kubectl/,
  /gh (?!--version)\S+|git (?:fetch|clone|ls-remote)|npm (?:view|audit|outdated)/,
);

const COSTS: readonly (readonly [RegExp, string])[] = [
  [INSTALLS, 'installs packages'],
  [BUILDS, 'runs tests or a build'],
  [CHANGES, 'changes files or state'],
  [CONNECTS, 'waits for the network'],
  [/^sleep (?!0)/, 'waits'],
];

export const costlyCommand = defineRule<ClaudeContext>({
  id: 'costly-command',
  severity: 'info',
  target: 'claude-code',
  why:
    'An injected command runs every time the skill loads, before the model reads anything. It should be fast ' +
    'and have no side effects.',
  check({ skill, report }) {
    for (const each of injectedCommandsOf(skill).slice(0, LIMITS.findingsPerRule)) {
      const { commands, writes } = readScript(each.command);
      const lines = commands.map(({ words }) => words.join(' '));
      const cost =
        COSTS.find(([pattern]) => lines.some((line) => pattern.test(line)))?.[1] ??
        (writes.length > 0 ? 'writes a file' : undefined);
      if (cost && !examplePlace(skill, each))
        report(
          each,
          `${quoted(each.command, 24)} ${cost} each time the skill loads. Consider making it a step that the model runs when needed.`,
        );
    }
  },
});
