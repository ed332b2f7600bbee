import { type Command, Option } from 'commander';
import { type AgentView, loginSettings, RUN_DEFAULTS, type RunOptions } from '../../api';
import type { ServiceName } from '../../protocol/evals';
import { positiveNumber, wholeNumber } from '../options';
import { fromHere } from '../paths';
import type { ReportFlags } from './output';

export interface EvalFlags extends ReportFlags {
  readonly skill?: string;
  readonly prompt?: string;
  readonly turn?: number;
  readonly expect: 'loaded' | 'not-loaded';
  readonly save?: boolean;
  readonly case?: string[];
  readonly runs?: number;
  readonly scaffold?: boolean;
  readonly yes?: boolean;
  readonly jobs: number;
  readonly timeout: number;
  readonly maxCost: number;
  readonly model?: string;
  readonly claude?: string;
  readonly baseline?: boolean;
  readonly dryRun?: boolean;
  readonly to: ServiceName | 'plugin-eval';
  readonly dataset?: string;
}

export const JUDGE_OPTION = [
  '--claude <path>',
  'the claude binary used to call the model',
  RUN_DEFAULTS.claude,
] as const;

export const withAgentOptions = (command: Command): Command =>
  command
    .option('--runs <count>', `runs of each prompt (default: ${RUN_DEFAULTS.runs})`, wholeNumber)
    .option('--jobs <count>', 'how many runs to start in parallel', wholeNumber, RUN_DEFAULTS.jobs)
    .option('--timeout <seconds>', 'the time limit for each run', positiveNumber, RUN_DEFAULTS.seconds)
    .option('--max-cost <dollars>', 'the cost limit for all runs together', positiveNumber, RUN_DEFAULTS.maxCostUsd)
    .option('--model <model>', 'the model to use (default: the one in your settings)')
    .option('--claude <path>', 'the claude binary (default: the one on the PATH)');

export const expectOption = (): Option =>
  new Option('--expect <what>', 'whether the skill should load').choices(['loaded', 'not-loaded']).default('loaded');

/** From here on, a signal cancels the runs in place of ending this program. */
export function agentOptionsOf(view: AgentView, flags: EvalFlags): RunOptions {
  const interruption = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => interruption.abort());
  const { claude = RUN_DEFAULTS.claude, runs, jobs, model, timeout: seconds, maxCost: maxCostUsd } = flags;
  return {
    claude: /[\\/]/.test(claude) ? fromHere(claude) : claude,
    env: process.env,
    login: loginSettings(view),
    runs,
    jobs,
    model,
    seconds,
    maxCostUsd,
    signal: interruption.signal,
  };
}
