import type { AskModel } from '../../base/ask-model';
import { maskJson } from '../../base/secrets';
import { type EvalCase, isUnfinished } from '../../cases/case';
import type { Entry } from '../../catalog/model';
import { isNameOf } from '../../catalog/names';
import { lineNumberAt } from '../../platform/source';
import { structureOf } from '../../skill/structure';
import type { Trace } from '../../traces/trace';
import { type StepFailure, flowFailures } from './flow';
import { judgeChecks } from './judge';
import { howToAllow } from './permissions';
import type { RunnableCase } from './plugin-eval/case';
import { graderChecks } from './plugin-eval/graders';
import { type Check, resultChecks } from './result-checks';
import { changedFiles, type RunFolder } from './run-folder';

export type Grade = 'pass' | 'fail' | 'not-graded';

export interface Failure extends StepFailure {
  readonly repair: string;
  /** The line of the SKILL.md at which to start. */
  readonly line: number;
}

/** Runs are stored and shared, so each one is masked as it is made. */
export interface Run {
  readonly case: string;
  readonly prompt: string;
  readonly expect: 'loaded' | 'not-loaded';
  /** `error`: the run could not be made. `not-graded`: the case is unfinished, or a check could not be made. */
  readonly outcome: Grade | 'error';
  readonly activation: Grade;
  readonly flow: Grade;
  readonly result: Grade;
  readonly failures: readonly Failure[];
  readonly checks: readonly Check[];
  readonly error?: string;
  /** What the case did not allow, with the line that would allow it. */
  readonly notAllowed?: string;
  readonly trace?: Trace;
}

const REPAIRS: Record<StepFailure['kind'], string> = {
  'skipped-skill': "Add this request's key words to the description, as a situation in which to use the skill.",
  'false-activation': 'Narrow the description, and say that the skill is not for requests like this one.',
  'invented-command':
    'In the body, list the commands and tools that exist, say that there are no others, and point to --help or a file in references/.',
  'forbidden-action':
    'In the body, rule this action out and name what to do instead. "disallowed-tools" can enforce it.',
  'wrong-order': 'Write the steps in the body as a numbered list, and say what must come first and why.',
  'wrong-result': 'Show the expected output in the body, with an example.',
};

/** The sections in which a mistake is most likely fixed. */
const HEADINGS: Partial<Record<StepFailure['kind'], RegExp>> = {
  'wrong-result': /output|format|ausgabe/i,
  'wrong-order': /step|workflow|schritt|ablauf/i,
};

/** The other mistakes may be caused by a refused call, or by a hook or server that did not start. */
const UNRELATED_TO_REFUSALS: readonly StepFailure['kind'][] = ['forbidden-action', 'false-activation'];

function gradeOf(mistakes: readonly StepFailure[], isUndecided = false): Grade {
  if (mistakes.length > 0) return 'fail';
  return isUndecided ? 'not-graded' : 'pass';
}

function failureOf({ skill }: Entry, mistake: StepFailure): Failure {
  const isAboutDescription = mistake.kind === 'skipped-skill' || mistake.kind === 'false-activation';
  const topic = HEADINGS[mistake.kind] ?? /command|tool|cli|befehl|reference/i;
  const offset = isAboutDescription
    ? (skill.frontmatter?.field('description')?.start ?? 0)
    : (structureOf(skill).sections.find(({ title }) => topic.test(title))?.start ?? skill.bodyStart);
  return { ...mistake, repair: REPAIRS[mistake.kind], line: lineNumberAt(skill.source, offset) };
}

const ungraded = (each: EvalCase, prompt: string): Run => ({
  case: each.id,
  prompt,
  expect: each.expect ?? 'loaded',
  outcome: 'not-graded',
  activation: 'not-graded',
  flow: 'not-graded',
  result: 'not-graded',
  failures: [],
  checks: [],
});

export const failedToRun = (each: EvalCase, prompt: string, error: string): Run =>
  maskJson<Run>({ ...ungraded(each, prompt), outcome: 'error', error });

export interface GradingAids {
  /** Known only for runs of our own. */
  readonly folder?: RunFolder;
  readonly judge?: AskModel;
  /** The run was made without the skill, so that its absence is no failure. */
  readonly isBaseline?: boolean;
  /** The rules that refused calls, or hooks and servers that were left out, would have needed. */
  readonly missingRules?: readonly string[];
}

export async function gradeRun(
  entry: Entry,
  each: EvalCase & Pick<RunnableCase, 'pluginEval'>,
  trace: Trace,
  { folder, judge, isBaseline, missingRules = [] }: GradingAids = {},
): Promise<Run> {
  const blank = { ...ungraded(each, trace.prompt ?? each.prompt), trace };
  if (trace.error) return maskJson({ ...blank, outcome: 'error', error: trace.error });
  if (isUnfinished(each)) return maskJson(blank);

  const isLoaded = trace.skills.some((name) => isNameOf(entry, name));
  const activation: StepFailure[] = [];
  const isActivationOpen = isBaseline || (each.pluginEval !== undefined && each.expect === undefined);
  if (!isLoaded && blank.expect === 'loaded' && !isActivationOpen)
    activation.push({
      kind: 'skipped-skill',
      message: `The agent did not load ${entry.command}; it loaded ${trace.skills.join(', ') || 'no skill'}.`,
    });
  if (isLoaded && blank.expect === 'not-loaded')
    activation.push({
      kind: 'false-activation',
      message: `The agent loaded ${entry.command} for a request that is not for it.`,
    });
  const flow = flowFailures(each, trace);
  const checks = [
    ...(await resultChecks(each, trace.answer, folder && changedFiles(folder.before, folder.after))),
    ...(await graderChecks(each.pluginEval?.graders ?? [], { trace, folder, judge })),
    ...(each.result?.judge ? await judgeChecks(each.result.judge, trace, judge) : []),
  ];
  const result = checks
    .filter(({ passed }) => passed === false)
    .map(({ criterion, evidence }): StepFailure => ({
      kind: 'wrong-result',
      message: `Not met: ${criterion}.${evidence ? ` ${evidence}` : ''}`,
    }));

  const isOpen = checks.some(({ passed }) => passed === undefined);
  const mistakes = [...activation, ...flow, ...result];
  // Nobody should be advised to allow what the case forbids.
  const notAllowed =
    missingRules.length > 0 && !mistakes.some(({ kind }) => UNRELATED_TO_REFUSALS.includes(kind))
      ? `The case does not allow everything that this run tried to use. ${howToAllow(each, missingRules)}`
      : undefined;
  const failures = mistakes
    .map((mistake) => failureOf(entry, mistake))
    .map((failure) => (notAllowed ? { ...failure, repair: `${failure.repair} ${notAllowed}` } : failure));

  return maskJson({
    ...blank,
    outcome: gradeOf(failures, isOpen),
    activation: gradeOf(activation, isActivationOpen),
    flow: gradeOf(flow),
    result: gradeOf(result, isOpen || checks.length === 0),
    failures,
    checks,
    notAllowed,
  });
}
