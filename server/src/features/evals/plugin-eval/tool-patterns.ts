// A grader of `claude plugin eval` matches a regular expression against the JSON of a call's input. These patterns
// therefore see JSON-escaped text, in which a quote is \" and a line break is \n.
import type { Values } from '../../../base/values';

export const literal = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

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

/** A rule such as `Bash(git push *)` as a grader's fields. Undefined for a wildcard in the tool's name, which it lacks. */
export function callOf(rule: string): Values | undefined {
  const [, tool = rule, pattern = ''] = /^([^(]+)\((.*)\)$/s.exec(rule) ?? [];
  if (tool.includes('*')) return undefined;
  if (/^\**$/.test(pattern)) return { tool };
  return { tool, input_match: tool === 'Bash' ? shellPattern(pattern) : valuePattern(pattern) };
}
