import type { Command } from 'commander';
import {
  distillationPlan,
  FALLBACK_AGENT,
  generalised,
  loginSettings,
  modelAsker,
  proposalsFrom,
  RUN_DEFAULTS,
} from '../api';
import { UserError } from '../base/errors';
import { countOf, printable } from '../base/wording';
import type { WishConflict, Proposal } from '../protocol/distill';
import { agrees, ask, canAsk, carryOutPlan, type WriteFlags, YES_OPTION } from './changes';
import { JUDGE_OPTION } from './evals/options';
import { addCommand, wholeNumber } from './options';
import { existingPath, showFile } from './paths';
import { openSession } from './session';
import { colour, print, printJson, remark } from './terminal';

interface DistillFlags extends WriteFlags {
  readonly sessions?: boolean;
  readonly generalise?: boolean;
  readonly apply?: boolean;
  readonly only?: number;
  readonly removeMemory?: boolean;
}

function printProposal({ text, file, section, note, evidence, replaces }: Proposal, index: number): void {
  print(`${index + 1}. ${colour.bold(printable(text))}`);
  if (file) print(`   goes to   ${showFile(file)}, section "${printable(section ?? '')}"`);
  if (note) print(`   ${printable(note)}`);
  for (const each of evidence) print(colour.dim(`   evidence  ${printable(each)}`));
  print(
    replaces.length > 0
      ? `   replaces  ${countOf(replaces.length, 'memory entry', 'memory entries')}${replaces.length === evidence.length ? ', those above' : ' of those above'}\n`
      : '',
  );
}

function printConflict({ evidence }: WishConflict): void {
  print(colour.bold('These corrections may contradict each other. Which one applies?'));
  for (const each of evidence) print(`   ${printable(each)}`);
  print('');
}

/** Returns the lines that the user has chosen. Enter leaves a conflict open. */
async function resolve(conflicts: readonly WishConflict[]): Promise<Proposal[]> {
  const chosen: Proposal[] = [];
  for (const conflict of conflicts) {
    const options = conflict.options.filter(({ file }) => file);
    if (options.length === 0) continue;
    for (const [index, { text }] of options.entries()) remark(`${index + 1}. ${printable(text)}`);
    const option = options[Number(await ask('Which line should be written? Type its number, or Enter for none:')) - 1];
    if (option) chosen.push(option);
  }
  return chosen;
}

function closingLine(
  proposals: readonly Proposal[],
  conflicts: readonly WishConflict[],
  searchedMemoryOnly: boolean,
): string {
  if (proposals.length + conflicts.length === 0)
    return `No repeated correction was found that the skills do not already cover.${searchedMemoryOnly ? " Only outheis's memory was searched. Use --sessions to also read the agent's transcripts." : ''}`;
  return [
    'Nothing was written.',
    ...(proposals.some(({ file }) => file) ? ['Use --apply to review and write the change.'] : []),
    ...(conflicts.length > 0 ? ['To choose a side of a conflict, use --apply in a terminal, without --yes.'] : []),
  ].join(' ');
}

async function distill(sources: string[], flags: DistillFlags): Promise<void> {
  const view = openSession(flags);
  const named = sources.length > 0 ? sources.map(existingPath) : undefined;
  const found = await proposalsFrom(view, named, flags.sessions ? Infinity : 0);
  if (flags.only && flags.only > found.proposals.length)
    throw new UserError(`There is no proposal ${flags.only}. The last one is number ${found.proposals.length}.`);
  const proposals = flags.only ? found.proposals.slice(flags.only - 1, flags.only) : [...found.proposals];
  const conflicts = flags.only ? [] : found.conflicts;
  const askModel = modelAsker({ ...RUN_DEFAULTS, ...flags, env: process.env, login: loginSettings(view) });
  for (const [index, proposal] of flags.generalise ? proposals.entries() : [])
    proposals[index] = await generalised(proposal, askModel);

  if (flags.format !== 'json') {
    proposals.forEach(printProposal);
    conflicts.forEach(printConflict);
  }
  // --yes agrees to what is proposed. It cannot say which side of a conflict the user is on.
  if (flags.apply && !flags.yes && canAsk()) proposals.push(...(await resolve(conflicts)));
  if (flags.apply && proposals.some(({ file }) => file)) {
    const hasMemory = proposals.some(({ replaces }) => replaces.length > 0);
    const removesMemory =
      flags.removeMemory ??
      (hasMemory && !flags.yes && (await agrees('Remove the memory entries that these lines replace?')));
    return carryOutPlan(distillationPlan(view, proposals, removesMemory), flags, { proposals, conflicts }, true);
  }
  if (flags.format === 'json') printJson({ proposals, conflicts });
  else print(closingLine(proposals, conflicts, !flags.sessions && !named));
}

export function addDistill(program: Command): void {
  addCommand(
    program,
    'distill [sources...]',
    'turn repeated corrections in transcripts or memory files into skill instructions (default: the outheis ' +
      'memory)',
  )
    .option('--sessions', `also read the project's ${FALLBACK_AGENT.name} transcripts`)
    .option('--generalise', 'ask a model to generalize each line')
    .option(...JUDGE_OPTION)
    .option('--only <number>', 'use only the proposal with this number', wholeNumber)
    .option('--apply', 'show the change, and write it once you confirm')
    .option('--remove-memory', 'with --apply, also remove the memory entries that are replaced')
    .option(...YES_OPTION)
    .action(distill);
}
