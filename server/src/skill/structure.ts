import { perObject, perParse } from '../base/memo';
import { slice, type Span, spanHolding, spanOfMatch } from '../base/span';
import { type Block, blockAt, type BlockOf, closest } from '../markdown/blocks';
import { nestingSamplesIn } from '../markdown/fences';
import { parseStructure, type Structure } from '../markdown/sections';
import { possibleLanguages } from '../prose/detect';
import type { Language } from '../prose/languages/language';
import type { Skill } from './skill';

/**
 * The body as a Markdown parser reads it. Parsing costs more than most rules, so ask for it only after cheaper tests.
 */
export const structureOf = perParse((skill: Skill): Structure => parseStructure(skill.text, skill.bodyStart));

/** The parts of the text that may be in a fence. A fence that is not closed by its own mark may run on to the end. */
const possibleFencesOf = perParse(({ text }: Skill): Span[] => {
  const lines = [...text.matchAll(/^([ \t>*+\d.)\uFEFF-]*(?:`{3,}|~{3,})).*/gm)];
  const fences: Span[] = [];
  for (let index = 0; index < lines.length; index += 2) {
    const { 1: mark, index: start } = lines[index]!;
    const closing = lines[index + 1];
    if (!closing || closing[0].trimEnd() !== mark) return [...fences, { start, end: text.length }];
    fences.push({ start, end: spanOfMatch(closing).end });
  }
  return fences;
});

/** The fenced code block around an offset. The document is parsed only if there may be one. */
export const codeBlockAt = (skill: Skill, offset: number): BlockOf<'fence'> | undefined =>
  spanHolding(possibleFencesOf(skill), offset) && closest(blockAt(structureOf(skill).blocks, offset), 'fence');

const nestingSamplesOf = perParse(({ text, bodyStart }: Skill): Span[] => nestingSamplesIn(text, bodyStart));

/** Whether an offset is in a sample that a code block inside it has ended early. */
export const isInNestingSample = (skill: Skill, offset: number): boolean =>
  spanHolding(nestingSamplesOf(skill), offset) !== undefined;

export function isInComment(skill: Skill, offset: number): boolean {
  if (skill.text.lastIndexOf('<!--', offset) < 0) return false;
  const enclosure = blockAt(structureOf(skill).enclosures, offset);
  return enclosure !== undefined && enclosure.tag === undefined;
}

/** The text of a block without its inline code. */
export const proseOf = (skill: Skill, block: Block): string => slice(skill.text, block).replace(/`[^`\n]*`/g, ' ');

const SAMPLED_PARAGRAPHS = 20;

/** The languages that the body may be in, the likeliest first. The description is often in English regardless. */
export const bodyLanguagesOf = perObject((skill: Skill): Language[] => {
  const paragraphs = structureOf(skill).blocks.filter(({ kind }) => kind === 'paragraph');
  return possibleLanguages(
    paragraphs
      .slice(0, SAMPLED_PARAGRAPHS)
      .map((block) => proseOf(skill, block).slice(0, 300))
      .join(' '),
  );
});
