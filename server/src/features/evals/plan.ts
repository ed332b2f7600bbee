import path from 'node:path';
import { groupBy, unique } from '../../base/collections';
import { UserError } from '../../base/errors';
import { maskSecrets } from '../../base/secrets';
import { listOfFiles } from '../../base/wording';
import { isUnfinished, type PlacedCase, promptsOf } from '../../cases/case';
import type { SkillEntry } from '../../catalog/model';
import type { AgentView } from '../../workspace/project';
import type { AgentOptions } from './agent';
import { runnableCases } from './cases';
import type { RunnableCase } from './plugin-eval/case';
import type { Results } from './results';
import { type Fixture, type OnPrivate, readFixture } from './skill-files';
import { type Stage, stageOf, withFixtures } from './stage';
import { newResults, requireResultsFolder } from './store';

export const RUN_DEFAULTS = { claude: 'claude', runs: 3, jobs: 3, seconds: 300, maxCostUsd: 5 };

export interface RunOptions extends AgentOptions {
  /** By default, as many as the case says, or else `RUN_DEFAULTS.runs`. */
  readonly runs?: number;
  /** The scaffold scripts that cases name may be run. */
  readonly scaffolds?: boolean;
  readonly jobs: number;
  readonly maxCostUsd: number;
  readonly isBaseline?: boolean;
  /** The ids of the cases to run. By default, all. */
  readonly only?: readonly string[];
}

/** All that one skill's evaluation will do, settled before anything is spent. */
export interface RunPlan {
  readonly view: AgentView;
  readonly entry: SkillEntry;
  readonly results: Results;
  readonly unfinished: readonly PlacedCase[];
  readonly jobs: readonly {
    readonly each: RunnableCase;
    readonly prompt: string;
    readonly stage: Stage;
  }[];
  /** The private files and folders that no run gets. */
  readonly privateFiles: readonly string[];
}

function fixturesOf(
  { show }: AgentView,
  entry: SkillEntry,
  { id, file, fixtures = [] }: RunnableCase,
  onPrivate: OnPrivate,
): Fixture[] {
  try {
    return fixtures.map((name) => readFixture(entry, name, onPrivate));
  } catch (error) {
    throw error instanceof UserError ? new UserError(`${show(file)}, case "${id}": ${error.message}`) : error;
  }
}

export function planRuns(
  view: AgentView,
  entry: SkillEntry,
  { only, runs, isBaseline = false, command }: RunOptions,
): RunPlan {
  const all = runnableCases(view, entry);
  const unknown = only?.find((id) => !all.some((each) => each.id === id));
  if (unknown !== undefined) throw new UserError(`${entry.command} has no case "${unknown}".`);
  if (all.length === 0) throw new UserError(`${entry.command} has no cases. Start with "eval init" or "eval add".`);
  const cases = all.filter(({ id }) => !only || only.includes(id));
  const leftOut = new Set<string>();
  const onPrivate: OnPrivate = (file) => leftOut.add(file);
  const common = stageOf(view, entry, { isBaseline, isIsolated: !command, onPrivate });
  const round = cases
    .filter((each) => !isUnfinished(each))
    .flatMap((each) => {
      const stage = withFixtures(common, fixturesOf(view, entry, each, onPrivate));
      return promptsOf(each).map((prompt) => ({ each, prompt, stage }));
    });
  const runsOf = ({ pluginEval }: RunnableCase): number => runs ?? pluginEval?.runs ?? RUN_DEFAULTS.runs;
  const rounds = Math.max(0, ...cases.map(runsOf));
  const named = cases.flatMap(({ fixtures = [] }) => fixtures.map((name) => path.join(entry.baseDir, 'evals', name)));
  requireResultsFolder(view, entry);
  return {
    view,
    entry,
    results: newResults(view, entry, cases, isBaseline),
    unfinished: cases.filter(isUnfinished),
    // Round by round, so that an early end leaves some runs of every case.
    jobs: Array.from({ length: rounds }, (_, made) => round.filter(({ each }) => made < runsOf(each))).flat(),
    privateFiles: [...leftOut].filter((file) => !named.includes(file)),
  };
}

export function privateFilesNote(plans: readonly RunPlan[]): string | undefined {
  const names = unique(plans.flatMap(({ view, privateFiles }) => privateFiles.map((file) => view.show(file))));
  if (names.length === 0) return undefined;
  return `The runs do not get private or git-ignored files: ${listOfFiles(names)}. If a case needs one, name it in "fixtures", relative to the skill's evals folder.`;
}

/** The ids of the cases that got fewer runs than planned. */
export function casesCutShort({ jobs, results }: RunPlan): string[] {
  const made = groupBy(results.runs, (run) => run.case);
  return [...groupBy(jobs, ({ each }) => each.id)]
    .filter(([id, planned]) => (made.get(maskSecrets(id))?.length ?? 0) < planned.length)
    .map(([id]) => id);
}

/** The configured command, with its relative paths counted from the configuration. */
export const configuredCommand = ({ files, project: { config } }: AgentView): string[] | undefined =>
  config.values.evalCommand?.map((word) => (/^\.\.?[\\/]/.test(word) ? files.path.resolve(config.folder, word) : word));
