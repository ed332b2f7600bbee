import { asStrings, isRecord } from '../base/values';

/** Converts any value to text as JavaScript's `String` does, which is what the host uses. */
export function looseText(value: unknown, depth = 0): string {
  if (Array.isArray(value)) return depth > 4 ? '' : value.map((item) => looseText(item, depth + 1)).join(',');
  if (isRecord(value)) return '[object Object]';
  return typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean' ? String(value) : '';
}

export const scalarText = (value: unknown): string => (typeof value === 'object' ? '' : looseText(value));

export const isTrue = (value: unknown): boolean => /^(?:true|yes|on|1)$/i.test(scalarText(value).trim());

const YES = /^(?:y|ja|wahr|oui|vrai|s[ií]|sim|enabled?|always)$/i;
const NO = /^(?:false|no|off|0|n|nein|falsch|non|faux|não|nee|disabled?|never)$/i;

/** The boolean that a word is meant as, even if no agent understands the word. */
export function meantBoolean(value: unknown): 'true' | 'false' | undefined {
  const word = scalarText(value).trim();
  if (isTrue(word) || YES.test(word)) return 'true';
  return NO.test(word) ? 'false' : undefined;
}

/** Splits at commas and spaces, but not between a `(` and the next `)`. */
export function toolRules(value: unknown): string[] {
  return asStrings(value).flatMap((text) => text.match(/(?:\([^)]*\)?|[^\s,(])+/g) ?? []);
}

export function argumentNames(value: unknown): string[] {
  const names = typeof value === 'string' ? value.split(/\s+/) : asStrings(value);
  return names.filter((name) => name.trim() && !/^\d+$/.test(name));
}

/** The globs of the files that activate a skill. Empty if it is always active. */
export function pathPatterns(value: unknown): string[] {
  const patterns = asStrings(value)
    .flatMap((text) => text.match(/(?:\{[^{}]*\}|[^,])+/g) ?? [])
    .map((pattern) => pattern.trim())
    .filter((pattern) => pattern && pattern !== '/**');
  return patterns.every((pattern) => /^(?:\*\*(?:\/\*\*)?|\{\*\*(?:,\*\*)*\})$/.test(pattern)) ? [] : patterns;
}

/** The patterns of the rules for one tool. An empty one stands for all uses of the tool. */
export function patternsFor(tool: string, rules: readonly string[]): string[] {
  return rules.flatMap((rule) => {
    if (rule === tool || rule === `${tool}(*)`) return [''];
    return rule.startsWith(`${tool}(`) && rule.endsWith(')') ? [rule.slice(tool.length + 1, -1).trim()] : [];
  });
}

/** `*` matches anything. Each piece is searched for once, so no pattern is slow. */
function matchesWildcards(pattern: string, text: string): boolean {
  const [first = '', ...rest] = pattern.split('*');
  const last = rest.pop();
  if (last === undefined) return text === first;
  let at = text.startsWith(first) ? first.length : -1;
  for (const piece of rest) {
    const found = at < 0 ? -1 : text.indexOf(piece, at);
    at = found < 0 ? -1 : found + piece.length;
  }
  return at >= 0 && text.length - last.length >= at && text.endsWith(last);
}

/** `git add *` and `git add:*` both cover `git add` with and without arguments. */
export function matchesCommand(pattern: string, command: string): boolean {
  if (pattern === '') return true;
  if (pattern.endsWith(':*')) return `${command} `.startsWith(`${pattern.slice(0, -2)} `);
  return matchesWildcards(pattern, command) || (pattern.endsWith(' *') && pattern.slice(0, -2) === command);
}
