import type { SkillEntry } from '../../catalog/model';
import { casesOf, isUnfinished } from '../../evals/cases';
import type { FileStore } from '../../files/file-store';
import { type ServiceName, withService } from '../services/access';
import { type Env, scoresOf } from '../services/service';
import { hasResults, latestResults } from './store';

/** Sends the finished cases and the newest scores. Sending them again changes nothing. */
export async function exportEvals(
  files: FileStore,
  entry: SkillEntry,
  to: ServiceName,
  env: Env,
  dataset = `skillwright-${entry.command}`,
): Promise<{ dataset: string; cases: number; scores: number }> {
  const cases = casesOf(files, entry.baseDir).filter((each) => !isUnfinished(each));
  const job = {
    dataset,
    skill: entry.command,
    cases,
    results: hasResults(entry) ? latestResults(entry, 1)[0] : undefined,
  };
  await withService(to, env, (service) => service.export(job, env));
  return { dataset, cases: cases.length, scores: scoresOf(job).length };
}
