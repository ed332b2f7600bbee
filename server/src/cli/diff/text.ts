import type { RevisionComparison } from '../../api';
import { displayWidth, printable } from '../../base/wording';
import { findingLines } from '../check/formats';
import { tallyOf } from '../check/totals';
import { colour, print } from '../terminal';
import { visibleCode } from './excerpts';
import { budgetSentences, NO_CHANGE, rowsOf, sectionsOf, type Style } from './summary';

/** Changed words are marked as by `git diff --word-diff`. */
const STYLE: Style = {
  text: (text) => printable(text.replace(/\s+/g, ' ')),
  code: (text) => colour.cyan(printable(visibleCode(text))),
  removed: (text) => colour.red(`[-${printable(text)}-]`),
  added: (text) => colour.green(`{+${printable(text)}+}`),
};

function table(rows: readonly string[][]): string {
  const all = [['Estimated tokens', '', 'listing', 'invocation', ''], ...rows];
  const widths = all[0]!.map((_, column) => Math.max(...all.map((row) => displayWidth(row[column]!))));
  const [head, ...lines] = all.map((row) =>
    row
      .map((cell, column) => cell + ' '.repeat(widths[column]! - displayWidth(cell)))
      .join('  ')
      .trimEnd(),
  );
  return [colour.dim(head!), ...lines].join('\n');
}

export async function printText(comparison: RevisionComparison): Promise<void> {
  const { report } = comparison;
  const rows = rowsOf(comparison, STYLE);
  const sections = (await sectionsOf(comparison, STYLE)).map(({ title, items }) =>
    [
      colour.bold(title),
      ...items.flatMap(({ head, lines }) => [
        `  ${head}`,
        ...lines.map((line) => `    ${line.replaceAll('\n', '\n      ')}`),
      ]),
    ].join('\n'),
  );
  const changes = [...sections, ...(rows.length > 0 ? [table(rows)] : [])];
  const findings = [...findingLines(report), `New findings: ${tallyOf(report.diagnostics) || colour.green('none')}.`];
  print(
    [...(changes.length > 0 ? changes : [NO_CHANGE]), budgetSentences(comparison).join('\n'), findings.join('\n')].join(
      '\n\n',
    ),
  );
}
