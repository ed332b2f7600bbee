import { groupBy, unique } from '../../base/collections';
import type { Grade, Run } from './grade';

export const RESULTS_VERSION = 1;

/** One evaluation of one skill, as stored in `evals/results/`. */
export interface Results {
  readonly version: number;
  readonly skill: string;
  /** Of all the skill's files outside `evals/`. */
  readonly skillHash: string;
  /** For each case, of all that it asks and checks. */
  readonly caseHashes: Readonly<Record<string, string>>;
  readonly startedAt: string;
  readonly isBaseline: boolean;
  readonly runs: Run[];
  /** Why not all planned runs were made. It is set from the start until the last run ends. */
  stopped?: string;
}

export interface Tally {
  readonly passed: number;
  readonly graded: number;
}

const tally = (grades: readonly (Grade | 'error')[]): Tally => ({
  passed: grades.filter((grade) => grade === 'pass').length,
  graded: grades.filter((grade) => grade === 'pass' || grade === 'fail').length,
});

export const wasMade = ({ outcome, flow }: Run): boolean => outcome !== 'error' && flow !== 'not-graded';

/** The run failed to happen, or one of its checks did. A case that is still to be written is not meant. */
export const lacksEvidence = (run: Run): boolean =>
  run.outcome === 'error' || (run.outcome === 'not-graded' && wasMade(run));

/** Incomplete results can show a failure, but never a pass. */
export const isIncomplete = ({ stopped, runs }: Results): boolean => stopped !== undefined || runs.some(lacksEvidence);

/** A case is robust if all its runs and paraphrases pass, which takes at least two. Failing every time is not. */
function robustnessOf(runs: readonly Run[]): Grade {
  const made = runs.filter(wasMade);
  if (made.length < 2) return 'not-graded';
  if (made.some(({ outcome }) => outcome === 'fail')) return 'fail';
  return made.every(({ outcome }) => outcome === 'pass') ? 'pass' : 'not-graded';
}

export const runsByCase = (runs: readonly Run[]): [string, Run[]][] => [...groupBy(runs, (run) => run.case)];

export const levelsOf = (runs: readonly Run[]): Record<'activation' | 'flow' | 'result' | 'robustness', Tally> => ({
  activation: tally(runs.map(({ activation }) => activation)),
  flow: tally(runs.map(({ flow }) => flow)),
  result: tally(runs.map(({ result }) => result)),
  robustness: tally(runsByCase(runs).map(([, own]) => robustnessOf(own))),
});

export const showTally = ({ passed, graded }: Tally): string =>
  graded === 0 ? 'not graded' : `${passed} of ${graded}`;

/** Expected against loaded, over all skills. */
export function activationTable(all: readonly Results[]): { expected: string; loaded: string; runs: number }[] {
  const pairs = all.flatMap(({ skill, runs }) =>
    runs
      .filter(wasMade)
      .map(
        ({ expect, trace }) =>
          [expect === 'loaded' ? skill : `not ${skill}`, trace?.skills.join(' + ') || 'none'] as const,
      ),
  );
  return [...groupBy(pairs, (pair) => pair.join('\n')).values()].map((same) => ({
    expected: same[0]![0],
    loaded: same[0]![1],
    runs: same.length,
  }));
}

export const modelsOf = ({ runs }: Results): string[] =>
  unique(runs.filter(wasMade).map(({ trace }) => trace?.model ?? 'unknown')).sort();
