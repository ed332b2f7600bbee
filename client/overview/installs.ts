import { reasonsIn, remarksOn, rowLabel, totalsOf } from '../../server/src/protocol/install-labels';
import type { InstallCell, InstallRow, Installs } from '../../server/src/protocol/installs';
import { element, type Open } from './elements';
import { tableBody } from './table';

export const installSentences = (installs: Installs): HTMLElement[] =>
  remarksOn(installs).map((sentence) => element('p', {}, sentence));

/** The table of each skill by each route, and below it the reasons that its cells refer to. */
export function installsTable(installs: Installs, open: Open): HTMLElement[] {
  const { routes, rows } = installs;
  const reasons = reasonsIn(installs);
  const totals = totalsOf(installs);

  function cellOf(cell: InstallCell, at: number): HTMLElement {
    if ('names' in cell) return element('td', { title: `Installed as ${cell.names.join(', ')}` }, 'yes');
    const attributes = { class: routes[at]!.offeredBy ? 'warning' : 'muted', title: cell.reason };
    return element('td', attributes, `no [${reasons.indexOf(cell.reason) + 1}]`);
  }
  function rowOf(row: InstallRow, index: number): HTMLElement {
    const attributes = { type: 'button', 'data-key': row.file, tabindex: index === 0 ? '0' : '-1' };
    const name = element('th', { scope: 'row' }, element('button', attributes, rowLabel(row)));
    const made = element('tr', {}, name, ...row.cells.map(cellOf));
    made.addEventListener('click', () => open(row.file));
    return made;
  }
  const heads = routes.map(({ name, offeredBy }, at) =>
    element(
      'th',
      { scope: 'col' },
      name,
      element('small', { class: 'muted' }, offeredBy ? totals[at] : `${totals[at]}, not offered`),
    ),
  );
  const head = element('thead', {}, element('tr', {}, element('th', { scope: 'col' }, 'Skill'), ...heads));
  const items = reasons.map((reason, index) => element('li', {}, `[${index + 1}] ${reason}`));
  return [
    element('table', { 'aria-label': 'Install routes' }, head, tableBody(rows.map(rowOf))),
    element('ul', { class: 'reasons', 'aria-label': 'Why skills are not installed' }, ...items),
  ];
}
