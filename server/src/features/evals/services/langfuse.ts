import { LangfuseClient } from '@langfuse/client';
import { UserError } from '../../../base/errors';
import { asString } from '../../../base/values';
import { listOf } from '../../../base/wording';
import {
  isUnknownEndpoint,
  itemOf,
  removedCaseOf,
  scoresOf,
  stableId,
  statusOf,
  type Env,
  type ExportJob,
  type TracingService,
} from './service';

/** The SDK waits as long as `Retry-After` says. */
const PATIENT = { maxRetries: 5 };

function connect(env: Env): LangfuseClient['api'] {
  const { LANGFUSE_PUBLIC_KEY: publicKey, LANGFUSE_SECRET_KEY: secretKey } = env;
  if (!publicKey || !secretKey) throw new UserError('Langfuse needs LANGFUSE_PUBLIC_KEY and LANGFUSE_SECRET_KEY.');
  return new LangfuseClient({
    publicKey,
    secretKey,
    baseUrl: env.LANGFUSE_BASE_URL ?? env.LANGFUSE_BASEURL ?? env.LANGFUSE_HOST,
  }).api;
}

type Score = Parameters<LangfuseClient['api']['scores']['create']>[0];

/** The smallest plan allows 30 requests a minute. Fewer scores go one by one, which every server takes. */
const MOST_SINGLE_SCORES = 25;
const BATCH_SIZE = 100;

/** Newer servers take a list at the same address, and say 202 if they took all of it. The SDK's types lack that. */
async function tookBatch(api: LangfuseClient['api'], batch: readonly Score[]): Promise<boolean> {
  try {
    const { rawResponse } = await api.scores.create(batch as unknown as Score, PATIENT).withRawResponse();
    return rawResponse.status === 202;
  } catch (error) {
    if (statusOf(error) === 400) return false;
    throw error;
  }
}

async function sendScores(api: LangfuseClient['api'], scores: readonly Score[]): Promise<void> {
  let rest = scores;
  while (rest.length > MOST_SINGLE_SCORES && (await tookBatch(api, rest.slice(0, BATCH_SIZE))))
    rest = rest.slice(BATCH_SIZE);
  for (const score of rest) await api.scores.create(score, PATIENT);
}

/** Experiments leave out archived items. Returns the ids of the cases. */
async function archiveRemovedCases(api: LangfuseClient['api'], job: ExportJob): Promise<string[]> {
  const datasetName = job.dataset;
  const items = [];
  try {
    for (let page = 1, pages = 1; page <= pages; page++) {
      const listed: Partial<Awaited<ReturnType<typeof api.datasetItems.list>>> = await api.datasetItems.list(
        { datasetName, page, limit: BATCH_SIZE },
        PATIENT,
      );
      items.push(...(listed.data ?? []));
      pages = listed.meta?.totalPages ?? 0;
    }
  } catch (error) {
    if (!isUnknownEndpoint(error)) throw error;
  }
  const archived: string[] = [];
  for (const { id, status, input, expectedOutput, metadata } of items) {
    const removed = removedCaseOf(metadata, job);
    // A copy that somebody made in Langfuse has another id, and is theirs.
    if (!removed || id !== stableId(datasetName, removed) || status === 'ARCHIVED') continue;
    await api.datasetItems.create({ datasetName, id, input, expectedOutput, metadata, status: 'ARCHIVED' }, PATIENT);
    archived.push(removed);
  }
  return archived;
}

export const langfuse: TracingService = {
  async fetch(traceId, env) {
    const api = connect(env);
    const data: unknown[] = [];
    try {
      const seen = new Set<string | undefined>();
      for (let cursor: string | undefined; !seen.has(cursor);) {
        seen.add(cursor);
        const page = await api.observations.getMany(
          { traceId, cursor, limit: 1000, fields: 'core,basic,io,metadata,model,trace_context' },
          PATIENT,
        );
        data.push(...page.data);
        cursor = page.meta.cursor ?? undefined;
      }
    } catch (error) {
      if (!isUnknownEndpoint(error)) throw error;
    }
    // Older servers have only the endpoint for whole traces.
    return data.length > 0 ? { data } : api.trace.get(traceId, {}, PATIENT);
  },

  async export(job, env) {
    const api = connect(env);
    const { dataset, skill, cases, results } = job;
    await api.datasets.create({ name: dataset }, PATIENT);
    for (const each of cases) {
      const { input, output, metadata } = itemOf(each, skill);
      const sourceTraceId = each.source?.format === 'langfuse' ? asString(each.source.trace) : undefined;
      await api.datasetItems.create(
        {
          datasetName: dataset,
          id: stableId(dataset, each.id),
          input,
          expectedOutput: output,
          metadata,
          sourceTraceId,
          status: 'ACTIVE',
        },
        PATIENT,
      );
    }
    const scores = scoresOf(job).map(({ run, ...score }): Score => {
      // A local run has no trace there, so its scores go to a session that stands for the evaluation.
      const subject =
        run.trace?.format === 'langfuse'
          ? { traceId: run.trace.id }
          : { sessionId: `${dataset} ${results!.startedAt}` };
      return { ...score, ...subject, dataType: 'BOOLEAN' };
    });
    await sendScores(api, scores);
    const archived = await archiveRemovedCases(api, job);
    return archived.length > 0
      ? [`Archived the items of cases that were removed or are unfinished: ${listOf(archived)}.`]
      : [];
  },
};
