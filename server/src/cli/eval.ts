import { type Command, Option } from 'commander';
import { isReadOnly } from '../catalog/model';
import { addStarters, addTraces, type CasesUpdate, comparablePrompt, hasPrompt } from '../evals/case-writing';
import { casesOf } from '../evals/cases';
import { compareResults, comparisonText } from '../evals/compare';
import { gradeRun } from '../evals/grade';
import type { Trace } from '../evals/traces/trace';
import { exportEvals } from '../node/evals/export';
import { carryOut, planRuns, RUN_DEFAULTS, type RunOptions } from '../node/evals/runner';
import {
  hasFolder,
  latestResults,
  newResults,
  readResults,
  saveCases,
  saveResults,
  type SkillEntry,
} from '../node/evals/store';
import type { ServiceName } from '../node/services/access';
import { sum, UserError } from '../text/values';
import { countOf, printable, quoted } from '../text/wording';
import { present, type ReportFlags } from './eval-output';
import {
  addCommand,
  existingPath,
  fromHere,
  openSession,
  positiveNumber,
  repeatable,
  showFile,
  wholeNumber,
} from './session';
import { openSkill } from './skill-argument';
import { print, printJson, remark } from './terminal';
import { tracesOf } from './trace';

interface EvalFlags extends ReportFlags {
  readonly skill?: string;
  readonly prompt?: string;
  readonly turn?: number;
  readonly expect: 'loaded' | 'not-loaded';
  readonly save?: boolean;
  readonly case?: string[];
  readonly runs: number;
  readonly jobs: number;
  readonly timeout: number;
  readonly maxCost: number;
  readonly model?: string;
  readonly claude?: string;
  readonly baseline?: boolean;
  readonly dryRun?: boolean;
  readonly to: ServiceName;
  readonly dataset?: string;
}

async function chosenTraces(sources: string[], { turn, prompt }: EvalFlags): Promise<(Trace & { origin: string })[]> {
  const all = await tracesOf(sources);
  if (turn && turn > all.length) throw new UserError(`There is no turn ${turn}, only ${countOf(all.length, 'turn')}.`);
  return (turn ? all.slice(turn - 1, turn) : all).map((trace) => ({
    ...trace,
    prompt: trace.prompt ?? prompt ?? null,
  }));
}

function store(entry: SkillEntry, update: CasesUpdate, flags: EvalFlags): void {
  saveCases(entry, update);
  const { added, file } = update;
  const listed = added.map(({ id, prompt }) => printable(`  ${id}: ${quoted(comparablePrompt(prompt))}`));
  if (flags.format === 'json') printJson({ added: added.length, file });
  else
    print(
      added.length > 0
        ? [`Added ${countOf(added.length, 'case')} to ${showFile(file)}.`, ...listed].join('\n')
        : `${showFile(file)} has these cases already.`,
    );
}

async function grade(sources: string[], flags: EvalFlags): Promise<void> {
  const { files, entry } = openSkill(flags.skill, flags);
  const cases = casesOf(files, entry.baseDir);
  const results = newResults(entry, cases);
  const unmatched: (string | null)[] = [];
  for (const trace of await chosenTraces(sources, flags)) {
    const matching = cases.filter((each) => trace.prompt !== null && hasPrompt(each, trace.prompt));
    for (const each of matching) results.runs.push(await gradeRun(entry, each, trace));
    if (matching.length > 0) continue;
    unmatched.push(trace.prompt);
    remark(
      trace.prompt === null
        ? `${trace.origin} does not record its prompt; give it with --prompt.`
        : `No case has the prompt ${quoted(comparablePrompt(trace.prompt))}; "eval add" saves it as one.`,
    );
  }
  if (flags.save && results.runs.length > 0) remark(`Stored in ${showFile(saveResults(entry, results))}.`);
  present([{ results, file: entry.file }], flags, { unmatched });
}

async function run(flags: EvalFlags): Promise<void> {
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

function compare(paths: string[], flags: EvalFlags): void {
  if (paths.length !== 0 && paths.length !== 2) throw new UserError('Give two result files, or none and --skill.');
  const [before, after] =
    paths.length > 0 ? paths.map(existingPath).map(readResults) : latestResults(openSkill(flags.skill, flags).entry, 2);
  const comparison = compareResults(before!, after!);
  if (flags.format === 'json') printJson(comparison);
  else print(printable(comparisonText(comparison)));
  process.exitCode = comparison.verdict === 'worse' ? 1 : 0;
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
    const { files, entry } = openSkill(flags.skill, flags);
    store(entry, addStarters(files, entry.baseDir), flags);
  });
  readingTraces(command('add <traces...>', 'save each turn of the traces as a case'))
    .addOption(
      new Option('--expect <what>', 'whether the skill should load')
        .choices(['loaded', 'not-loaded'])
        .default('loaded'),
    )
    .action(async (sources: string[], flags: EvalFlags) => {
      const { files, entry } = openSkill(flags.skill, flags);
      const traces = await chosenTraces(sources, flags);
      const update = addTraces(files, entry.baseDir, traces, flags.expect);
      store(entry, update, flags);
      if (update.added.length > 0 && traces.length > sources.length)
        remark('Each turn became a case that runs alone. Remove those that answer an earlier turn; --turn picks one.');
    });
  reporting(
    readingTraces(command('grade <traces...>', 'grade traces against the cases with the same prompt, without a model')),
  )
    .option('--save', 'store the results, for compare and export')
    .action(grade);
  reporting(command('run', "run the cases of one skill, or of all the project's"))
    .option('--case <id>', 'only this case; repeatable', repeatable)
    .option('--runs <count>', 'runs of each prompt', wholeNumber, RUN_DEFAULTS.runs)
    .option('--jobs <count>', 'runs at a time', wholeNumber, RUN_DEFAULTS.jobs)
    .option('--timeout <seconds>', 'time limit of a run', positiveNumber, RUN_DEFAULTS.seconds)
    .option('--max-cost <dollars>', 'cost cap of all runs together', positiveNumber, RUN_DEFAULTS.maxCostUsd)
    .option('--model <model>', 'the model to run')
    .option('--claude <path>', 'the claude binary (default: the one on the PATH)')
    .option('--baseline', 'run without the skill')
    .option('--dry-run', 'only say how many runs it would make')
    .action(run);
  reporting(command('report', 'show the newest stored results')).action((flags: EvalFlags) => {
    const { entry } = openSkill(flags.skill, flags);
    present([{ results: latestResults(entry, 1)[0]!, file: entry.file }], flags);
  });
  command('compare [results...]', 'compare two results, by default the newest two').action(compare);
  command('export', 'write the cases and the newest scores to a service')
    .addOption(new Option('--to <service>', 'the service').choices(['langfuse', 'langsmith']).makeOptionMandatory())
    .option('--dataset <name>', 'the dataset (default: skillwright-<skill>)')
    .action(async (flags: EvalFlags) => {
      const { files, entry } = openSkill(flags.skill, flags);
      const sent = await exportEvals(files, entry, flags.to, process.env, flags.dataset);
      if (flags.format === 'json') printJson(sent);
      else
        print(
          `Sent ${countOf(sent.cases, 'case')} and ${countOf(sent.scores, 'score')} to the dataset ${sent.dataset}.`,
        );
    });
}
