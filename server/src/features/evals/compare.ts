import { groupBy, unique } from '../../base/collections';
import { countOf, listOf } from '../../base/wording';
import type { Run } from './grade';
import { lacksEvidence, modelsOf, wasMade, type Results } from './results';
import { failingCases, type FailingCase } from './verdict';

type Verdict = 'better' | 'worse' | 'cannot tell yet';

/** A share of runs, with its 95% Wilson interval. */
export interface Rate {
  readonly count: number;
  readonly runs: number;
  readonly low: number;
  readonly high: number;
}

export interface Comparison {
  readonly skill: string;
  readonly verdict: Verdict;
  readonly sentence: string;
  /** Runs or grades are missing on one side, so there is no verdict. */
  readonly isIncomplete: boolean;
  /** In the later results. */
  readonly failing: readonly FailingCase[];
  readonly measures: readonly {
    readonly name: string;
    readonly before: Rate;
    readonly after: Rate;
    readonly verdict: Verdict;
  }[];
  /** What was left out, or makes the two incomparable. */
  readonly notes: readonly string[];
}

const Z = 1.96;
export const FEWEST_RUNS = 3;
const MEASURES = {
  'failed runs': undefined,
  'skipped skills': ['skipped-skill'],
  'false activations': ['false-activation'],
  'invented actions': ['invented-command'],
  'forbidden actions': ['forbidden-action'],
  'wrong tool orders': ['wrong-order'],
  'wrong results': ['wrong-result'],
};

function rateOf(count: number, runs: number): Rate {
  if (runs === 0) return { count, runs, low: 0, high: 1 };
  const centre = (count + Z ** 2 / 2) / (runs + Z ** 2);
  const halfWidth = (Z / (runs + Z ** 2)) * Math.sqrt((count * (runs - count)) / runs + Z ** 2 / 4);
  return { count, runs, low: Math.max(0, centre - halfWidth), high: Math.min(1, centre + halfWidth) };
}

/** Newcombe's interval for the difference of two rates must leave out zero. */
function isLower(lower: Rate, higher: Rate): boolean {
  const low = lower.count / lower.runs;
  const high = higher.count / higher.runs;
  return lower.runs >= FEWEST_RUNS && high - low > Math.hypot(high - higher.low, lower.high - low);
}

function verdictOf(before: Rate, after: Rate): Verdict {
  if (isLower(after, before)) return 'better';
  return isLower(before, after) ? 'worse' : 'cannot tell yet';
}

/** Compares the failures of two versions in the same number of tries. */
export const verdictOfFailures = (before: number, after: number, tries: number): Verdict =>
  verdictOf(rateOf(before, tries), rateOf(after, tries));

/** The same number of runs of each prompt on both sides, so that no easy case weighs more on one of them. */
function pairedRuns(before: Results, after: Results, ids: readonly string[]): [Run[], Run[]] {
  const byPrompt = ({ runs }: Results): Map<string, Run[]> => {
    const graded = runs.filter((run) => wasMade(run) && run.outcome !== 'not-graded' && ids.includes(run.case));
    return groupBy(graded, (run) => `${run.case}\n${run.prompt}`);
  };
  const later = byPrompt(after);
  const pairs = [...byPrompt(before)].map(([key, runs]) => [runs, later.get(key) ?? []] as const);
  return [pairs.flatMap(([a, b]) => a.slice(0, b.length)), pairs.flatMap(([a, b]) => b.slice(0, a.length))];
}

/** A check that neither side could make, such as a grader that we lack, is no gap: its case is left out. */
function hasGaps({ stopped, runs }: Results, other: Results): boolean {
  const isGradedByOther = (id: string): boolean => other.runs.some((run) => run.case === id && !lacksEvidence(run));
  return (
    stopped !== undefined ||
    runs.some((run) => run.outcome === 'error' || (lacksEvidence(run) && isGradedByOther(run.case)))
  );
}

