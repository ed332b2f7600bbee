import { diffOf } from '../node/diffs';
import { comparedFiles, copiesIn, syncPlan } from '../node/sharing/drift';
import { stalePlugins } from '../node/sharing/stale-plugins';
import type { DriftGroup } from '../protocol';
import { runNow } from '../text/task';
import { UserError } from '../text/values';
import { printable } from '../text/wording';
import { carryOutPlan, colouredDiff, type WriteFlags } from './confirm';
import { showFile } from './paths';
import { openSession } from './session';
import { skillFolderOf } from './skill-argument';
import { colour, print, printJson } from './terminal';

function printGroup({ name, identical, differing, newest, details }: DriftGroup, showsDiff: boolean): void {
  print(
    `${colour.bold(printable(name))}  ${identical ? colour.green('identical') : colour.yellow(`differs in ${printable(differing.join(', '))}`)}`,
  );
  for (const { folder, level, variant } of details)
    print(
      `  ${identical ? '' : `variant ${variant}  `}${level.padEnd(10)}  ${showFile(folder)}${folder === newest ? '  (changed last)' : ''}`,
    );
  const { variant } = details.find(({ folder }) => folder === newest) ?? {};
  for (const { folder } of showsDiff && newest ? details.filter((copy) => copy.variant !== variant) : [])
    print(colouredDiff(diffOf(showFile(folder), comparedFiles(folder), comparedFiles(newest!))));
}

export async function drift(flags: WriteFlags & { diff?: boolean; from?: string; to?: string[] }): Promise<void> {
  const { project, catalog } = openSession(flags);
  const groups = runNow(copiesIn(project, catalog));
  if (flags.to && !flags.from) throw new UserError('--to needs --from, the copy to take.');
  if (flags.from) {
    const plan = syncPlan(project, groups, skillFolderOf(flags.from), flags.to?.map(skillFolderOf));
    return carryOutPlan(project, plan, flags, { synced: plan.steps.map((step) => step.path) });
  }
  const plugins = await stalePlugins(project, catalog, true);
  process.exitCode = plugins.length > 0 || groups.some(({ identical }) => !identical) ? 1 : 0;
  if (flags.format === 'json') return printJson({ groups, plugins });
  for (const group of groups) printGroup(group, flags.diff ?? false);
  for (const { message } of plugins) print(colour.yellow(printable(message)));
  if (groups.length === 0) print('No skill exists in several copies.');
  else if (groups.some(({ identical }) => !identical))
    print('\n--diff shows the differences; --from FOLDER makes the other copies equal to that one.');
}
