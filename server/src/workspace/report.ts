import type { Finding, Severity } from '../base/finding';
import { lineAt } from '../base/lines';
import { asStars, maskSecrets } from '../base/secrets';
import { displayWidth, printable } from '../base/wording';
import { countProblems, lineTextOf } from '../lint/policy';
import { likelyEditsOf, safeEditsOf } from '../lint/safe-fixes';
import { linesOfSource } from '../platform/source';
import { shortHash } from './baseline';
import type { Project } from './project';

interface Diagnostic {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
  readonly rule: string;
  readonly severity: Severity;
  readonly message: string;
  /** Whether `--fix` corrects it, and whether it takes `--unsafe-fixes` to do so. */
  readonly fixable: boolean;
  readonly unsafeFixable: boolean;
  readonly related?: Finding['related'];
}

export interface CheckReport {
  readonly diagnostics: readonly Diagnostic[];
  readonly summary: {
    readonly skills: number;
    readonly errors: number;
    readonly warnings: number;
    readonly infos: number;
  };
  /** How many files were checked, and how many findings the baseline hides or only a quick fix corrects. */
  readonly files?: number;
  readonly accepted?: number;
  readonly fixableInEditor?: number;
  readonly hasBaseline?: boolean;
  /** The skill that a file belongs to, or else the file. */
  readonly subjectOf: (file: string) => string;
  /** The source line of the diagnostic at this index, with its underline. */
  readonly excerpt: (index: number) => [string, string] | undefined;
  /** A hash of that diagnostic's rule, file and source line. It survives edits elsewhere in the file. */
  readonly hashOf: (index: number) => string;
}

const EXCERPT_CHARS = 100;

/** A private key can start this far before the line that is shown. */
const LONGEST_SECRET = 8200;

function excerptOf(text: string, { span }: Finding): [string, string] | undefined {
  const line = lineAt(text, span.start);
  if (!line.text.trim()) return undefined;
  const from = span.start - line.start > EXCERPT_CHARS - 20 ? span.start - 30 : line.start;
  const to = Math.min(line.end, from + EXCERPT_CHARS);
  const base = Math.max(0, from - LONGEST_SECRET);
  const masked = maskSecrets(text.slice(base, to + 400), asStars);
  const show = (start: number, end: number): string =>
    printable(masked.slice(start - base, end - base).toWellFormed()).replaceAll('\t', ' ');
  const lead = (from > line.start ? '…' : '') + show(from, span.start);
  const marked = show(span.start, Math.min(span.end, to));
  return [
    lead + show(span.start, to) + (to < line.end ? '…' : ''),
    ' '.repeat(displayWidth(lead)) + '^'.repeat(Math.max(1, displayWidth(marked))),
  ];
}

export function reportOf(project: Project, findings: readonly Finding[], skills: number): CheckReport {
  const { files, primary } = project;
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
      unsafeFixable: !safeEditsOf(finding) && likelyEditsOf(finding) !== undefined,
      related,
    };
  });
  const { errors, warnings } = countProblems(findings);
  return {
    diagnostics,
    summary: { skills, errors, warnings, infos: findings.length - errors - warnings },
    subjectOf(file) {
      const entry = primary.catalog.entryOf(file) ?? primary.ownerOf(file);
      return entry?.command ?? primary.show(file);
    },
    excerpt: (index) => excerptOf(files.source(findings[index]!.file).text, findings[index]!),
    hashOf(index) {
      const finding = findings[index]!;
      const line = maskSecrets(lineTextOf(files.source(finding.file).text, finding));
      return shortHash(`${finding.rule} ${project.relativePath(finding.file)}`) + shortHash(line);
    },
  };
}
