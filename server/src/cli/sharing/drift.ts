import { diffOfCopies, driftOf, syncPlan } from '../../api';
import { UserError } from '../../base/errors';
import { printable } from '../../base/wording';
import type { DriftGroup } from '../../protocol/sharing';
import { carryOutPlan, colouredDiff, type WriteFlags } from '../changes';
import { showFile } from '../paths';
import { openSession } from '../session';
import { skillFolderOf } from '../skill-argument';
import { colour, print, printJson } from '../terminal';

async function printGroup(
  { name, identical, differing, leftOut, unrelated, newest, details }: DriftGroup,
  showsDiff: boolean,
): Promise<void> {
  print(
    `${colour.bold(printable(name))}  ${identical ? colour.green('identical') : colour.yellow(`differs in ${printable(differing.join(', '))}`)}`,
  );
  for (const { folder, level, variant } of details)
    print(
      `  ${identical ? '' : `variant ${variant}  `}${level.padEnd(10)}  ${showFile(folder)}${folder === newest ? '  (changed last)' : ''}`,
    );
  if (unrelated.length > 0)
    print(colour.dim(`  Another skill with the same name, not a copy: ${unrelated.map(showFile).join(', ')}`));
  if (leftOut.length > 0)
    print(colour.dim(`  They differ in what a sync leaves out: ${printable(leftOut.join(', '))}`));
  const { variant } = details.find(({ folder }) => folder === newest) ?? {};
  for (const { folder } of showsDiff && newest ? details.filter((copy) => copy.variant !== variant) : [])
    print(colouredDiff(await diffOfCopies(showFile(folder), folder, newest!)));
}

export async function drift(flags: WriteFlags & { diff?: boolean; from?: string; to?: string[] }): Promise<void> {
  const view = openSession(flags);
  if (flags.to && !flags.from) throw new UserError('--to needs --from, the copy to take.');
  if (flags.from) {
    const plan = syncPlan(view, skillFolderOf(flags.from), flags.to?.map(skillFolderOf));
    return carryOutPlan(plan, flags, { synced: plan.steps.map((step) => step.path) });
  }
  const { groups, plugins } = await driftOf(view, true);
  process.exitCode = plugins.length > 0 || groups.some(({ identical }) => !identical) ? 1 : 0;
  if (flags.format === 'json') return printJson({ groups, plugins });
  for (const group of groups) await printGroup(group, flags.diff ?? false);
  for (const { message } of plugins) print(colour.yellow(printable(message)));
  if (groups.length === 0) print('No skill exists in several copies.');
  else if (groups.some(({ identical }) => !identical))
    print('\n--diff shows the differences; --from FOLDER makes the other copies equal to that one.');
}
