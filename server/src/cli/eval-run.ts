import { hasFolder, isReadOnly } from '../catalog/model';
import { casesOf } from '../evals/cases';
import { carryOut, planRuns, RUN_DEFAULTS, type RunOptions } from '../node/evals/runner';
import { sum, UserError } from '../text/values';
import { countOf, printable } from '../text/wording';
import type { EvalFlags } from './eval-flags';
import { present } from './eval-output';
import { fromHere, showFile } from './paths';
import { openSession } from './session';
import { openSkill } from './skill-argument';
import { printJson, remark } from './terminal';

export async function run(flags: EvalFlags): Promise<void> {
  const session = flags.skill ? openSkill(flags.skill, flags) : { ...openSession(flags), entry: undefined };
  const { project, catalog, files } = session;
  const entries = session.entry
    ? [session.entry]
    : catalog.entries
        .filter(hasFolder)
        .filter(
          (entry) => !isReadOnly(entry) && entry.level !== 'personal' && casesOf(files, entry.baseDir).length > 0,
        );
  if (entries.length === 0)
    throw new UserError('No skill of this project has cases. Start with "eval init" or "eval add".');

  const interruption = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => interruption.abort());
  const { runs, jobs, model, timeout: seconds, maxCost: maxCostUsd, baseline: isBaseline, case: only } = flags;
  const claude =
    flags.claude && /[\\/]/.test(flags.claude) ? fromHere(flags.claude) : (flags.claude ?? RUN_DEFAULTS.claude);
  const options: RunOptions = {
    claude,
    command: flags.claude ? undefined : project.evalCommand(),
    runs,
    jobs,
    model,
    seconds,
    maxCostUsd,
    isBaseline,
    only,
    signal: interruption.signal,
  };
  const plans = entries.map((entry) => planRuns(files, catalog, entry, options));
  const total = sum(plans.map((plan) => plan.jobs.length));
  remark(
    `Will make ${countOf(total, 'run')} with ${printable(options.command?.join(' ') ?? claude)}, ${jobs} at a time, each for at most ${seconds} s, for at most $${maxCostUsd} in all.`,
  );
  if (flags.dryRun) return flags.format === 'json' ? printJson({ planned: total }) : undefined;

  let done = 0;
  const stored = await carryOut(plans, options, (made) =>
    remark(`[${++done}/${total}] ${printable(made.case)}: ${made.outcome}`),
  );
  for (const file of stored) remark(`Stored in ${showFile(file)}.`);
  present(
    plans.map(({ results, entry }) => ({ results, file: entry.file })),
    flags,
    { files: stored },
  );
}
