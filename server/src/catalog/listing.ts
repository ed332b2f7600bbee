import type { PreviewNote } from '../protocol/preview';
import type { Budget } from '../protocol/tree';
import type { Entry } from './model';

export interface ListingLine {
  readonly entry: Entry;
  /** The line as the model gets it. Empty if there is no room even for its name. */
  text: string;
  /** The part of the description that the line contains. */
  description: string;
  readonly isCut?: boolean;
  /** How much of the budget the line needs with its whole description. */
  readonly fullWidth: number;
  /** A setting leaves its description out. */
  readonly isNameOnly: boolean;
  /** The budget had no room for its description. */
  isDropped: boolean;
  /** What the line would need after its author has changed it. Absent if the listing has no budget. */
  readonly forecast?: LineForecast;
}

export interface LineForecast {
  /** The length of the fields that the agent takes the description from. */
  readonly descriptionChars: number;
  /** The line's `fullWidth` if those fields together were cut to this length. */
  widthIfCut(maxChars: number): number;
  /** The most that `fullWidth` can be in a plugin of this name. Absent if that depends on where it is installed. */
  readonly widthInPlugin?: (name: string) => number;
}

/** The list of skills that the model gets at start-up, without the agent's own. */
export interface Listing {
  /** The text before the first line. */
  readonly intro: string;
  readonly lines: readonly ListingLine[];
  /** The whole text after the intro, if the agent sends more than the lines. */
  readonly text?: string;
  readonly notes?: readonly PreviewNote[];
  readonly lineOf: ReadonlyMap<Entry, ListingLine>;
  readonly budget: Budget;
  /** What the budget counts between two lines, besides their `fullWidth`. */
  readonly separatorWidth?: number;
  /** How to take a skill out of the listing, for an agent that ignores `disable-model-invocation`. */
  readonly manualOnlySetting?: string;
}

export const listingFrom = (lines: readonly ListingLine[], rest: Omit<Listing, 'lines' | 'lineOf'>): Listing => ({
  lines,
  lineOf: new Map(lines.map((line) => [line.entry, line])),
  ...rest,
});

export const listingText = ({ lines, text }: Listing): string =>
  text ?? lines.flatMap((line) => line.text || []).join('\n');
