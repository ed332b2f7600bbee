import { UserError } from '../../../base/errors';
import { asNumber, asRecord, asString, asStrings } from '../../../base/values';
import { listOf, shorten } from '../../../base/wording';
import { runProcess } from '../../../platform/processes';
import { NO_BASH, ownBash } from '../../../platform/shells';
import type { AgentOptions, AgentTask } from '../agent';
import type { PluginEval, RunnableCase } from './case';

const DEFAULT_TURNS = 10;

/** Without the folder that it expects, a case would fail through no mistake of the skill. */
export async function scaffold(
  pluginEval: PluginEval | undefined,
  cwd: string,
  { scaffolds, env, seconds, signal }: AgentOptions & { readonly scaffolds?: boolean },
): Promise<void> {
  const { scaffold: script, unsupported = [] } = pluginEval ?? {};
  if (unsupported.length > 0)
    throw new UserError(`Only "claude plugin eval" can give a case its ${listOf(unsupported)}.`);
  if (!script) return;
  if (!scaffolds) throw new UserError(`The case needs ${script}, which is run only by "eval run --scaffold".`);
  const bash = ownBash();
  if (!bash) throw new UserError(NO_BASH);
  const { status, stopped, stderr } = await runProcess(bash, [script], {
    cwd,
    env,
    seconds,
    signal,
    maxChars: 2 ** 22,
  });
  if (status !== 0) throw new UserError(`${script} failed (${stopped ?? status}). ${shorten(stderr, 300)}`);
}

/** The user's model comes before the case's, and their time limit caps its own. */
export function optionsFor(pluginEval: PluginEval | undefined, options: AgentOptions): AgentOptions {
  const { model, timeout_seconds: seconds, env } = pluginEval?.execution ?? {};
  const variables = Object.entries(asRecord(env)).filter(([name]) => name.startsWith('EVAL_'));
  return {
    ...options,
    model: options.model ?? asString(model),
    seconds: Math.min(options.seconds, asNumber(seconds) ?? Infinity),
    env: { ...options.env, ...Object.fromEntries(variables.map(([name, value]) => [name, String(value)])) },
  };
}

/** In that format, a file tool without a path is meant for the run's folder, where our runs may use it anyway. */
const CONFINED_TOOLS = /^(?:Read|Glob|Grep|Write|Edit|NotebookEdit|Skill)(?:\(\*\))?$/;

export const rulesOf = ({ allow = [], pluginEval }: RunnableCase): readonly string[] =>
  pluginEval ? allow.filter((rule) => !CONFINED_TOOLS.test(rule)) : allow;

export function limitsOf(pluginEval: PluginEval | undefined): Pick<AgentTask, 'maxTurns' | 'flags'> {
  if (!pluginEval) return {};
  const { max_turns: turns, disallowed_tools: tools, append_system_prompt: addition } = pluginEval.execution;
  return {
    maxTurns: asNumber(turns) ?? DEFAULT_TURNS,
    flags: [
      ...asStrings(tools).map((tool) => `--disallowedTools=${tool}`),
      ...asStrings(addition).map((text) => `--append-system-prompt=${text}`),
    ],
  };
}
