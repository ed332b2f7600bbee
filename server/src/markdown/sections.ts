import { unicodePattern } from '../base/patterns';
import { slice, type Span } from '../base/span';
import { type Block, blockAt, type BlockOf, type Enclosure, enclosuresIn, parseBlocks } from './blocks';

/** A heading with the blocks that belong to it. It never ends in the middle of a comment or a pair of tags. */
export interface Section extends Span {
  readonly heading: BlockOf<'heading'>;
  /** The heading's text without links and emphasis. */
  readonly title: string;
  /** The top-level blocks below the heading, including those of its subsections. */
  readonly blocks: readonly Block[];
  readonly parent: Section | undefined;
  readonly children: readonly Section[];
}

export interface Structure {
  readonly blocks: readonly Block[];
  readonly enclosures: readonly Enclosure[];
  /** In the order in which they start. */
  readonly sections: readonly Section[];
}

interface Draft extends Section {
  end: number;
  readonly blocks: Block[];
  readonly children: Draft[];
  /** The innermost pair of tags around the heading. */
  readonly enclosure: Enclosure | undefined;
}

export const plainTitle = (title: string): string =>
  title
    .replace(/!?\[([^[\]]*)\]\([^()]*\)/g, '$1')
    .replace(/\*\*(.+?)\*\*/g, '$1')
    .replace(/\s+/g, ' ')
    .trim();

/** These tags mark up a section's content. Any other, such as `<rules>`, starts a part of the document of its own. */
const CONTENT_TAG = /example|sample|^(?:good|bad|input|output|details|div|table|pre|p|ul|ol)$/;

/** Whether a block is entirely inside a comment or a tagged part that starts below the section's heading. */
function isSeparate(block: Block, section: Section, enclosures: readonly Enclosure[]): boolean {
  let outermost = blockAt(enclosures, block.start);
  while (outermost?.parent && outermost.parent.start > section.start) outermost = outermost.parent;
  return outermost !== undefined && outermost.start > section.start && !CONTENT_TAG.test(outermost.tag ?? '');
}

/** Text below a last horizontal rule closes the whole document, unless such rules also divide its last section. */
function footerOf(blocks: readonly Block[]): Block[] {
  const lastSection = blocks.slice(blocks.findLastIndex(({ kind }) => kind === 'heading') + 1);
  const rule = lastSection.findIndex(({ kind }) => kind === 'rule');
  const footer = rule > 0 ? lastSection.slice(rule + 1) : [];
  return footer.every(({ kind }) => kind === 'paragraph' || kind === 'quote' || kind === 'list') ? footer : [];
}

/** Leaves out what only stands between this section and the next: a horizontal rule, a comment or a tagged part. */
function trimEnd(text: string, section: Draft, enclosures: readonly Enclosure[], footer: ReadonlySet<Block>): void {
  const { blocks } = section;
  const last = blocks.findLast(
    (block) => block.kind !== 'rule' && !footer.has(block) && !isSeparate(block, section, enclosures),
  );
  // A block that introduces what follows, or in which a comment or a tag is still open, cannot be the last.
  if (!last || /[:：]\s*$/.test(slice(text, last)) || blockAt(enclosures, last.end) !== section.enclosure) return;
  blocks.length = blocks.lastIndexOf(last) + 1;
  section.end = last.end;
}

/** The sections of `text` from the offset `from` on. A heading in a list, a quote or a comment starts none. */
export function parseStructure(text: string, from = 0): Structure {
  const blocks = parseBlocks(text, from);
  const enclosures = enclosuresIn(text, blocks);
  const sections: Draft[] = [];
  const open: Draft[] = [];

  const topLevel = blocks.filter(({ parent }) => !parent);
  for (const block of topLevel) {
    while ((open.at(-1)?.enclosure?.end ?? Infinity) <= block.end) open.pop();
    const enclosure = blockAt(enclosures, block.start);
    const startsSection = block.kind === 'heading' && (!enclosure || enclosure.tag !== undefined);
    // A heading inside tags does not end a section that started outside them.
    const isEndedBy = (last: Draft | undefined, depth: number): boolean =>
      last !== undefined && last.enclosure === enclosure && last.heading.depth >= depth;
    while (startsSection && isEndedBy(open.at(-1), block.depth)) open.pop();

    for (const section of open) {
      section.blocks.push(block);
      section.end = block.end;
    }
    if (!startsSection) continue;
    const { start, end, title } = block;
    const parent = open.at(-1);
    const section = {
      start,
      end,
      heading: block,
      title: plainTitle(title),
      blocks: [],
      parent,
      children: [],
      enclosure,
    };
    parent?.children.push(section);
    sections.push(section);
    open.push(section);
  }
  const footer = new Set(footerOf(topLevel));
  for (const section of sections) trimEnd(text, section, enclosures, footer);
  return { blocks, enclosures, sections };
}

/** The direct subsections, without those in a tagged part that follows the section. */
export const subsectionsOf = ({ children, end }: Section): Section[] => children.filter(({ start }) => start < end);

/** The blocks between a section's heading and its first subsection. */
export const introductionOf = ({ blocks, children }: Section): Block[] =>
  blocks.filter(({ start }) => start < (children[0]?.start ?? Infinity));

const NOT_IN_ANCHOR = unicodePattern(String.raw`[^\p{L}\p{N}_ -]`, 'gu');

/** The anchor that GitHub and VS Code give a heading. */
export const anchorOf = (title: string): string =>
  title.toLowerCase().replace(NOT_IN_ANCHOR(), '').replaceAll(' ', '-');
