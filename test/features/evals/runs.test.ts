import { readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { parse, stringify } from 'yaml';
import { needs } from '../../support/machine';
import { skillText } from '../../support/memory';
import { sandbox } from '../../support/sandbox';
import { jsonLines, LOAD, turn } from '../../support/traces';

const FOLDER = 'project/.claude/skills/invoices';
const CASES = `${FOLDER}/evals/cases.yaml`;
const SKILL = ['--skill', 'invoices'];
const RUN = ['eval', 'run', '--runs', '1', '--jobs', '1', '--claude', '../agent.cjs'];
const LATE = { id: 'late', prompt: 'Who is late?' };
const PASSWORD = 'Zq7rT2mXw9Lk4Vb8';
const TOKEN = `ghp_${PASSWORD}${'n3Hs6Jd1Yc5Fg0Pa2Ue7'}`;

/** Stands in for `claude`. It hangs on a prompt that the file `hang` holds, and fails as a judge. */
const AGENT = `#!/usr/bin/env node
const fs = require('node:fs');
const prompt = fs.readFileSync(0, 'utf8');
if (process.argv.includes('--json-schema')) {
  console.log('{"is_error":true,"result":"API Error: 529 Overloaded"}');
  process.exit(1);
}
fs.writeFileSync('{root}/staged', fs.readdirSync('..', { recursive: true }).join('\\n'));
if (fs.existsSync('{root}/hang') && fs.readFileSync('{root}/hang', 'utf8') === prompt) {
  fs.writeFileSync('{root}/pid', String(process.pid));
  setTimeout(() => {}, 30_000);
} else process.stdout.write(fs.readFileSync('{root}/t.jsonl'));`;

const filesBelow = (folder) =>
  readdirSync(folder, { recursive: true })
    .map((name) => path.join(folder, name))
    .filter((file) => statSync(file).isFile());

function withCases(cases, files = {}, options = {}) {
  const box = sandbox(
    {
      [`${FOLDER}/SKILL.md`]: skillText(),
      [CASES]: stringify({ version: 1, cases }),
      'agent.cjs': AGENT,
      't.jsonl': jsonLines(turn(LATE.prompt, [LOAD])),
      ...files,
    },
    { executable: ['agent.cjs'], gitRoots: ['project'], ...options },
  );
  box.write('tmp/.keep', '');
  box.env.TMPDIR = box.place('tmp');

  /** Starts an evaluation, and returns once the agent has this prompt. */
  async function startHanging(prompt, ...flags) {
    box.write('hang', prompt);
    const child = box.start(...RUN, ...flags);
    const ended = box.finish(child);
    const agent = await vi.waitUntil(() => box.has('pid') && Number(box.read('pid')), { timeout: 20_000 });
    return { agent, kill: () => child.kill('SIGKILL') && ended };
  }
  return { ...box, startHanging, staged: () => box.read('staged').split('\n') };
}

describe.skipIf(process.platform === 'win32')('missing evidence', { timeout: 60_000 }, () => {
  const TWO = [LATE, { id: 'owing', prompt: 'Who owes us?' }];

  it.each(TWO)('gives no verdict after a kill during the case $id, whatever passed before', async ({ prompt }) => {
    const { run, read, startHanging } = withCases(TWO);
    const reports = ['--html', 'r.html', '--junit', 'r.xml'];
    expect((await run(...RUN, ...reports)).status).toBe(0);
    await (await startHanging(prompt, ...reports)).kill();

    const noVerdict = { status: 2, stdout: expect.stringMatching(/^invoices has no verdict/) };
    expect(await run('eval', 'report', ...SKILL)).toMatchObject(noVerdict);
    expect(await run('eval', 'compare', ...SKILL)).toMatchObject(noVerdict);
    expect(read('project/r.html')).toContain('<h1>invoices has no verdict');
    expect(read('project/r.xml')).toContain('errors="1"');
  });

  it('reports an evaluation in which no run could be made, and later compares past it', async () => {
    const { run, json } = withCases([LATE]);
    await run(...RUN);
    await run('eval', 'run', '--claude', './none');
    expect(await run('eval', 'report', ...SKILL)).toMatchObject({
      status: 2,
      stdout: expect.stringContaining('not found'),
    });
    expect(await json('eval', 'compare', ...SKILL)).toMatchObject({ isIncomplete: true });
    await run(...RUN);
    expect(await json('eval', 'compare', ...SKILL)).toMatchObject({ isIncomplete: false });
  });

  it('is no pass when the judge fails for one case of two', async () => {
    const { run, read } = withCases([LATE, { ...TWO[1], result: { judge: { criteria: ['Is polite'] } } }]);
    const { status, stdout } = await run(...RUN, '--junit', 'r.xml');
    expect(status).toBe(2);
    expect(stdout).toMatch(/^invoices has no verdict, since 1 of 2 cases could not be graded\.[^]*Overloaded/);
    expect(read('project/r.xml')).toMatch(/errors="1" skipped="0"[^]*Overloaded/);
  });

  it('does not hold an unfinished case against the others', async () => {
    expect(await withCases([LATE, { id: 'open', prompt: 'TODO' }]).run(...RUN)).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/^invoices passes 1 of 2 cases; 1 is unfinished\./),
    });
  });
});

