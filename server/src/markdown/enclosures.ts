import type { Span } from '../base/span';
import { blockAt, type Block } from './blocks';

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
    enclosures.push({ ...each, parent: blockAt(enclosures, each.start) });
  return enclosures;
}
