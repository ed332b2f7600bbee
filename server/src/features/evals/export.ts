import { listOf } from '../../base/wording';
import { type EvalCase, isUnfinished } from '../../cases/case';
import { casesOf } from '../../cases/skill-cases';
import type { SkillEntry } from '../../catalog/model';
import type { ExportSummary, ServiceName } from '../../protocol/evals';
import type { AgentView } from '../../workspace/project';
import { withService } from './services/access';
import { type Env, scoresOf } from './services/service';
import { hasResults, latestResults } from './store';

function notesOn(all: readonly EvalCase[]): string[] {
  const note = (cases: readonly EvalCase[], text: string): string[] =>
    cases.length > 0 ? [`${text}: ${listOf(cases.map(({ id }) => id))}.`] : [];
  const withFixtures = all.filter((each) => each.fixtures?.length && !isUnfinished(each));
  return [
    "The checks are stored as each item's expected output. The service does not run them.",
    ...note(withFixtures, 'Only the names of fixtures are sent, not their files. Cases with fixtures'),
    ...note(all.filter(isUnfinished), 'Unfinished cases are not sent'),
  ];
}

/** Sends the finished cases and the newest scores. Sending them again changes nothing. */
export async function exportEvals(
  { files }: AgentView,
  entry: SkillEntry,
  to: ServiceName,
  env: Env,
  dataset = `skillwright-${entry.command}`,
): Promise<ExportSummary> {
  const all = casesOf(files, entry.baseDir);
  const cases = all.filter((each) => !isUnfinished(each));
  const job = {
    dataset,
    skill: entry.command,
    cases,
    results: hasResults(entry) ? latestResults(entry, 1)[0] : undefined,
  };
  const notes = await withService(to, env, (service) => service.export(job, env));
  return { dataset, cases: cases.length, scores: scoresOf(job).length, notes: [...notesOn(all), ...notes] };
}
