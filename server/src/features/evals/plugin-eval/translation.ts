// Turns the checks of one of our cases into graders, and says where those would judge differently.
import { unique } from '../../../base/collections';
import type { Values } from '../../../base/values';
import type { EvalCase } from '../../../cases/case';
import type { Entry } from '../../../catalog/model';
import { bareName, isNameOf } from '../../../catalog/names';

// A grader of `claude plugin eval` matches a regular expression against the JSON of a call's input. These patterns
// therefore see JSON-escaped text, in which a quote is \" and a line break is \n.

const literal = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

const JSON_CHAR = String.raw`(?:[^"\\]|\\.)`;
/** A backslash in the script, with the character that it escapes. */
const ESCAPE = String.raw`\\\\${JSON_CHAR}`;
const QUOTED = String.raw`'(?:[^'"\\]|\\.)*'|\\"(?:[^"\\]|\\[^"\\]|${ESCAPE})*\\"`;
const SEPARATOR = String.raw`[;&|()]|\\n`;
/** One piece of a simple command: anything but an unquoted separator. */
const COMMAND_PART = String.raw`(?:[^;&|()'"\\]|\\[^n"\\]|${ESCAPE}|${QUOTED})`;
/** Keywords and variable assignments, which may stand before a program's name. */
const COMMAND_PREFIX = String.raw`(?: |\\t|(?:if|then|elif|else|while|until|do|time|[!{]) |\w+=(?:[^ ;&|()'"\\]|${QUOTED})* )*`;
const COMMAND_START = String.raw`"command":\s*"(?:(?:${COMMAND_PART}|${SEPARATOR})*(?:${SEPARATOR}))?${COMMAND_PREFIX}`;
const OPTIONAL_QUOTE = String.raw`(?:'|\\")?`;
/** A redirection is no argument, so it ends the command too. */
const COMMAND_END = String.raw`(?= *(?:"|${SEPARATOR}|[<>])| +(?:\d>|#))`;

const inJson = (text: string): string => literal(JSON.stringify(text).slice(1, -1));

/** As in `matchesCommand`, a final ` *` or `:*` stands for any arguments, or none. */
function wildcardPattern(pattern: string, anyText: string, spell: (text: string) => string): string {
  const stem = pattern.replace(/[ :]\*$/, '');
  return stem.split(/\*+/).map(spell).join(anyText) + (stem === pattern ? '' : `(?: ${anyText})?`);
}

/** Matches a script in which one of the commands fits, as `rm *` fits `cd x && rm y`. */
function shellPattern(pattern: string): string {
  const words = (text: string): string => text.split(' ').map(inJson).join(`${OPTIONAL_QUOTE} +${OPTIONAL_QUOTE}`);
  // A wildcard covers whole quoted words, or else starts or ends inside one.
  const anyText = String.raw`(?:${COMMAND_PART}*|(?:[^;&|()"\\]|\\[^n])*)`;
  return COMMAND_START + wildcardPattern(pattern, anyText, words) + OPTIONAL_QUOTE + COMMAND_END;
}

/** Matches an input in which one whole value fits. */
const valuePattern = (pattern: string): string =>
  String.raw`[:[,]\s*"${wildcardPattern(pattern, `${JSON_CHAR}*`, inJson)}"\s*[,}\]]`;

/**
 * A rule such as `Bash(git push *)` as a grader's fields. Undefined for a wildcard in the tool's name, which it lacks.
 */
export function callOf(rule: string): Values | undefined {
  const [, tool = rule, pattern = ''] = /^([^(]+)\((.*)\)$/s.exec(rule) ?? [];
  if (tool.includes('*')) return undefined;
  if (/^\**$/.test(pattern)) return { tool };
  return { tool, input_match: tool === 'Bash' ? shellPattern(pattern) : valuePattern(pattern) };
}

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
