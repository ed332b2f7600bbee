import { getOrAdd } from '../base/collections';
import { lazy } from '../base/memo';
import { CHAR_CLASSES, type Step, stepFor, type Tokenizer, type TokenizerState } from './token-model';

export type { Tokenizer };

/** No text costs more. Even the worst mix of letter groups, such as "zi", stays below it. */
export const MOST_TOKENS_PER_CHAR = 4;

/** Beyond any text that fits the size limit. Unlike Infinity, it keeps the loop in whole numbers. */
const NO_LIMIT = 10_000_000;
const MOST_CONTEXTS = 192;
/** Each class has two columns, as a character may repeat the one before or not. */
const COLUMNS = CHAR_CLASSES.length * 2;

const columnOfCode = lazy(() => {
  const columns = new Uint8Array(0x10000);
  for (const [index, { ranges }] of CHAR_CLASSES.entries())
    for (const range of ranges) columns.fill(index * 2, range.charCodeAt(0), range.charCodeAt(range.length - 1) + 1);
  return columns;
});

/** Costs count in hundredths of a token, so that they add up exactly. */
interface Progress {
  at: number;
  cost: number;
  /** Where the current context's row starts. */
  row: number;
}

/** The model's steps as a table with a row for each context. Each step is worked out once, when it first occurs. */
class StepTable {
  private readonly columns = columnOfCode();
  private readonly costs = new Uint16Array(MOST_CONTEXTS * COLUMNS);
  /** No step leads back to the first row, so 0 marks an empty cell. */
  private readonly nextRows = new Uint16Array(MOST_CONTEXTS * COLUMNS);
  private readonly contexts: TokenizerState[] = [{ length: 0, tail: '' }];
  private readonly rowOfContext = new Map<string, number>();

  constructor(private readonly step: Step) {}

  /** Goes on to the end, to the limit, or to an empty cell, which it returns. */
  advance(progress: Progress, codes: Uint16Array, limit: number): number | undefined {
    const { columns, costs, nextRows } = this;
    const { length } = codes;
    let { at, cost, row } = progress;
    let previous = at > 0 ? codes[at - 1]! : -1;
    let cell = 0;
    for (; at < length && cost <= limit; at++) {
      const code = codes[at]!;
      cell = row + columns[code]! + (code === previous ? 1 : 0);
      if (nextRows[cell] === 0) break;
      cost += costs[cell]!;
      row = nextRows[cell]!;
      previous = code;
    }
    progress.at = at;
    progress.cost = cost;
    progress.row = row;
    return nextRows[cell] === 0 ? cell : undefined;
  }

  fill(cell: number): void {
    const { contexts } = this;
    const { after, cost } = this.step(
      contexts[Math.floor(cell / COLUMNS)]!,
      CHAR_CLASSES[(cell % COLUMNS) >> 1]!,
      cell % 2 === 1,
    );
    const key = `${after.run}${after.length}${after.tail}`;
    this.nextRows[cell] = getOrAdd(this.rowOfContext, key, () => (contexts.push(after) - 1) * COLUMNS);
    this.costs[cell] = Math.round(100 * cost);
  }
}

const tables: Partial<Record<Tokenizer, StepTable>> = {};

let scratch = new Uint16Array(0);

/** The text as numbers, which a loop reads faster than a string. A CR costs nothing, and ends the last word. */
function codesOf(text: string): Uint16Array {
  if (scratch.length <= text.length) scratch = new Uint16Array(text.length * 2 + 1);
  Buffer.from(scratch.buffer).write(text, 'utf16le');
  scratch[text.length] = 13;
  return scratch.subarray(0, text.length + 1);
}

/** Adds up the costs in one pass, and stops early where the sum passes `limit`. */
function weigh(text: string, tokenizer: Tokenizer, limit: number): Progress {
  const codes = codesOf(text);
  const table = (tables[tokenizer] ??= new StepTable(stepFor(tokenizer)));
  const progress = { at: 0, cost: 0, row: 0 };
  for (let empty; (empty = table.advance(progress, codes, limit * 100)) !== undefined;) table.fill(empty);
  return progress;
}

export function estimateTokens(text: string, tokenizer: Tokenizer = 'new'): number {
  return Math.round(weigh(text, tokenizer, NO_LIMIT).cost / 100);
}

/** The offset at which about `limit` tokens are used up, if the text is longer than that. */
export function offsetAfterTokens(text: string, limit: number, tokenizer: Tokenizer = 'new'): number | undefined {
  const { at, cost } = weigh(text, tokenizer, limit);
  return cost > limit * 100 ? Math.min(at, text.length) : undefined;
}
