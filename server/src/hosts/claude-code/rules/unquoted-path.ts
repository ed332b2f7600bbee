import { type Edit, replace, spanOfMatch } from '../../../base/span';
import { sameProblemIn } from '../../../base/wording';
import { defineRule } from '../../../lint/rule';
import { isInQuotes, rewriteValue } from '../../../references/edits';
import type { HookContext } from './context';

/**
 * A path that starts with the plugin's or the project's variable. Assignments are left out, as the shell does not split
 * their values.
 */
const FROM_ROOT =
  /(?<![\w=]|:-)\$(?:\{CLAUDE_(?:PLUGIN_(?:ROOT|DATA)|PROJECT_DIR)\}|CLAUDE_(?:PLUGIN_(?:ROOT|DATA)|PROJECT_DIR)\b)[\w./-]*/g;

const quotingEdits = (command: string): Edit[] =>
  [...command.matchAll(FROM_ROOT)]
    .filter(({ index }) => !isInQuotes(command.slice(0, index)))
    .map((match) => replace(spanOfMatch(match), `"${match[0]}"`));

export const unquotedPath = defineRule<HookContext>({
  id: 'unquoted-path',
  severity: 'warning',
  target: 'claude-code',
  why: "The shell splits an unquoted path in a hook's command at each space, as in `C:\\Users\\Ann Lee`.",
  check({ hookGroups, report }) {
    const commands = hookGroups.flatMap(({ hooks }) => hooks.filter(({ args }) => !args).map(({ command }) => command));
    const unquoted = commands.filter(({ text }) => quotingEdits(text).length > 0);
    if (!unquoted[0]) return;
    report(
      unquoted[0].span,
      "The hook's path is not quoted, so it fails if a folder name contains a space. Put the path in double " +
        `quotes.${sameProblemIn(unquoted, 'hook')}`,
      {
        fixes: [
          {
            title: 'Quote the path',
            likely: true,
            edits: unquoted.map((command) => rewriteValue(command, quotingEdits(command.text))),
          },
        ],
      },
    );
  },
});
