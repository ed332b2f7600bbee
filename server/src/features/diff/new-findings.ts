import type { Finding } from '../../base/finding';
import type { Entry, Subagent } from '../../catalog/model';
import { lineTextOf } from '../../lint/policy';
import { isInside } from '../../platform/paths';
import { hasGrown } from '../../workspace/baseline';
import { filesToCheck } from '../../workspace/file-kinds';
import { findingsOf } from '../../workspace/findings';
import type { AgentView } from '../../workspace/project';
import { lostReferences } from './lost-references';
import { nameOf, type Pair } from './pairing';
import type { Revisions } from './revisions';

type Pairs = readonly Pair<Entry | Subagent>[];

/** Where a file was before, if its skill has moved. */
function formerPlace({ files: { path } }: AgentView, pairs: Pairs, file: string): string {
  for (const { before, after } of pairs) {
    if (!before || !after) continue;
    if (after.file === file) return before.file;
    if (
      'baseDir' in before &&
      'baseDir' in after &&
      before.baseDir &&
      after.baseDir &&
      isInside(path, after.baseDir, file)
    )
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

/** The findings of the working tree, divided into those that the base did not have and those that it had. */
export function compareFindings(revisions: Revisions, pairs: Pairs): { added: Finding[]; kept: Finding[] } {
  const { past, now } = revisions;
  const moved = pairs.filter(({ before, after }) => before?.file !== after?.file);
  // A new document may hold lines that have left the skill's own file.
  const formerPlaceOf = (file: string): string | undefined =>
    [file, now.project.skillFileOf(file)]
      .map((each) => formerPlace(now, moved, each))
      .find((each) => past.files.kind(each));

  const files = filesToCheck(now.project, [now.project.folder]);
  const all = files.map((file) => ({ file, findings: findingsOf(now.project, file) }));
  const added = all.flatMap(({ file, findings }) => {
    const earlier = findings.length > 0 && formerPlaceOf(file);
    if (!earlier) return findings;
    return withoutOld(now, findings, past, findingsOf(past.project, earlier, { withBaseline: false }));
  });
  const isNew = new Set(added);
  const kept = all.flatMap(({ findings }) => findings).filter((finding) => !isNew.has(finding));

  const formerNames = pairs.flatMap(({ before, after }) =>
    before && (!after || nameOf(before) !== nameOf(after) || before.skill.name !== after.skill.name)
      ? [nameOf(before), before.skill.name].filter(Boolean)
      : [],
  );
  const reported = files.flatMap((file) => findingsOf(now.project, file, { withBaseline: false }));
  return { added: [...added, ...lostReferences(revisions, formerNames, formerPlaceOf, reported)], kept };
}
