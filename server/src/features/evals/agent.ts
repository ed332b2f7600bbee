import path from 'node:path';
import type { AskModel } from '../../base/ask-model';
import { unique } from '../../base/collections';
import { UserError } from '../../base/errors';
import { parseJson } from '../../base/json';
import { LIMITS } from '../../base/limits';
import { asRecord, asString, type Values } from '../../base/values';
import { shorten } from '../../base/wording';
import { readJsonFile } from '../../platform/json-file';
import { posixForm } from '../../platform/paths';
import { type ProcessOptions, type ProcessResult, runProcess } from '../../platform/processes';
import type { System } from '../../platform/system';
import { inTemporaryFolder } from '../../platform/temporary';
import { writeAtomically } from '../../platform/writing';
import { readTraceFile } from '../../traces/files';
import { numberOf, type Trace } from '../../traces/trace';
import type { AgentView } from '../../workspace/project';
import { rulesForRefusedCalls } from './permissions';

const HELPERS = ['apiKeyHelper', 'awsAuthRefresh', 'awsCredentialExport'];
const LOGIN_KEYS = [...HELPERS, 'env', 'model'];

/** What of the user's settings a run needs to reach their model. The whole file would bring their hooks along. */
export function loginSettings({ files, setup }: AgentView): Values {
  const { values = {} } = readJsonFile(files, files.path.join(setup.configDir, 'settings.json')) ?? {};
  return Object.fromEntries(Object.entries(values).filter(([key]) => LOGIN_KEYS.includes(key)));
}

/**
 * Moves the login from the settings into the environment, so that no file holds a key. A helper's command may hold one
 * too. On Windows it stays a setting, since we do not know which shell will run it.
 */
function splitLogin({ env, ...login }: Values): { settings: Values; env: Record<string, string> } {
  const settings = { ...login };
  const variables = Object.fromEntries(Object.entries(asRecord(env)).map(([name, value]) => [name, String(value)]));
  for (const helper of path.sep === '/' ? HELPERS : []) {
    const command = login[helper];
    if (typeof command !== 'string') continue;
    const variable = `SKILLWRIGHT_${helper.toUpperCase()}`;
    variables[variable] = command;
    settings[helper] = `eval "$${variable}"`;
  }
  return { settings, env: variables };
}

export interface AgentOptions {
  /** The `claude` binary. */
  readonly claude: string;
  /** A program with its arguments, in place of `claude`. It gets the prompt on standard input and prints a trace. */
  readonly command?: readonly string[];
  readonly model?: string;
  readonly seconds: number;
  readonly env: System['env'];
  /** See `loginSettings`. */
  readonly login?: Values;
  readonly signal?: AbortSignal;
}

/** Every further run would fail in the same way. */
export class AgentUnavailable extends UserError {}

export const MOST_TURNS = 30;
/** A run's budget is passed with four decimals. */
export const SMALLEST_BUDGET_USD = 0.0001;
/** No settings of the user's, so no personal skill can win; and whatever would need a permission is refused. */
const ISOLATED = [
  '-p',
  '--setting-sources',
  'project',
  '--permission-mode',
  'default',
  '--permission-prompts',
  'none',
  '--no-session-persistence',
];
/** These need no permission, but act outside the run. */
const OUTWARD_TOOLS = ['Artifact', 'PushNotification', 'RemoteTrigger', 'SendMessage', 'ShareOnboardingGuide'];

/**
 * Starts `claude` with the user's login. The settings go into a file, since all users of a machine see the arguments.
 */
function runClaude(
  { claude, login = {} }: AgentOptions,
  settings: Values,
  args: readonly string[],
  options: ProcessOptions,
): Promise<ProcessResult> {
  const access = splitLogin(login);
  return inTemporaryFolder((folder) => {
    const file = path.join(folder, 'settings.json');
    // The agent could write to its memory in the home folder without a permission.
    writeAtomically(file, JSON.stringify({ ...access.settings, autoMemoryEnabled: false, ...settings }));
    return runProcess(claude, ['--settings', file, ...ISOLATED, ...args], {
      ...options,
      env: { ...options.env, ...access.env },
    });
  });
}

/** A rule names an absolute path with two slashes. */
const readingRule = (folder: string): string => `Read(/${posixForm(path, folder)}/**)`;

