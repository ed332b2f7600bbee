import os from 'node:os';
import path from 'node:path';
import { type Command, Option } from 'commander';
import { bundlePlan, replacesSomething, transferPlan, UPLOAD_SERVICE } from '../../api';
import { absolute } from '../../platform/paths';
import { TEMPLATE_TITLES } from '../../protocol/labels';
import type { BundleOptions, OwnLevel } from '../../protocol/sharing';
import { canAsk, carryOutPlan, YES_OPTION, type WriteFlags } from '../changes';
import { addCommand, repeatable } from '../options';
import { openSession } from '../session';
import { openSkill, skillFolderOf } from '../skill-argument';
import { drift } from './drift';
import { LEVELS, newSkill } from './new';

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
        const { view, entry } = openSkill(skill, flags);
        const plan = transferPlan(view, entry, flags.to, verb === 'move');
        return carryOutPlan(plan, flags, { folder: plan.steps[0]!.path });
      });
  }
  addCommand(program, 'bundle <skills...>', 'make a plugin of skill folders')
    .option('--name <name>', "the plugin's name")
    .requiredOption('--out <dir>', "the plugin's folder")
    .option('--plugin-version <version>', 'its version (default: 0.1.0)')
    .option('--description <text>', 'what it is for')
    .option('--author <name>', 'who made it')
    .option('--marketplace', 'add a marketplace file, so that others can install it')
    .option('--zip', `write a zip file of each skill for ${UPLOAD_SERVICE}, in place of a plugin`)
    .option('--with-evals', 'also bundle evals/, which may hold your real prompts')
    .option(...YES_OPTION)
    .action(async (skills: string[], flags: WriteFlags & BundleOptions & { pluginVersion?: string }) => {
      const folders = skills.map(skillFolderOf);
      const out = absolute(path, process.cwd(), flags.out, os.homedir());
      const view = openSession(flags, { roots: folders });
      const plan = await bundlePlan(view, folders, { ...flags, out, version: flags.pluginVersion });
      const result = flags.zip ? { zips: plan.steps.map((step) => step.path) } : { plugin: out };
      // The files are always listed first. A script is not asked about a bundle that replaces nothing.
      const yes = flags.yes || (!canAsk() && !replacesSomething(plan));
      return carryOutPlan(plan, { ...flags, yes }, result, true);
    });
  addCommand(program, 'drift', 'find the copies of one skill, and plugins that are behind')
    .option('--diff', 'show what the copy that was changed last has changed')
    .option('--from <dir>', 'sync: the copy to take')
    .option(
      '--to <dir>',
      'sync: a copy to replace; repeatable (default: all writable copies of that skill)',
      repeatable,
    )
    .option(...YES_OPTION)
    .action(drift);
}
