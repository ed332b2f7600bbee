import type { Command } from 'commander';
import { addCases, RUN_DEFAULTS, tryPrompt } from '../../api';
import { maskJson } from '../../base/secrets';
import { printable } from '../../base/wording';
import { addCommand } from '../options';
import { openSession } from '../session';
import { openSkill } from '../skill-argument';
import { print, printJson, remark } from '../terminal';
import { agentOptionsOf, type EvalFlags, expectOption, withAgentOptions } from './options';
import { printAdded } from './traces';

type TryFlags = Omit<EvalFlags, 'save'> & { readonly save?: string };

async function run(prompt: string, { save, ...flags }: TryFlags): Promise<void> {
  // A wrong name must show before anything is spent.
  const wanted = save === undefined ? undefined : openSkill(save, flags);
  const view = wanted?.view ?? openSession(flags);
  const options = { ...agentOptionsOf(view, flags), runs: flags.runs ?? RUN_DEFAULTS.runs };
  const { trial, traces } = await tryPrompt(view, prompt, options);
  const update = wanted && addCases(view, wanted.entry, traces.slice(0, 1), flags.expect);
  process.exitCode = trial.errors.length > 0 ? 2 : 0;
  if (flags.format === 'json') {
    if (update?.maskedNote) remark(update.maskedNote);
    return printJson({ ...maskJson(trial), added: update?.added.length, file: update?.file });
  }
  print(printable(trial.sentence));
  for (const error of trial.errors) remark(`A run failed: ${printable(error)}`);
  if (update) printAdded(update, flags);
  else remark('To save the prompt as an eval case, add --save <skill>.');
}

export function addTry(program: Command): void {
  withAgentOptions(addCommand(program, 'try <prompt>', 'see which skill a prompt makes your agent load'))
    .option('--save <skill>', 'save the prompt as an eval case for this skill')
    .addOption(expectOption())
    .action(run);
}
