import { configuredCommand, planRuns, privateFilesNote, runPlans, skillsWithCases, type RunOptions } from '../../api';
import { sum } from '../../base/collections';
import { UserError } from '../../base/errors';
import { countOf, printable } from '../../base/wording';
import { showFile } from '../paths';
import { openSession } from '../session';
import { openSkill } from '../skill-argument';
import { printJson, remark } from '../terminal';
import { agentOptionsOf } from './agent-options';
import type { EvalFlags } from './flags';
import { present, writeReports } from './output';

export async function run(flags: EvalFlags): Promise<void> {
  const { view, entry: named } = flags.skill
    ? openSkill(flags.skill, flags)
    : { view: openSession(flags), entry: undefined };
  const entries = named ? [named] : skillsWithCases(view);
  if (entries.length === 0)
    throw new UserError('No skill of this project has cases. Start with "eval init" or "eval add".');

  const options: RunOptions = {
    ...agentOptionsOf(view, flags),
    command: flags.claude ? undefined : configuredCommand(view),
    isBaseline: flags.baseline,
    only: flags.case,
    scaffolds: flags.scaffold,
  };
  const { claude, jobs, seconds, maxCostUsd } = options;
  const plans = entries.map((entry) => planRuns(view, entry, options));
  const total = sum(plans.map((plan) => plan.jobs.length));
  remark(
    `Will make ${countOf(total, 'run')} with ${printable(options.command?.join(' ') ?? claude)}, ${jobs} at a time, each for at most ${seconds} s, for at most $${maxCostUsd} in all.`,
  );
  const note = privateFilesNote(plans);
  if (note) remark(printable(note));
  if (flags.dryRun) return flags.format === 'json' ? printJson({ planned: total }) : undefined;

  let done = 0;
  const evaluated = plans.map(({ results, entry }) => ({ results, file: entry.file }));
  const stored = await runPlans(plans, options, {
    // If this process is killed, the reports of an earlier evaluation must not remain in their place.
    onStart: () => void writeReports(evaluated, flags),
    onRun: (made) => remark(`[${++done}/${total}] ${printable(made.case)}: ${made.outcome}`),
  });
  for (const file of stored) remark(`Stored in ${showFile(file)}.`);
  present(evaluated, flags, { files: stored });
}
