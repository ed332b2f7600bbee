import schema from '../../../../schemas/claude-code-skill.schema.json';
import { sequence } from '../../base/patterns';
import { type Span, spanAt, spanHolding, spanOfMatch } from '../../base/span';

// Authors use Claude Code's additions to the format for every agent, so each host has to recognise them.

export const CLAUDE_CODE_KEYS: readonly string[] = Object.keys(schema.properties);

export const SKILL_DIR = '${CLAUDE_SKILL_DIR}/';

export const VARIABLES = {
  CLAUDE_SKILL_DIR: 'The folder of this skill. Not set in command files.',
  CLAUDE_PROJECT_DIR: 'The folder in which Claude Code was started.',
  CLAUDE_SESSION_ID: 'The ID of the current session.',
  CLAUDE_EFFORT: 'The effort level of this turn.',
  CLAUDE_PLUGIN_ROOT: 'The folder of the plugin. Only set in plugins.',
  CLAUDE_PLUGIN_DATA: 'A folder for data that is kept when the plugin is updated. Only set in plugins.',
} as const;

export type Variable = keyof typeof VARIABLES;

/**
 * `index` says which argument replaces it, and is absent for `$ARGUMENTS`. An `escape` is a backslash that the host
 * removes.
 */
export interface Placeholder extends Span {
  readonly kind: 'all' | 'indexed' | 'digit' | 'named' | 'escape';
  readonly index?: number;
}

/** A simple awk program, in which Claude Code leaves `$1` alone. */
const AWK_FIELDS = sequence(
  [
    /\b[gmn]?awk +/,
    /(?:-F *(?:'[^'$\n]{0,20}'|"[^"$\n]{0,20}"|[^\s'"$]{1,20}) +)?/, // a field separator, with or without quotes
    /'\{ *print *\$\d+(?:[ ,]+\$\d+)* *\}'/, // '{ print $1, $2 }'
  ],
  'g',
);

/** `$1.5`, `$1,000` and `US$1`. */
function isPrice(text: string, at: number): boolean {
  return (
    /^(?:\.\d|,\d{3}(?!\d))/.test(text.slice(at + 2, at + 7)) ||
    /(?<![\w-])[A-Z]{1,2}$/.test(text.slice(Math.max(0, at - 3), at))
  );
}

function backslashesBefore(text: string, at: number): number {
  let count = 0;
  while (text[at - count - 1] === '\\') count++;
  return count;
}

function placeholderAt(text: string, at: number, names: readonly string[]): Placeholder | undefined {
  let named: string | undefined;
  for (const name of names) {
    const fits = text.startsWith(name, at + 1) && !/[[\w]/.test(text.charAt(at + 1 + name.length));
    if (fits && name.length > (named?.length ?? 0)) named = name;
  }
  if (named) return { ...spanAt(at, named.length + 1), kind: 'named', index: names.indexOf(named) };
  const match = /^\$(?:ARGUMENTS(?:\[(\d+)\])?|(\d)(?!\w))/.exec(text.slice(at, at + 32));
  if (!match) return undefined;
  const span = spanAt(at, match[0].length);
  if (match[2]) return isPrice(text, at) ? undefined : { ...span, kind: 'digit', index: Number(match[2]) };
  return match[1] ? { ...span, kind: 'indexed', index: Number(match[1]) } : { ...span, kind: 'all' };
}

/** The places that the host fills with arguments. It looks inside code too. */
export function findPlaceholders(text: string, names: readonly string[]): Placeholder[] {
  const found: Placeholder[] = [];
  let awkPrograms: Span[] | undefined;
  for (let at = text.indexOf('$'); at >= 0; at = text.indexOf('$', at + 1)) {
    const placeholder = placeholderAt(text, at, names);
    const backslashes = backslashesBefore(text, at);
    if (backslashes === 1 && (placeholder || /\d/.test(text.charAt(at + 1)))) {
      found.push({ ...spanAt(at - 1, 1), kind: 'escape' });
    }
    if (!placeholder || backslashes % 2 === 1) continue;
    if (placeholder.kind === 'digit') {
      awkPrograms ??= [...text.matchAll(AWK_FIELDS)].map((match) => spanOfMatch(match));
      if (spanHolding(awkPrograms, at)) continue;
    }
    found.push(placeholder);
    at = placeholder.end - 1;
  }
  return found;
}

const VARIABLE = new RegExp(String.raw`\$\{(${Object.keys(VARIABLES).join('|')})\}`, 'g');

export function findVariables(text: string): (Span & { name: Variable })[] {
  return [...text.matchAll(VARIABLE)].map((match) => ({ ...spanOfMatch(match), name: match[1] as Variable }));
}
