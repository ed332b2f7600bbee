// Decides which sections of a skill are only looked up, so that they can leave the body without changing what the skill
// does. A section needs a sign that it is such material, and no sign that it is anything else. In doubt, it stays.
import { sum } from '../base/collections';
import { linesOf } from '../base/lines';
import { perObject, perParse } from '../base/memo';
import { slice, type Span } from '../base/span';
import { type Block, blockAt, isCode } from '../markdown/blocks';
import { introductionOf, type Section, subsectionsOf } from '../markdown/sections';
import { sectionCues, withoutAccents } from '../prose/section-cues';
import { placeOfReference } from '../references/classify';
import { markdownPathsOf } from '../references/markdown';
import type { Skill } from '../skill/skill';
import { bodyLanguagesOf, proseOf, structureOf } from '../skill/structure';

/** A fence in one of these languages holds commands to run or the form of an answer, rather than sample code. */
const NO_SAMPLE_CODE = /^(?:|bash|sh|shell|zsh|console|powershell|pwsh|cmd|markdown|md|text|txt|plaintext|mermaid)$/;

/** The share of tables and sample code from which a section is reference material, whatever its heading says. */
const LEAST_SHARE_OF_DATA = 0.6;

/** A table with this many rows is searched rather than read, whatever its columns are. */
const LONG_TABLE = 15;

/** A path that starts otherwise and is no link is usually in the user's project. */
const OWN_FOLDER = /^(?:\.\.?|references?|resources|assets|templates|examples|guides|workflows|rules|agents)\//;

const NUMBERING =
  /^[^\w\u3040-\u9fff]*(?:\d+(?:\.\d+)*[a-z]?(?:[.):、]| [-–—]|(?<=\.\d+) )|[A-Z][.)] |[一二三四五六七八九十]+、)\s*/;

const lengthOf = (spans: readonly Span[]): number => sum(spans.map(({ start, end }) => end - start));

const wordsOf = (text: string): string[] =>
  (
    withoutAccents(text)
      .toLowerCase()
      .match(/[a-z\d\u3040-\u9fff]+/g) ?? []
  ).map((word) => word.replace(/s$/, ''));

function hasObligation(skill: Skill, block: Block): boolean {
  const { obligation, shoutedObligation } = sectionCues();
  if (isCode(block)) return shoutedObligation.test(slice(skill.text, block));
  const prose = withoutAccents(proseOf(skill, block));
  return shoutedObligation.test(prose) || obligation.test(prose);
}

/** The words of rules that refer to another section, as in "Always use the templates below". */
const wordsOfReferringRules = perObject((skill: Skill): Set<string> => {
  const { obligation, crossReference } = sectionCues();
  const sentences = structureOf(skill)
    .blocks.filter(({ kind }) => kind === 'paragraph')
    .flatMap((block) => withoutAccents(slice(skill.text, block)).split(/[.。]\s/));
  return new Set(sentences.filter((each) => crossReference.test(each) && obligation.test(each)).flatMap(wordsOf));
});

/**
 * A fence inside a fence of the same length ends the outer one early, and what follows looks like sections of the
 * skill. That lasts until the fence that was meant to close the outer one, which the parser takes for a new one.
 */
