import type { Command } from 'commander';
import { splitPlan } from '../api';
import { disk } from '../platform/disk';
import { carryOutPlan, YES_OPTION, type WriteFlags } from './changes';
import { addCommand, repeatable, tokenCount } from './options';
import { fromHere } from './paths';
import { openSkill } from './skill-argument';

interface SplitFlags extends WriteFlags {
  readonly to?: number;
  readonly section?: readonly string[];
  readonly keep?: readonly string[];
}

async function split(skill: string, flags: SplitFlags): Promise<void> {
  // A bare word is the name of a skill, unless a folder here has it.
  const { view, entry } = openSkill(disk.status(fromHere(skill)) ? fromHere(skill) : skill, flags);
  const choices = { limit: flags.to, move: flags.section, keep: flags.keep };
  const { plan, before, after, limit, moved } = splitPlan(view, entry.file, choices);
  await carryOutPlan(plan, flags, { before, after, moved });
  if (after > limit) process.exitCode = 1;
}

export function addSplit(program: Command): void {
  addCommand(program, 'split <skill>', 'move reference material out of a large skill into references/')
    .option('--to <tokens>', 'the target size of the body, in tokens (default: 5000)', tokenCount)
    .option('--section <heading>', 'also move this section; repeatable', repeatable)
    .option('--keep <heading>', 'leave this section in place; repeatable', repeatable)
    .option(...YES_OPTION)
    .action(split);
}
