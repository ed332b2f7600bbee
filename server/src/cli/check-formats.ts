import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { version } from '../../../package.json';
import type { FileStore } from '../files/file-store';
import { withSlashes } from '../files/paths';
import { linesOfSource } from '../files/source';
import type { RatedFinding } from '../lint/policy';
import { RULES } from '../lint/rules';
import { safeEditsOf } from '../lint/safe-fixes';
import type { Severity } from '../text/finding';
import { lineAt } from '../text/lines';
import { maskSecrets } from '../text/secrets';
import { groupBy } from '../text/values';
import { displayWidth } from '../text/width';
import { countOf, printable } from '../text/wording';
import { countProblems } from '../views/problems';
import { showFile } from './paths';
import { colour, print, printJson, SEVERITY_COLOUR, wrap } from './terminal';

interface Diagnostic {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
  readonly rule: string;
  readonly severity: Severity;
  readonly message: string;
  readonly fixable: boolean;
  readonly related?: RatedFinding['related'];
}

export interface Report {
  readonly diagnostics: readonly Diagnostic[];
  readonly summary: {
    readonly skills: number;
    readonly errors: number;
    readonly warnings: number;
    readonly infos: number;
  };
  /** The source line of the diagnostic at this index, with its underline. */
  readonly excerpt: (index: number) => [string, string] | undefined;
}

const EXCERPT_CHARS = 100;

function excerptOf(text: string, { span }: RatedFinding): [string, string] | undefined {
  const line = lineAt(text, span.start);
  if (!line.text.trim()) return undefined;
  const from = span.start - line.start > EXCERPT_CHARS - 20 ? span.start - 30 : line.start;
  const to = Math.min(line.end, from + EXCERPT_CHARS);
  const show = (start: number, end: number): string =>
    printable(text.slice(start, end).toWellFormed()).replaceAll('\t', ' ');
  const lead = (from > line.start ? '…' : '') + show(from, span.start);
  const marked = show(span.start, Math.min(span.end, to));
  const rest = maskSecrets(show(span.start, Math.min(line.end, to + 400))).slice(0, to - span.start);
  return [
    lead + rest + (to < line.end ? '…' : ''),
    ' '.repeat(displayWidth(lead)) + '^'.repeat(Math.max(1, Math.min(displayWidth(marked), displayWidth(rest)))),
  ];
}

export function reportOf(files: FileStore, findings: readonly RatedFinding[], skills: number): Report {
  const diagnostics = findings.map((finding): Diagnostic => {
    const { file, rule, severity, message, related } = finding;
    const { start, end } = linesOfSource(files.source(file)).range(finding.span);
    return {
      file,
      line: start.line + 1,
      column: start.character + 1,
      endLine: end.line + 1,
      endColumn: end.character + 1,
      rule,
      severity,
      message,
      fixable: safeEditsOf(finding) !== undefined,
      related,
    };
  });
  const { errors, warnings } = countProblems(findings);
  return {
    diagnostics,
    summary: { skills, errors, warnings, infos: findings.length - errors - warnings },
    excerpt: (index) => excerptOf(files.source(findings[index]!.file).text, findings[index]!),
  };
}

function text({ diagnostics, summary, excerpt }: Report): void {
  const lines: string[] = [];
  for (const [file, group] of groupBy(diagnostics.entries(), ([, diagnostic]) => diagnostic.file)) {
    for (const [index, { line, column, severity, rule, message, fixable }] of group) {
      const paint = SEVERITY_COLOUR[severity];
      lines.push(
        `${colour.bold(`${showFile(file)}:${line}:${column}`)}  ${paint(severity)}  ${colour.dim(rule + (fixable ? ' (fixable)' : ''))}`,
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
  const { skills, errors, warnings, infos } = summary;
  const counts = [
    errors && colour.red(countOf(errors, 'error')),
    warnings && colour.yellow(countOf(warnings, 'warning')),
    infos && colour.blue(countOf(infos, 'info')),
  ];
  lines.push(
    `Checked ${countOf(skills, 'skill')}: ${counts.filter(Boolean).join(', ') || colour.green('no problems')}.`,
  );
  const fixable = diagnostics.filter((diagnostic) => diagnostic.fixable).length;
  if (fixable > 0) lines.push(`${countOf(fixable, 'finding')} can be fixed with --fix.`);
  if (skills === 0) lines.push('A skill is a folder with a SKILL.md, such as .claude/skills/<name>/SKILL.md.');
  print(lines.join('\n'));
}

function github({ diagnostics }: Report): void {
  const escape = (value: string, special: RegExp): string => printable(value).replace(special, encodeURIComponent);
  for (const { file, line, column, endLine, endColumn, severity, rule, message } of diagnostics) {
    const columns = line === endLine ? `,col=${column},endColumn=${endColumn}` : '';
    const place = `file=${escape(withSlashes(path, showFile(file)), /[%\r\n:,]/g)},line=${line},endLine=${endLine}${columns}`;
    print(`::${severity === 'info' ? 'notice' : severity} ${place},title=${rule}::${escape(message, /[%\r\n]/g)}`);
  }
}

function sarif({ diagnostics }: Report): void {
  const level = (severity: Severity): string => (severity === 'info' ? 'note' : severity);
  const uri = (file: string): string =>
    path.isAbsolute(showFile(file))
      ? pathToFileURL(file).href
      : path.relative('.', file).split(path.sep).map(encodeURIComponent).join('/');
  const rules = RULES.map(({ id, why, severity }) => ({
    id,
    fullDescription: { text: why },
    defaultConfiguration: { level: level(severity) },
  }));
  const results = diagnostics.map(({ file, line, column, endLine, endColumn, rule, severity, message }) => ({
    ruleId: rule,
    level: level(severity),
    message: { text: message },
    locations: [
      {
        physicalLocation: {
          artifactLocation: { uri: uri(file) },
          region: { startLine: line, startColumn: column, endLine, endColumn },
        },
      },
    ],
  }));
  const run = { tool: { driver: { name: 'skillwright', version, rules } }, columnKind: 'utf16CodeUnits', results };
  printJson({ $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] });
}

export const CHECK_FORMATS = {
  text,
  json: ({ diagnostics, summary }: Report): void => printJson({ diagnostics, summary }),
  sarif,
  github,
};
