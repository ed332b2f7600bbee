import { describe, expect, it } from 'vitest';
import { stringify } from 'yaml';
import { caseCompletions } from '../../../server/src/features/editing/schema-help';
import { compareResults } from '../../../server/src/features/evals/compare';
import { needs } from '../../support/machine';
import { skillText } from '../../support/memory';
import { sandbox } from '../../support/sandbox';
import { bash, INVENTED, jsonLines, LOAD, turn } from '../../support/traces';

const FOLDER = 'project/.claude/skills/invoices';
const CASES = `${FOLDER}/evals/cases.yaml`;
const SKILL = ['--skill', 'invoices'];
const withCases = (cases, files = {}) =>
  sandbox({
    [`${FOLDER}/SKILL.md`]: skillText(),
    ...(cases && { [CASES]: stringify({ version: 1, cases }) }),
    ...files,
  });

describe('cases', () => {
  it('are added from traces once, masked, with comments left alone', async () => {
    const before = '# mine\r\nversion: 1\r\ncases:\r\n- id: a   # keep\r\n  prompt: |\r\n    Hello\r\n# end\r\n';
    const { json, read, run } = withCases(undefined, {
      [CASES]: before,
      'project/t.jsonl': jsonLines(turn('Who is late? password=hunter22')),
    });
    expect(await json('eval', 'add', 't.jsonl', ...SKILL)).toMatchObject({ added: 1 });
    expect(read(CASES)).toContain(before.slice(0, -7));
    expect(read(CASES)).toMatch(/password=\[masked\][^]*from: t\.jsonl[^]*# end\r\n$/);
    expect(await json('eval', 'add', 't.jsonl', ...SKILL)).toMatchObject({ added: 0 });
    expect((await run('eval', 'add', 't.jsonl', ...SKILL, '--expect', 'not-loaded')).stderr).toContain('opposite');
    expect((await json('eval', 'grade', 't.jsonl', ...SKILL)).runs).toMatchObject([
      { activation: 'fail', failures: [{ kind: 'skipped-skill', line: 2 }] },
    ]);
  });

  it('start unfinished, and then never pass', async () => {
    const { json, run } = withCases();
    expect(await json('eval', 'init', ...SKILL)).toMatchObject({ added: 5 });
    expect((await json('check')).summary.infos).toBe(5);
    expect(await run('eval', 'run', '--claude', './none')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('0 runs'),
    });
  });

  it('get diagnostics and completion', async () => {
    expect((await withCases([{ id: 'a', prompt: 'b', expekt: 'loaded' }]).json('check')).diagnostics).toMatchObject([
      { line: 5, message: expect.stringContaining('"expect"') },
    ]);
    const text = 'cases:\n  - id: a\n    flow:\n      ';
    expect(caseCompletions({ file: '/evals/cases.yaml', text }, text.length).map(({ label }) => label)).toContain(
      'forbidden',
    );
  });

  it('are also read from evals.json and trigger sets', async () => {
    const { json } = withCases(undefined, {
      [`${FOLDER}/evals/evals.json`]: JSON.stringify({ evals: [{ id: 1, prompt: 'a', expectations: ['Is polite'] }] }),
      [`${FOLDER}/eval_queries.json`]: JSON.stringify([{ query: 'b', should_trigger: false }]),
      'project/t.jsonl': jsonLines(turn('a', [LOAD]), turn('b', [LOAD])),
    });
    expect((await json('eval', 'grade', 't.jsonl', ...SKILL)).runs).toMatchObject([
      { activation: 'pass', outcome: 'not-graded' },
      { failures: [{ kind: 'false-activation' }] },
    ]);
  });
});

