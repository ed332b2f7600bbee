import { type Command, Option } from 'commander';
import {
  addCases,
  compareResults,
  comparisonText,
  exportEvals,
  initCases,
  latestPair,
  latestResults,
  pluginEvalPlan,
  readResults,
} from '../../api';
import { UserError } from '../../base/errors';
import { countOf, printable, printableLines } from '../../base/wording';
import { carryOutPlan, YES_OPTION } from '../changes';
import { addCommand, repeatable, wholeNumber } from '../options';
import { existingPath } from '../paths';
import { openSkill } from '../skill-argument';
import { print, printJson, remark } from '../terminal';
import { expectOption, withAgentOptions } from './agent-options';
import type { EvalFlags } from './flags';
import { present } from './output';
import { run } from './run';
import { chosenTraces, grade, printAdded } from './traces';

function compare(paths: string[], flags: EvalFlags): void {
  if (paths.length !== 0 && paths.length !== 2) throw new UserError('Give two result files, or none and --skill.');
  const [before, after] =
    paths.length > 0 ? paths.map(existingPath).map(readResults) : latestPair(openSkill(flags.skill, flags).entry);
  const comparison = compareResults(before!, after!);
  if (flags.format === 'json') printJson(comparison);
  else print(printableLines(comparisonText(comparison)));
  if (comparison.isIncomplete) process.exitCode = 2;
  else process.exitCode = comparison.verdict === 'worse' ? 1 : 0;
}

export function addEval(program: Command): void {
  const parent = program
    .command('eval')
    .description('turn traces into cases, run them, and tell whether a skill got better');
  const command = (signature: string, summary: string): Command =>
    addCommand(parent, signature, summary).option('--skill <name>', "the skill's name, or the path of its folder");
  const readingTraces = (each: Command): Command =>
    each
      .option('--turn <number>', 'only this turn, counted from 1', wholeNumber)
      .option('--prompt <text>', 'the prompt, where the trace does not record it');
  const reporting = (each: Command): Command =>
    each
      .option('--html <file>', 'write a report to read in a browser')
      .option('--junit <file>', 'write a report for CI');

  command('init', 'scaffold a starter set of cases').action((flags: EvalFlags) => {
    const { view, entry } = openSkill(flags.skill, flags);
    printAdded(initCases(view, entry), flags);
  });
  readingTraces(command('add <traces...>', 'save each turn of the traces as a case'))
    .addOption(expectOption())
    .action(async (sources: string[], flags: EvalFlags) => {
      const { view, entry } = openSkill(flags.skill, flags);
      const traces = await chosenTraces(sources, flags);
      const update = addCases(view, entry, traces, flags.expect);
      printAdded(update, flags);
      if (update.added.length > 0 && traces.length > sources.length)
        remark('Each turn became a case that runs alone. Remove those that answer an earlier turn; --turn picks one.');
    });
  reporting(
    readingTraces(command('grade <traces...>', 'grade traces against the cases with the same prompt, without a model')),
  )
    .option('--save', 'store the results, for compare and export')
    .action(grade);
  withAgentOptions(reporting(command('run [skill]', "run the cases of one skill, or of all the project's")))
    .option('--case <id>', 'only this case; repeatable', repeatable)
    .option('--scaffold', 'run the scaffold scripts that cases name')
    .option('--baseline', 'run without the skill')
    .option('--dry-run', 'only say how many runs it would make')
    .action((skill: string | undefined, flags: EvalFlags) => run({ ...flags, skill: flags.skill ?? skill }));
  reporting(command('report', 'show the newest stored results')).action((flags: EvalFlags) => {
    const { entry } = openSkill(flags.skill, flags);
    present([{ results: latestResults(entry, 1)[0]!, file: entry.file }], flags);
  });
  command('compare [results...]', 'compare two results, by default the newest two').action(compare);
  command('export', 'write the cases and the newest scores to a service, or the cases in another format')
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
