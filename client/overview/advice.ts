import type { BudgetAdvice, Remedy } from '../../server/src/protocol/budget-advice';
import { adviceTitle, EACH_PLUGIN_FITS, remedyText } from '../../server/src/protocol/remedies';
import { button, element, type Open } from './elements';

/** The remedies that the user has opened. They stay open when the page is drawn again. */
const opened = new Set<string>();

function itemsOf(remedy: Remedy, advice: BudgetAdvice, key: string, open: Open): HTMLElement[] {
  const link = ({ name, file }: { name: string; file?: string }): HTMLElement | string =>
    file ? button(`${key} ${file}`, () => open(file), name) : name;
  return remedyText(remedy, advice).items.map((item, index) => {
    const members = remedy.kind === 'divide' ? remedy.parts[index]!.skills : [];
    return element(
      'li',
      {},
      link(item),
      element('span', { class: 'muted' }, ` ${item.note}`),
      members.length > 0 && element('div', { class: 'members' }, ...members.map(link)),
    );
  });
}

function remedyView(remedy: Remedy, advice: BudgetAdvice, open: Open): HTMLElement {
  const { title, outcome, detail } = remedyText(remedy, advice);
  const key = remedy.kind === 'divide' ? `divide ${remedy.plugin}` : remedy.kind;
  const list = element('ul');
  const view = element(
    'details',
    {},
    element('summary', { 'data-key': key }, title, element('span', { class: 'outcome' }, ` ${outcome}`)),
    element('p', {}, detail),
    list,
  );
  // A list can have thousands of skills, so it is drawn only while it is open.
  function drawList(): void {
    if (view.open) opened.add(key);
    else opened.delete(key);
    if (view.open && !list.hasChildNodes()) list.append(...itemsOf(remedy, advice, key, open));
  }
  view.open = opened.has(key);
  view.addEventListener('toggle', drawList);
  drawList();
  return view;
}

export function adviceView(advice: BudgetAdvice | undefined, open: Open): HTMLElement[] {
  if (!advice?.remedies.length) return [];
  return [
    element(
      'section',
      { class: 'advice' },
      element('h2', {}, adviceTitle(advice)),
      advice.eachPluginFits && element('p', {}, EACH_PLUGIN_FITS),
      ...advice.remedies.map((remedy) => remedyView(remedy, advice, open)),
    ),
  ];
}
