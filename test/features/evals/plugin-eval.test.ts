import path from 'node:path';
import { expect, it } from 'vitest';
import { stringify } from 'yaml';
import { skillText } from '../../support/memory';
import { sandbox } from '../../support/sandbox';
import { bash, jsonLines, turn } from '../../support/traces';

const loads = (skill) => ({ type: 'tool_used', tool: 'Skill', input_match: `"skill"\\s*:\\s*"(?:[\\w-]+:)?${skill}"` });
const caseYaml = (graders, more = {}) =>
  stringify({ schema_version: '1.1', runs: 1, execution: { prompt: 'Who is late?' }, graders, ...more });

function kit(files) {
  const calls = [['Skill', { skill: 'kit:invoices' }], bash('billing list')];
  const evalCommand = [process.execPath, path.resolve('test/support/replay-agent.mjs'), '{root}/trace.jsonl'];
  return sandbox({
    'project/.claude-plugin/plugin.json': '{ "name": "kit" }',
    'project/.skillwright.json': JSON.stringify({ evalCommand }),
    'project/skills/audit/SKILL.md': skillText(),
    'project/skills/invoices/SKILL.md': skillText(),
    'trace.jsonl': jsonLines(turn('Who is late?', calls, 'R-17 and R-18.')),
    ...files,
  });
}

it('runs a case in prose for the skill that its grader names, as often as it says', async () => {
  const { json } = kit({
    'project/evals/billing/late/prompt.md': '---\r\nruns: 2\r\n---\r\nWho is late?\r\n',
    'project/evals/billing/late/graders/loads.md': `---\n${stringify(loads('invoices'))}---\n`,
    'project/evals/billing/late/graders/names.md': '---\ntype: regex\n---\nR-\\d+\n',
  });
  const { runs, activation } = await json('eval', 'run');
  expect(runs).toMatchObject(Array(2).fill({ case: 'billing/late', activation: 'pass', result: 'pass' }));
  expect(activation).toMatchObject([{ expected: 'kit:invoices' }]);
});

it('grades each kind as the format says, and leaves an unknown one not graded', async () => {
  const graders = [
    [{ type: 'tool_used', tool: 'Bash', input_match: 'billing list' }, true],
    [{ type: 'tool_used', tool: 'Edit', max: 0 }, false],
    [{ type: 'tool_used', tool: 'Edit', min: 0, max: 0 }, true],
    [{ type: 'tool_order', before: 'Skill', after: { tool: 'Bash' } }, true],
    [{ type: 'tool_order', before: 'Bash', after: 'Skill' }, false],
    [{ type: 'regex', pattern: 'r-\\d', flags: 'i', match: 'count:2' }, true],
    [{ type: 'regex', pattern: 'R-17', match: 'not_contains' }, false],
    [{ type: 'regex', pattern: 'billing', target: 'trace' }, true],
    [{ type: 'regex', pattern: '(' }, undefined],
    [{ type: 'file_exists', path: '*.csv', exists: false }, true],
    [{ type: 'baseline' }, undefined],
  ];
  const { json } = kit({ 'project/evals/all/case.yaml': caseYaml(graders.map(([grader]) => grader)) });
  const [run] = (await json('eval', 'run')).runs;
  expect(run.checks.map(({ passed }) => passed)).toEqual(graders.map(([, passed]) => passed));
  expect(run.activation).toBe('not-graded');
});

it.skipIf(process.platform === 'win32')(
  'runs a scaffold script only when asked, and does not count its files',
  async () => {
    const graders = [
      { type: 'file_exists', path: 'a.txt', exists: false },
      { type: 'regex', pattern: 'made', target: { source: 'file', path: 'a.txt' } },
    ];
    const { json, has } = kit({
      'project/evals/set/case.yaml': caseYaml(graders, { context: { scaffold_script: 'fill.sh' } }),
      'project/evals/set/fill.sh': 'echo made > a.txt; touch {root}/ran',
    });
    expect((await json('eval', 'run')).runs).toMatchObject([{ error: expect.stringContaining('--scaffold') }]);
    expect(has('ran')).toBe(false);
    expect((await json('eval', 'run', '--scaffold')).runs).toMatchObject([{ outcome: 'pass' }]);
  },
);

it('names a case that cannot be read', async () => {
  const { run } = kit({ 'project/evals/bad/case.yaml': 'graders: [' });
  expect(await run('eval', 'run')).toMatchObject({ status: 2, stderr: expect.stringContaining('case.yaml') });
});

it('shows a grader the whole trace, with what was said between calls and the middle of long texts', async () => {
  const long = (word) => `${'a '.repeat(2000)}${word}${' z'.repeat(2000)}`;
  const records = turn('Who is late?', [['Write', { content: long('written') }, long('printed')]]);
  records[1].message.content.unshift({ type: 'text', text: 'I will guess.' });
  const graders = [
    ...['guess', 'written', 'printed'].map((pattern) => ({ type: 'regex', target: 'trace', pattern })),
    { type: 'regex', target: 'trace', pattern: 'Who is late', match: 'not_contains' },
    { type: 'tool_used', tool: 'Write', input_match: 'written' },
  ];
  const { json } = kit({ 'project/evals/all/case.yaml': caseYaml(graders), 'trace.jsonl': jsonLines(records) });
  for (const args of [['run'], ['grade', '../trace.jsonl', '--skill', 'audit']]) {
    const [run] = (await json('eval', ...args)).runs;
    expect(run.checks.map(({ passed }) => passed)).toEqual(graders.map(() => true));
    expect(JSON.stringify(run.trace)).not.toContain('printed');
  }
});