export function compareResults(before: Results, after: Results): Comparison {
  const all = unique([before, after].flatMap(({ runs }) => runs.map((run) => run.case)));
  const [earlier, later] = pairedRuns(
    before,
    after,
    all.filter((id) => before.caseHashes[id] === after.caseHashes[id]),
  );
  const leftOut = all.filter((id) => !earlier.some((run) => run.case === id));
  const [oldModels, newModels] = [before, after].map((results) => listOf(modelsOf(results)));
  const isSameSkill = before.skillHash === after.skillHash && before.isBaseline === after.isBaseline;
  const incomplete = [...(hasGaps(before, after) ? ['older'] : []), ...(hasGaps(after, before) ? ['newer'] : [])];
  const obstacles = [
    ...incomplete.map(
      (side) => `The ${side} result is incomplete: some runs were not made or not graded. Run the cases again.`,
    ),
    ...(before.skill === after.skill
      ? []
      : [`These are results of different skills, ${before.skill} and ${after.skill}.`]),
    ...(oldModels === newModels || earlier.length === 0
      ? []
      : [`The models differ (${oldModels}, then ${newModels}), so a change may not be caused by the skill.`]),
    ...(before.isBaseline || after.isBaseline
      ? ['A baseline runs without the skill and cannot fail by skipping it, so it is neither better nor worse.']
      : []),
    ...(isSameSkill ? ['The skill is the same in both results, so any difference is due to chance.'] : []),
  ];

  const measures = Object.entries(MEASURES).map(([name, kinds]) => {
    const hasFailed = ({ failures }: Run): boolean => failures.some(({ kind }) => kinds?.includes(kind) ?? true);
    const oldRate = rateOf(earlier.filter(hasFailed).length, earlier.length);
    const newRate = rateOf(later.filter(hasFailed).length, later.length);
    const verdict = obstacles.length > 0 ? 'cannot tell yet' : verdictOf(oldRate, newRate);
    return { name, before: oldRate, after: newRate, verdict };
  });
  const notes =
    leftOut.length > 0 ? [`Left out, because they differ or have no graded runs on one side: ${listOf(leftOut)}.`] : [];
  const [failed] = measures as [Comparison['measures'][number]];
  return {
    skill: after.skill,
    verdict: failed.verdict,
    sentence:
      incomplete.length > 0
        ? `${after.skill} has no verdict, since the ${incomplete.at(-1)} result is incomplete.`
        : sentenceOf(after.skill, failed),
    isIncomplete: incomplete.length > 0,
    failing: failingCases(after),
    measures,
    notes: [...obstacles, ...notes],
  };
}

function sentenceOf(skill: string, { verdict, before, after }: Comparison['measures'][number]): string {
  const claim =
    verdict === 'cannot tell yet' ? `It is not clear yet whether ${skill} changed` : `${skill} got ${verdict}`;
  if (after.runs === 0) return `${claim}: the two results have no runs in common.`;
  return `${claim}: ${after.count} of ${countOf(after.runs, 'run')} failed, against ${before.count} before.`;
}

const percent = (share: number): string => `${Math.round(share * 100)}`;

export const showRate = ({ count, runs, low, high }: Rate): string =>
  `${count}/${runs} (${percent(low)}–${percent(high)}%)`;

export function comparisonText({ verdict, sentence, failing, measures, notes }: Comparison): string {
  const cell = (rate: Rate): string => showRate(rate).padEnd(20);
  const cases = failing.map(({ id, failure }) => `  ${id} fails: ${failure.message} (SKILL.md:${failure.line})`);
  const rows = measures.map(({ name, before, after, verdict: own }) =>
    `${name.padEnd(20)}${cell(before)}${cell(after)}${own === 'cannot tell yet' ? '' : own}`.trimEnd(),
  );
  const advice =
    verdict === 'cannot tell yet' && notes.length === 0 ? ' More runs (--runs) narrow the 95% intervals.' : '';
  return [
    sentence,
    ...cases,
    '',
    `${''.padEnd(20)}${'before'.padEnd(20)}after`,
    ...rows,
    '',
    ...notes,
    `Verdict: ${verdict}.${advice}`,
  ].join('\n');
}
