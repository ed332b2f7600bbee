import { groupBy } from '../../../base/collections';
import { replace, spanOfMatch } from '../../../base/span';
import type { Located } from '../../../components/hooks';
import { defineRule } from '../../../lint/rule';
import type { FileStore } from '../../../platform/file-store';
import { rewriteValue } from '../../../references/edits';
import type { Document, Origin } from '../../../references/model';
import type { HookContext } from './context';
import { unsetVariable } from './unset-variable';

/** `$NAME` or `${NAME}`. A variable that has a default, or is itself a default, is a deliberate fallback. */
const PLAIN_VARIABLE = /(?<!\\|:-)\$(?:\{(\w+)\}|(\w+))/g;
/** Variables that authors expect to hold the hook's input, such as `TOOL_INPUT` or `CLAUDE_FILE_PATH`. */
const HOOK_INPUT =
  /^(?:CLAUDE_)?(?:TOOL_(?:INPUT|NAME|OUTPUT|RESULT|RESPONSE|ARG)\w*|FILE_PATHS?|USER_PROMPT)$|^CLAUDE_(?:FILE|COMMAND|PROMPT)\w*$/;
/** Wrong names for `CLAUDE_PLUGIN_ROOT`. */
const OTHER_ROOT = /^(?:CLAUDE_)?(?:SKILL_(?:DIR|ROOT|PATH)|PLUGIN_(?:DIR|PATH))$|^PLUGIN_ROOT$/;
/** Wrong names for `CLAUDE_PROJECT_DIR`. */
const OTHER_PROJECT = /^CLAUDE_(?:PROJECT_(?:ROOT|PATH)|WORKING_DIR|CWD)$/;

/** A loop over places, or a test with a fallback. The hook then works without the variable. */
const TRIES_SEVERAL_PATHS = /\bfor \w+ in |\] \|\| \w+=/;

/** How a script in the shell, Python or JavaScript reads its standard input. */
const READS_INPUT = /\$\(cat\b[ -]*\)|(?:sys\.|process\.|\/dev\/)stdin\b|readFileSync\(0\b/;

/** Whether a command just starts a script that reads standard input, and so does not need the input as an argument. */
function isSpareArgument(files: FileStore, { paths }: Document, command: Located): boolean {
  const script = paths.find(({ start }) => command.span.start <= start && start < command.span.end)?.target;
  return script !== undefined && !/[|;&<]/.test(command.text) && READS_INPUT.test(files.source(script).text);
}

/** Why a variable is of no use in a hook, and which one is. */
function problemWith(name: string, { plugin, skillFolder }: Origin): { cause: string; meant?: string } | undefined {
  const pluginRoot = plugin?.root;
  if (HOOK_INPUT.test(name)) return { cause: 'A hook gets its input as JSON on standard input. Read it with jq.' };
  if (OTHER_PROJECT.test(name)) return { cause: 'Write ${CLAUDE_PROJECT_DIR}.', meant: '${CLAUDE_PROJECT_DIR}' };
  const hasRoot = (pluginRoot ?? skillFolder) !== undefined;
  if (OTHER_ROOT.test(name) && hasRoot) {
    const below =
      pluginRoot && skillFolder && name.includes('SKILL')
        ? skillFolder.slice(pluginRoot.length).replaceAll('\\', '/')
        : '';
    return { cause: `Write \${CLAUDE_PLUGIN_ROOT}${below}.`, meant: `\${CLAUDE_PLUGIN_ROOT}${below}` };
  }
  const needsPlugin =
    (name === 'CLAUDE_PLUGIN_DATA' && !pluginRoot) ||
    ((name === 'CLAUDE_PLUGIN_ROOT' || OTHER_ROOT.test(name)) && !hasRoot);
  return needsPlugin
    ? { cause: 'The hook is not in a plugin, so start the path with ${CLAUDE_PROJECT_DIR}.' }
    : undefined;
}

export const unsetInHook = defineRule<HookContext>({
  ...unsetVariable,
  check({ hookGroups, document, files, report }) {
    const words = hookGroups.flatMap(({ hooks }) => hooks.flatMap(({ command, args = [] }) => [command, ...args]));
    for (const word of words) {
      for (const [name, matches] of groupBy(word.text.matchAll(PLAIN_VARIABLE), (match) => match[1] ?? match[2]!)) {
        const problem = problemWith(name, document.origin);
        if (!problem || new RegExp(String.raw`\b${name}=|\b(?:read|for) (?:-r )?${name}\b`).test(word.text)) continue;
        if (HOOK_INPUT.test(name) && isSpareArgument(files, document, word)) {
          const message = `$${name} is empty in a hook. The script reads standard input, so remove the argument.`;
          report(word.span, message, { severity: 'info' });
          continue;
        }
        const { cause, meant } = problem;
        const fixes = meant
          ? [
              {
                title: `Change to ${meant}`,
                likely: true,
                edits: [
                  rewriteValue(
                    word,
                    matches.map((match) => replace(spanOfMatch(match), meant)),
                  ),
                ],
              },
            ]
          : [];
        const severity = meant && TRIES_SEVERAL_PATHS.test(word.text) ? 'info' : undefined;
        report(word.span, `$${name} is empty in a hook. ${cause}`, { severity, fixes });
      }
    }
  },
});
