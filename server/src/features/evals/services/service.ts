import { asRecord, asString } from '../../../base/values';
import type { PlacedCase } from '../../../cases/case';
import { sha256 } from '../../../platform/folders';
import type { Run } from '../grade';
import type { Results } from '../results';

export type Env = Readonly<Record<string, string | undefined>>;

export interface ExportJob {
  readonly dataset: string;
  readonly skill: string;
  readonly cases: readonly PlacedCase[];
  readonly results?: Results;
}

/** Keys go only to the address in the environment, never to one that a trace's URL names. */
export interface TracingService {
  /** The records of one trace, as a file of that service would hold them. */
  fetch(traceId: string, env: Env, projectId?: string): Promise<unknown>;
  /** Returns what the user should know about the dataset afterwards. */
  export(job: ExportJob, env: Env): Promise<string[]>;
}

/** The same parts always give the same UUID, which makes an export repeatable. */
export const stableId = (...parts: readonly (string | number)[]): string =>
  sha256(parts.join('\n')).replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-5$3-8$4-$5');

export const itemOf = (
  { prompt, paraphrases, fixtures, allow, expect = 'loaded', flow, result, id }: PlacedCase,
  skill: string,
): Record<'input' | 'output' | 'metadata', Record<string, unknown>> => ({
  input: { prompt, paraphrases, fixtures, allow },
  output: { skill, expect, flow, result },
  metadata: { case: id, skill },
});

/** The case that an item was exported from, if the job's skill no longer has it. */
export function removedCaseOf(metadata: unknown, { skill, cases }: ExportJob): string | undefined {
  const { case: id, skill: owner } = asRecord(metadata);
  return owner === skill && !cases.some((each) => each.id === id) ? asString(id) : undefined;
}

export function scoresOf({
  dataset,
  results,
}: ExportJob): { id: string; run: Run; name: string; value: number; comment: string }[] {
  return (results?.runs ?? []).flatMap((run, index) =>
    (['activation', 'flow', 'result'] as const)
      .filter((name) => run[name] !== 'not-graded')
      .map((name) => ({
        id: stableId(dataset, results!.startedAt, index, name),
        run,
        name,
        value: Number(run[name] === 'pass'),
        comment: [run.case, ...run.failures.map(({ kind }) => kind)].join(': '),
      })),
  );
}

export function statusOf(error: unknown): number | undefined {
  const { status, statusCode } = error as { status?: number; statusCode?: number };
  return status ?? statusCode;
}

/** How an older server answers on an endpoint that it does not have. */
export const isUnknownEndpoint = (error: unknown): boolean => [404, 405, 501].includes(statusOf(error) ?? 0);
