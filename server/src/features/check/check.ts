import { unique } from '../../base/collections';
import { UserError } from '../../base/errors';
import type { Finding } from '../../base/finding';
import { countOf } from '../../base/wording';
import { likelyEditsOf, safeEditsOf } from '../../lint/safe-fixes';
import { SKILL_FILE } from '../../skill/skill';
import { baselineText, fingerprint } from '../../workspace/baseline';
import { ownFileProblems } from '../../workspace/file-kinds';
import { findingsOf } from '../../workspace/findings';
import type { AgentView } from '../../workspace/project';
import { type CheckReport, reportOf } from '../../workspace/report';
import { applyPlan, type Plan, planOf, writeStep } from '../changes/plans';

export interface CheckOptions {
  readonly withBaseline: boolean;
  readonly withInfos: boolean;
  readonly withUnsafeFixes?: boolean;
  /** Without it, all rules count. */
  readonly rules?: readonly string[];
}

export const isSelected = ({ rule, severity }: Finding, { rules, withInfos }: CheckOptions): boolean =>
  (!rules || rules.includes(rule)) && (withInfos || severity !== 'info');

export function checkFiles(view: AgentView, chosen: readonly string[], options: CheckOptions): CheckReport {
  const { files, project } = view;
  const wanted = (withBaseline: boolean): Finding[] =>
    chosen.flatMap((file) => findingsOf(project, file, { withBaseline })).filter((each) => isSelected(each, options));
  const findings = wanted(options.withBaseline);
  const skills = chosen.filter((file) => files.path.basename(file) === SKILL_FILE).map((file) => files.realPath(file));
  return {
    ...reportOf(project, findings, unique(skills).length),
    files: chosen.length,
    accepted: wanted(false).length - findings.length,
    fixableInEditor: findings.filter((each) => each.fixes?.length && !safeEditsOf(each) && !likelyEditsOf(each)).length,
    hasBaseline: files.kind(project.baseline.file) !== undefined,
  };
}

/** Entries of files that were not checked this time stay. `count` is the number of findings accepted. */
export function baselinePlan(view: AgentView, chosen: readonly string[]): { plan: Plan; count: number } {
  const {
    files,
    project: { config, baseline },
  } = view;
  // The editor goes on with the defaults, whose findings are not the project's.
  if (ownFileProblems(view.project).some(({ file, severity }) => file === config.file && severity === 'error'))
    throw new UserError(`${view.show(config.file)} has an error, so no baseline was written. Correct it first.`);
  const accepted = new Map(
    Object.entries(baseline.accepted).filter(([path]) => files.kind(files.path.join(config.folder, path))),
  );
  let count = 0;
  for (const file of chosen) {
    const prints = findingsOf(view.project, file, { withBaseline: false }).map((finding) =>
      fingerprint(files.source(file).text, finding),
    );
    if (prints.length > 0) accepted.set(view.project.relativePath(file), prints);
    else accepted.delete(view.project.relativePath(file));
    count += prints.length;
  }
  const step = writeStep(baseline.file, baselineText(Object.fromEntries(accepted)));
  const note = `The baseline accepts ${countOf(count, 'finding')}, so that only new ones are reported.`;
  return { plan: planOf(view, 'check --write-baseline', [step], [note]), count };
}

export function writeBaseline(view: AgentView, chosen: readonly string[]): number {
  const { plan, count } = baselinePlan(view, chosen);
  applyPlan(plan);
  return count;
}
