import fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { AskModel } from '../../evals/judge';
import type { Trace } from '../../evals/traces/trace';
import { parseJson } from '../../text/json';
import { LIMITS } from '../../text/limits';
import { asNumber, asRecord, asString, UserError } from '../../text/values';
import { shorten } from '../../text/wording';
import { type ProcessResult, runProcess } from '../processes';
import { readTraceFile } from '../trace-files';

export interface AgentOptions {
  /** The `claude` binary. */
  readonly claude: string;
  /** A program with its arguments, in place of `claude`. It gets the prompt on standard input and prints a trace. */
  readonly command?: readonly string[];
  readonly model?: string;
  readonly seconds: number;
  readonly signal?: AbortSignal;
}

const MOST_TURNS = 30;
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

export async function inTemporaryFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(tmpdir(), 'skillwright-')));
  try {
    return await work(folder);
  } finally {
    fs.rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

function requireOutput({ stopped, stdout, stderr, status }: ProcessResult, program: string, seconds: number): void {
  if (stopped === 'not-found' || stopped === 'cannot-start')
    throw new UserError(`"${program}" was not found, or cannot be started. Install it, or give its path.`);
  if (stopped)
    throw new UserError(
      stopped === 'time'
        ? `The run was ended after ${seconds} seconds.`
        : stopped === 'output'
          ? 'The run printed too much.'
          : 'The run was cancelled.',
    );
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
}

export async function runAgent(
  { claude, command, model, seconds, signal }: AgentOptions,
  { cwd, prompt, allow, pluginDirs, budgetUsd }: AgentTask,
): Promise<Trace> {
  const [program = claude, ...args] = command ?? [
    claude,
    ...ISOLATED,
    ...[
      '--output-format',
      'stream-json',
      '--verbose',
      '--max-turns',
      String(MOST_TURNS),
      '--max-budget-usd',
      budgetUsd.toFixed(4),
    ],
    ...(model ? ['--model', model] : []),
    ...pluginDirs.flatMap((dir) => ['--plugin-dir', dir]),
    `--allowedTools=${['Skill', 'Edit(./**)', ...allow].join(',')}`,
  ];
  const result = await runProcess(program, args, {
    cwd,
    input: prompt,
    seconds,
    signal,
    maxChars: LIMITS.traceValueChars,
    env: { ...process.env, SKILLWRIGHT_PROMPT: prompt },
  });
  requireOutput(result, program, seconds);
  const printed = path.join(cwd, '..', 'trace');
  fs.writeFileSync(printed, result.stdout);
  const trace = (await readTraceFile(printed)).at(-1);
  const died = result.status !== 0 && trace?.costUsd === undefined;
  if (!trace || (died && !trace.error))
    throw new UserError(
      `"${program}" ended with status ${result.status} before the turn was over. ${shorten(result.stderr, 300)}`,
    );
  return { ...trace, prompt, model: trace.model ?? model };
}

/** A model without tools, in an empty folder. `onCost` hears what each question cost. */
export function modelAsker({ claude, model, seconds, signal }: AgentOptions, onCost?: (usd: number) => void): AskModel {
  return (question, schema) =>
    inTemporaryFolder(async (cwd) => {
      const args = [
        ...ISOLATED,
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
      const result = await runProcess(claude, args, { cwd, input: question, seconds, signal, maxChars: 2 ** 22 });
      requireOutput(result, claude, seconds);
      const {
        structured_output: answer,
        result: text,
        total_cost_usd: cost,
      } = asRecord(parseJson(result.stdout).value);
      onCost?.(asNumber(cost) ?? 0);
      if (!answer) throw new UserError(shorten(asString(text) || 'It gave no answer in the form asked for.', 200));
      return answer;
    });
}
