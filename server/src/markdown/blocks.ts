// The block structure of a Markdown document, as plain data with offsets. Parsing costs more than most checks, so
// callers ask for it only when they need it, and remember the result.
import type { Token } from 'markdown-it';
import { around } from '../base/lines';
import { matchesFrom } from '../base/patterns';
import { type Span, spanAt } from '../base/span';
import { blockTokens } from './parser';

type PlainKind =
  'paragraph' | 'indented-code' | 'item' | 'table' | 'quote' | 'html' | 'comment' | 'definition' | 'rule';

type Details =
  | { readonly kind: PlainKind }
  | { readonly kind: 'heading'; readonly depth: number; readonly title: string }
  /** `language` is the first word of `info`, in lower case. */
  | { readonly kind: 'fence'; readonly info: string; readonly language: string }
  | { readonly kind: 'list'; readonly isOrdered: boolean }
  | { readonly kind: 'row'; readonly isHeader: boolean; readonly cells: readonly string[] };

/**
 * A block covers whole lines, from the start of its first to the end of its last line that is not blank, without the
 * line end. So a paragraph in a list item or a quote includes the `-` or `>` before it.
 */
export type Block = Span &
  Details & {
    /** The list, item, quote or table that holds this block. A heading does not hold the blocks below it. */
    readonly parent: Block | undefined;
  };

export type BlockOf<Kind extends Block['kind']> = Block & { readonly kind: Kind };

const PLAIN_KINDS: Readonly<Record<string, PlainKind>> = {
  paragraph_open: 'paragraph',
  code_block: 'indented-code',
  list_item_open: 'item',
  table_open: 'table',
  blockquote_open: 'quote',
  reference_definition: 'definition',
  hr: 'rule',
};

function cellsOfRow(tokens: readonly Token[], rowIndex: number): string[] {
  const cells: string[] = [];
  for (let index = rowIndex; tokens[index]!.type !== 'tr_close'; index++)
    if (tokens[index]!.type === 'inline') cells.push(tokens[index]!.content);
  return cells;
}

function detailsOf(tokens: readonly Token[], index: number): Details | undefined {
  const { type, tag, info, content } = tokens[index]!;
  switch (type) {
    case 'heading_open':
      return { kind: 'heading', depth: Number(tag.slice(1)), title: tokens[index + 1]!.content };
    case 'fence':
      return { kind: 'fence', info: info.trim(), language: info.trim().split(/\s/, 1)[0]!.toLowerCase() };
    case 'bullet_list_open':
    case 'ordered_list_open':
      return { kind: 'list', isOrdered: tag === 'ol' };
    case 'tr_open':
      return { kind: 'row', isHeader: tokens[index + 1]!.tag === 'th', cells: cellsOfRow(tokens, index) };
    case 'html_block':
      return { kind: content.trimStart().startsWith('<!--') ? 'comment' : 'html' };
    default:
      return PLAIN_KINDS[type] && { kind: PLAIN_KINDS[type] };
  }
}

/** The lines as markdown-it counts them: a lone carriage return ends a line too. */
function lineSpans(text: string, from: number): Span[] {
  const lines: Span[] = [];
  let start = from;
  for (const { 0: lineEnd, index } of matchesFrom(text, /\r\n?|\n/g, from)) {
    lines.push({ start, end: index });
    start = index + lineEnd.length;
  }
  lines.push({ start, end: text.length });
  return lines;
}

/**
 * All blocks of `text` from the offset `from` on, in the order in which they start, each parent before its children.
 * Pass the start of the body as `from`, since frontmatter would be read as a heading.
 */
