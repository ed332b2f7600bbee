import { type Command, Option } from 'commander';
import { type AgentView, loginSettings, RUN_DEFAULTS, type RunOptions } from '../../api';
import { positiveNumber, wholeNumber } from '../options';
import { fromHere } from '../paths';
import type { EvalFlags } from './flags';

export const withAgentOptions = (command: Command): Command =>
  command
    .option('--runs <count>', `runs of each prompt (default: ${RUN_DEFAULTS.runs})`, wholeNumber)
    .option('--jobs <count>', 'runs at a time', wholeNumber, RUN_DEFAULTS.jobs)
    .option('--timeout <seconds>', 'time limit of a run', positiveNumber, RUN_DEFAULTS.seconds)
    .option('--max-cost <dollars>', 'cost cap of all runs together', positiveNumber, RUN_DEFAULTS.maxCostUsd)
    .option('--model <model>', 'the model to run (default: that of your settings)')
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
