import { Client } from 'langsmith/client';
import { UserError } from '../../../base/errors';
import { listOf } from '../../../base/wording';
import { sleep } from '../../../base/task';
import {
  isUnknownEndpoint,
  itemOf,
  removedCaseOf,
  scoresOf,
  stableId,
  statusOf,
  type Env,
  type TracingService,
} from './service';

const FIELDS = [
  'ID',
  'NAME',
  'RUN_TYPE',
  'START_TIME',
  'INPUTS',
  'OUTPUTS',
  'ERROR',
  'METADATA',
  'PARENT_RUN_IDS',
  'TRACE_ID',
  'PROJECT_ID',
] as const;
const LONGEST_WAIT_SECONDS = 60;

/** Only part of the SDK honours `Retry-After`, so it is done beneath all of it. */
const patientFetch: typeof fetch = async (input, init) => {
  for (let attempt = 1; ; attempt++) {
    const response = await fetch(input, init);
    if (response.status !== 429 || attempt === 5 || init?.body instanceof ReadableStream) return response;
    await response.body?.cancel();
    await sleep(Math.min(Number(response.headers.get('retry-after') ?? NaN) || attempt, LONGEST_WAIT_SECONDS) * 1000);
  }
};

const setting = (env: Env, name: string): string | undefined => env[`LANGSMITH_${name}`] ?? env[`LANGCHAIN_${name}`];

function connect(env: Env): Client {
  const apiKey = setting(env, 'API_KEY');
  if (!apiKey) throw new UserError('LangSmith needs LANGSMITH_API_KEY.');
  return new Client({
    apiKey,
    apiUrl: setting(env, 'ENDPOINT'),
    workspaceId: setting(env, 'WORKSPACE_ID'),
    fetchImplementation: patientFetch,
    callerOptions: { maxRetries: 1 },
    autoBatchTracing: false,
    // The user's rate is meant for their application's traces. The SDK would drop scores by it too.
    tracingSamplingRate: 1,
  });
}

const ownProject = async (client: Client, env: Env): Promise<string> =>
  (await client.readProject({ projectName: setting(env, 'PROJECT') ?? 'default' })).id;

async function collect<T>(items: AsyncIterable<T>): Promise<T[]> {
  const all: T[] = [];
  for await (const item of items) all.push(item);
  return all;
}

export const langsmith: TracingService = {
  async fetch(traceId, env, given) {
    const client = connect(env);
    const projectId = given ?? (await ownProject(client, env));
    try {
      return await client.traces.listRuns(traceId, { project_id: projectId, selects: [...FIELDS] });
    } catch (error) {
      if (!isUnknownEndpoint(error)) throw error;
      // Self-hosted servers before 0.16 have only the older query.
      return collect(client.listRuns({ projectId, traceId }));
    }
  },

  async export(job, env) {
    const client = connect(env);
    const { dataset: datasetName, skill, cases } = job;
    const { id: datasetId } = (await client.hasDataset({ datasetName }))
      ? await client.readDataset({ datasetName })
      : await client.createDataset(datasetName);
    const stored = await collect(client.listExamples({ datasetId }));
    const known = new Set(stored.map(({ id }) => id));
    const examples = cases.map((each) => {
      const { input, output, metadata } = itemOf(each, skill);
      return { id: stableId(datasetId, each.id), dataset_id: datasetId, inputs: input, outputs: output, metadata };
    });
    const changed = examples.filter(({ id }) => known.has(id));
    const fresh = examples.filter(({ id }) => !known.has(id));
    if (fresh.length > 0) await client.createExamples(fresh);
    if (changed.length > 0) await client.updateExamples(changed);

    const scores = scoresOf(job);
    const isFromThere = ({ run }: (typeof scores)[number]): boolean => run.trace?.format === 'langsmith';
    // A local run has no trace there, so its scores go to a project that is named like the dataset.
    const projectId = scores.every(isFromThere)
      ? undefined
      : (await client.createProject({ projectName: datasetName, upsert: true })).id;
    const isUnplaced = scores.some((score) => isFromThere(score) && !score.run.trace!.projectId);
    const usualProject = isUnplaced ? await ownProject(client, env) : undefined;
    for (const score of scores) {
      const { id: feedbackId, name, value, comment, run } = score;
      const sessionId = run.trace?.projectId ?? usualProject;
      const [runId, place] = isFromThere(score) ? [run.trace!.id!, { sessionId }] : [null, { projectId }];
      await client
        .createFeedback(runId, name, { feedbackId, score: value, comment, ...place })
        .catch((error: unknown) => {
          if (statusOf(error) !== 409) throw error; // it is there already
        });
    }
    // LangSmith cannot archive an example, and deleting one is left to the user, since experiments refer to it.
    const removed = stored.flatMap(({ metadata }) => removedCaseOf(metadata, job) ?? []);
    return removed.length > 0
      ? [
          `The dataset still has cases that were removed or are unfinished: ${listOf(removed)}. Delete them in LangSmith, or its experiments will run them.`,
        ]
      : [];
  },
};
