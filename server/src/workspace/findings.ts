import { unique } from '../base/collections';
import type { Finding } from '../base/finding';
import { perObject } from '../base/memo';
import { spanAt } from '../base/span';
import { applyPolicy } from '../lint/policy';
import { applySafeFixes } from '../lint/safe-fixes';
import { type Source, sourceOfText } from '../platform/source';
import { withoutAccepted } from './baseline';
import { eachFileToCheck, FILE_KINDS } from './file-kinds';
import type { Project } from './project';

/** The findings that the configuration wants, at the severities that it gives them. */
export const applyConfig = (project: Project, findings: readonly Finding[], { file, text }: Source): Finding[] =>
  findings.length === 0 ? [] : applyPolicy(findings, text, project.relativePath(file), project.config.values);

/** Whether the configuration leaves a rule on for a file. */
export function isRuleOn(project: Project, rule: string, file: string): boolean {
  const probe: Finding = { rule, file, span: spanAt(0, 0), message: '', severity: 'warning' };
  return applyConfig(project, [probe], sourceOfText(file, '')).length > 0;
}

function check(project: Project, source: Source): Finding[] {
  const found = FILE_KINDS.flatMap((kind) => kind.check(project, source));
  return applyConfig(project, found, source).sort((a, b) => a.span.start - b.span.start);
}

/** A file is checked again when its own text changes, or that of another file which the rules have read for it. */
const checkerOf = perObject((project: Project) =>
  project.files.memoize((file: string) => check(project, project.files.source(file))),
);

export function findingsOf(project: Project, file: string, { withBaseline = true } = {}): Finding[] {
  const findings = checkerOf(project)(file);
  if (!withBaseline || findings.length === 0) return findings;
  // A line stays accepted when it moves from a skill's own file to one of its documents.
  const accepted = unique([file, project.skillFileOf(file)]).flatMap(
    (each) => project.baseline.accepted[project.relativePath(each)] ?? [],
  );
  return withoutAccepted(findings, project.files.source(file).text, accepted);
}

/** Checks the files of `filesToCheck`, and returns them. Each is checked once it is found, so that its skill can be released. */
export function checkAndRelease(project: Project, paths: readonly string[], all = false): string[] {
  const checked = new Set<string>();
  for (const file of eachFileToCheck(project, paths, all)) {
    if (file === undefined || checked.has(file)) continue;
    checked.add(file);
    checkerOf(project)(file);
    const entry = project.primary.catalog.entryOf(file);
    if (entry) project.release(entry.baseDir);
  }
  return [...checked].sort();
}

/**
 * The text with all safe fixes applied. A file that is not UTF-8 stays as it is, since writing it back would lose
 * bytes.
 */
export function fixedTextOf(project: Project, file: string): string {
  const source = project.files.source(file);
  if (source.encoding !== 'utf-8') return source.text;
  return applySafeFixes(source.text, (text) => check(project, { ...source, text }));
}
