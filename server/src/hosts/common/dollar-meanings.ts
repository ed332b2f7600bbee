import { around } from '../../base/lines';
import { anyOf, anyWord, sequence } from '../../base/patterns';
import type { Span } from '../../base/span';
import type { Skill } from '../../skill/skill';
import { codeBlockAt, isInComment } from '../../skill/structure';

const PRICE_AFTER = anyOf(
  [
    /^(?:\s?[-–]\s?\$?\d\d|\sto \$\d\d)/, // a range
    /^\s?\/\s?(?:mo|month|y|yr|year|day|h|hr|hour|user|seat|unit|GB|\d+k?|M|Monat)(?![\w./-]\w|\w)/, // a rate
    /^\s(?:each|per|pro|an? (?:month|year|day))/,
    /^\s(?:million|billion|trillion|USD|fee|off|budget|cost|in (?:revenue|fees))/,
  ],
  'i',
);

const PRICE_WORD = anyWord([
  /costs?|costing|priced?|pays?|paid|spen[dt]s?|charges?|fees?/,
  /worth|saves?|budget|revenue|kostet|preis/,
]);

const PRICE_BEFORE = anyOf(
  [sequence([PRICE_WORD, /[^.$`]{0,16}$/]), /\b(?:under|over|than|only|every|per|above|below) $/, /[~≈]\s?$/],
  'i',
);

/** Another amount of money nearby, such as `$20`, `$1.50`, `$5k` or `$9/month`. */
const OTHER_PRICE = /\$\d(?:\d|[.,]\d|[kKMB]\b| each\b|\/(?:mo|month|year)\b)/;
const SQL = /\b(?:SELECT\b.*\bFROM|WHERE|VALUES|INSERT INTO|UPDATE\b.*\bSET|LIMIT)\b/;
const SHELLS = ['', 'sh', 'bash', 'zsh', 'shell', 'console', 'text', 'markdown', 'md'];

function isInShellFunction(code: string): boolean {
  // The last `function name {` or `name() {`. It ends at a `}` with the same indentation, or at `; }`.
  const opening = [...code.matchAll(/^([ \t]*)(?:function [\w-]+(?: ?\(\))?|[\w-]+ ?\(\))\s*\{/gm)].at(-1);
  return opening !== undefined && !new RegExp(String.raw`\n${opening[1]}\}|; \}`).test(code.slice(opening.index));
}

export const declaresArguments = ({ values, argumentNames }: Skill): boolean =>
  'argument-hint' in values || argumentNames.length > 0;

/** What a `$1` stands for, where that is plainly not an argument of the skill. */
export function otherMeaning(skill: Skill, span: Span): string | undefined {
  const block = codeBlockAt(skill, span.start);
  const { before, after } = around(skill.text, span);
  const code = block ? skill.text.slice(Math.max(block.start, span.start - 3000), span.start) : before;
  if (block?.language.includes('sql') || SQL.test(before)) return 'SQL parameter';
  // An awk program whose quote is still open, perhaps after one quoted option.
  if (/\b[gmn]?awk\b[^'|]*(?:'[^']*'[^'|]*)?'[^']*$/.test(code.slice(-600))) return 'awk field';
  const interpreter = /^\s*#!\/.*/m.exec(code)?.[0];
  if (interpreter?.includes('awk')) return 'awk field';
  // The replacement text of sed, JavaScript, a web server's rewrite rule, or PowerShell.
  if (
    /\bs([/|#]).+\1[^/|#]*$|\.replace(?:All)?\(|\b(?:rewrite|RewriteRule)\b|-replace/.test(before) &&
    (block ?? before.includes('`'))
  )
    return 'regex group';
  if (interpreter && !/sh\b/.test(interpreter)) return 'piece of code';
  if (interpreter ?? isInShellFunction(code)) return 'shell parameter';
  const isProse = !block || ['', 'text', 'markdown', 'md'].includes(block.language);
  if (isProse && (PRICE_AFTER.test(after) || PRICE_BEFORE.test(before) || OTHER_PRICE.test(before + after)))
    return 'price';
  return block && !declaresArguments(skill) && !SHELLS.includes(block.language) ? 'piece of code' : undefined;
}

/**
 * Whether anything that is run or copied changes when this `$1` is replaced. A price, a comment or a usage line is only
 * read.
 */
export function isPartOfCode(skill: Skill, span: Span, meaning: string): boolean {
  const isOnlyShown =
    codeBlockAt(skill, span.start) && /(?:^|\s)(?:#|\/\/|--) |\busage: $/i.test(around(skill.text, span).before);
  return meaning !== 'price' && !isOnlyShown && !isInComment(skill, span.start);
}
