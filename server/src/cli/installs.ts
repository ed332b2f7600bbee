import type { Command } from 'commander';
import { installsOf } from '../api';
import { runNow } from '../base/task';
import { displayWidth, listOf, printable } from '../base/wording';
import { reasonsIn, remarksOn, rowLabel, totalsOf } from '../protocol/install-labels';
import type { InstallCell, Installs } from '../protocol/installs';
import { addCommand, type CommonFlags } from './options';
import { openSession } from './session';
import { colour, print, printJson, wrap } from './terminal';

const padded = (text: string, width: number): string => text + ' '.repeat(Math.max(0, width - displayWidth(text)));

function printTable(installs: Installs, reasons: readonly string[]): void {
  const { routes, rows } = installs;
  const textOf = (cell: InstallCell): string => ('names' in cell ? 'yes' : `no [${reasons.indexOf(cell.reason) + 1}]`);
  const head = ['Skill', ...routes.map(({ name }) => name)];
  const body = rows.map((row) => [printable(rowLabel(row)), ...row.cells.map(textOf)]);
  const foot = [
    ['Installed', ...totalsOf(installs)],
    ['Offered', ...routes.map(({ offeredBy }) => (offeredBy ? 'yes' : 'no'))],
  ];
  const widths = head.map((_, at) => Math.max(...[head, ...body, ...foot].map((line) => displayWidth(line[at]!))));
  const cellsOf = (line: readonly string[]): string[] =>
    line.map((text, at) => (at < line.length - 1 ? padded(text, widths[at]!) : text));
  function painted(text: string, at: number): string {
    if (at === 0 || text.startsWith('yes')) return text;
    return routes[at - 1]!.offeredBy ? colour.yellow(text) : colour.dim(text);
  }
  print(colour.bold(cellsOf(head).join('  ')));
  for (const line of body) print(cellsOf(line).map(painted).join('  '));
  print();
  for (const line of foot) print(colour.bold(cellsOf(line).join('  ')));
}

function printInstalls(installs: Installs): void {
  const reasons = reasonsIn(installs);
  if (installs.rows.length > 0) printTable(installs, reasons);
  else print('No route installs anything: this repository publishes no skills.');
  if (reasons.length > 0) print();
  for (const [index, reason] of reasons.entries()) {
    const mark = `[${index + 1}] `;
    print(mark + wrap(printable(reason), ' '.repeat(mark.length)).trimStart());
  }
  const versions = `Matches ${listOf(installs.routes.map(({ name, version }) => `${name} ${version}`))}.`;
  print(
    `\n${remarksOn(installs)
      .map((each) => wrap(each, ''))
      .join('\n')}`,
  );
  print(colour.dim(wrap(versions, '')));
}

export function addInstalls(program: Command): void {
  addCommand(program, 'installs', 'show which skills users get from this repository with each installer').action(
    (flags: CommonFlags) => {
      const installs = runNow(installsOf(openSession(flags).project));
      if (flags.format === 'json') printJson({ routes: installs.routes });
      else printInstalls(installs);
    },
  );
}
