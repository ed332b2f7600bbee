import type { SkillEntry } from '../catalog/model';
import { type CasesUpdate, comparablePrompt, hasPrompt } from '../evals/case-writing';
import { casesOf } from '../evals/cases';
import { gradeRun } from '../evals/grade';
import type { Trace } from '../evals/traces/trace';
import { newResults, saveCases, saveResults } from '../node/evals/store';
import { UserError } from '../text/values';
import { countOf, printable, quoted } from '../text/wording';
import type { EvalFlags } from './eval-flags';
import { present } from './eval-output';
import { showFile } from './paths';
import { openSkill } from './skill-argument';
import { print, printJson, remark } from './terminal';
import { tracesOf } from './trace';

export async function chosenTraces(
  sources: string[],
  { turn, prompt }: EvalFlags,
): Promise<(Trace & { origin: string })[]> {
  const all = await tracesOf(sources);
  if (turn && turn > all.length) throw new UserError(`There is no turn ${turn}, only ${countOf(all.length, 'turn')}.`);
  return (turn ? all.slice(turn - 1, turn) : all).map((trace) => ({
    ...trace,
    prompt: trace.prompt ?? prompt ?? null,
  }));
}

export function store(entry: SkillEntry, update: CasesUpdate, flags: EvalFlags): void {
  saveCases(entry, update);
  const { added, file } = update;
  const listed = added.map(({ id, prompt }) => printable(`  ${id}: ${quoted(comparablePrompt(prompt))}`));
  if (flags.format === 'json') printJson({ added: added.length, file });
  else
    print(
      added.length > 0
        ? [`Added ${countOf(added.length, 'case')} to ${showFile(file)}.`, ...listed].join('\n')
        : `${showFile(file)} has these cases already.`,
    );
}

export async function grade(sources: string[], flags: EvalFlags): Promise<void> {
  const { files, entry } = openSkill(flags.skill, flags);
  const cases = casesOf(files, entry.baseDir);
  const results = newResults(entry, cases);
  const unmatched: (string | null)[] = [];
  for (const trace of await chosenTraces(sources, flags)) {
    const matching = cases.filter((each) => trace.prompt !== null && hasPrompt(each, trace.prompt));
    for (const each of matching) results.runs.push(await gradeRun(entry, each, trace));
    if (matching.length > 0) continue;
    unmatched.push(trace.prompt);
    remark(
      trace.prompt === null
        ? `${trace.origin} does not record its prompt; give it with --prompt.`
        : `No case has the prompt ${quoted(comparablePrompt(trace.prompt))}; "eval add" saves it as one.`,
    );
  }
  if (flags.save && results.runs.length > 0) remark(`Stored in ${showFile(saveResults(entry, results))}.`);
  present([{ results, file: entry.file }], flags, { unmatched });
}
