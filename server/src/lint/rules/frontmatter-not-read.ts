import type { Fix } from '../../base/finding';
import { lineAt, lineEndOf, nextLineStart } from '../../base/lines';
import { insert, replace, type Span, spanAt } from '../../base/span';
import { openingFenceEnd } from '../../skill/frontmatter';
import type { Skill } from '../../skill/skill';
import { codeBlockAt } from '../../skill/structure';
import { explanationOf, type FrontmatterContext } from '../context';
import { defineRule } from '../rule';

interface FenceError {
  readonly span: Span;
  readonly problem: string;
  readonly advice: string;
  readonly fix?: Fix;
}

const HEAD_CHARS = 4000;
/** A `---` line, perhaps indented or after invisible characters, that is followed by a key. */
const FENCED_FIELDS = /^([ \t\ufeff\u200b]*)---[ \t]*\r?\n(?:[ \t]*\r?\n)?(?=[ \t]*[a-z][\w-]*:)/m;
/** A file opens with the cursor at its start, so that is where a stray keystroke lands. */
const AFTER_STRAY_KEYSTROKE = /^[!-~]{1,3}---[ \t]*\r?\n[a-z][\w-]*:/;
const HAS_FIELDS = /^[ \t]*(?:name|description) ?[:=]/m;

function unclosed(text: string, yamlStart: number): FenceError {
  const eol = lineEndOf(text);
  const wrongFence = /^(?:\.\.\.|--|—+|___)[ \t]*$/m.exec(text.slice(0, HEAD_CHARS));
  const blank = text.slice(0, HEAD_CHARS).indexOf(eol + eol, yamlStart);
  const edit = wrongFence
    ? replace(spanAt(wrongFence.index, wrongFence[0].length), '---')
    : blank > 0 && insert(blank, `${eol}---`);
  const fix = edit ? { title: 'Close the frontmatter', edits: [edit] } : undefined;
  return {
    span: spanAt(0, 3),
    problem: 'The frontmatter is never closed.',
    advice: 'Add a --- line after the last field.',
    fix,
  };
}

function displaced(text: string, fence: number): FenceError {
  const above = text.slice(0, fence);
  const error = {
    span: spanAt(fence, 3),
    problem: 'The frontmatter is not at the very start of the file.',
    advice: 'Make --- the first line.',
  };
  const removal = replace(spanAt(0, fence), '');
  if (!above.replace(/[\s\u200b]/g, ''))
    return { ...error, fix: { title: 'Remove the whitespace before ---', safe: true, edits: [removal] } };
  const close = text.indexOf('\n---', fence);
  if (above.startsWith('```')) return { ...error, advice: 'Remove the code fence around the skill.' };
  if (close < 0) return error;
  const below = nextLineStart(text, close + 1);
  const moved = (text[below - 1] === '\n' ? '' : lineEndOf(text)) + above.trimStart().replace(/[ \t]+$/, '');
  const safe = /^<!--[^]*-->$/.test(above.trim());
  return {
    ...error,
    fix: {
      title: 'Move the text above --- below the frontmatter',
      safe,
      likely: true,
      edits: [removal, insert(below, moved)],
    },
  };
}

/** Why fields that the author wrote are not read as frontmatter, if there are any. */
export function fenceErrorOf(skill: Skill): FenceError | undefined {
  const { text } = skill;
  if (skill.frontmatter) return undefined;
  const head = text.slice(0, HEAD_CHARS);
  const yamlStart = openingFenceEnd(text);
  if (yamlStart !== undefined || head.trim() === '---') return unclosed(text, yamlStart ?? 0);
  // A tool that wraps paragraphs does this to frontmatter.
  if (/^--- +(?:name|description): /.test(head))
    return {
      span: spanAt(0, 3),
      problem: 'The lines of the frontmatter have been joined.',
      advice: 'Put --- and each field on a line of its own.',
    };
  if (!HAS_FIELDS.test(head)) return undefined;
  if (/^---[ \t]*\r(?!\n)/.test(head))
    return { span: spanAt(0, 3), problem: 'The lines end in CR without LF.', advice: 'Save the file with LF or CRLF.' };

  const first = lineAt(head, 0);
  const hasStrayKeystroke = AFTER_STRAY_KEYSTROKE.test(head);
  if (/^(?:-{2,}|[—–]+|\+\+\+)/.test(first.text) || hasStrayKeystroke) {
    const isMeantAsFence = /^(?:-{2,}|---\s*ya?ml)\s*$/.test(first.text) || hasStrayKeystroke;
    const fix = isMeantAsFence
      ? { title: 'Change to ---', safe: !/\w/.test(first.text), likely: true, edits: [replace(first, '---')] }
      : undefined;
    return {
      span: first,
      problem: 'The first line is not a valid start of frontmatter.',
      advice: 'Write the fields as YAML between two lines that contain only ---.',
      fix,
    };
  }
  const match = FENCED_FIELDS.exec(head);
  const fence = match && match.index + match[1]!.length;
  if (fence !== null && !codeBlockAt(skill, fence)?.start) return displaced(text, fence);
  if (!/^(?:name|description):/.test(head)) return undefined;
  const isClosed = /^(?:.+\r?\n)+?---\s*$/m.exec(head)?.index === 0;
  return {
    span: first,
    problem: 'The opening --- line is missing.',
    advice: isClosed ? 'Add it.' : 'Add it, and make sure that another follows the last field.',
    fix: { title: 'Add the opening ---', safe: isClosed, edits: [insert(0, `---${lineEndOf(text)}`)] },
  };
}

export const frontmatterNotRead = defineRule<FrontmatterContext>({
  id: 'frontmatter-not-read',
  severity: 'error',
  why:
    'Frontmatter must start with a `---` line at the very beginning of the file, and end with another. ' +
    'Otherwise the fields are read as body text.',
  check(context) {
    const error = fenceErrorOf(context.skill);
    if (!error) return;
    const { span, problem, advice, fix } = error;
    // A notice above the frontmatter may be there to take the skill out of use.
    const isRetired = /\b(?:archived|deprecated|retired)\b/i.test(context.skill.text.slice(0, span.start));
    context.report(
      span,
      explanationOf(context, { kind: 'no-frontmatter' }, problem, advice),
      isRetired ? { severity: 'info' } : { fixes: fix && [fix] },
    );
  },
});
