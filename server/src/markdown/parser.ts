import type { StateBlock, Token } from 'markdown-it';
import { markdownIt } from '../base/libraries';
import { lazy } from '../base/memo';

/** A line that starts with a tag and ends with one. The four excluded elements hold raw text, not Markdown. */
const TAG_LINE = /^<\/?(?!(?:pre|script|style|textarea)[\s>])[a-z][\w-]*(?:[\s/>].*)?(?<=>)\s*$/i;

/**
 * CommonMark lets an HTML block run on to the next blank line, which would hide a fence or a heading directly below
 * `<example>`. A model reads those as Markdown, so a line of tags is a block of its own here.
 */
function tagLine(state: StateBlock, line: number, _endLine: number, silent: boolean): boolean {
  if (state.sCount[line]! - state.blkIndent >= 4) return false;
  const content = state.src.slice(state.bMarks[line]! + state.tShift[line]!, state.eMarks[line]);
  if (!TAG_LINE.test(content)) return false;
  if (silent) return true;
  state.line = line + 1;
  const token = state.push('html_block', '', 0);
  token.map = [line, state.line];
  token.content = content;
  return true;
}

const parser = lazy(() => {
  const MarkdownIt = markdownIt();
  const markdown = new MarkdownIt({ html: true });
  markdown.core.ruler.enableOnly(['normalize', 'block']);
  markdown.block.ruler.before('html_block', 'tag_line', tagLine, { alt: ['paragraph', 'reference', 'blockquote'] });
  return markdown;
});

/** The block tokens of a text. Inline content is left unparsed, which is several times faster. */
export const blockTokens = (text: string): Token[] => parser().parse(text, {});
