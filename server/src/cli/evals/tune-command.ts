import type { Command } from 'commander';
import {
  applyPlan,
  descriptionPlan,
  diffOfPlan,
  estimateOf,
  planTuning,
  RUN_DEFAULTS,
  saveDrafts,
  tune,
  tuningReport,
  TuningStopped,
} from '../../api';
import { maskJson } from '../../base/secrets';
import { countOf, printable } from '../../base/wording';
import { DRAFT_LABELS, type DraftCase } from '../../protocol/tune';
import { agrees, ask, canAsk, colouredDiff, printBackupNote } from '../changes';
import { addCommand, repeatable, wholeNumber } from '../options';
import { showFile } from '../paths';
import { openSkill } from '../skill-argument';
import { COULD_NOT_RUN, print, printJson, remark } from '../terminal';
import { agentOptionsOf, type EvalFlags, withAgentOptions } from './options';

interface TuneFlags extends EvalFlags {
  readonly candidate?: string[];
  readonly maxChars?: number;
}

async function review(drafts: readonly DraftCase[], { yes }: TuneFlags): Promise<readonly DraftCase[]> {
  for (const [index, { prompt, kind }] of drafts.entries())
    remark(`${String(index + 1).padStart(3)}. ${printable(prompt)} (${DRAFT_LABELS[kind]})`);
  if (yes || !canAsk()) return drafts;
  for (;;) {
    const answer = await ask('Type the numbers of the cases to drop, or press Enter to keep all:');
    const dropped = (answer.match(/[^\s,]+/g) ?? []).map((word) => drafts[Number(word) - 1]);
    if (!dropped.includes(undefined)) return drafts.filter((draft) => !dropped.includes(draft));
    remark(`Use numbers from 1 to ${drafts.length}, such as "2 5".`);
  }
}

async function run(skill: string, flags: TuneFlags): Promise<void> {
  const { view, entry } = openSkill(skill, flags);
  const plan = planTuning(view, entry, {
    ...agentOptionsOf(view, flags),
    runs: flags.runs ?? RUN_DEFAULTS.runs,
    candidates: flags.candidate,
    maxChars: flags.maxChars,
  });
  const isJson = flags.format === 'json';
  remark(printable(estimateOf(plan)));
  if (flags.dryRun) return isJson ? printJson({ planned: plan.mostRuns }) : undefined;

  const tuning = await tune(plan, { review: (drafts) => review(drafts, flags), onProgress: remark });
  const say = isJson ? remark : print;
  say(['', ...tuningReport(tuning)].join('\n'));
  const change = tuning.best === null ? undefined : descriptionPlan(view, entry, tuning.best);
  if (change) remark(`\n${colouredDiff(await diffOfPlan(change))}`);
  // The question comes before any write, so that Ctrl-C at it changes no file.
  const written = change !== undefined && (flags.yes === true || (await agrees('Write this description?')));

  const { drafts } = tuning;
  if (drafts.length > 0 && (flags.yes || canAsk())) {
    const { added, file } = saveDrafts(view, entry, drafts);
    say(`Added ${countOf(added.length, 'case')} to ${showFile(file)}.`);
  } else if (drafts.length > 0) say('The drafted cases were not saved. Review them in a terminal, or add --yes.');
  const backup = written ? applyPlan(change) : undefined;
  if (written) say(`Wrote ${showFile(entry.file)}`);
  else if (change) say(`The description was not written.${canAsk() ? '' : ' Add --yes to write it.'}`);
  if (isJson) printJson({ ...maskJson(tuning), written, backup });
  else if (backup) printBackupNote(backup);
}

export function addTune(program: Command): void {
  withAgentOptions(
    addCommand(program, 'tune <skill>', 'test new descriptions for a skill against its most similar skills'),
  )
    .option('--candidate <text>', "test your own description instead of the agent's proposals; repeatable", repeatable)
    .option('--max-chars <count>', 'look for a description of at most this length that works just as well', wholeNumber)
    .option('--dry-run', 'print the maximum number of runs, without starting any')
    .option('--yes', 'keep the drafted cases and write the best description without asking')
    .action((skill: string, flags: TuneFlags) =>
      run(skill, flags).catch((error: unknown) => {
        if (!(error instanceof TuningStopped)) throw error;
        process.exitCode = COULD_NOT_RUN;
        remark(error.message);
        if (flags.format === 'json') printJson({ best: null, written: false, stopped: error.message });
      }),
    );
}
