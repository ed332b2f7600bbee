import os from 'node:os';
import path from 'node:path';
import { type Command, Option } from 'commander';
import {
  bundlePlan,
  checkName,
  diffOfCopies,
  driftOf,
  newSkillPlan,
  replacesSomething,
  syncPlan,
  transferPlan,
  UPLOAD_SERVICE,
} from '../api';
import { UserError } from '../base/errors';
import { printable } from '../base/wording';
import { absolute } from '../platform/paths';
import { TEMPLATE_TITLES } from '../protocol/labels';
import type { BundleOptions, DriftGroup, OwnLevel, Template } from '../protocol/sharing';
import { ask, canAsk, carryOutPlan, colouredDiff, type WriteFlags, YES_OPTION } from './changes';
import { addCommand, repeatable } from './options';
import { showFile } from './paths';
import { openSession } from './session';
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
  const view = openSession(flags);
  const answer = async (known: string | undefined, question: string): Promise<string> =>
    known ?? (canAsk() ? ask(question) : '');
  const level = flags.level ?? (await choose<OwnLevel>('Level?', LEVELS));
  const name = await answer(given, 'Name?');
  const nameCheck = checkName(view, level, name);
  if (nameCheck.isConflict && canAsk()) remark(colour.yellow(printable(nameCheck.text)));
  const template = flags.template ?? (await choose<Template>('Template?', Object.keys(TEMPLATE_TITLES)));
  const does = await answer(flags.description, 'What does it do?');
  if (!does.trim()) throw new UserError('Use --description to say what the skill does.');
  const plan = newSkillPlan(view, level, {
    name,
    template,
    does,
    when: await answer(flags.when, 'Use it when…'),
    not: await answer(flags.not, 'Not for…'),
  });
  await carryOutPlan(plan, flags, { file: path.join(plan.steps[0]!.path, 'SKILL.md') });
}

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
    print(colour.dim(`  They differ only in files that a sync skips: ${printable(leftOut.join(', '))}`));
  const { variant } = details.find(({ folder }) => folder === newest) ?? {};
  for (const { folder } of showsDiff && newest ? details.filter((copy) => copy.variant !== variant) : [])
    print(colouredDiff(await diffOfCopies(showFile(folder), folder, newest!)));
}

async function drift(flags: WriteFlags & { diff?: boolean; from?: string; to?: string[] }): Promise<void> {
  const view = openSession(flags);
  if (flags.to && !flags.from) throw new UserError('--to requires --from, which names the copy to keep.');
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
    print('\nUse --diff to see the differences, or --from FOLDER to replace the other copies with that one.');
}

export function addSharing(program: Command): void {
  addCommand(program, 'new [name]', 'create a skill from a template')
    .addOption(new Option('--level <level>', 'where to create the skill (default: project)').choices(LEVELS))
    .addOption(
      new Option('--template <template>', 'the template to use (default: knowledge)').choices(
        Object.keys(TEMPLATE_TITLES),
      ),
    )
    .option('--description <text>', 'what the skill does')
    .option('--when <text>', 'when to use it')
    .option('--not <text>', 'what it is not for')
    .action(newSkill);
  for (const verb of ['move', 'copy']) {
    addCommand(program, `${verb} <skill>`, `${verb} a skill to another level, such as project or personal`)
      .addOption(new Option('--to <level>', 'the destination level').choices(LEVELS).makeOptionMandatory())
      .option(...YES_OPTION)
      .action((skill: string, flags: WriteFlags & { to: OwnLevel }) => {
        const { view, entry } = openSkill(skill, flags);
        const plan = transferPlan(view, entry, flags.to, verb === 'move');
        return carryOutPlan(plan, flags, { folder: plan.steps[0]!.path });
      });
  }
  addCommand(program, 'bundle <skills...>', 'package skills as a plugin')
    .option('--name <name>', "the plugin's name")
    .requiredOption('--out <dir>', 'the folder to write the plugin to')
    .option('--plugin-version <version>', "the plugin's version (default: 0.1.0)")
    .option('--description <text>', "the plugin's description")
    .option('--author <name>', "the plugin's author")
    .option('--marketplace', 'add a marketplace file, so that others can install it')
    .option('--zip', `write a zip file of each skill for ${UPLOAD_SERVICE}, instead of a plugin`)
    .option('--with-evals', 'also bundle evals/, which may contain your real prompts')
    .option(...YES_OPTION)
    .action(async (skills: string[], flags: WriteFlags & BundleOptions & { pluginVersion?: string }) => {
      const folders = skills.map(skillFolderOf);
      const out = absolute(path, process.cwd(), flags.out, os.homedir());
      const view = openSession(flags, { roots: folders });
      const plan = await bundlePlan(view, folders, { ...flags, out, version: flags.pluginVersion });
      const result = flags.zip ? { zips: plan.steps.map((step) => step.path) } : { plugin: out };
      // The files are always listed first. A script is not asked about a bundle that replaces nothing.
      const yes = flags.yes || (!canAsk() && !replacesSomething(plan));
      const toRun = (plan.instructions ?? []).map(({ purpose, commands }) => `${purpose}: ${commands.join(' && ')}`);
      return carryOutPlan({ ...plan, notes: [...plan.notes, ...toRun] }, { ...flags, yes }, result, true);
    });
  addCommand(program, 'drift', 'find copies of a skill that differ, and outdated plugins')
    .option('--diff', 'show how the newest copy differs from the others')
    .option('--from <dir>', 'replace the other copies with this one')
    .option(
      '--to <dir>',
      'with --from, a copy to replace; repeatable (default: all writable copies of that skill)',
      repeatable,
    )
    .option(...YES_OPTION)
    .action(drift);
}
