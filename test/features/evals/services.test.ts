import { describe, expect, it } from 'vitest';
import { skillText } from '../../support/memory';
import { standIn } from '../../support/real-host';
import { sandbox } from '../../support/sandbox';
import { jsonLines, LOAD, OBSERVATIONS, RUNS, TRACE_ID, turn } from '../../support/traces';

const SKILL = ['--skill', 'invoices'];
const [PROJECT, DATASET] = ['5b1f0c1e-7c58-4d0a-9c55-2f4a1d6e8b10', '0d6c2a34-91be-4f7a-8e21-6b3c9d0f1a22'];
const OTHER_PROJECT = '7a2e4b10-3c5d-4e6f-8a9b-0c1d2e3f4a5b';
const SECRET = 'stand-in-secret';

/** Wants the key, turns the first request away for a second, and then answers by `route`. */
async function service(route) {
  const box = sandbox({ 'project/.claude/skills/invoices/SKILL.md': skillText() });
  const times = [];
  const address = await standIn((request, body, response) => {
    const send = (status, value, headers) =>
      response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(value));
    const key = request.headers['x-api-key'] ?? atob(request.headers.authorization?.slice(6) ?? '').split(':')[1];
    if (request.url === '/info')
      return send(200, { version: '0.16.0', instance_flags: { dataset_examples_multipart_enabled: true } });
    if (key !== SECRET) return send(401, { message: `Bad key ${key}` });
    if (times.push(Date.now()) === 1) return send(429, {}, { 'retry-after': '1' });
    const url = new URL(request.url, address);
    const answer = route(`${request.method} ${url.pathname}`, url.searchParams, body);
    return typeof answer === 'number' ? send(answer, {}) : send(answer ? 200 : 404, answer ?? {});
  });
  Object.assign(box.env, {
    LANGFUSE_BASE_URL: address,
    LANGFUSE_PUBLIC_KEY: 'pk',
    LANGFUSE_SECRET_KEY: SECRET,
    LANGSMITH_ENDPOINT: address,
    LANGSMITH_API_KEY: SECRET,
  });
  return { ...box, times };
}

async function checkFetching({ json, run, env, times }, source) {
  expect((await json('trace', source)).traces).toMatchObject([{ prompt: 'Who is overdue?', skills: ['invoices'] }]);
  expect(times[1] - times[0]).toBeGreaterThan(900);
  Object.assign(env, { LANGFUSE_SECRET_KEY: 'wrong-key', LANGSMITH_API_KEY: 'wrong-key' });
  const { status, stderr } = await run('trace', source);
  expect([status, stderr.includes('refused the keys'), stderr.includes('wrong-key')]).toEqual([2, true, false]);
}

async function exportTwice({ json, run }, source, to) {
  await run('eval', 'add', source, ...SKILL);
  await run('eval', 'grade', source, ...SKILL, '--save');
  for (let round = 0; round < 2; round++)
    expect(await json('eval', 'export', '--to', to, ...SKILL)).toMatchObject({ cases: 1, scores: 2 });
}

describe('Langfuse', () => {
  it('pages through a trace that is given by its address', async () => {
    const pages = (call, query) =>
      query.get('cursor')
        ? { data: OBSERVATIONS.slice(1), meta: {} }
        : { data: OBSERVATIONS.slice(0, 1), meta: { cursor: 'next' } };
    await checkFetching(await service(pages), 'https://langfuse.invalid/project/p/traces/t1');
  });

  it('reads from an older server, and exports without doubles', async () => {
    const stored = new Set();
    const box = await service((call, _, body) => {
      if (call.startsWith('POST')) return stored.add(`${call} ${JSON.parse(body).id}`) && {};
      return call.endsWith('/traces/t1')
        ? { id: 't1', timestamp: OBSERVATIONS[2].startTime, observations: OBSERVATIONS }
        : undefined;
    });
    await exportTwice(box, 'langfuse:t1', 'langfuse');
    expect([...stored].map((entry) => entry.split(/[/ ]/).at(-2))).toEqual([
      'datasets',
      'dataset-items',
      'scores',
      'scores',
    ]);
  });
});

it.each([
  ['in one request', 202, 1],
  ['one by one where a list is refused', 400, 31],
])('sends many scores to Langfuse %s', async (_, status, requests) => {
  const sent = [];
  const box = await service((call, _query, body) => {
    if (call.endsWith('/scores')) sent.push(body);
    return body.startsWith('[') ? status : {};
  });
  box.write('t.jsonl', jsonLines(...Array.from({ length: 15 }, () => turn('Who is late?', [LOAD]))));
  await box.run('eval', 'add', box.place('t.jsonl'), ...SKILL);
  await box.run('eval', 'grade', box.place('t.jsonl'), ...SKILL, '--save');
  expect(await box.json('eval', 'export', '--to', 'langfuse', ...SKILL)).toMatchObject({ scores: 30 });
  expect(sent).toHaveLength(requests);
});

