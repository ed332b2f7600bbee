import { type CasesUpdate, gradeTraces, saveResults, type SourcedTrace, tracesOf } from '../../api';
import { UserError } from '../../base/errors';
import { maskJson } from '../../base/secrets';
import { countOf, printable, quoted } from '../../base/wording';
import { showFile } from '../paths';
import { openSkill } from '../skill-argument';
import { print, printJson, remark } from '../terminal';
import type { EvalFlags } from './options';
import { present } from './output';

export async function chosenTraces(sources: string[], { turn, prompt }: EvalFlags): Promise<SourcedTrace[]> {
  const all = await tracesOf(sources, process.env);
  if (turn && turn > all.length)
    throw new UserError(`There is no turn ${turn}. The trace has ${countOf(all.length, 'turn')}.`);
  return (turn ? all.slice(turn - 1, turn) : all).map((trace) => ({
    ...trace,
    prompt: trace.prompt ?? prompt ?? null,
  }));
}

export function printAdded({ added, file, maskedNote }: CasesUpdate, flags: EvalFlags): void {
  if (maskedNote) remark(maskedNote);
  const listed = added.map(({ id, prompt }) => printable(`  ${id}: ${quoted(prompt)}`));
  if (flags.format === 'json') printJson({ added: added.length, file });
  else
    print(
      added.length > 0
        ? [`Added ${countOf(added.length, 'case')} to ${showFile(file)}.`, ...listed].join('\n')
        : `${showFile(file)} already has these cases.`,
    );
}

export async function grade(sources: string[], flags: EvalFlags): Promise<void> {
  const { view, entry } = openSkill(flags.skill, flags);
  const { results, unmatched } = await gradeTraces(view, entry, await chosenTraces(sources, flags));
  for (const trace of unmatched) {
    remark(
      trace.prompt === null
        ? `${trace.origin} does not record its prompt. Give it with --prompt.`
        : `No case has the prompt ${quoted(trace.prompt)}. Use "eval add" to save it as one.`,
    );
  }
  if (flags.save && results.runs.length > 0) remark(`Stored in ${showFile(saveResults(view, entry, results))}.`);
  present([{ results, file: entry.file }], flags, { unmatched: maskJson(unmatched.map(({ prompt }) => prompt)) });
}
