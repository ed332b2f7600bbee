import { perObject } from '../base/memo';
import { slice } from '../base/span';
import { type Block, blockAt, type BlockOf, closest } from '../markdown/blocks';
import { parseStructure, type Structure } from '../markdown/sections';
import { possibleLanguages } from '../prose/detect';
import type { Language } from '../prose/languages/language';
import type { Skill } from './skill';

/**
 * The body as a Markdown parser reads it. Parsing costs more than most rules, so ask for it only after cheaper tests.
 */
export const structureOf = perObject((skill: Skill): Structure => parseStructure(skill.text, skill.bodyStart));

/** Whether a mark starts at or before an offset. If none does, the answer is known without parsing. */
const follows = ({ text }: Skill, mark: string, offset: number): boolean => text.lastIndexOf(mark, offset) >= 0;

/** The fenced code block around an offset. */
export const codeBlockAt = (skill: Skill, offset: number): BlockOf<'fence'> | undefined =>
  follows(skill, '```', offset) || follows(skill, '~~~', offset)
    ? closest(blockAt(structureOf(skill).blocks, offset), 'fence')
    : undefined;

export function isInComment(skill: Skill, offset: number): boolean {
  if (!follows(skill, '<!--', offset)) return false;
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
