import type { CheckReport } from '../../api';
import { groupBy } from '../../base/collections';
import { countOf, displayWidth, formatNumber, printable } from '../../base/wording';
import { colour, SEVERITY_COLOUR } from '../terminal';

/** Fewer findings than this are taken in at a glance. */
const TOTALS_FROM = 10;
const MOST_SKILLS = 10;

type Diagnostics = CheckReport['diagnostics'];

const SEVERITIES = ['error', 'warning', 'info'] as const;

const countsOf = (diagnostics: Diagnostics): number[] =>
  SEVERITIES.map((wanted) => diagnostics.filter(({ severity }) => severity === wanted).length);

/** Such as "2 errors, 1 info". */
export const tallyOf = (diagnostics: Diagnostics): string =>
  countsOf(diagnostics)
    .flatMap((count, index) =>
      count > 0 ? SEVERITY_COLOUR[SEVERITIES[index]!](countOf(count, SEVERITIES[index]!)) : [],
    )
    .join(', ');

function gravestFirst([, a]: [string, Diagnostics], [, b]: [string, Diagnostics]): number {
  const ofA = countsOf(a);
  return (
    countsOf(b)
      .map((count, index) => count - ofA[index]!)
      .find(Boolean) ?? 0
  );
}

function table(title: string, groups: Map<string, Diagnostics>, most = Infinity): string[] {
  const rows = [...groups].sort(gravestFirst).slice(0, most);
  const width = Math.max(...rows.map(([name]) => displayWidth(name)));
  return [
    colour.bold(title),
    ...rows.map(([name, own]) => `  ${printable(name)}${' '.repeat(width - displayWidth(name))}  ${tallyOf(own)}`),
    ...(groups.size > most ? [colour.dim(`  and ${formatNumber(groups.size - most)} more`)] : []),
    '',
  ];
}

export function totalLines({ diagnostics, subjectOf }: CheckReport): string[] {
  if (diagnostics.length < TOTALS_FROM) return [];
  return [
    ...table(
      'By rule (filter with --rule)',
      groupBy(diagnostics, ({ rule }) => rule),
    ),
    ...table(
      'By skill',
      groupBy(diagnostics, ({ file }) => subjectOf(file)),
      MOST_SKILLS,
    ),
  ];
}
