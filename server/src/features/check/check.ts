import { unique } from '../../base/collections';
import type { Finding, RelatedFile } from '../../base/finding';
import { isReadOnly } from '../../catalog/model';
import { safeEditsOf } from '../../lint/safe-fixes';
import { isWritable, realPlace } from '../../platform/trees';
import { SKILL_FILE } from '../../skill/skill';
import { baselineText, fingerprint } from '../../workspace/baseline';
import { findingsOf, fixedTextOf } from '../../workspace/findings';
import type { AgentView } from '../../workspace/project';
import { type CheckReport, reportOf } from '../../workspace/report';
import { linkObstacle } from '../changes/guards';
import { applyPlan, editStep, planOf, type Step, writeStep } from '../changes/plans';

/** Without `rules`, all count. */
const isOfRules =
  (rules?: readonly string[]) =>
  ({ rule }: Finding): boolean =>
    !rules || rules.includes(rule);

export function checkFiles(
  view: AgentView,
  chosen: readonly string[],
  { withBaseline, withInfos, rules }: { withBaseline: boolean; withInfos: boolean; rules?: readonly string[] },
): CheckReport {
  const { files } = view;
  const wanted = (usesBaseline: boolean): Finding[] =>
    chosen
      .flatMap((file) => findingsOf(view.project, file, { withBaseline: usesBaseline }))
      .filter(isOfRules(rules))
      .filter(({ severity }) => withInfos || severity !== 'info');
  const findings = wanted(withBaseline);
  const skills = chosen.filter((file) => files.path.basename(file) === SKILL_FILE).map((file) => files.realPath(file));
  return {
    ...reportOf(view.project, findings, unique(skills).length),
    files: chosen.length,
    accepted: wanted(false).length - findings.length,
    fixableInEditor: findings.filter((finding) => finding.fixes?.length && !safeEditsOf(finding)).length,
  };
}

/** Why `--fix` leaves a file alone. */
function fixObstacle(view: AgentView, file: string): string | undefined {
  if (isReadOnly(view.entryOf(file))) return 'It belongs to the enterprise or to an installed plugin.';
  const real = realPlace(file);
  if (!isWritable(real) || !isWritable(view.files.path.dirname(real))) return 'It is read-only.';
  return linkObstacle(view, file);
}

export function fixFiles(
  view: AgentView,
  chosen: readonly string[],
  rules?: readonly string[],
): { fixed: number; failures: RelatedFile[] } {
  const steps: Step[] = [];
  const failures: RelatedFile[] = [];
  for (const file of chosen.filter((each) => findingsOf(view.project, each).some(safeEditsOf))) {
    const source = view.files.source(file);
    const fixed = fixedTextOf(view.project, file, isOfRules(rules));
    if (fixed === source.text) continue;
    const obstacle = fixObstacle(view, file);
    if (obstacle) failures.push({ file, message: obstacle });
    else steps.push(editStep(source, fixed));
  }
  const plan = planOf(view, 'check --fix', steps);
  applyPlan(plan);
  return { fixed: plan.steps.length, failures };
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
