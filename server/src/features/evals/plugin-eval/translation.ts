// Turns the checks of one of our cases into graders, and says where those would judge differently.
import { unique } from '../../../base/collections';
import type { Values } from '../../../base/values';
import type { EvalCase } from '../../../cases/case';
import type { Entry } from '../../../catalog/model';
import { bareName, isNameOf } from '../../../catalog/names';
import { callOf, literal } from './tool-patterns';

/** `max: 0` alone never passes. */
const NEVER = { min: 0, max: 0 };

const loosely = (text: string): string => literal(text.normalize().trim()).replace(/\s+/g, '\\s+');

/** A typed `/name` loads the skill without a call that a grader could see. */
const typesName = (entry: Entry, prompt: string): boolean => isNameOf(entry, /^\/(\S+)/.exec(prompt)?.[1] ?? '');

function activationGrader({ command, aliases }: Entry, { expect }: EvalCase): Values {
  const names = unique([command, ...aliases].map(bareName)).map(literal);
  const pattern = `"skill"\\s*:\\s*"/?(?:[^":]+:)?(?:${names.join('|')})"`;
  return { type: 'tool_used', tool: 'Skill', input_match: pattern, ...(expect === 'not-loaded' && NEVER) };
}

function flowGraders({ flow = {} }: EvalCase): Values[] {
  const callsOf = (rules: readonly string[] = []): Values[] =>
    unique(rules)
      .map(callOf)
      .filter((call) => call !== undefined);
  const steps = callsOf(flow.order);
  return [
    ...[...callsOf(flow.required), ...(steps.length === 1 ? steps : [])].map((call) => ({
      type: 'tool_used',
      ...call,
    })),
    ...callsOf(flow.forbidden).map((call) => ({ type: 'tool_used', ...call, ...NEVER })),
    ...steps.slice(1).map((after, index) => ({ type: 'tool_order', before: steps[index], after })),
  ];
}

function resultGraders({ result = {} }: EvalCase): Values[] {
  const { contains = [], lacks = [], matches = [], files = [], reference, judge } = result;
  return [
    ...contains.map((text) => ({ type: 'regex', pattern: loosely(text), flags: 'i' })),
    ...lacks.map((text) => ({ type: 'regex', pattern: loosely(text), flags: 'i', match: 'not_contains' })),
    ...matches.map((pattern) => ({ type: 'regex', pattern, flags: 'm' })),
    ...(reference === undefined ? [] : [{ type: 'regex', pattern: `^\\s*${loosely(reference)}\\s*$`, flags: 'i' }]),
    ...files.map((glob) => ({ type: 'file_exists', path: glob })),
    // Our judge sees the steps as well as the answer.
    ...(judge?.criteria ?? []).map((criteria) => ({ type: 'llm', criteria, focus: 'trace' })),
  ];
}

export function gradersOf(entry: Entry, each: EvalCase, prompt: string): Values[] {
  const activation = typesName(entry, prompt) ? [] : [activationGrader(entry, each)];
  return [...activation, ...flowGraders(each), ...resultGraders(each)].map((grader, index) => ({
    name: `${String(grader.type)}-${index + 1}`,
    ...grader,
    // Without this, a grader on Skill is shown but not scored.
    ...(grader.tool === 'Skill' && { arm: 'both' }),
  }));
}

/** Each way in which the exported case can give another verdict than the original, as a sentence. */
export function differencesOf(entry: Entry, each: EvalCase, prompt: string): string[] {
  const { fixtures = [], flow = {}, result = {} } = each;
  const { required = [], forbidden = [], order = [] } = flow;
  const rules = [...required, ...forbidden, ...order];
  const isShellRule = (rule: string): boolean => rule.startsWith('Bash(');
  const differences: [unknown, string][] = [
    [fixtures.length, 'fixtures are not exported, so the run starts in an empty folder.'],
    [flow.commands, 'flow.commands is not exported, so any command passes.'],
    [result.schema, 'result.schema is not exported, so the answer is not validated.'],
    [result.judge?.examples?.length, 'result.judge.examples is not exported, so the judge sees only the criteria.'],
    [typesName(entry, prompt), 'A prompt that types the name of the skill gets no check that the skill loaded.'],
    [required.length, 'flow.required is also met by a call that failed.'],
    [unique(order).length < order.length, 'flow.order keeps only the first occurrence of a repeated step.'],
    [unique(order).filter(isShellRule).length > 1, 'flow.order fails if two of its steps are in one Bash call.'],
    [
      rules.some(isShellRule),
      'Bash rules become regular expressions, which can misread a here-document, a $(…) or a nested shell.',
    ],
    ...rules.map((rule): [unknown, string] => [
      !callOf(rule),
      `The flow rule ${rule} is not exported, because a grader needs the exact name of a tool.`,
    ]),
  ];
  return differences.flatMap(([applies, sentence]) => (applies ? [sentence] : []));
}
