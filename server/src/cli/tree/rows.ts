import { groupBy, unique } from '../../base/collections';
import { displayWidth, printable } from '../../base/wording';
import type { Level, Status, ViewName } from '../../protocol/common';
import {
  groupTraits,
  LEVEL_TITLES,
  levelTitle,
  problemsOf,
  rowsOf,
  sharedTraits,
  shortTokens,
  traitsAmong,
} from '../../protocol/labels';
import { ROW_ORDERS, type RowOrder, sortedRows, totalOf } from '../../protocol/row-order';
import type { AgentName, SkillRow, Tree } from '../../protocol/tree';
import { colour, print, wrap } from '../terminal';

const MARKS: Record<Status, string> = {
  active: colour.green('●'),
  shadowed: colour.yellow('◌'),
  conditional: colour.blue('◐'),
  off: colour.dim('○'),
  'not-installed': colour.dim('◇'),
  ignored: colour.red('✕'),
};

const EXPLAINED: readonly Status[] = ['off', 'ignored', 'conditional'];

interface Group {
  readonly title: string;
  readonly isPlugin: boolean;
  readonly rows: readonly SkillRow[];
}

/** The groups of one level. Plugins are one each. */
function groupsOf(title: string, rows: readonly SkillRow[], order: RowOrder): Group[] {
  const groups = [...groupBy(rows, ({ plugin }) => plugin)].map(([plugin, own]) => ({
    title: printable(plugin ?? title),
    isPlugin: plugin !== undefined,
    rows: sortedRows(own, order),
  }));
  return order === 'listing'
    ? groups
    : groups.sort((a, b) => ROW_ORDERS[order](totalOf(a.title, a.rows), totalOf(b.title, b.rows)));
}

const shortOrDash = (tokens: number): string => (tokens > 0 ? shortTokens(tokens) : '–');

const tokenColumns = ({ tokens }: Pick<SkillRow, 'tokens'>): string =>
  shortOrDash(tokens.listing).padStart(9) + shortOrDash(tokens.invocation).padStart(12);

function notesOf(row: Pick<SkillRow, 'problems'>, traits: readonly string[]): string {
  const problems = problemsOf(row);
  const paint = row.problems.errors > 0 ? colour.red : colour.yellow;
  return [...traits, ...(problems ? [paint(problems)] : [])].join(' · ');
}

const reasonOf = (row: SkillRow): string => (EXPLAINED.includes(row.status) ? (row.reason ?? '') : '');

const LONGEST_STATE = 'conditional'.length;

const agentColumns = (agents: readonly AgentName[], textOf: (agent: AgentName) => string): string =>
  agents.map((agent) => `  ${textOf(agent).padEnd(Math.max(LONGEST_STATE, agent.name.length))}`).join('');

/** Why another agent turns a skill down, or cuts it. */
const otherReasons = ({ agents = {}, reason }: SkillRow): string[] =>
  unique(
    Object.values(agents).flatMap((cell) =>
      ['dropped', 'cut'].includes(cell.state) && cell.reason !== reason ? (cell.reason ?? []) : [],
    ),
  );

/** What holds for all rows of a group is said once, beside its title. */
function groupLines(
  { title, isPlugin, rows }: Group,
  width: number,
  traitsOfRow: (row: SkillRow) => string[],
  agents: readonly AgentName[],
): string[] {
  const padded = (text: string): string => text + ' '.repeat(Math.max(0, width - displayWidth(text)));
  const reasonLines = (reason: string): string[] => (reason ? [colour.dim(wrap(printable(reason), '      '))] : []);
  const isSummed = rows.length > 1;
  const shared = sharedTraits(rows, traitsOfRow);
  const sharedReason = isSummed && rows.every((row) => reasonOf(row) === reasonOf(rows[0]!)) ? reasonOf(rows[0]!) : '';

  const total = totalOf(title, rows);
  const name = padded(isPlugin ? `  ${title}` : title);
  const head = isSummed
    ? `${colour.bold(name)}${tokenColumns(total)}${agentColumns(agents, () => '')}  ${notesOf(total, groupTraits(rows, shared))}`
    : colour.bold(name.trimEnd());
  const lines = rows.flatMap((row) => {
    const traits = traitsOfRow(row).filter((trait) => !shared.includes(trait));
    const label = padded(`    ${printable(row.command)}`).slice(4);
    const states = agentColumns(agents, ({ id }) => row.agents![id]!.state);
    const line = `  ${MARKS[row.status]} ${label}${colour.dim(tokenColumns(row))}${states}  ${notesOf(row, traits)}`;
    return [line.trimEnd(), ...[sharedReason ? '' : reasonOf(row), ...otherReasons(row)].flatMap(reasonLines)];
  });
  return [head, ...reasonLines(sharedReason), ...lines];
}

export function printRows(tree: Tree, viewName: ViewName, order: RowOrder): void {
  const { agents = [] } = tree;
  const all = rowsOf(tree);
  const traitsOfRow = traitsAmong(all);
  const width = 4 + all.reduce((most, { command }) => Math.max(most, displayWidth(printable(command))), 12);
  print(
    colour.dim(
      `${'Estimated tokens'.padEnd(width)}  listing  invocation${agentColumns(agents, ({ name }) => name)}`.trimEnd(),
    ),
  );
  for (const level of Object.keys(LEVEL_TITLES) as Level[]) {
    const rows = all.filter((row) => row.level === level);
    const title = levelTitle(level, rows);
    if (rows.length > 0 && level === 'plugin') print(colour.bold(title));
    for (const group of groupsOf(viewName === 'installed' ? 'Skills' : title, rows, order))
      print(groupLines(group, width, traitsOfRow, agents).join('\n'));
  }
}
