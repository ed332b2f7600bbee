import { groupBy } from '../../../base/collections';
import { around } from '../../../base/lines';
import { replace, shift, slice, type Span } from '../../../base/span';
import { sameProblemIn } from '../../../base/wording';
import { defineRule } from '../../../lint/rule';
import type { Skill } from '../../../skill/skill';
import { codeBlockAt } from '../../../skill/structure';
import { declaresArguments, isPartOfCode, otherMeaning } from '../../common/dollar-meanings';
import { findPlaceholders } from '../../common/placeholders';
import type { ClaudeContext } from './context';

const ORDINALS = ['first', 'second', 'third', 'fourth', 'fifth', 'sixth', 'seventh', 'eighth', 'ninth', 'tenth'];

/** In `argument-hint`, these stand for free text, which can have any number of words. */
const FREE_TEXT =
  /arg|ask|description|feature|goal|idea|input|instruction|message|prompt|query|question|request|task|text|topic/i;

/** How many words the arguments have, if each blank in `argument-hint` stands for a single one. */
function wordsInHint({ frontmatter }: Skill): number | undefined {
  const hint = frontmatter?.field('argument-hint')?.raw.replace(/["']/g, '');
  if (hint === undefined || FREE_TEXT.test(hint)) return undefined;
  const blanks = hint.split(' ').filter(Boolean);
  return blanks.every((blank) => /^[<[][\w|-]+[>\]]$/.test(blank)) ? blanks.length : undefined;
}

/** Whether the paragraph around a code span, or the one before a code block, has the model run that code. */
function isToldToRun(skill: Skill, span: Span): boolean {
  const start = codeBlockAt(skill, span.start)?.start ?? span.start;
  const earlier = skill.text.slice(Math.max(skill.bodyStart, start - 200), start);
  const paragraphs = earlier.trimEnd().split(/\n\s*\n/);
  return /\b(?:run|execute|call|use|with|führe)\b/i.test(paragraphs.at(-1)!);
}

/** A skill that declares no arguments is rarely given more words than this. */
const MAX_UNASKED_WORDS = 3;

/** Whether the arguments are likely to have a word for this `$N`, and the code that it is in is likely to be used. */
function isAtRisk({ skill, entry }: ClaudeContext, span: Span, index: number, meaning: string): boolean {
  const takesArguments = declaresArguments(skill) || skill.body.includes('$ARGUMENTS');
  // The model passes its request on to a skill, but a user types little after a command that asks for nothing.
  const isTyped = entry.kind === 'command' || !skill.modelInvocable;
  const words = wordsInHint(skill) ?? (isTyped && !takesArguments ? 1 : undefined);
  if (index >= (words ?? (meaning === 'piece of code' ? MAX_UNASKED_WORDS : Infinity))) return false;
  // In a skill that takes no arguments, a query is nearly always a sample. So is code that the model is not told to run.
  return takesArguments || (meaning !== 'SQL parameter' && (index === 0 || isToldToRun(skill, span)));
}

/** A replacement pattern for `$N` that works in every agent. Only Claude Code removes a backslash. */
function portableSpelling(
  { skill, isShared }: ClaudeContext,
  meaning: string,
  spans: readonly Span[],
): string | undefined {
  if (meaning === 'awk field') return '$$($1)';
  // Between single quotes, it belongs to some other program that the shell starts.
  const isQuoted = (span: Span): boolean => around(skill.text, span).before.split("'").length % 2 === 0;
  return meaning === 'shell parameter' && !spans.some(isQuoted) && isShared() ? '$${$1}' : undefined;
}

export const accidentalArgument = defineRule<ClaudeContext>({
  id: 'accidental-argument',
  severity: 'warning',
  target: 'claude-code',
  why:
    "Claude Code replaces `$0` to `$9` with the skill's arguments, even inside code, which overwrites the " +
    'parameters of shell functions, awk and SQL.',
  check(context) {
    const { skill, isShared, report } = context;
    if (!skill.body.includes('$') || !/\$\d/.test(skill.body)) return;
    const accidents = findPlaceholders(skill.body, skill.argumentNames).flatMap((placeholder) => {
      const span = shift(placeholder, skill.bodyStart);
      const meaning = placeholder.kind === 'digit' && otherMeaning(skill, span);
      if (!meaning) return [];
      const isCode = isPartOfCode(skill, span, meaning) && isAtRisk(context, span, placeholder.index!, meaning);
      return [{ span, meaning, ordinal: ORDINALS[placeholder.index!], isCode }];
    });
    for (const same of groupBy(accidents, ({ meaning }) => meaning).values()) {
      const { span, meaning, ordinal, isCode } = same.find((each) => each.isCode) ?? same[0]!;
      const written = slice(skill.text, span);
      const spelling = portableSpelling(
        context,
        meaning,
        same.map((each) => each.span),
      );
      const escaped = (each: Span): string => slice(skill.text, each).replace(/\$(\d+)/, spelling ?? '\\$&');
      const title = same.length > 1 ? `Escape all ${same.length} places` : `Escape as ${escaped(span)}`;
      const edits = same.map((each) => replace(each.span, escaped(each.span)));
      report(
        span,
        `Claude Code replaces the ${meaning} ${written} with the ${ordinal} word of the skill's arguments. Write ${escaped(span)} to keep it.${sameProblemIn(same, 'place')}`,
        {
          severity: isCode && skill.userInvocable ? undefined : 'info',
          fixes: [{ title, likely: spelling !== undefined || !isShared(), edits }],
        },
      );
    }
  },
});