describe.skipIf(process.platform === 'win32')('private files', { timeout: 60_000 }, () => {
  const PRIVATE = {
    'project/.gitignore': 'token.json\ndumps/\n',
    [`${FOLDER}/.env`]: `KEY=${PASSWORD}`,
    [`${FOLDER}/token.json`]: '{}',
    [`${FOLDER}/evals/ledger/list.csv`]: '',
    [`${FOLDER}/evals/ledger/token.json`]: '{}',
    [`${FOLDER}/evals/dumps/all.sql`]: '',
  };

  it('stay out of a run, and the user is told', async () => {
    const { run, staged } = withCases([{ ...LATE, fixtures: ['ledger'] }], PRIVATE);
    expect((await run(...RUN)).stderr).toMatch(/git-ignored files: .*\.env, .*token\.json and .*ledger\/token\.json/);
    expect(staged()).toContain('project/list.csv');
    expect(staged().join()).not.toMatch(/\.env|token\.json/);
  });

  it('are staged for the case that names them', async () => {
    const { run, staged } = withCases([{ ...LATE, fixtures: ['../.env', 'dumps', 'ledger/token.json'] }], PRIVATE);
    await run(...RUN);
    expect(staged()).toEqual(expect.arrayContaining([`${FOLDER}/.env`, 'project/all.sql', 'project/token.json']));
    expect(staged()).not.toContain(`${FOLDER}/token.json`);
  });

  it("stay out of a plugin's copy, which still has a skill that git ignores as a whole", async () => {
    const { run, staged } = withCases([], {
      'project/.claude-plugin/plugin.json': '{ "name": "kit" }',
      'project/.gitignore': 'skills/draft/\n',
      'project/.env': '',
      'project/skills/draft/SKILL.md': skillText(),
      'project/skills/draft/evals/cases.yaml': stringify({ version: 1, cases: [LATE] }),
    });
    await run(...RUN, '--skill', 'draft');
    expect(staged()).toContain('plugins/kit/skills/draft/SKILL.md');
    expect(staged()).not.toContain('plugins/kit/.env');
  });

  it('do not outlast a kill, nor does the agent, and the login is never written', async () => {
    const login = { env: { ANTHROPIC_API_KEY: TOKEN }, apiKeyHelper: `echo ${TOKEN}` };
    const { place, startHanging } = withCases([{ ...LATE, fixtures: ['../.env'] }], {
      ...PRIVATE,
      'home/.claude/settings.json': JSON.stringify(login),
    });
    const { agent, kill } = await startHanging(LATE.prompt);
    const written = filesBelow(place('tmp')).map((file) => readFileSync(file, 'utf8'));
    expect(written).toContain(`KEY=${PASSWORD}`);
    expect(written.join()).not.toContain(TOKEN);

    await kill();
    await expect.poll(() => readdirSync(place('tmp')), { timeout: 10_000 }).toEqual(['.keep']);
    await vi.waitFor(() => expect(() => process.kill(agent, 0)).toThrow(), { timeout: 10_000 });
  });

  it('are removed by the next run if nothing could clean up', async () => {
    const [dead, alive] = [2 ** 22 + 1, process.pid].map((pid) => `tmp/skillwright-run-${pid}-abcdef/.env`);
    const { run, has } = withCases([LATE], { [dead]: '', [alive]: '' });
    await run(...RUN);
    expect([has(dead), has(alive)]).toEqual([false, true]);
  });
});