export function parseBlocks(text: string, from = 0): Block[] {
  const bodyStart = text[from] === '\uFEFF' ? from + 1 : from;
  const tokens = blockTokens(text.slice(bodyStart));
  const lines = lineSpans(text, bodyStart);
  const isBlank = (line: number): boolean => !text.slice(lines[line]!.start, lines[line]!.end).trim();

  const blocks: Block[] = [];
  // One entry for each open token. A token that makes no block, such as a table's body, repeats its parent.
  const parents: (Block | undefined)[] = [];
  for (const [index, { map, nesting }] of tokens.entries()) {
    const parent = parents.at(-1);
    const details = detailsOf(tokens, index);
    if (details && map) {
      let last = map[1] - 1;
      while (last > map[0] && isBlank(last)) last--;
      blocks.push({ start: lines[map[0]]!.start, end: lines[last]!.end, parent, ...details });
    }
    if (nesting > 0) parents.push(details ? blocks.at(-1) : parent);
    if (nesting < 0) parents.pop();
  }
  return blocks;
}

/** The innermost block that holds an offset. There is none on a blank line between two top-level blocks. */
export function blockAt<T extends Span & { readonly parent: T | undefined }>(
  blocks: readonly T[],
  offset: number,
): T | undefined {
  let low = 0;
  let high = blocks.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (blocks[middle]!.start <= offset) low = middle + 1;
    else high = middle;
  }
  let block = blocks[low - 1];
  while (block && offset >= block.end) block = block.parent;
  return block;
}

/** The block itself if it is of this kind, or else the nearest such block around it. */
export function closest<Kind extends Block['kind']>(block: Block | undefined, kind: Kind): BlockOf<Kind> | undefined {
  while (block && block.kind !== kind) block = block.parent;
  return block as BlockOf<Kind> | undefined;
}

/** The content of the inline code around an offset. Only the offset's own line is searched. */
export function inlineCodeAt(text: string, offset: number): Span | undefined {
  const { before, after } = around(text, spanAt(offset, 0), 8000);
  if (!before.includes('`')) return undefined;
  for (const { 0: code, 1: ticks, index } of matchesFrom(before + after, /(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)/g)) {
    if (index >= before.length) break;
    if (index + code.length > before.length)
      return spanAt(offset - before.length + index + ticks!.length, code.length - 2 * ticks!.length);
  }
  return undefined;
}

/** A comment, or the text from an opening tag to its closing tag. Unlike a block, it can hold headings. */
export interface Enclosure extends Span {
  /** In lower case. A comment has none. */
  readonly tag: string | undefined;
  readonly parent: Enclosure | undefined;
}

/** Inline code is matched so that a tag or a comment inside it is skipped. */
const MARKUP = /`[^`\n]*`|<!--|<(?<slash>\/?)(?<name>[a-z][\w:-]*)(?:\s[^<>]*)?>/gi;

export const isCode = (block: Block | undefined): boolean => block?.kind === 'fence' || block?.kind === 'indented-code';

/** The enclosures in the order in which they start, so that `blockAt` finds the innermost. */
export function enclosuresIn(text: string, blocks: readonly Block[]): Enclosure[] {
  const found: Omit<Enclosure, 'parent'>[] = [];
  const openTags = new Map<string, number[]>();
  const lastCommentEnd = text.lastIndexOf('-->');
  const markup = new RegExp(MARKUP);
  markup.lastIndex = blocks[0]?.start ?? text.length;

  for (let match; (match = markup.exec(text));) {
    const { 0: written, index, groups } = match;
    const block = blockAt(blocks, index);
    if (block?.kind === 'fence') markup.lastIndex = block.end;
    if (!block || isCode(block)) continue;
    const tag = groups?.name?.toLowerCase();
    if (written === '<!--' && index < lastCommentEnd) {
      markup.lastIndex = text.indexOf('-->', index) + '-->'.length;
      found.push({ start: index, end: markup.lastIndex, tag });
    } else if (tag && !groups?.slash) {
      if (!openTags.has(tag)) openTags.set(tag, []);
      openTags.get(tag)!.push(index);
    } else if (tag) {
      const start = openTags.get(tag)?.pop();
      // A pair within a line of text, such as <b>this</b>, is only formatting.
      if (start !== undefined && start <= block.start) found.push({ start, end: markup.lastIndex, tag });
    }
  }

  const enclosures: Enclosure[] = [];
  for (const each of found.sort((a, b) => a.start - b.start))
    enclosures.push({ parent: blockAt(enclosures, each.start), ...each });
  return enclosures;
}