function misreadBlocks(skill: Skill): Block[] {
  const misread: Block[] = [];
  let isInside = false;
  for (const block of structureOf(skill).blocks) {
    if (isInside) misread.push(block);
    if (block.kind !== 'fence') continue;
    const [opening = '', ...inner] = slice(skill.text, block).match(/^[\s>]{0,12}?(?:`{3,}|~{3,}).*/gm) ?? [];
    const marker = /`+|~+/.exec(opening)?.[0] ?? '';
    // Inner fences that are indented far enough come in pairs, and the last line closes the outer one.
    const isNested = inner.filter((line) => line.includes(marker)).length % 2 === 0;
    if (isNested) misread.push(block);
    isInside = block.info === '' ? false : isInside || isNested;
  }
  return misread;
}

/** A tool rewrites the text between comments such as `<!-- BEGIN TABLE -->` and `<!-- END TABLE -->`. */
function generatedBlocks(skill: Skill): Block[] {
  const { blocks } = structureOf(skill);
  const generated: Block[][] = [];
  let start: number | undefined;
  for (const [index, block] of blocks.entries()) {
    const comment = block.kind === 'comment' ? slice(skill.text, block) : '';
    if (/(?:\b|_)(?:begin|start)(?:\b|_)/i.test(comment)) start ??= index;
    else if (start !== undefined && /(?:\b|_)end(?:\b|_)/i.test(comment)) {
      generated.push(blocks.slice(start, index));
      start = undefined;
    }
  }
  return generated.flat();
}

/** The top-level blocks that stay for a reason other than their words. */
const fixedBlocksOf = perParse((skill: Skill): Set<Block | undefined> => {
  const { blocks, enclosures } = structureOf(skill);
  const topLevel = blocks.filter(({ parent }) => !parent);
  // The body is where the model learns of the skill's other documents. It may not follow a chain of links.
  const documents = markdownPathsOf(skill).filter(
    (reference) =>
      reference.path.endsWith('.md') &&
      (reference.form === 'link' || reference.root !== '' || OWN_FOLDER.test(reference.path)) &&
      placeOfReference(skill, reference) !== 'sample',
  );
  const markup = blocks.filter(
    (block) => block.kind === 'html' || block.kind === 'comment' || blockAt(enclosures, block.start),
  );
  const fixed = [...documents, ...enclosures, ...markup, ...misreadBlocks(skill), ...generatedBlocks(skill)];
  return new Set(fixed.map(({ start }) => blockAt(topLevel, start)));
});

const says = (skill: Skill, block: Block, cue: RegExp): boolean =>
  !isCode(block) && cue.test(withoutAccents(proseOf(skill, block)));

const announcesSequence = (skill: Skill, blocks: readonly Block[]): boolean =>
  blocks.some((block) => says(skill, block, sectionCues().sequence));

function isData(skill: Skill, block: Block): boolean {
  if (block.kind === 'fence') return !NO_SAMPLE_CODE.test(block.language);
  if (block.kind === 'list')
    return linesOf(skill.text, block).every(({ text }) => !text.trim() || /https?:\/\//.test(text));
  if (block.kind !== 'table') return false;
  const { factTable, decisionTable } = sectionCues();
  const [head = '', , ...rows] = linesOf(skill.text, block).map(({ text }) => text);
  if (decisionTable.test(withoutAccents(head))) return false;
  return factTable.test(withoutAccents(head)) || rows.length >= LONG_TABLE;
}

function isMostlyData(skill: Skill, { blocks }: Section): boolean {
  const content = blocks.filter(({ kind }) => kind !== 'heading');
  if (lengthOf(content.filter((block) => isData(skill, block))) <= LEAST_SHARE_OF_DATA * lengthOf(content))
    return false;
  const { order, advice } = sectionCues();
  return !content.some(
    (block) => (block.kind === 'list' && block.isOrdered) || says(skill, block, order) || says(skill, block, advice),
  );
}

/** What the sections around a section say about it. */
interface SectionContext {
  readonly isInReference: boolean;
  readonly isInSequence: boolean;
}

/** `needed` sections stay with all their subsections. For an `unknown` one, its content decides. */
function roleOf(
  { title, parent }: Section,
  { isInReference, isInSequence }: SectionContext,
): 'reference' | 'needed' | 'unknown' {
  const { reference, oneExample, qualifier, firstChapter, essential, procedure, action, obligation } = sectionCues();
  const numbered = withoutAccents(title);
  const name = numbered.replace(NUMBERING, '');
  if (oneExample.test(name) && !obligation.test(name) && !isInSequence) return 'reference';
  if (essential.test(name) || obligation.test(name) || procedure.test(name)) return 'needed';
  // Below "Examples", a heading such as "Create a user" names an example.
  if (isInReference && !isInSequence) return 'reference';
  if (action.test(name)) return 'needed';
  const isNumberedStep = name !== numbered && !firstChapter.test(withoutAccents(parent?.children[0]?.title ?? ''));
  if (isInSequence || isNumberedStep) {
    // "8. Troubleshooting" is a chapter, but with any other word it may be a step, such as "2. Rank examples".
    const rest = name.replace(reference, '').replace(reference, '').split(qualifier).join('');
    return reference.test(name) && wordsOf(rest).length === 0 ? 'reference' : 'needed';
  }
  return reference.test(name) ? 'reference' : 'unknown';
}

/** A preface or a first heading without subsections can stand above the title, which then holds all the rest. */
function titlesAmong(roots: readonly Section[]): Section[] {
  const [first, second] = roots;
  if (!first) return [];
  if (!second) return [first];
  const isAfterPreface = roots.length === 2 && first.children.length === 0 && second.children.length > 0;
  return (isAfterPreface ? roots : [first]).filter(({ heading }) => heading.depth === 1);
}

export interface ReferenceMaterial {
  /** The sections that hold nothing but reference material. */
  readonly whole: ReadonlySet<Section>;
  /** The sections of reference material in which something has to stay. */
  readonly inPart: ReadonlySet<Section>;
}

export const referenceMaterialOf = perParse((skill: Skill): ReferenceMaterial => {
  const found = { whole: new Set<Section>(), inPart: new Set<Section>() };
  // In a language without cues, an obligation would go unnoticed.
  if (bodyLanguagesOf(skill).length === 0) return found;
  const { blocks, sections } = structureOf(skill);
  const mustStay = (block: Block): boolean =>
    fixedBlocksOf(skill).has(block) || hasObligation(skill, block) || says(skill, block, sectionCues().position);
  const isNamedByRule = ({ title }: Section): boolean =>
    wordsOf(title.replace(NUMBERING, '')).every((word) => wordsOfReferringRules(skill).has(word));

  /** Returns whether nothing in the section has to stay. */
  function visit(section: Section, context: SectionContext): boolean {
    const role = roleOf(section, context);
    if (role === 'needed' || isNamedByRule(section)) return false;
    const introduction = introductionOf(section);
    const isReference = role === 'reference' || isMostlyData(skill, section);
    // A rule at the top of a section of examples is about the examples below it.
    if (isReference && introduction.some((block) => hasObligation(skill, block))) return false;
    const inner = { isInReference: role === 'reference', isInSequence: announcesSequence(skill, introduction) };
    const areChildrenFree = subsectionsOf(section)
      .map((child) => visit(child, inner))
      .every(Boolean);
    const isFree = areChildrenFree && ![section.heading, ...introduction].some(mustStay);
    if (isReference) found[isFree ? 'whole' : 'inPart'].add(section);
    return isFree;
  }

  // The document's title names the skill, and says nothing about the sections below it.
  const roots = sections.filter(({ parent }) => !parent);
  const titles = titlesAmong(roots);
  const chapters = roots.flatMap((root) => (titles.includes(root) ? root.children : [root]));
  const opening = blocks.filter(({ parent, start }) => !parent && start < (chapters[0]?.start ?? 0));
  const overview = chapters[0]?.blocks.filter(
    (block) => block.kind === 'paragraph' && says(skill, block, sectionCues().crossReference),
  );
  const context = { isInReference: false, isInSequence: announcesSequence(skill, [...opening, ...(overview ?? [])]) };
  for (const chapter of chapters) visit(chapter, context);
  return found;
});
