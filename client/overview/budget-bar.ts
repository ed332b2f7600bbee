import { countByKind, countOf, formatNumber, percentOf } from '../../server/src/protocol/labels';
import type { OverviewRow, OverviewSection } from '../src/overview/messages';
import { element, type Open } from './elements';

type Kind = 'own' | 'listed' | 'names' | 'dropped';

interface Part {
  readonly kind: Kind;
  readonly name: string;
  readonly chars: number;
  readonly file?: string;
}

const totalOf = (parts: readonly Part[]): number => parts.reduce((total, { chars }) => total + chars, 0);

/** In the order in which they fill the budget. A skill whose description is dropped keeps its name there. */
function partsOf({ budget, rows, host }: OverviewSection): Part[] {
  const ofRows = (kind: Kind, charsOf: (row: OverviewRow) => number): Part[] =>
    rows
      .map((row) => ({ kind, name: row.command, chars: charsOf(row), file: row.file }))
      .sort((a, b) => b.chars - a.chars);
  const listed = ofRows('listed', (row) => (row.listed === 'dropped' ? 0 : row.listingChars));
  const dropped = ofRows('dropped', (row) => row.droppedChars);
  const names = totalOf(dropped) > 0 ? budget.limit - budget.bundled - totalOf(listed) : 0;
  const parts: Part[] = [
    { kind: 'own', name: `Built into ${host}`, chars: budget.bundled },
    ...listed,
    { kind: 'names', name: 'Skill names, without descriptions', chars: names },
    ...dropped,
  ];
  return parts.filter(({ chars }) => chars > 0);
}

function legendOf(parts: readonly Part[], rows: readonly OverviewRow[]): HTMLElement {
  const entries = (['own', 'listed', 'names', 'dropped'] as const).flatMap((kind) => {
    const own = parts.filter((part) => part.kind === kind);
    if (!own[0]) return [];
    const counted = {
      listed: `${countByKind(rows.filter((row) => row.listingChars > 0 && row.listed !== 'dropped'))} listed`,
      dropped: `${countOf(own.length, 'description')} dropped`,
    };
    const text = kind === 'listed' || kind === 'dropped' ? counted[kind] : own[0].name;
    return element('li', {}, element('span', { class: `swatch ${kind}` }), text);
  });
  return element('ul', { class: 'legend' }, ...entries);
}

export function budgetBar(section: OverviewSection, open: Open): HTMLElement {
  const { budget, sentences } = section;
  if (budget.isUnlimited) return element('p', {}, sentences.join(' '));
  const parts = partsOf(section);
  const shareOf = (chars: number): string => `${(100 * chars) / Math.max(budget.limit, totalOf(parts))}%`;
  const segments = parts.map(({ kind, name, chars, file }) => {
    const segment = element('span', { class: `segment ${kind}`, title: `${name}: ${countOf(chars, 'character')}` });
    segment.style.width = shareOf(chars);
    if (file) segment.addEventListener('click', () => open(file));
    return segment;
  });
  const isOver = budget.wanted > budget.limit;
  const isNearEnd = budget.limit > 0.5 * budget.wanted;
  const limit = element(
    'span',
    { class: isNearEnd ? 'limit near-end' : 'limit' },
    element('span', {}, `Budget: ${formatNumber(budget.limit)} characters`),
  );
  limit.style.left = shareOf(budget.limit);
  return element(
    'section',
    {},
    element(
      'h2',
      { class: isOver ? 'warning' : '' },
      `The listing ${isOver ? 'overflows' : 'fits'}: ${percentOf(budget)}% of its budget`,
    ),
    element('p', {}, sentences.join(' ')),
    // The table has the same figures, for the keyboard and for screen readers.
    element('div', { class: 'bar', 'aria-hidden': 'true' }, ...segments, limit),
    legendOf(parts, section.rows),
  );
}
