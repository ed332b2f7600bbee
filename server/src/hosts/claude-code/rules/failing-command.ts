import { LIMITS } from '../../../base/limits';
import { readScript } from '../../../base/shell-script';
import { insert, touches } from '../../../base/span';
import { defineRule } from '../../../lint/rule';
import { examplePlace, injectedCommandsOf } from '../../common/injected-commands';
import type { ClaudeContext } from './context';

const READERS = ['ls', 'cat', 'head', 'tail', 'wc'];

const withoutQuotedText = (command: string): string => command.replace(/"(?:[^"\\]|\\.)*"|'[^']*'/g, '""');

/** If a command only looks for something, describes the situation in which it fails. */
function failureConditionOf({ files, document: { origin } }: ClaudeContext, command: string): string | undefined {
  const last = command.trim().split(/[;\n]/).at(-1)!;
  // The last command of a pipe gives the status, and `||` catches a failure.
  if (withoutQuotedText(last).includes('|')) return undefined;
  const { commands } = readScript(last);
  if (/^\s*(?:test|\[\[?) .*&&/.test(last)) return 'its condition is false';
  for (const [program = '', ...args] of commands.map(({ words }) => words)) {
    const operands = args.filter((word) => !/^-|^\d+$/.test(word));
    if (program === 'which' || program === 'type' || (program === 'command' && args[0] === '-v'))
      return `${operands[0] ?? 'the program'} is not installed`;
    const isAbsent = (path: string): boolean =>
      !/^[$~/]|^\.\/?$|\$/.test(path) &&
      !(origin.project && files.kind(files.path.resolve(origin.project, path.replace(/[^/]*\*.*/, ''))));
    const absent = READERS.includes(program)
      ? operands.find((path) => last.includes('2>') || isAbsent(path))
      : undefined;
    if (absent) return `${absent} does not exist`;
  }
  return undefined;
}

export const failingCommand = defineRule<ClaudeContext>({
  id: 'failing-command',
  severity: 'warning',
  target: 'claude-code',
  why: 'If an injected command fails, the whole skill fails to load, even with `2>/dev/null`.',
  check(context) {
    const { skill, document, report } = context;
    if (skill.values.shell === 'powershell') return;
    for (const each of injectedCommandsOf(skill).slice(0, LIMITS.findingsPerRule)) {
      const hasWrongPath = document.paths.some(
        ({ start, outcome }) => outcome === 'wrong-folder' && touches(each, start),
      );
      if (examplePlace(skill, each) || hasWrongPath) continue;
      const placeholder = /<[A-Za-z][\w -]*>/.exec(withoutQuotedText(each.command))?.[0];
      const condition = placeholder ? undefined : failureConditionOf(context, each.command);
      if (placeholder)
        report(
          each,
          `The shell reads ${placeholder} as a redirection, so the command fails and the skill never loads. Use ` +
            '$ARGUMENTS, or remove the "!".',
          { severity: 'error' },
        );
      if (!condition) continue;
      const end = skill.text.indexOf(each.command, each.start) + each.command.length;
      report(
        each,
        `The injected command fails if ${condition}, and the skill then does not load. End the command with "|| ` +
          'echo none".',
        {
          fixes: [{ title: 'Add "|| echo none"', edits: [insert(end, ' || echo none')] }],
        },
      );
    }
  },
});
