import { formatNumber, problemsOf, usageSentence } from '../../server/src/protocol/labels';
import { ROW_ORDERS } from '../../server/src/protocol/row-order';
import type { AgentCell, AgentName } from '../../server/src/protocol/tree';
import type { OverviewRow } from '../src/overview/messages';
import { button, element, type Open } from './elements';

interface Column {
  readonly title: string;
  /** Its first click sorts so: words from A, figures from the largest. */
  readonly compare: (a: OverviewRow, b: OverviewRow) => number;
  readonly isFigure?: boolean;
}

const usesOf = ({ usage }: OverviewRow): number => (usage ? usage.byModel + usage.byUser : -1);

function usageCell({ usage }: OverviewRow): HTMLElement {
  const figures = usage && (usage.byModel + usage.byUser === 0 ? 'never' : `${usage.byModel} + ${usage.byUser}`);
  return element('td', { class: 'figure', title: usage ? usageSentence(usage) : '' }, figures ?? '–');
}

const COLUMNS = {
  name: { title: 'Skill', compare: ROW_ORDERS.name },
  state: { title: 'State', compare: (a, b) => a.state.localeCompare(b.state) },
  listing: { title: 'Listing tokens', compare: (a, b) => b.tokens.listing - a.tokens.listing, isFigure: true },
  invocation: { title: 'Invocation tokens', compare: ROW_ORDERS.tokens, isFigure: true },
  usage: { title: 'Picked + typed', compare: (a, b) => usesOf(b) - usesOf(a), isFigure: true },
  problems: { title: 'Problems', compare: ROW_ORDERS.problems, isFigure: true },
} satisfies Record<string, Column>;

/** With several agents in use, one column for each takes the place of the state. */
function columnsFor(agents: readonly AgentName[], showsUsage: boolean): Record<string, Column> {
  const { name, state, listing, invocation, usage, problems } = COLUMNS;
  const figures = { listing, invocation, ...(showsUsage && { usage }), problems };
  const ofAgents = agents.map(({ id, name: title }): [string, Column] => [
    id,
    { title, compare: (a, b) => a.agents![id]!.state.localeCompare(b.agents![id]!.state) },
  ]);
  return { name, ...(agents.length > 0 ? Object.fromEntries(ofAgents) : { state }), ...figures };
}

const CELL_CLASSES: Partial<Record<AgentCell['state'], string>> = {
  dropped: 'error',
  cut: 'warning',
  'not read': 'muted',
};

function stateCells({ state, reason = '', agents }: OverviewRow): HTMLElement[] {
  if (!agents) return [element('td', { class: state === 'active' ? 'muted' : '', title: reason }, state)];
  return Object.values(agents).map((cell) =>
    element('td', { class: CELL_CLASSES[cell.state] ?? '', title: cell.reason ?? '' }, cell.state),
  );
}

export interface Sorting {
  readonly column: string;
  readonly isReversed: boolean;
}

function headOf(columns: Record<string, Column>, sorting: Sorting, sort: (sorting: Sorting) => void): HTMLElement {
  const cells = Object.entries(columns).map(([column, { title, isFigure = false }]) => {
    const isSorted = column === sorting.column;
    const direction = isFigure === sorting.isReversed ? 'ascending' : 'descending';
    return element(
      'th',
      { scope: 'col', class: isFigure ? 'figure' : '', 'aria-sort': isSorted ? direction : 'none' },
      button(`column ${column}`, () => sort({ column, isReversed: isSorted && !sorting.isReversed }), title),
    );
  });
  return element('thead', {}, element('tr', {}, ...cells));
}

function rowOf(row: OverviewRow, isFirst: boolean, shows: { level: boolean; usage: boolean }, open: Open): HTMLElement {
  const { command, plugin, level, file, description, tokens, problems } = row;
  const prefix = plugin && command.startsWith(`${plugin}:`) ? `${plugin}:` : '';
  // The click reaches the row, which opens the skill.
  const name = element(
    'button',
    { type: 'button', 'data-key': `${command} ${file}`, title: description, tabindex: isFirst ? '0' : '-1' },
    element('span', { class: 'muted' }, prefix),
    command.slice(prefix.length),
  );
  const isLevel = shows.level && level !== 'plugin' && level !== 'workspace';
  const made = element(
    'tr',
    {},
    element('th', { scope: 'row' }, name, isLevel && element('span', { class: 'muted' }, ` ${level}`)),
    ...stateCells(row),
    element('td', { class: 'figure' }, tokens.listing === 0 ? '–' : formatNumber(tokens.listing)),
    element('td', { class: 'figure' }, formatNumber(tokens.invocation)),
    shows.usage && usageCell(row),
    element('td', { class: `figure ${problems.errors > 0 ? 'error' : 'warning'}` }, problemsOf(row)),
  );
  made.addEventListener('click', () => open(file));
  return made;
}

/** The rows are one stop of the Tab key, and the arrows move among them. */
function moveFocus(body: HTMLElement, event: KeyboardEvent): void {
  const names = Array.from(body.querySelectorAll('button'));
  const at = names.indexOf(event.target as HTMLButtonElement);
  const targets: Record<string, number> = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: names.length - 1 };
  const next = names[targets[event.key] ?? -1];
  if (!next) return;
  event.preventDefault();
  for (const name of names) name.tabIndex = name === next ? 0 : -1;
  next.focus();
}

export function tableBody(rows: readonly HTMLElement[]): HTMLElement {
  const body = element('tbody', {}, ...rows);
  body.addEventListener('keydown', (event) => moveFocus(body, event));
  return body;
}

export function skillTable(
  rows: readonly OverviewRow[],
  sorting: Sorting,
  {
    sort,
    open,
    showsLevel,
    agents,
  }: { sort: (sorting: Sorting) => void; open: Open; showsLevel: boolean; agents: readonly AgentName[] },
): HTMLElement {
  const shows = { level: showsLevel, usage: rows.some(({ usage }) => usage) };
  const columns = columnsFor(agents, shows.usage);
  const { compare } = columns[sorting.column] ?? COLUMNS.invocation;
  const sorted = rows.toSorted((a, b) => (sorting.isReversed ? compare(b, a) : compare(a, b)) || ROW_ORDERS.name(a, b));
  const body = tableBody(sorted.map((row, index) => rowOf(row, index === 0, shows, open)));
  return element('table', { 'aria-label': 'Skills' }, headOf(columns, sorting, sort), body);
}
