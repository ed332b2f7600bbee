import { sum } from '../base/collections';
import { displayWidth } from '../base/wording';
import type { Listing, ListingLine } from './listing';
import { isReadOnly } from './model';

/** Enough for one sentence that says what the skill does and when to use it. Wide characters count twice. */
const SHORTEST_USEFUL_WIDTH = 100;

export interface Cut {
  readonly line: ListingLine;
  /** The length of its description now. */
  readonly chars: number;
  readonly saves: number;
}

export interface FairLength {
  readonly maxChars: number;
  /** The descriptions over that length, the longest first. */
  readonly cuts: readonly Cut[];
  readonly isEnough: boolean;
}

/**
 * The greatest length to which the author's descriptions can be cut so that an overflowing listing fits. If that would
 * be too short for a description, this gives the shortest useful length instead.
 */
export function fairLengthOf({ lines, budget }: Listing): FairLength {
  const own = lines
    .filter(({ entry, forecast }) => forecast && !isReadOnly(entry))
    .map((line) => ({ line, chars: line.forecast!.descriptionChars }))
    .sort((a, b) => b.chars - a.chars);
  function cutTo(maxChars: number): FairLength {
    const cuts = own
      .filter(({ chars }) => chars > maxChars)
      .map(({ line, chars }) => ({ line, chars, saves: line.fullWidth - line.forecast!.widthIfCut(maxChars) }))
      .filter(({ saves }) => saves > 0);
    return { maxChars, cuts, isEnough: sum(cuts.map(({ saves }) => saves)) >= budget.wanted - budget.limit };
  }

  const descriptions = own.map(({ line }) => line.entry.skill.description);
  const widthPerChar = sum(descriptions.map(displayWidth)) / sum(descriptions.map(({ length }) => length)) || 1;
  let best = cutTo(Math.round(SHORTEST_USEFUL_WIDTH / widthPerChar));
  // A binary search, since each agent measures a line in its own way.
  let tooLong = own[0]?.chars ?? 0;
  while (best.isEnough && best.maxChars + 1 < tooLong) {
    const tried = cutTo(Math.floor((best.maxChars + tooLong) / 2));
    if (tried.isEnough) best = tried;
    else tooLong = tried.maxChars;
  }
  return best;
}