it('sends all fields of a case to Langfuse, and archives a removed case until it is back', async () => {
  const items = new Map([['theirs', { id: 'theirs', status: 'ACTIVE', metadata: { skill: 'invoices', case: 'b' } }]]);
  const { json, write } = await service((call, query, body) => {
    if (call === 'POST /api/public/dataset-items') items.set(JSON.parse(body).id, JSON.parse(body));
    const page = Number(query.get('page'));
    return { data: [...items.values()].slice(page - 1, page), meta: { totalPages: items.size } };
  });
  const send = async (...ids) => {
    const cases = ids.map((id) => ({ id, prompt: id, fixtures: ['ledger'], allow: ['Read'] }));
    write('project/.claude/skills/invoices/evals/cases.yaml', JSON.stringify({ version: 1, cases }));
    const { notes } = await json('eval', 'export', '--to', 'langfuse', ...SKILL);
    expect(notes.join()).toContain('Only the names of fixtures');
    return [...items.values()].map(({ status }) => status);
  };
  await send('a', 'b');
  expect([...items.values()][1].input).toEqual({ prompt: 'a', fixtures: ['ledger'], allow: ['Read'] });
  expect(await send('a')).toEqual(['ACTIVE', 'ACTIVE', 'ARCHIVED']);
  expect(await send('a', 'b')).toEqual(['ACTIVE', 'ACTIVE', 'ACTIVE']);
});

it('asks Langfuse for the model', async () => {
  const rows = (query) =>
    OBSERVATIONS.map((row) => (query.get('fields').includes('model') ? { ...row, model: 'm' } : row));
  const { json } = await service((_, query) => ({ data: rows(query), meta: {} }));
  expect((await json('trace', 'langfuse:t1')).traces).toMatchObject([{ model: 'm' }]);
});

describe('LangSmith', () => {
  it('names an example whose case was removed', async () => {
    const example = { id: TRACE_ID, metadata: { skill: 'invoices', case: 'gone' } };
    const { run } = await service((call, query) => {
      if (call === 'GET /datasets') return [{ id: DATASET }];
      if (call === 'GET /examples') return Number(query.get('offset')) > 0 ? [] : [example];
    });
    expect((await run('eval', 'export', '--to', 'langsmith', ...SKILL)).stdout).toMatch(/still has cases.*: gone\./);
  });

  it('pages through the runs of an older server', async () => {
    const route = (call, _, body) => {
      if (call === 'GET /sessions') return [{ id: PROJECT }];
      if (call === 'POST /runs/query')
        return JSON.parse(body).cursor
          ? { runs: RUNS.slice(1), cursors: {} }
          : { runs: RUNS.slice(0, 1), cursors: { next: '2' } };
    };
    await checkFetching(await service(route), `langsmith:${TRACE_ID}`);
  });

  it('reads from the newer API, and exports without doubles', async () => {
    const [datasets, examples, feedback] = [[], [], []];
    const box = await service((call, query, body) => {
      if (call === 'GET /sessions') return [{ id: PROJECT }];
      if (call === `GET /api/v2/traces/${TRACE_ID}/runs`)
        return { items: RUNS.map((run) => ({ ...run, project_id: OTHER_PROJECT })) };
      if (call === 'GET /datasets') return datasets;
      if (call === 'POST /datasets') return datasets.push({ id: DATASET }) && datasets[0];
      if (call === 'GET /examples') return Number(query.get('offset')) > 0 ? [] : examples;
      if (call.startsWith('GET /examples/')) return examples[0];
      if (call.startsWith('POST /v1/platform'))
        examples.push({ id: /name="([\w-]+)"/.exec(body)[1], dataset_id: DATASET });
      if (call.includes(' /v1/platform')) return { example_ids: [examples[0].id] };
      if (call === 'POST /feedback' && JSON.parse(body).session_id === OTHER_PROJECT)
        return feedback.includes(JSON.parse(body).id) ? 409 : feedback.push(JSON.parse(body).id) && {};
    });
    box.env.LANGSMITH_TRACING_SAMPLING_RATE = '0';
    await exportTwice(box, `langsmith:${TRACE_ID}`, 'langsmith');
    expect([datasets.length, examples.length, feedback.length]).toEqual([1, 1, 2]);
  });
});
