import { LIMITS } from '../../base/limits';
import type { SkillEntry } from '../../catalog/model';
import type { TurnSummary } from '../../protocol/evals';
import { stepText } from '../../traces/text';
import { clip, type SourcedTrace, timeOf, type Trace } from '../../traces/trace';
import { transcriptsOf } from '../../traces/transcripts';
import type { AgentView } from '../../workspace/project';
import { casesByPrompt, comparablePrompt } from './case-writing';
import { runnableCases } from './cases';
import { gradeRun } from './grade';
import type { Results } from './results';
import { readTraces } from './services/access';
import type { Env } from './services/service';
import { newResults } from './store';

/** A year of sessions is kept in memory while the user searches it. */
const withoutOutputs = (trace: SourcedTrace): SourcedTrace => ({
  ...trace,
  answer: trace.answer && clip(trace.answer),
  tools: trace.tools.map((call) => (call.failed ? call : { ...call, output: undefined })),
});

/** The turns of files and of traces in services. They are in time order, where all of them have a time. */
export async function tracesOf(sources: readonly string[], env: Env): Promise<SourcedTrace[]> {
  let traces: SourcedTrace[] = [];
  for (const source of sources) traces = traces.concat(await readTraces(source, env));
  return traces.every(({ time }) => time) ? traces.sort((a, b) => timeOf(a.time)! - timeOf(b.time)!) : traces;
}

/** The turns of the project's sessions, the newest first. */
export async function recentTurns({ setup }: AgentView): Promise<SourcedTrace[]> {
  const turns: SourcedTrace[][] = [];
  for (const file of transcriptsOf(setup.configDir, setup.project)) {
    // One session that cannot be read must not hide the others.
    const own = await readTraces(file, {}).catch(() => []);
    turns.push(own.map(withoutOutputs).reverse());
  }
  return turns.flat();
}

export const summaryOfTurn = ({ prompt, time, skills, tools, answer }: Trace): TurnSummary => ({
  prompt,
  time,
  skills,
  answer,
  steps: tools.map(stepText),
});

/** Grades each trace against the cases with its prompt. */
export async function gradeTraces(
  view: AgentView,
  entry: SkillEntry,
  traces: readonly SourcedTrace[],
): Promise<{ results: Results; unmatched: SourcedTrace[] }> {
  const cases = runnableCases(view, entry);
  const results = newResults(view, entry, cases);
  const unmatched: SourcedTrace[] = [];
  const byPrompt = casesByPrompt(cases);
  for (const trace of traces) {
    const isComparable = trace.prompt !== null && trace.prompt.length <= LIMITS.fileBytes;
    const matching = (isComparable ? byPrompt.get(comparablePrompt(trace.prompt)) : undefined) ?? [];
    for (const each of matching) results.runs.push(await gradeRun(entry, each, trace));
    if (matching.length === 0) unmatched.push(trace);
  }
  return { results, unmatched };
}
