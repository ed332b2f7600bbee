import { unique } from '../../base/collections';
import { messageOf } from '../../base/errors';
import { isNameOf } from '../../catalog/names';
import { inTemporaryFolder } from '../../platform/temporary';
import { AgentUnavailable, modelAsker, runAgent, SMALLEST_BUDGET_USD } from './agent';
import { failedToRun, gradeRun, type Run } from './grade';
import { howToAllow, ruleForRefusedInjection, suggestedRules } from './permissions';
import type { RunOptions, RunPlan } from './plan';
import { limitsOf, optionsFor, rulesOf, scaffold } from './plugin-eval/running';
import { agentFilesIn, filesIn } from './run-folder';
import { layOut } from './stage';
import { saveResults } from './store';

function runOnce(
  { entry }: RunPlan,
  { each, prompt, stage }: RunPlan['jobs'][number],
  options: RunOptions,
  budgetUsd: number,
  spend: (usd: number) => void,
): Promise<Run> {
  return inTemporaryFolder(async (root) => {
    const { pluginEval } = each;
    const allow = ['Edit(./**)', ...rulesOf(each)];
    let layout = layOut(root, stage, allow);
    const { cwd } = layout.task;
    await scaffold(pluginEval, cwd, options);
    // A scaffold may have copied a project's settings, skills or subagents into the folder.
    if (pluginEval?.scaffold) layout = layOut(root, stage, allow, agentFilesIn(cwd));
    const looksAtFiles = Boolean(each.result?.files ?? pluginEval);
    const before = looksAtFiles ? filesIn(cwd) : [];
    const task = { ...layout.task, ...limitsOf(pluginEval), prompt, budgetUsd };
    const { trace, missingRules } = await runAgent(optionsFor(pluginEval, options), task);
    spend(trace.costUsd ?? 0);

    const suggested = (rules: readonly string[]): string[] =>
      suggestedRules(rules, entry.skill.allowedTools, layout.paths);
    // The stream does not show a typed /name.
    const typed = /^\/(\S+)/.exec(prompt)?.[1];
    const isTyped = typed !== undefined && !options.isBaseline && entry.skill.userInvocable && isNameOf(entry, typed);
    const injection = stage.isConfined ? ruleForRefusedInjection(entry, trace, isTyped) : undefined;
    if (injection && each.expect !== 'not-loaded') {
      const cause = `${entry.command} could not load, because the case does not allow one of its injected commands.`;
      const notAllowed = `${cause} ${howToAllow(each, suggested([injection]))}`;
      const run = failedToRun(each, prompt, notAllowed);
      return { ...run, notAllowed: run.error };
    }
    // A skill that was chosen counts, even if its command was then refused.
    const skills = unique([...(isTyped || injection ? [entry.command] : []), ...trace.skills]);
    const aids = {
      folder: looksAtFiles ? { before, after: filesIn(cwd) } : undefined,
      judge: modelAsker(options, spend),
      isBaseline: options.isBaseline,
      missingRules: suggested([...missingRules, ...layout.missingRules]),
    };
    return gradeRun(entry, each, { ...trace, skills }, aids);
  });
}

const NOT_FINISHED = 'Not all runs were made: the evaluation is still running, or its process was ended.';

/** Stores results that say they are incomplete, so that no older result can pass for this one. Returns their files. */
function beginResults(plans: readonly RunPlan[]): string[] {
  return plans
    .filter(({ jobs }) => jobs.length > 0)
    .map(({ view, entry, results }) => {
      results.stopped = NOT_FINISHED;
      return saveResults(view, entry, results);
    });
}

async function endResults({ view, entry, results, jobs, unfinished }: RunPlan, stopped?: string): Promise<void> {
  for (const each of unfinished)
    results.runs.push(
      await gradeRun(entry, each, { format: 'none', prompt: each.prompt, tools: [], skills: [], answer: null }),
    );
  results.stopped = stopped;
  if (jobs.length > 0) saveResults(view, entry, results);
}

/** Stores the results after every run, so that an interruption loses none that finished. Returns their files. */
export async function runPlans(
  plans: readonly RunPlan[],
  options: RunOptions,
  { onStart, onRun }: { onStart?: () => void; onRun: (run: Run, caseId: string) => void },
): Promise<string[]> {
  const queue = plans.flatMap((plan) => plan.jobs.map((job) => ({ plan, job })));
  const files = beginResults(plans);
  const open = new Set(plans);
  onStart?.();
  let spent = 0;
  let reserved = 0;
  let idle = options.jobs;
  let stopped: string | undefined;

  async function work(): Promise<void> {
    while (queue.length > 0 && !stopped && !options.signal?.aborted) {
      // Runs that go on at once share what is left, so that together they stay under the cap.
      const share = (options.maxCostUsd - spent - reserved) / Math.min(idle, queue.length);
      if (share < SMALLEST_BUDGET_USD) return;
      const { plan, job } = queue.shift()!;
      reserved += share;
      idle--;
      let isUnavailable = false;
      const run = await runOnce(plan, job, options, share, (usd) => (spent += usd)).catch((error: unknown) => {
        isUnavailable = error instanceof AgentUnavailable;
        return failedToRun(job.each, job.prompt, messageOf(error));
      });
      reserved -= share;
      idle++;
      if (options.signal?.aborted && run.outcome === 'error') return;
      if (isUnavailable || (!run.notAllowed && ACCOUNT_TROUBLE.test(run.error ?? '')))
        stopped = `Stopped, since further runs would fail too: ${run.error}`;
      plan.results.runs.push(run);
      if (plan.results.runs.length < plan.jobs.length) saveResults(plan.view, plan.entry, plan.results);
      else {
        open.delete(plan);
        await endResults(plan);
      }
      onRun(run, job.each.id);
    }
  }
  await Promise.all(Array.from({ length: options.jobs }, work));

  stopped ??= options.signal?.aborted
    ? 'Interrupted. The finished runs are kept.'
    : `Stopped at the cost limit of $${options.maxCostUsd}.`;
  for (const plan of open) await endResults(plan, plan.jobs.length > 0 ? stopped : undefined);
  return files;
}

/** How agents and their APIs say that a login or a quota is the trouble. They give no code for it. */
const ACCOUNT_TROUBLE = /log ?in|api key|authenticat|credit balance|rate.?limit|usage limit|\b(?:401|429)\b/i;
