import type { Catalog, SkillEntry } from '../../catalog/model';
import { isNameOf } from '../../catalog/names';
import { casesOf, isUnfinished, type PlacedCase, promptsOf } from '../../evals/cases';
import { failedToRun, gradeRun, type Run } from '../../evals/grade';
import type { Results } from '../../evals/results';
import type { FileStore } from '../../files/file-store';
import { messageOf, unique, UserError } from '../../text/values';
import type { FolderFile } from '../folders';
import { type AgentOptions, inTemporaryFolder, modelAsker, runAgent } from './agent';
import { layOut, type Stage, stageOf } from './stage';
import { fixtureFiles, newResults, saveResults } from './store';

export const RUN_DEFAULTS = { claude: 'claude', runs: 3, jobs: 3, seconds: 300, maxCostUsd: 5 };

export interface RunOptions extends AgentOptions {
  readonly runs: number;
  readonly jobs: number;
  readonly maxCostUsd: number;
  readonly isBaseline?: boolean;
  /** The ids of the cases to run. By default, all. */
  readonly only?: readonly string[];
}

/** All that one skill's evaluation will do, settled before anything is spent. */
export interface Plan {
  readonly entry: SkillEntry;
  readonly stage: Stage;
  readonly results: Results;
  readonly unfinished: readonly PlacedCase[];
  readonly jobs: readonly {
    readonly each: PlacedCase;
    readonly prompt: string;
    readonly fixtures: readonly FolderFile[];
  }[];
}

/** Errors that the next run would meet too. */
const LASTING =
  /was not found, or cannot be started|log ?in|api key|authenticat|credit balance|rate.?limit|usage limit|\b(?:401|429)\b/i;

export function planRuns(
  files: FileStore,
  catalog: Catalog,
  entry: SkillEntry,
  { only, runs, isBaseline = false, command }: RunOptions,
): Plan {
  const all = casesOf(files, entry.baseDir);
  const unknown = only?.find((id) => !all.some((each) => each.id === id));
  if (unknown !== undefined) throw new UserError(`${entry.command} has no case "${unknown}".`);
  if (all.length === 0) throw new UserError(`${entry.command} has no cases. Start with "eval init" or "eval add".`);
  const cases = all.filter(({ id }) => !only || only.includes(id));
  const round = cases
    .filter((each) => !isUnfinished(each))
    .flatMap((each) => {
      const fixtures = (each.fixtures ?? []).flatMap((name) => fixtureFiles(entry, name));
      return promptsOf(each).map((prompt) => ({ each, prompt, fixtures }));
    });
  return {
    entry,
    stage: stageOf(catalog, entry, { isBaseline, isIsolated: !command }),
    results: newResults(entry, cases, isBaseline),
    unfinished: cases.filter(isUnfinished),
    // Round by round, so that an early end leaves some runs of every case.
    jobs: Array.from({ length: runs }, () => round).flat(),
  };
}

function runOnce(
  { entry, stage }: Plan,
  { each, prompt, fixtures }: Plan['jobs'][number],
  options: RunOptions,
  budgetUsd: number,
  spend: (usd: number) => void,
): Promise<Run> {
  return inTemporaryFolder(async (root) => {
    const { cwd, pluginDirs, madeFiles } = layOut(root, stage, fixtures);
    const trace = await runAgent(options, { cwd, prompt, pluginDirs, budgetUsd, allow: each.allow ?? [] });
    spend(trace.costUsd ?? 0);
    // The stream does not show a typed /name.
    const typed = /^\/(\S+)/.exec(prompt)?.[1];
    const isTyped = typed !== undefined && !options.isBaseline && entry.skill.userInvocable && isNameOf(entry, typed);
    const skills = unique([...(isTyped ? [entry.command] : []), ...trace.skills]);
    const aids = {
      madeFiles: each.result?.files ? madeFiles() : undefined,
      judge: modelAsker(options, spend),
      isBaseline: options.isBaseline,
    };
    return gradeRun(entry, each, { ...trace, skills }, aids);
  }).catch((error: unknown) => failedToRun(each, prompt, messageOf(error)));
}

/** Stores the results after every run, so that an interruption loses none that finished. Returns their files. */
export async function carryOut(
  plans: readonly Plan[],
  options: RunOptions,
  onRun: (run: Run, plan: Plan) => void,
): Promise<string[]> {
  const queue = plans.flatMap((plan) => plan.jobs.map((job) => ({ plan, job })));
  const saved = new Set<string>();
  let [spent, reserved, idle] = [0, 0, options.jobs];
  let stopped: string | undefined;

  async function work(): Promise<void> {
    while (queue.length > 0 && !stopped && !options.signal?.aborted) {
      // Runs that go on at once share what is left, so that together they stay under the cap.
      const share = (options.maxCostUsd - spent - reserved) / Math.min(idle, queue.length);
      if (share < 0.0001) return;
      const { plan, job } = queue.shift()!;
      [reserved, idle] = [reserved + share, idle - 1];
      const run = await runOnce(plan, job, options, share, (usd) => (spent += usd));
      [reserved, idle] = [reserved - share, idle + 1];
      if (options.signal?.aborted && run.outcome === 'error') return;
      if (run.error && LASTING.test(run.error)) stopped = `Stopped, since further runs would fail too: ${run.error}`;
      plan.results.runs.push(run);
      if (plan.results.runs.some(({ outcome }) => outcome !== 'error'))
        saved.add(saveResults(plan.entry, plan.results));
      onRun(run, plan);
    }
  }
  await Promise.all(Array.from({ length: options.jobs }, work));

  for (const { entry, results, jobs, unfinished } of plans) {
    const isStored = results.runs.some(({ outcome }) => outcome !== 'error');
    if (results.runs.length < jobs.length)
      results.stopped =
        stopped ??
        (options.signal?.aborted
          ? 'Interrupted. The finished runs are kept.'
          : `Stopped at the cost cap of $${options.maxCostUsd}.`);
    for (const each of unfinished)
      results.runs.push(
        await gradeRun(entry, each, { format: 'none', prompt: each.prompt, tools: [], skills: [], answer: null }),
      );
    if (isStored) saveResults(entry, results);
  }
  return [...saved];
}
