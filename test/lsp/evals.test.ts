import path from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { parse, stringify } from 'yaml';
import { startLangfuse } from '../support/langfuse';
import { startServer } from '../support/language-server';
import { loads, sessionFile, skillText } from '../support/skills';
import { bash, jsonLines, turn } from '../support/traces';

const SKILL = 'project/.claude/skills/invoices/SKILL.md';
const CASES = 'project/.claude/skills/invoices/evals/cases.yaml';
const LATE = { id: 'late', prompt: 'Who is late?' };
const JOKE = { id: 'joke', prompt: 'Tell me a joke', expect: 'not-loaded' };
const LOADING = jsonLines(turn(LATE.prompt, [loads('invoices')], 'Acme is late.'));
const SKIPPING = jsonLines(turn(LATE.prompt, [], 'Nobody, I guess.'));

/** A skill with these cases, whose eval runs print `trace.jsonl`. */
async function start(cases, { isTrusted = true, trace = LOADING } = {}) {
  const evalCommand = [process.execPath, path.resolve('test/support/replay-agent.mjs'), '{root}/trace.jsonl'];
  const files = {
    [SKILL]: skillText(),
    ...(cases && { [CASES]: stringify({ version: 1, cases }) }),
    'project/.skillwright.json': JSON.stringify({ evalCommand }),
    'trace.jsonl': trace,
  };
  // Without a PATH, no fault can start a `claude` that is installed here.
  const server = await startServer(files, { options: { isTrusted }, env: { PATH: '/nonexistent' } });
  const file = server.place(SKILL);
  const events = [];
  server.onNotification('skillwright/evalRun', (event) => {
    events.push(event);
  });
  const ask = (method, params) => server.request(method, { file, ...params });
  const runCases = (params) =>
    ask('skillwright/runCases', { only: ['late'], isBaseline: false, settings: { runs: 1 }, ...params });
  return { ...server, file, events, ask, runCases };
}

describe('skillwright/cases', () => {
  it('lists the cases of each skill with their lines', async () => {
    const { request, file, place } = await start([LATE, { id: 'open', prompt: 'TODO: a near miss' }]);
    expect(await request('skillwright/cases')).toEqual([
      {
        file,
        command: 'invoices',
        cases: [
          { ...LATE, file: place(CASES), line: 2, isUnfinished: false },
          { id: 'open', prompt: 'TODO: a near miss', file: place(CASES), line: 4, isUnfinished: true },
        ],
      },
    ]);
  });

  it('says why a file of cases cannot be used', async () => {
    const { request } = await start([{ ...LATE, expekt: 'loaded' }]);
    expect(await request('skillwright/cases')).toMatchObject([{ cases: [], error: expect.stringContaining('expekt') }]);
  });
});

describe('skillwright/storedData', () => {
  it('follows the cases, the backups and the baseline', async () => {
    const { ask, request } = await start();
    const stored = () => request('skillwright/storedData');
    expect(await stored()).toEqual({ hasCases: false, hasResults: false, hasBaseline: false, hasBackups: false });
    await ask('skillwright/initCases');
    expect(await stored()).toMatchObject({ hasCases: true, hasResults: false, hasBackups: true });
    const withBaseline = await startServer({ [SKILL]: skillText(), 'project/.skillwright-baseline.json': '{}' });
    expect(await withBaseline.request('skillwright/storedData')).toMatchObject({ hasBaseline: true });
  });

  it('has results after a run', async () => {
    const { request, runCases } = await start([LATE]);
    await runCases();
    expect(await request('skillwright/storedData')).toMatchObject({ hasResults: true });
  });
});

describe('skillwright/initCases', () => {
  it('writes unfinished starter cases once', async () => {
    const { ask, request, place } = await start();
    expect(await ask('skillwright/initCases')).toEqual({ file: place(CASES), added: 5 });
    const [{ cases }] = await request('skillwright/cases');
    expect(cases.filter(({ isUnfinished }) => isUnfinished)).toHaveLength(5);
    expect(await ask('skillwright/initCases')).toMatchObject({ added: 0 });
  });
});

describe('skillwright/turns', () => {
  it("offers the project's recent turns, newest first", async () => {
    const { ask, write, project } = await start();
    const session = jsonLines(turn('First'), turn('Second', [loads('invoices'), bash('billing list')], 'Acme.'));
    write(`home/${sessionFile(project)}`, session);
    expect(await ask('skillwright/turns', { keys: {} })).toMatchObject([
      {
        prompt: 'Second',
        skills: ['invoices'],
        steps: [expect.stringContaining('invoices'), expect.stringContaining('billing list')],
        answer: 'Acme.',
      },
      { prompt: 'First', skills: [], steps: [] },
    ]);
  });

  it('reads a file without trust, but asks no service', async () => {
    const { ask, place } = await start(undefined, { isTrusted: false });
    const turnsOf = (source) => ask('skillwright/turns', { source, keys: {} });
    expect(await turnsOf(place('trace.jsonl'))).toMatchObject([{ prompt: LATE.prompt, answer: 'Acme is late.' }]);
    await expect(turnsOf('langfuse:t1')).rejects.toThrow('untrusted workspace');
  });
});

