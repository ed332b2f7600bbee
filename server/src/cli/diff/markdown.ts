import type { RevisionComparison } from '../../api';
import { countOf, formatNumber, printable } from '../../base/wording';
import { print } from '../terminal';
import { visibleCode } from './excerpts';
import { budgetSentences, NO_CHANGE, placeOf, rowsOf, sectionsOf, type Style } from './summary';

/** GitHub drops a job summary that is larger than 1 MiB. */
const MOST_ROWS = 100;

const SEVERITIES = ['error', 'warning', 'info'];

/** Whatever a skill says stays text: no link, mention, tag or new cell. */
const inert = (text: string): string =>
  printable(text.replace(/\s+/g, ' '))
    .replace(/[\\`*_{}[\]<>|~&$!#]/g, '\\$&')
    .replace(/@(?=\w)|:(?=\/\/)|(?<=www)\./gi, '$&\u2060');

/** The fence is longer than any run of backticks in the text, so the text cannot end it. */
function codeSpan(written: string): string {
  const text = printable(visibleCode(written)) || ' ';
  const longest = (text.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length), 0);
  const [fence, padding] = ['`'.repeat(longest + 1), longest > 0 ? ' ' : ''];
  return fence + padding + text + padding + fence;
}

const STYLE: Style = {
  text: inert,
  code: codeSpan,
  removed: (text) => `~~${inert(text)}~~`,
  added: (text) => `**${inert(text)}**`,
};

function table(head: string[], rows: readonly string[][]): string {
  const lines = [head, head.map(() => '---'), ...rows.slice(0, MOST_ROWS)].map((cells) => `| ${cells.join(' | ')} |`);
  const more = rows.length - MOST_ROWS;
  return lines.join('\n') + (more > 0 ? `\n\nAnd ${formatNumber(more)} more, which \`skillwright diff\` lists.` : '');
}

export async function printMarkdown(comparison: RevisionComparison): Promise<void> {
  const rows = rowsOf(comparison, STYLE);
  const sections = (await sectionsOf(comparison, STYLE)).flatMap(({ title, items }) => [
    `#### ${title}`,
    items
      .flatMap(({ head, lines }) => [`- ${head}`, ...lines.map((line) => `  - ${line.replaceAll('\n', '\n    - ')}`)])
      .join('\n'),
  ]);
  const findings = comparison.report.diagnostics
    .toSorted((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity))
    .map(({ file, line, severity, rule, message }) => [
      severity,
      `${inert(placeOf(file))}:${line}`,
      rule,
      inert(message),
    ]);
  const blocks = [
    '### What this changes for the model',
    ...(sections.length + rows.length > 0 ? sections : [NO_CHANGE]),
    '#### Size',
    ...budgetSentences(comparison),
    ...(rows.length > 0 ? [table(['Skill', 'Change', 'Listing tokens', 'Invocation tokens', 'What'], rows)] : []),
    ...(findings.length > 0
      ? [`#### ${countOf(findings.length, 'new finding')}`, table(['Severity', 'Place', 'Rule', 'Message'], findings)]
      : ['No new findings.']),
  ];
  print(blocks.join('\n\n'));
}
