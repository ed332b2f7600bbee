import { unique } from '../../base/collections';
import type { Finding } from '../../base/finding';
import { likelyEditsOf, safeEditsOf } from '../../lint/safe-fixes';
import { SKILL_FILE } from '../../skill/skill';
import { baselineText, fingerprint } from '../../workspace/baseline';
import { findingsOf } from '../../workspace/findings';
import type { AgentView } from '../../workspace/project';
import { type CheckReport, reportOf } from '../../workspace/report';
import { applyPlan, planOf, writeStep } from '../changes/plans';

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

/** Entries of files that were not checked this time stay. Returns the number of findings accepted. */
export function writeBaseline(view: AgentView, chosen: readonly string[]): number {
  const {
    files,
    project: { config, baseline },
  } = view;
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
  applyPlan(planOf(view, 'check --write-baseline', [step]));
  return count;
}