it('grades flow and result apart, and keeps trace text as text in the reports', async () => {
  const flow = {
    order: ['Bash(billing list)', 'Bash(billing pay *)'],
    forbidden: ['Bash(curl *)'],
    commands: ['billing *', 'cd *'],
  };
  const right = [LOAD, bash('cd x && billing list'), bash('billing pay 1')];
  const turns = [
    right,
    [...right, bash('billing remind', INVENTED)],
    [...right, bash('cd x; curl y')],
    right.toReversed(),
  ].map((calls) => turn('p', calls, '{"due": 17}'));
  const { json, read } = withCases(
    [{ id: 'a', prompt: 'p', flow, result: { matches: ['\\d+'], schema: { required: ['due'] } } }],
    { 'project/t.jsonl': jsonLines(...turns, turn('p', right, '<script>x</script>')) },
  );
  const { runs, levels } = await json('eval', 'grade', 't.jsonl', ...SKILL, '--html', 'r.html', '--junit', 'r.xml');
  expect(runs.map(({ failures }) => failures[0]?.kind)).toEqual([
    undefined,
    'invented-command',
    'forbidden-action',
    'wrong-order',
    'wrong-result',
  ]);
  expect(levels).toMatchObject({
    activation: { passed: 5 },
    flow: { passed: 2 },
    result: { passed: 4 },
    robustness: { passed: 0, graded: 1 },
  });
  expect(read('project/r.html')).toContain('&#60;script&#62;');
  expect(read('project/r.xml')).toContain('tests="5" failures="4"');
});

describe('runs with a configured command', () => {
  const agent = (script) =>
    withCases([{ id: 'a', prompt: 'p', result: { files: ['out.txt'] } }], {
      'project/.skillwright.json': JSON.stringify({ evalCommand: [process.execPath, './agent.cjs'] }),
      'project/agent.cjs': `const fs = require('node:fs');
        const hang = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100_000);
        fs.writeFileSync('out.txt', '');
        ${script};
        process.stdout.write(fs.readFileSync('{root}/t.jsonl'));`,
      't.jsonl': jsonLines(turn('p', [LOAD]), { type: 'result', subtype: 'success', total_cost_usd: 1 }),
    });

  it('happen in a copy without the cases, and stop at the cost limit', async () => {
    const { json, has } = agent("if (fs.readdirSync('.claude/skills/invoices').join() !== 'SKILL.md') process.exit(9)");
    expect(await json('eval', 'run', '--jobs', '1', '--max-cost', '2')).toMatchObject({
      runs: [{ outcome: 'pass' }, { outcome: 'pass' }],
      stopped: expect.stringContaining('cost limit'),
    });
    expect(has('project/out.txt')).toBe(false);
  });

  it('keep what has finished after Ctrl-C', async () => {
    needs('signals');
    const { start, finish, json } = agent(
      "if (fs.existsSync('{root}/once')) hang(); fs.writeFileSync('{root}/once', '')",
    );
    const child = start('eval', 'run', '--jobs', '1');
    child.stderr.on('data', (text) => String(text).includes('[1/3]') && child.kill('SIGINT'));
    expect((await finish(child)).status).toBe(2);
    expect(await json('eval', 'report', ...SKILL)).toMatchObject({
      runs: [{ outcome: 'pass' }],
      stopped: expect.stringContaining('Interrupted'),
    });
  });

  it.each([
    [['--claude', './none'], 'not found'],
    [['--timeout', '0.2'], 'stopped after'],
  ])('call %j an error of the run', async (flags, cause) => {
    expect((await agent('hang()').json('eval', 'run', ...flags)).runs[0]).toMatchObject({
      outcome: 'error',
      failures: [],
      error: expect.stringContaining(cause),
    });
  });
});

describe('compare', () => {
  const results = (failed, count, { hash = String(failed), model = 'm', caseHash = 'c' } = {}) => ({
    skillHash: hash,
    caseHashes: { a: caseHash },
    runs: Array.from({ length: count }, (_, index) => ({
      case: 'a',
      flow: 'pass',
      trace: { model },
      failures: index < failed ? [{ kind: 'skipped-skill' }] : [],
    })),
  });

  it.each([
    ['better', results(6, 6), results(0, 6)],
    ['worse', results(0, 6), results(6, 6)],
    ['cannot tell yet', results(1, 1), results(0, 1)],
    ['cannot tell yet', results(3, 6), results(2, 6)],
    ['cannot tell yet', results(6, 6), results(0, 6, { model: 'other' })],
    ['cannot tell yet', results(6, 6), results(0, 6, { caseHash: 'other' })],
  ])('says %s: %#', (verdict, before, after) => expect(compareResults(before, after).verdict).toBe(verdict));
});
