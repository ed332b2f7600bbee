import { type Command, Option } from 'commander';
import {
  addCases,
  compareResults,
  comparisonText,
  configuredCommand,
  exportEvals,
  initCases,
  latestPair,
  latestResults,
  planRuns,
  pluginEvalPlan,
  privateFilesNote,
  readResults,
  type RunOptions,
  runPlans,
  skillsWithCases,
} from '../../api';
import { sum } from '../../base/collections';
import { UserError } from '../../base/errors';
import { countOf, printable, printableLines } from '../../base/wording';
import { carryOutPlan, YES_OPTION } from '../changes';
import { addCommand, repeatable, wholeNumber } from '../options';
import { existingPath, showFile } from '../paths';
import { openSession } from '../session';
import { openSkill } from '../skill-argument';
import { print, printJson, remark } from '../terminal';
import { agentOptionsOf, type EvalFlags, expectOption, withAgentOptions } from './options';
import { present, writeReports } from './output';
import { chosenTraces, grade, printAdded } from './traces';

async function run(flags: EvalFlags): Promise<void> {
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
    `Starting ${countOf(total, 'run')} with ${printable(options.command?.join(' ') ?? claude)}, ${jobs} at a ` +
      `time. The limits are ${seconds} s per run and $${maxCostUsd} in total.`,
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

function compare(paths: string[], flags: EvalFlags): void {
  if (paths.length !== 0 && paths.length !== 2)
    throw new UserError('Give either two result files, or --skill to compare its newest results.');
  const [before, after] =
    paths.length > 0 ? paths.map(existingPath).map(readResults) : latestPair(openSkill(flags.skill, flags).entry);
  const comparison = compareResults(before!, after!);
  if (flags.format === 'json') printJson(comparison);
  else print(printableLines(comparisonText(comparison)));
  if (comparison.isIncomplete) process.exitCode = 2;
  else process.exitCode = comparison.verdict === 'worse' ? 1 : 0;
}

export function addEval(program: Command): void {
  const parent = program.command('eval').description('create and run eval cases, and compare the results');
  const command = (signature: string, summary: string): Command =>
    addCommand(parent, signature, summary).option('--skill <name>', "the skill's name, or the path of its folder");
  const readingTraces = (each: Command): Command =>
    each
      .option('--turn <number>', 'use only this turn, counted from 1', wholeNumber)
      .option('--prompt <text>', 'the prompt, if the trace does not record it');
  const reporting = (each: Command): Command =>
    each
      .option('--html <file>', 'write a report to read in a browser')
      .option('--junit <file>', 'write a report for CI');

  command('init [skill]', 'write starter cases from the descriptions of the skill and of similar skills').action(
    (skill: string | undefined, flags: EvalFlags) => {
      const { view, entry } = openSkill(flags.skill ?? skill, flags);
      printAdded(initCases(view, entry), flags);
    },
  );
  readingTraces(command('add <traces...>', 'save each turn of the traces as a case'))
    .addOption(expectOption())
    .action(async (sources: string[], flags: EvalFlags) => {
      const { view, entry } = openSkill(flags.skill, flags);
      const traces = await chosenTraces(sources, flags);
      const update = addCases(view, entry, traces, flags.expect);
      printAdded(update, flags);
      if (update.added.length > 0 && traces.length > sources.length)
        remark(
          'Each turn became a separate case. Remove any that depend on an earlier turn, or use --turn to add only one.',
        );
    });
  reporting(
    readingTraces(command('grade <traces...>', 'grade traces against the cases with the same prompt, without a model')),
  )
    .option('--save', 'store the results, for compare and export')
    .action(grade);
  withAgentOptions(reporting(command('run [skill]', 'run the cases of one skill, or of every skill in the project')))
    .option('--case <id>', 'run only this case; repeatable', repeatable)
    .option('--scaffold', 'run the scaffold scripts that cases name')
    .option('--baseline', 'run without the skill')
    .option('--dry-run', 'print the number of runs, without starting any')
    .action((skill: string | undefined, flags: EvalFlags) => run({ ...flags, skill: flags.skill ?? skill }));
  reporting(command('report', 'show the newest stored results')).action((flags: EvalFlags) => {
    const { entry } = openSkill(flags.skill, flags);
    present([{ results: latestResults(entry, 1)[0]!, file: entry.file }], flags);
  });
  command('compare [results...]', 'compare two results, by default the newest two').action(compare);
  command('export', 'send the cases and the newest scores to a service, or export the cases to another format')
    .addOption(
      new Option('--to <target>', 'the service or format')
        .choices(['langfuse', 'langsmith', 'plugin-eval'])
        .makeOptionMandatory(),
    )
    .option(...YES_OPTION)
    .option('--dataset <name>', 'the dataset (default: skillwright-<skill>)')
    .action(async (flags: EvalFlags) => {
      const { view, entry } = openSkill(flags.skill, flags);
      if (flags.to === 'plugin-eval') {
        const plan = pluginEvalPlan(view, entry);
        return carryOutPlan(plan, flags, {
          files: plan.steps.flatMap(({ path, tree }) => (tree.length > 0 ? path : [])),
        });
      }
      const sent = await exportEvals(view, entry, flags.to, process.env, flags.dataset);
      if (flags.format === 'json') return printJson(sent);
      print(`Sent ${countOf(sent.cases, 'case')} and ${countOf(sent.scores, 'score')} to the dataset ${sent.dataset}.`);
      for (const note of sent.notes) print(printable(note));
    });
}
