import { applyPlan, diffOfPlan, type FixPlan } from '../../api';
import { countOf, printable } from '../../base/wording';
import { colouredDiff } from '../changes';
import { showFile } from '../paths';
import { print, printJson, remark } from '../terminal';

function remarkOnFailures({ failures }: FixPlan): void {
  for (const { file, message } of failures) remark(`Could not fix ${showFile(file)}: ${printable(message)}`);
}

const extentOf = ({ corrected, plan }: FixPlan): string =>
  `${countOf(corrected, 'finding')} in ${countOf(plan.steps.length, 'file')}`;

export function applyFixes(fixes: FixPlan): void {
  const backup = applyPlan(fixes.plan);
  remarkOnFailures(fixes);
  remark(backup ? `Fixed ${extentOf(fixes)}. To undo this, run "skillwright restore".` : 'Nothing was fixed.');
}

/** Standard output gets only the diff. */
export async function printFixes(fixes: FixPlan, asJson: boolean): Promise<void> {
  const { plan, corrected } = fixes;
  const changes: { file: string; diff: string }[] = [];
  for (const step of plan.steps)
    changes.push({
      file: step.path,
      diff: await diffOfPlan({ ...plan, steps: [{ ...step, path: showFile(step.path) }] }),
    });
  if (asJson) printJson({ changes, corrected });
  else if (changes.length > 0) print(colouredDiff(changes.map(({ diff }) => diff).join('')));
  remarkOnFailures(fixes);
  remark(changes.length > 0 ? `Would fix ${extentOf(fixes)}. Nothing was written.` : 'Nothing would be fixed.');
}
