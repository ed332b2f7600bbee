import type { Command } from 'commander';
import { compareWithRevision, type RevisionComparison, type SkillChange } from '../api';
import { countOf, displayWidth, formatNumber, printable } from '../base/wording';
import { exitCodeOf, findingLines } from './check/formats';
import { tallyOf } from './check/totals';
import { addCommand } from './options';
import { repositoryPath } from './paths';
import { openSession } from './session';
import { colour, print, printJson } from './terminal';
import { agentViewOf, type ViewFlags } from './views';

interface DiffFlags extends ViewFlags {
  readonly base: string;
  readonly strict?: boolean;
}

const NO_CHANGE = 'No skill changes for the model.';

/** Such as "812 → 1,040 (+228)". */
function development({ before, after }: SkillChange['tokens']): string {
  if (before === after) return formatNumber(after);
  return `${formatNumber(before)} → ${formatNumber(after)} (${after > before ? '+' : '−'}${formatNumber(Math.abs(after - before))})`;
}

const detailsOf = ({ parts, renamedFrom }: SkillChange, name: (text: string) => string): string =>
  [...(renamedFrom ? [`was ${name(renamedFrom)}`] : []), ...parts].join(', ');

function budgetSentence({ budget, view: viewName }: RevisionComparison): string {
  const share = Math.round((100 * budget.after) / budget.limit);
  const dropped =
    budget.dropped.before + budget.dropped.after > 0 ? ` Descriptions dropped: ${development(budget.dropped)}.` : '';
  return `Listing${viewName === 'installed' ? ' as installed' : ''}: ${development(budget)} of ${formatNumber(budget.limit)} characters, ${share}%.${dropped}`;
}

function printText(comparison: RevisionComparison): void {
  const { skills, report } = comparison;
  const rows = [
    ['', 'Estimated tokens', 'listing', 'invocation', ''],
    ...skills.map((each) => [
      each.change,
      printable(each.command),
      development(each.listingTokens),
      development(each.invocationTokens),
      detailsOf(each, printable),
    ]),
  ];
  const widthOf = (column: number): number => Math.max(...rows.map((row) => displayWidth(row[column]!)));
  const widths = rows[0]!.map((_, column) => widthOf(column));
  const [head, ...lines] = rows.map((row) =>
    row
      .map((cell, column) => cell + ' '.repeat(widths[column]! - displayWidth(cell)))
      .join('  ')
      .trimEnd(),
  );
  print(skills.length > 0 ? [colour.dim(head!), ...lines].join('\n') : NO_CHANGE);
  print(`\n${budgetSentence(comparison)}\n`);
  print([...findingLines(report), `New findings: ${tallyOf(report.diagnostics) || colour.green('none')}.`].join('\n'));
}

/** Whatever a skill says stays text: no link, mention, tag or new cell. */
const inert = (text: string): string =>
  printable(text)
    .replace(/[\\`*_{}[\]<>|~&$!#]/g, '\\$&')
    .replace(/@(?=\w)|:(?=\/\/)|(?<=www)\./g, '$&\u2060');

function printMarkdown(comparison: RevisionComparison): void {
  const { skills, report } = comparison;
  const table = (head: string[], rows: string[][]): string =>
    [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
  const changes = skills.map((each) => [
    inert(each.command),
    each.change,
    development(each.listingTokens),
    development(each.invocationTokens),
    detailsOf(each, inert),
  ]);
  const findings = report.diagnostics.map(({ file, line, severity, rule, message }) => [
    severity,
    `${inert(repositoryPath(file) ?? file)}:${line}`,
    rule,
    inert(message),
  ]);
  const blocks = [
    '### What this changes for the model',
    skills.length > 0 ? table(['Skill', 'Change', 'Listing tokens', 'Invocation tokens', 'What'], changes) : NO_CHANGE,
    budgetSentence(comparison),
    ...(findings.length > 0
      ? [`#### ${countOf(findings.length, 'new finding')}`, table(['Severity', 'Place', 'Rule', 'Message'], findings)]
      : ['No new findings.']),
  ];
  print(blocks.join('\n\n'));
}

async function diff(flags: DiffFlags): Promise<void> {
  const comparison = await compareWithRevision(agentViewOf(openSession(flags), flags), flags.base, flags.asInstalled);
  const { view: viewName, skills, report, budget } = comparison;
  if (flags.format === 'json') printJson({ view: viewName, skills, newFindings: report.diagnostics, budget });
  else if (flags.format === 'markdown') printMarkdown(comparison);
  else printText(comparison);
  process.exitCode = exitCodeOf(report, flags.strict);
}

export function addDiff(program: Command): void {
  addCommand(program, 'diff', 'show what the working tree changes for the model, against a git revision', [
    'text',
    'json',
    'markdown',
  ])
    .requiredOption('--base <revision>', 'the revision to compare with, such as origin/main')
    .option('--strict', 'fail on new warnings too')
    .action(diff);
}
