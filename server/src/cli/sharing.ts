import path from 'node:path';
import { type Command, Option } from 'commander';
import { TEMPLATE_TITLES } from '../labels';
import { diffOf, restorePlan } from '../node/plans';
import { bundlePlan } from '../node/sharing/bundle';
import { comparedFiles, copiesIn, stalePlugins, syncPlan } from '../node/sharing/drift';
import { newSkillPlan, transferPlan } from '../node/sharing/place';
import type { BundleOptions, DriftGroup, OwnLevel, Template } from '../protocol';
import { outlookAt } from '../sharing/placement';
import { runNow } from '../text/task';
import { UserError } from '../text/values';
import { printable } from '../text/wording';
import { ask, canAsk, carryOutPlan, colouredDiff, type WriteFlags, YES_OPTION } from './confirm';
import { addCommand, existingPath, fromHere, openSession, repeatable, showFile } from './session';
import { openSkill, skillFolderOf } from './skill-argument';
import { colour, print, printJson, remark } from './terminal';

const LEVELS = ['project', 'personal', 'enterprise'];

interface NewFlags extends WriteFlags {
  readonly level?: OwnLevel;
  readonly template?: Template;
  readonly description?: string;
  readonly when?: string;
  readonly not?: string;
}

async function choose<Choice extends string>(question: string, choices: readonly string[]): Promise<Choice> {
  for (;;) {
    const answer = canAsk()
      ? (await ask(`${question} (${choices.join(', ')}) [${choices[0]}]`)) || choices[0]!
      : choices[0]!;
    if (choices.includes(answer)) return answer as Choice;
  }
}

async function newSkill(given: string | undefined, flags: NewFlags): Promise<void> {
  const { project, catalog } = openSession(flags);
  const answer = async (known: string | undefined, question: string): Promise<string> =>
    known ?? (canAsk() ? ask(question) : '');
  const level = flags.level ?? (await choose<OwnLevel>('Level?', LEVELS));
  const name = await answer(given, 'Name?');
  const outlook = outlookAt(project, catalog, level, name);
  if (outlook.isConflict && canAsk()) remark(colour.yellow(printable(outlook.text)));
  const template = flags.template ?? (await choose<Template>('Template?', Object.keys(TEMPLATE_TITLES)));
  const does = await answer(flags.description, 'What does it do?');
  if (!does.trim()) throw new UserError('Say what the skill does, with --description.');
  const plan = newSkillPlan(project, catalog, level, {
    name,
    template,
    does,
    when: await answer(flags.when, 'Use it when…'),
    not: await answer(flags.not, 'Not for…'),
  });
  await carryOutPlan(project, plan, flags, { file: path.join(plan.steps[0]!.path, 'SKILL.md') });
}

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

async function drift(flags: WriteFlags & { diff?: boolean; from?: string; to?: string[] }): Promise<void> {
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

export function addSharing(program: Command): void {
  addCommand(program, 'new [name]', 'start a skill from a template; asks for what is not given')
    .addOption(new Option('--level <level>', 'where it goes (default: project)').choices(LEVELS))
    .addOption(
      new Option('--template <template>', 'its kind (default: knowledge)').choices(Object.keys(TEMPLATE_TITLES)),
    )
    .option('--description <text>', 'what it does')
    .option('--when <text>', 'when to use it')
    .option('--not <text>', 'what it is not for')
    .action(newSkill);
  for (const verb of ['move', 'copy']) {
    addCommand(program, `${verb} <skill>`, `${verb} a skill, given by its name or folder, to another level`)
      .addOption(new Option('--to <level>', 'the level').choices(LEVELS).makeOptionMandatory())
      .option(...YES_OPTION)
      .action((skill: string, flags: WriteFlags & { to: OwnLevel }) => {
        const { project, catalog, entry } = openSkill(skill, flags);
        const plan = transferPlan(project, catalog, entry, flags.to, verb === 'move');
        return carryOutPlan(project, plan, flags, { folder: plan.steps[0]!.path });
      });
  }
  addCommand(program, 'bundle <skills...>', 'make a plugin of skill folders')
    .option('--name <name>', "the plugin's name")
    .requiredOption('--out <dir>', "the plugin's folder")
    .option('--plugin-version <version>', 'its version (default: 0.1.0)')
    .option('--description <text>', 'what it is for')
    .option('--author <name>', 'who made it')
    .option('--marketplace', 'add a marketplace file, so that others can install it')
    .option('--zip', 'write a zip file of each skill for claude.ai, in place of a plugin')
    .option(...YES_OPTION)
    .action((skills: string[], flags: WriteFlags & BundleOptions & { pluginVersion?: string }) => {
      const [folders, out] = [skills.map(skillFolderOf), fromHere(flags.out)];
      const { project } = openSession(flags, { roots: folders });
      const plan = bundlePlan(project, folders, { ...flags, out, version: flags.pluginVersion });
      return carryOutPlan(
        project,
        plan,
        flags,
        flags.zip ? { zips: plan.steps.map((step) => step.path) } : { plugin: out },
      );
    });
  addCommand(program, 'drift', 'find the copies of one skill, and plugins that are behind')
    .option('--diff', 'show what the copy that was changed last has changed')
    .option('--from <dir>', 'sync: the copy to take')
    .option('--to <dir>', 'sync: a copy to replace; repeatable (default: all that may be written)', repeatable)
    .option(...YES_OPTION)
    .action(drift);
  addCommand(program, 'restore [backup]', 'bring back the files that the last command, or the given backup, replaced')
    .option(...YES_OPTION)
    .action((backup: string | undefined, flags: WriteFlags) => {
      const { project } = openSession(flags, { roots: [] });
      return carryOutPlan(project, restorePlan(project.setup.home, backup && existingPath(backup)), flags, {});
    });
}