describe('links in a skill', () => {
  const GRADE = ['eval', 'grade', '../t.jsonl', ...SKILL];

  it.each(['.venv', 'python-3.12'])('are not followed in the virtual environment %s', async (name) => {
    const links = { [`${FOLDER}/${name}/bin/python`]: process.execPath };
    const { run } = withCases([LATE], { [`${FOLDER}/${name}/pyvenv.cfg`]: '' }, { links });
    expect((await run(...GRADE)).status).toBe(0);
  });

  it.each([
    [3, { status: 0 }],
    [12, { status: 2, stderr: expect.stringContaining('link to each other') }],
  ])('end quickly when %i folders all link to each other', async (count, outcome) => {
    needs('links');
    const names = [...'abcdefghijkl'.slice(0, count)];
    const links = Object.fromEntries(
      names.flatMap((from) => names.map((to) => [`${FOLDER}/${from}/${to}`, `../${to}`])),
    );
    expect(await withCases([LATE], {}, { links }).run(...GRADE)).toMatchObject(outcome);
  });
});

describe('secrets', () => {
  it('reach no stored result, report or JSON output, and results are git-ignored', async () => {
    const calls = [
      LOAD,
      ['mcp__shop__log_in', { user: 'ada', password: PASSWORD }],
      ['mcp__shop__post', { body: JSON.stringify({ text: `Key:\n${TOKEN}`, client_secret: PASSWORD }) }],
    ];
    const { run, read, place } = withCases([{ ...LATE, id: `late-${TOKEN}` }], {
      't.jsonl': jsonLines(turn(LATE.prompt, calls, 'First line\r\nSecond line'), turn(`Push it with ${TOKEN}`)),
    });
    const graded = await run('eval', 'grade', '../t.jsonl', ...SKILL, '--save', '--html', 'r.html', '--format', 'json');
    const traced = await run('trace', '../t.jsonl', '--format', 'json');
    const stored = filesBelow(place(`${FOLDER}/evals/results`)).map((file) => readFileSync(file, 'utf8'));
    for (const text of [graded.stdout, traced.stdout, read('project/r.html'), stored.join()]) {
      expect(text).toContain('[masked]');
      expect(text).not.toContain(PASSWORD);
    }
    expect(read(`${FOLDER}/evals/results/.gitignore`)).toBe('*\n');
    expect(read('project/r.html')).toContain('<pre>First line\nSecond line</pre>');
  });

  it('are masked in a new case and its id with a message, while code stays', async () => {
    const code = 'Why does this fail: const token = readToken(request)';
    const { run, read } = withCases([LATE], { 't.jsonl': jsonLines(turn(`SECRET_KEY=${PASSWORD} fails`), turn(code)) });
    const { stderr } = await run('eval', 'add', '../t.jsonl', ...SKILL);
    expect(stderr).toContain('replaced with [masked] in the prompt of secret-key-masked-fails.');
    expect(parse(read(CASES)).cases.slice(1)).toMatchObject([
      { prompt: 'SECRET_KEY=[masked] fails' },
      { prompt: code },
    ]);
  });
});