function requireOutput({ stopped, stdout, stderr, status }: ProcessResult, program: string, seconds: number): void {
  if (stopped === 'not-found' || stopped === 'cannot-start')
    throw new AgentUnavailable(`"${program}" was not found, or cannot be started. Install it, or give its path.`);
  if (stopped === 'batch-file')
    throw new UserError(
      `"${program}" is a batch file, which cannot pass on line breaks, or quotes combined with & | < > ^. Give ` +
        'the path of the program that it starts.',
    );
  if (stopped === 'time') throw new UserError(`The run was stopped after ${seconds} seconds.`);
  if (stopped === 'output') throw new UserError('The run was stopped because it printed too much output.');
  if (stopped === 'cancelled') throw new UserError('The run was canceled.');
  if (!/^\s*[[{"]/.test(stdout))
    throw new UserError(
      `"${program}" ended with status ${status} and printed no trace: ${shorten(stderr || stdout, 300)}`,
    );
}

export interface AgentTask {
  readonly cwd: string;
  readonly prompt: string;
  readonly allow: readonly string[];
  readonly pluginDirs: readonly string[];
  readonly budgetUsd: number;
  readonly maxTurns?: number;
  /** Without this, no MCP server is started. */
  readonly hasServers?: boolean;
  readonly flags?: readonly string[];
  readonly settings?: Values;
  readonly isEnough?: (line: string) => boolean;
}

function argumentsFor({ model }: AgentOptions, task: AgentTask): string[] {
  const { allow, pluginDirs, budgetUsd, maxTurns = MOST_TURNS, flags = [] } = task;
  // One rule for the folder that holds them all, since Windows bounds the length of a command.
  const reading = unique(pluginDirs.map((dir) => path.dirname(dir))).map(readingRule);
  return [
    ...['--output-format', 'stream-json', '--verbose'],
    ...['--max-turns', String(maxTurns), '--max-budget-usd', budgetUsd.toFixed(4)],
    ...(model ? ['--model', model] : []),
    ...pluginDirs.flatMap((dir) => ['--plugin-dir', dir]),
    ...(task.hasServers ? [] : ['--strict-mcp-config']),
    ...OUTWARD_TOOLS.filter((tool) => !allow.includes(tool)).map((tool) => `--disallowedTools=${tool}`),
    ...flags,
    `--allowedTools=${[...reading, ...allow].join(',')}`,
  ];
}

export interface AgentRun {
  readonly trace: Trace;
  /** The rules that would have allowed the calls which were refused. */
  readonly missingRules: readonly string[];
}

export async function runAgent(options: AgentOptions, task: AgentTask): Promise<AgentRun> {
  const { claude, command, model, seconds, signal, env } = options;
  const { cwd, prompt, isEnough, settings = {} } = task;
  const program = command?.[0] ?? claude;
  const processOptions = {
    cwd,
    input: prompt,
    seconds,
    signal,
    isEnough,
    maxChars: LIMITS.traceValueChars,
    env: { ...env, SKILLWRIGHT_PROMPT: prompt },
  };
  const result = await (command
    ? runProcess(program, command.slice(1), processOptions)
    : runClaude(options, settings, argumentsFor(options, task), processOptions));
  requireOutput(result, program, seconds);
  const isEndedEarly = result.stopped === 'enough';
  const printed = path.join(cwd, '..', 'trace');
  writeAtomically(printed, isEndedEarly ? result.stdout.slice(0, result.stdout.lastIndexOf('\n') + 1) : result.stdout);
  const trace = (await readTraceFile(printed)).at(-1);
  const died = !isEndedEarly && result.status !== 0 && trace?.costUsd === undefined;
  if (!trace || (died && !trace.error))
    throw new UserError(
      `"${program}" ended with status ${result.status} before the turn was over. ${shorten(result.stderr, 300)}`,
    );
  return {
    trace: { ...trace, prompt, model: trace.model ?? model },
    missingRules: command ? [] : rulesForRefusedCalls(result.stdout),
  };
}

/** A model without tools, in an empty folder. `onCost` hears what each question cost. */
export function modelAsker(options: AgentOptions, onCost?: (usd: number) => void): AskModel {
  const { claude, model, seconds, signal, env } = options;
  return (question, schema) =>
    inTemporaryFolder(async (cwd) => {
      const args = [
        '--strict-mcp-config',
        '--output-format',
        'json',
        '--max-turns',
        '3',
        '--json-schema',
        JSON.stringify(schema),
        ...(model ? ['--model', model] : []),
        '--tools',
        '',
      ];
      const processOptions = { cwd, env, input: question, seconds, signal, maxChars: 2 ** 22 };
      const result = await runClaude(options, { disableAllHooks: true }, args, processOptions);
      requireOutput(result, claude, seconds);
      const {
        structured_output: answer,
        result: text,
        total_cost_usd: cost,
      } = asRecord(parseJson(result.stdout).value);
      onCost?.(numberOf(cost) ?? 0);
      if (!answer)
        throw new UserError(shorten(asString(text) || 'The model did not answer in the requested format.', 200));
      return answer;
    });
}
