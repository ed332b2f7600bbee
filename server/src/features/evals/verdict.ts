import { countOf } from '../../base/wording';
import type { StepFailure } from './flow';
import type { Failure, Run } from './grade';
import { lacksEvidence, runsByCase, type Results } from './results';

export function levelOf({ kind }: StepFailure): 'activation' | 'flow' | 'result' {
  if (kind === 'skipped-skill' || kind === 'false-activation') return 'activation';
  return kind === 'wrong-result' ? 'result' : 'flow';
}

export interface FailingCase {
  readonly id: string;
  readonly failed: number;
  readonly runs: number;
  /** Of its first run that failed. */
  readonly prompt: string;
  readonly failure: Failure;
}

const hasFailed = ({ outcome }: Run): boolean => outcome === 'fail';

export const failingCases = ({ runs }: Results): FailingCase[] =>
  runsByCase(runs).flatMap(([id, own]) => {
    const failed = own.filter(hasFailed);
    const [first] = failed;
    return first
      ? [{ id, failed: failed.length, runs: own.length, prompt: first.prompt, failure: first.failures[0]! }]
      : [];
  });

/** What a report opens with. */
export function verdictSentence({ skill, runs, isBaseline, stopped }: Results): string {
  const cases = runsByCase(runs).map(([, own]) => own);
  const failing = cases.filter((own) => own.some(hasFailed)).length;
  const passing = cases.filter((own) => own.every(({ outcome }) => outcome === 'pass')).length;
  const undecided = cases.filter((own) => !own.some(hasFailed) && own.some(lacksEvidence)).length;
  const unfinished = cases.length - failing - passing - undecided;
  const all = countOf(cases.length, 'case');
  const rest = [
    undecided > 0 ? `; ${undecided} could not be graded` : '',
    unfinished > 0 ? `; ${unfinished} ${unfinished === 1 ? 'is' : 'are'} unfinished` : '',
    stopped ? '; not all runs were made' : '',
  ].join('');
  if (isBaseline)
    return (
      `Baseline: without ${skill}, the agent fails ${failing} of ${all}${rest}. That says nothing about the ` +
      'skill itself.'
    );
  if (failing > 0) return `${skill} fails ${failing} of ${all}${rest}.`;
  if (stopped) return `${skill} has no verdict, since not all runs were made.`;
  if (passing === 0) return `${skill} has no verdict, since no case could be graded.`;
  if (undecided > 0) return `${skill} has no verdict, since ${undecided} of ${all} could not be graded.`;
  return `${skill} passes ${passing} of ${all}${rest}.`;
}

/** Names the first check of a run that could not be made. */
export function whyNotGraded({ checks }: Run): string | undefined {
  const check = checks.find(({ passed }) => passed === undefined);
  return check && `"${check.criterion}" could not be checked. ${check.evidence ?? 'The trace does not record it.'}`;
}
