import { groupBy, sum } from '../base/collections';
import type { Span } from '../base/span';
import { blockAt } from '../markdown/blocks';
import { type Section, subsectionsOf } from '../markdown/sections';
import { estimateTokens, type Tokenizer } from '../prose/tokens';
import { bodyTokens, type Skill } from '../skill/skill';
import { structureOf } from '../skill/structure';
import { type Excerpt, excerptTokens, fileStemOf, REFERENCES_FOLDER, stubOf } from './excerpts';
import { referenceMaterialOf } from './reference-material';

/** A smaller saving is not worth a file of its own, or the tool call that reads it. */
const LEAST_SAVING = 120;

/** A file's name can get a number and links to it get longer, so the saving is estimated a little low. */
const MARGIN = 10;

export interface MovableSection extends Excerpt {
  /** The tokens by which the body shrinks. */
  readonly saving: number;
}

export interface SplitOptions {
  readonly limit: number;
  readonly tokenizer: Tokenizer;
  /** Variables and injected commands, which work only in the skill's own file. */
  readonly dynamicParts: readonly Span[];
  /** The author's choices. No section of `move` holds another, or one of `keep`. */
  readonly move?: readonly Section[];
  readonly keep?: readonly Section[];
}

/** Several subsections of reference material share one file, which is named after their parent. */
function shareOneFile(skill: Skill, parent: Section, subsections: readonly Section[]): boolean {
  const { whole, inPart } = referenceMaterialOf(skill);
  return (whole.has(parent) || inPart.has(parent)) && subsections.length > 1;
}

/** Divides the sections that the author has picked among files, as `sectionsToMove` does with its own. */
export function excerptsOf(skill: Skill, picked: readonly Section[]): Excerpt[] {
  const { whole } = referenceMaterialOf(skill);
  const mayShare = (section: Section): boolean =>
    whole.has(section) && section.parent !== undefined && subsectionsOf(section.parent).includes(section);
  return [...groupBy(picked, (section) => (mayShare(section) ? section.parent : undefined))].flatMap(
    ([parent, own]): Excerpt[] =>
      parent && shareOneFile(skill, parent, own)
        ? [{ section: parent, subsections: own }]
        : own.map((section) => ({ section })),
  );
}

/**
 * The sections that a split moves, the largest first: those that the author chose, and as much reference material as it
 * takes to reach the limit. None holds another.
 */
export function sectionsToMove(skill: Skill, options: SplitOptions): MovableSection[] {
  const { limit, tokenizer, dynamicParts, move = [], keep = [] } = options;
  const { sections } = structureOf(skill);
  const weigh = (section: Section, subsections?: readonly Section[]): MovableSection => {
    const excerpt = { section, subsections };
    const stub = stubOf(skill, excerpt, `${REFERENCES_FOLDER}/${fileStemOf(skill, section)}.md`);
    const tokens = excerptTokens(skill, excerpt, tokenizer);
    return { ...excerpt, saving: tokens - estimateTokens(stub, tokenizer) - MARGIN };
  };

  const decided = new Set([...move, ...keep]);
  const holdsPinned = new Set<Section>();
  for (const { start } of [...decided, ...dynamicParts])
    for (let section = blockAt(sections, start); section; section = section.parent) holdsPinned.add(section);
  const { whole } = referenceMaterialOf(skill);
  const movesWhole = (section: Section): boolean => whole.has(section) && !holdsPinned.has(section);

  function candidatesIn(section: Section): MovableSection[] {
    if (decided.has(section)) return [];
    if (movesWhole(section)) return [weigh(section)];
    const subsections = subsectionsOf(section);
    const free = subsections.filter(movesWhole);
    return shareOneFile(skill, section, free) ? [weigh(section, free)] : subsections.flatMap(candidatesIn);
  }
  const bySaving = (a: MovableSection, b: MovableSection): number => b.saving - a.saving;
  const candidates = sections
    .filter(({ parent }) => !parent)
    .flatMap(candidatesIn)
    .filter(({ saving }) => saving >= LEAST_SAVING);

  const chosen = move.map((section) => weigh(section));
  let excess = bodyTokens(skill, tokenizer) - limit - sum(chosen.map(({ saving }) => saving));
  for (const candidate of candidates.sort(bySaving)) {
    if (excess <= 0) break;
    chosen.push(candidate);
    excess -= candidate.saving;
  }
  return chosen.sort(bySaving);
}
