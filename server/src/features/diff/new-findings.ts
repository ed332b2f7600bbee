import type { Finding } from '../../base/finding';
import { lineTextOf } from '../../lint/policy';
import { isInside } from '../../platform/paths';
import { hasGrown } from '../../workspace/baseline';
import { filesToCheck } from '../../workspace/file-kinds';
import { findingsOf } from '../../workspace/findings';
import type { AgentView } from '../../workspace/project';
import type { Pair } from './pairing';

/** Where a file lay before, if its skill has moved. */
function formerPlace({ files: { path } }: AgentView, pairs: readonly Pair[], file: string): string {
  for (const { before, after } of pairs) {
    if (!before || !after) continue;
    if (after.file === file) return before.file;
    if (before.baseDir && after.baseDir && isInside(path, after.baseDir, file))
      return path.join(before.baseDir, path.relative(after.baseDir, file));
  }
  return file;
}

/**
 * A finding is an old one if it has the same rule, and the same words or the same line. One about size must not have
 * grown.
 */
function withoutOld(now: AgentView, findings: readonly Finding[], past: AgentView, old: readonly Finding[]): Finding[] {
  const lineOf = ({ files }: AgentView, finding: Finding): string =>
    lineTextOf(files.source(finding.file).text, finding);
  const sameWords = (a: Finding, b: Finding): boolean => a.message === b.message;
  const sameLine = (a: Finding, b: Finding): boolean => lineOf(now, a) === lineOf(past, b);
  const sameOrSmaller = (a: Finding, b: Finding): boolean => b.size !== undefined && !hasGrown(a, b.size);
  const left = new Set(old);
  let unmatched = [...findings];
  for (const matches of [
    sameWords,
    sameOrSmaller,
    (a: Finding, b: Finding): boolean => b.size === undefined && sameLine(a, b),
  ]) {
    unmatched = unmatched.filter((finding) => {
      const earlier = [...left].find((each) => each.rule === finding.rule && matches(finding, each));
      return !earlier || !left.delete(earlier);
    });
  }
  return unmatched;
}

/** The findings of `now` that `past` did not have. */
export function newFindings(now: AgentView, past: AgentView, pairs: readonly Pair[]): Finding[] {
  const moved = pairs.filter(({ before, after }) => before?.file !== after?.file);
  return filesToCheck(now.project, [now.project.folder]).flatMap((file) => {
    const findings = findingsOf(now.project, file);
    if (findings.length === 0) return [];
    // A new document may hold lines that have left the skill's own file.
    const origins = [file, now.project.skillFileOf(file)];
    const earlier = origins.map((each) => formerPlace(now, moved, each)).find((each) => past.files.kind(each));
    if (!earlier) return findings;
    return withoutOld(now, findings, past, findingsOf(past.project, earlier, { withBaseline: false }));
  });
}
