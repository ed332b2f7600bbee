import { byLocale, sum } from '../base/collections';
import type { SkillRow } from './tree';

/** A row of the tree, or the sum of several. */
export type Sortable = Pick<SkillRow, 'command' | 'tokens' | 'listingChars' | 'problems'>;

const byName = (a: Sortable, b: Sortable): number => byLocale(a.command, b.command);

export const ROW_ORDERS = {
  /** As the agent lists them. */
  listing: (): number => 0,
  name: byName,
  tokens: (a: Sortable, b: Sortable): number =>
    b.tokens.invocation - a.tokens.invocation || b.tokens.listing - a.tokens.listing || byName(a, b),
  /** What takes most of the listing's budget, whether it is dropped or not. */
  description: (a: Sortable, b: Sortable): number => b.listingChars - a.listingChars || byName(a, b),
  problems: (a: Sortable, b: Sortable): number =>
    b.problems.errors - a.problems.errors || b.problems.warnings - a.problems.warnings || byName(a, b),
};

export type RowOrder = keyof typeof ROW_ORDERS;

export const sortedRows = <Row extends Sortable>(rows: readonly Row[], order: RowOrder): Row[] =>
  rows.toSorted(ROW_ORDERS[order]);

export function totalOf(name: string, rows: readonly SkillRow[]): Sortable {
  const total = (valueOf: (row: SkillRow) => number): number => sum(rows.map(valueOf));
  return {
    command: name,
    tokens: {
      listing: total(({ tokens }) => tokens.listing),
      invocation: total(({ tokens }) => tokens.invocation),
      body: total(({ tokens }) => tokens.body),
    },
    listingChars: total(({ listingChars }) => listingChars),
    problems: {
      errors: total(({ problems }) => problems.errors),
      warnings: total(({ problems }) => problems.warnings),
    },
  };
}

/** Whether a row's name or description has all the words that were typed. */
export function matchesQuery(
  { command, description }: Pick<SkillRow, 'command' | 'description'>,
  query: string,
): boolean {
  const text = `${command} ${description}`.toLowerCase();
  return query
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}
