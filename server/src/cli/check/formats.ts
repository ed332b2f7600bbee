import { type CheckReport, FALLBACK_AGENT } from '../../api';
import { groupBy } from '../../base/collections';
import { countOf, printable } from '../../base/wording';
import { showFile } from '../paths';
import { colour, print, printJson, SEVERITY_COLOUR, wrap } from '../terminal';
import { printAnnotations } from './github';
import { sarif } from './sarif';
import { tallyOf, totalLines } from './totals';

/** With this many errors and warnings, few people correct them all before they adopt the tool. */
const BASELINE_HINT_FROM = 20;

export const exitCodeOf = ({ summary }: CheckReport, isStrict = false): number =>
  Number(summary.errors > 0 || (isStrict && summary.warnings > 0));

/** Each finding with its source line. */
export function findingLines({ diagnostics, excerpt }: CheckReport): string[] {
  const lines: string[] = [];
  for (const [file, group] of groupBy(diagnostics.entries(), ([, diagnostic]) => diagnostic.file)) {
    for (const [index, { line, column, severity, rule, message, fixable, unsafeFixable }] of group) {
      const fixNote = (fixable ? ' (fixable)' : '') + (unsafeFixable ? ' (unsafe fix)' : '');
      const paint = SEVERITY_COLOUR[severity];
      lines.push(
        `${colour.bold(`${showFile(file)}:${line}:${column}`)}  ${paint(severity)}  ${colour.dim(rule + fixNote)}`,
        wrap(printable(message), '  '),
      );
      const [source, underline] = excerpt(index) ?? [];
      if (underline)
        lines.push(
          `${colour.dim(`${String(line).padStart(5)} │`)} ${source}`,
          `${colour.dim('      │')} ${paint(underline)}`,
        );
      lines.push('');
    }
  }
  return lines;
}

export function unsafeFixesHint({ diagnostics }: CheckReport): string | undefined {
  const count = diagnostics.filter(({ unsafeFixable }) => unsafeFixable).length;
  const findings = countOf(count, diagnostics.some(({ fixable }) => fixable) ? 'more finding' : 'finding');
  return count > 0
    ? `${findings} can be fixed with --fix --unsafe-fixes. To see the changes first, use --diff --unsafe-fixes.`
    : undefined;
}

function text(report: CheckReport): void {
  const { diagnostics, files = 0, accepted = 0, fixableInEditor = 0 } = report;
  const { skills, errors, warnings } = report.summary;
  const lines = [...findingLines(report), ...totalLines(report)];
  const checked = skills === 0 && files > 0 ? countOf(files, 'file') : countOf(skills, 'skill');
  lines.push(`Checked ${checked}: ${tallyOf(diagnostics) || colour.green('no problems')}.`);
  const fixable = diagnostics.filter((diagnostic) => diagnostic.fixable).length;
  if (fixable > 0) lines.push(`${countOf(fixable, 'finding')} can be fixed with --fix.`);
  const hint = unsafeFixesHint(report);
  if (hint) lines.push(hint);
  if (fixableInEditor > 0)
    lines.push(`The editor offers a quick fix for ${countOf(fixableInEditor, 'finding')}, which you should review.`);
  if (accepted > 0)
    lines.push(`The baseline hides ${countOf(accepted, 'finding')}. Use --no-baseline to show everything.`);
  if (report.hasBaseline === false && errors + warnings >= BASELINE_HINT_FROM)
    lines.push('To accept these findings for now and see only new ones, run "skillwright check --write-baseline".');
  if (files === 0)
    lines.push(`A skill is a folder with a SKILL.md, such as ${FALLBACK_AGENT.layout.skillsFolder}/<name>/SKILL.md.`);
  print(lines.join('\n'));
}

export const CHECK_FORMATS = {
  text,
  json: ({ diagnostics, summary }: CheckReport): void => printJson({ diagnostics, summary }),
  sarif,
  github: (report: CheckReport): void => printAnnotations(report),
};
