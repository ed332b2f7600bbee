// The overview's page. It runs in a webview, and draws what the extension sends.
import { countByKind, countOf, problemsOf } from '../../server/src/protocol/labels';
import { matchesQuery, totalOf } from '../../server/src/protocol/row-order';
import type { FromPage, InstallsSection, OverviewSection, Section, ToPage } from '../src/overview/messages';
import { adviceView } from './advice';
import { budgetBar } from './budget-bar';
import { button, element, type Open } from './elements';
import { installSentences, installsTable } from './installs';
import { skillTable, type Sorting } from './table';

/** VS Code keeps this while the page is hidden, and over a reload. */
interface Choices {
  readonly sectionId?: string;
  readonly sorting: Sorting;
  readonly query: string;
}

const MOST_OPEN_PROBLEMS = 3;

const editor = acquireVsCodeApi<Choices>();
const send = (message: FromPage): void => editor.postMessage(message);
const open: Open = (file, line) => send({ kind: 'open', file, line });

let choices = editor.getState() ?? { sorting: { column: 'invocation', isReversed: false }, query: '' };
let sections: readonly Section[] = [];

// These stay while the rest is drawn again, so that typing and an opened list are not disturbed.
const search = element('input', { type: 'search', placeholder: 'Find a skill', 'aria-label': 'Find a skill' });
const problemList = element('details');
const [top, count, table] = [element('div'), element('h2'), element('div')];

function choose(changes: Partial<Choices>): void {
  choices = editor.setState({ ...choices, ...changes });
  draw();
}

function switcher(shown: Section): HTMLElement {
  if (sections.length === 1) return element('h1', {}, shown.title);
  const buttons = sections.map(({ id, title }) => {
    const made = button(id, () => choose({ sectionId: id }), title);
    made.ariaPressed = String(id === shown.id);
    return made;
  });
  return element('nav', { 'aria-label': 'View' }, ...buttons);
}

function drawProblems({ problems }: OverviewSection): void {
  const errors = problems.filter(({ severity }) => severity === 'error').length;
  const summary = problemsOf({ problems: { errors, warnings: problems.length - errors } });
  const items = problems
    .toSorted((a, b) => a.severity.localeCompare(b.severity))
    .map(({ file, line, place, severity, message }) =>
      element(
        'li',
        {},
        element('span', { class: severity }, `${severity} `),
        button(`${file} ${line} ${message}`, () => open(file, line), `${place}:${line}`),
        ` ${message}`,
      ),
    );
  if (!problemList.hasChildNodes()) problemList.open = problems.length <= MOST_OPEN_PROBLEMS;
  problemList.hidden = problems.length === 0;
  problemList.replaceChildren(
    element('summary', { class: errors > 0 ? 'error' : 'warning' }, `${summary} in settings and manifests`),
    element('ul', {}, ...items),
  );
}

function usageLine({ rows }: OverviewSection): HTMLElement[] {
  const period = rows.find(({ usage }) => usage)?.usage?.period;
  const idle = rows.filter(({ usage, listed }) => usage?.byModel === 0 && listed !== 'no').length;
  if (!period) return [];
  const sentence = `In ${period}, the model never picked ${countOf(idle, 'listed skill')}. `;
  return [
    element(
      'p',
      {},
      sentence,
      button('usage', () => send({ kind: 'usage' }), 'Review usage…'),
    ),
  ];
}

function drawInstalls(section: InstallsSection): void {
  const { installs } = section;
  const query = choices.query.trim().toLowerCase();
  const rows = installs.rows.filter(({ place }) => place.toLowerCase().includes(query));
  const share = rows.length < installs.rows.length ? `${rows.length} of ` : '';
  top.replaceChildren(switcher(section), ...installSentences(installs));
  problemList.hidden = true;
  count.textContent = `${share}${countOf(installs.rows.length, 'skill')}, by install route`;
  table.replaceChildren(...installsTable({ ...installs, rows }, open));
}

function drawSkills(section: OverviewSection): void {
  const rows = section.rows.filter((row) => matchesQuery(row, choices.query));
  const share = rows.length < section.rows.length ? `${rows.length} of ` : '';
  const problems = problemsOf(totalOf('', rows)) || 'no problems';
  const showsLevel = new Set(section.rows.map(({ level }) => level)).size > 1;

  top.replaceChildren(
    switcher(section),
    budgetBar(section, open),
    ...usageLine(section),
    ...adviceView(section.advice, open),
  );
  drawProblems(section);
  count.textContent = `${share}${countByKind(section.rows)}, with ${problems}`;
  table.replaceChildren(
    skillTable(rows, choices.sorting, {
      sort: (sorting) => choose({ sorting }),
      open,
      showsLevel,
      agents: section.agents,
    }),
    element('p', { class: 'muted' }, `Token counts are estimates. Skills are shown as ${section.host} loads them.`),
  );
}

function draw(): void {
  const section = sections.find(({ id }) => id === choices.sectionId) ?? sections[0];
  if (!section) return;
  const focused = document.activeElement?.getAttribute('data-key');
  if ('installs' in section) drawInstalls(section);
  else drawSkills(section);
  if (focused)
    document.querySelector<HTMLElement>(`[data-key="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
}

search.value = choices.query;
search.addEventListener('input', () => choose({ query: search.value }));
count.textContent = 'Looking for skills…';
problemList.hidden = true;
document.body.append(element('main', {}, top, problemList, element('header', {}, count, search), table));

window.addEventListener('message', ({ data }: MessageEvent<ToPage>) => {
  sections = data.sections;
  choose({ sectionId: data.show ?? choices.sectionId });
});
send({ kind: 'ready' });