describe('skillwright/addCase', () => {
  it('saves the chosen turn once', async () => {
    const trace = jsonLines(turn(LATE.prompt), turn(JOKE.prompt, [bash('fortune')]));
    const { ask, place, read } = await start(undefined, { trace });
    await ask('skillwright/turns', { source: place('trace.jsonl'), keys: {} });
    const addJoke = () => ask('skillwright/addCase', { turn: 1, prompt: JOKE.prompt, expect: 'not-loaded' });

    expect(await addJoke()).toEqual({ file: place(CASES), added: 1 });
    expect(parse(read(CASES)).cases).toMatchObject([
      {
        prompt: JOKE.prompt,
        expect: 'not-loaded',
        source: { from: 'trace.jsonl', saw: expect.stringContaining('Bash') },
      },
    ]);
    expect(await addJoke()).toMatchObject({ added: 0 });
  });
});

describe('skillwright/runCases', () => {
  it('tells of each run in skillwright/evalRun', async () => {
    const { runCases, events, file } = await start([LATE, JOKE]);
    expect(await runCases({ only: ['late', 'joke'] })).toEqual({ planned: 2 });
    expect(events.toSorted((a, b) => a.id.localeCompare(b.id))).toMatchObject([
      { file, id: 'joke', outcome: 'fail', failures: [{ kind: 'false-activation', line: 2 }] },
      { file, id: 'late', outcome: 'pass', failures: [] },
    ]);
  });

  it('only counts the chosen runs in a dry run', async () => {
    const { runCases, events } = await start([LATE, JOKE]);
    expect(await runCases({ isDryRun: true, settings: { runs: 4 } })).toEqual({ planned: 4 });
    expect(events).toEqual([]);
  });

  it('stops at the cost limit', async () => {
    const trace = LOADING + jsonLines({ type: 'result', subtype: 'success', total_cost_usd: 1 });
    const { runCases, events } = await start([LATE], { trace });
    const { stopped } = await runCases({ settings: { runs: 9, maxCostUsd: 1 } });
    expect(stopped).toContain('cost limit of $1');
    expect(events.length).toBeLessThan(9);
  });

  it('runs nothing without trust', async () => {
    const { runCases, events } = await start([LATE], { isTrusted: false });
    await expect(runCases()).rejects.toThrow('untrusted workspace');
    expect(events).toEqual([]);
  });
});

describe('skillwright/report', () => {
  it('shows the newest run', async () => {
    const { ask, runCases, write } = await start([LATE]);
    await expect(ask('skillwright/report')).rejects.toThrow('result');
    await runCases();
    write('trace.jsonl', SKIPPING);
    await runCases();

    const html = await ask('skillwright/report');
    expect(html).toMatch(/^<!doctype html>[^]*skipped-skill[^]*Nobody, I guess\./);
    expect(html).not.toContain('Acme is late.');
  });

  it('says that a baseline ran without the skill', async () => {
    const { ask, runCases } = await start([LATE], { trace: SKIPPING });
    await runCases({ isBaseline: true });
    expect(await ask('skillwright/report')).toContain('invoices (without the skill)');
  });
});

describe('skillwright/compare', () => {
  it('finds a changed skill better when it is no longer skipped', async () => {
    const { ask, runCases, write, notify } = await start([LATE], { trace: SKIPPING });
    await runCases({ settings: { runs: 4 } });
    write(SKILL, skillText('description: Lists overdue invoices. Use when asked who is late.'));
    write('trace.jsonl', LOADING);
    await notify('workspace/didChangeConfiguration', { settings: {} });
    await runCases({ settings: { runs: 4 } });
    expect(await ask('skillwright/compare')).toMatch(/4\/4 .* 0\/4 [^]*Verdict: better\.$/);
  });
});

describe('skillwright/export', () => {
  async function startWithLangfuse(options) {
    const langfuse = await startLangfuse();
    onTestFinished(langfuse.close);
    const server = await start([LATE], options);
    const send = (keys) => server.ask('skillwright/export', { to: 'langfuse', keys: { ...langfuse.keys, ...keys } });
    return { ...server, langfuse, send };
  }

  it('sends the cases and the newest scores with the given keys', async () => {
    const { runCases, send, langfuse } = await startWithLangfuse();
    await runCases();
    expect(await send()).toEqual({
      notes: [expect.stringContaining('does not run them')],
      dataset: 'skillwright-invoices',
      cases: 1,
      scores: 2,
    });
    expect(langfuse.received('datasets')).toEqual([{ name: 'skillwright-invoices' }]);
    expect(JSON.stringify(langfuse.received('dataset-items'))).toContain(LATE.prompt);
    expect(langfuse.received('scores')).toMatchObject([{ value: 1 }, { value: 1 }]);
  });

  it('says that the keys were refused', async () => {
    const { send } = await startWithLangfuse();
    await expect(send({ LANGFUSE_SECRET_KEY: 'wrong-key' })).rejects.toThrow('refused the keys');
  });

  it('sends nothing without trust', async () => {
    const { send, langfuse } = await startWithLangfuse({ isTrusted: false });
    await expect(send()).rejects.toThrow('untrusted workspace');
    expect(langfuse.received('datasets')).toEqual([]);
  });
});
