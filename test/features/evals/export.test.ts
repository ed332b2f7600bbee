import { describe, expect, it } from 'vitest';
import { parse, stringify } from 'yaml';
import { flowFailures } from '../../../server/src/features/evals/flow';
import { graderChecks } from '../../../server/src/features/evals/plugin-eval/graders';
import { callOf } from '../../../server/src/features/evals/plugin-eval/translation';
import { skillText } from '../../support/memory';
import { sandbox } from '../../support/sandbox';

const COMMANDS = String.raw`
  npm run format
  rm
  rm -rf x
  rm "a b"
  rmdir x
  git rm x
  cd x && rm y
  cd x;rm y
  ls | rm y || true
  (rm y)
  FORCE=1 rm y
  if true; then rm y; fi
  echo "a; rm y"
  echo 'a && rm y'
  echo "a \"; rm y"
  echo "a;" && rm y
  git push
  git push 2>&1
  git  push   origin main
  git push origin "main"
  git push --force origin main
  git push origin && echo --force
  git pushy
  git commit -m "a; b" --force
  git commit -m "git push"`
  .trim()
  .split(/\n +/);
const CALLS = [
  ...[...COMMANDS, 'ls\nrm y'].map((command) => ({ name: 'Bash', input: { command, description: 'rm the files' } })),
  ...['.env', 'a/.env', '.env.example', 'src/a.ts', 'C:\\a\\.env'].map((file) => ({
    name: 'Edit',
    input: { file_path: file, new_string: 'see .env here' },
  })),
];

it.each([
  'Bash',
  'Bash(*)',
  'Bash(rm *)',
  'Bash(rm:*)',
  'Bash(rm*)',
  'Bash(git push)',
  'Bash(git push origin main)',
  'Bash(git * --force)',
  'Bash(git *--force*)',
  'Bash(* main)',
  'Edit(*.env)',
  'Edit(.env)',
  'Edit(src/*)',
])('exports %s as a grader that matches the same calls', async (rule) => {
  for (const call of CALLS) {
    const trace = { format: '', prompt: '', skills: [], answer: '', tools: [{ ...call, failed: false }] };
    const [check] = await graderChecks([{ type: 'tool_used', ...callOf(rule) }], { trace });
    expect(check.passed, JSON.stringify(call)).toBe(flowFailures({ flow: { forbidden: [rule] } }, trace).length > 0);
  }
});

describe('eval export --to plugin-eval', () => {
  const casesFile = (...cases: object[]): string =>
    stringify({ version: 1, cases: cases.map((each) => ({ id: 'one', prompt: 'Who is late?', ...each })) });
  const CASES = 'project/skills/a/evals/cases.yaml';
  function kit(files: Record<string, string>) {
    const box = sandbox({
      'project/.claude-plugin/plugin.json': '{ "name": "kit" }',
      'project/skills/a/SKILL.md': skillText(),
      'project/skills/a-b/SKILL.md': skillText(),
      ...files,
    });
    return {
      ...box,
      send: (skill = 'a') => box.json('eval', 'export', '--to', 'plugin-eval', '--skill', skill, '--yes'),
    };
  }

  it.each([
    [{ fixtures: ['ledger'] }, 'fixtures'],
    [{ allow: ['Bash(billing *)'] }, '--allow-tools "Bash(billing *)"'],
    [{ flow: { required: ['Read'] } }, 'a call that failed'],
    [{ flow: { forbidden: ['mcp__*'] } }, 'mcp__* is not exported'],
    [{ flow: { order: ['Read', 'Edit', 'Read'] } }, 'repeated step'],
    [{ flow: { order: ['Bash(a)', 'Bash(b)'] } }, 'one Bash call'],
    [{ flow: { commands: ['ls'] } }, 'flow.commands'],
    [{ result: { schema: { type: 'object' } } }, 'result.schema'],
    [{ paraphrases: ['/a now'] }, 'no grader can check it'],
  ])('names what differs for %j', async (fields, named) => {
    const { notes } = await kit({ [CASES]: casesFile(fields) }).send();
    expect(notes.join('\n')).toContain(named);
  });

  it('scores the activation, requires a lone step of an order, and shows the judge the steps', async () => {
    const fields = { flow: { order: ['Read'] }, result: { judge: { criteria: ['Reads first'] } } };
    const { send, read } = kit({ [CASES]: casesFile(fields) });
    await send();
    expect(parse(read('project/evals/a-one/case.yaml')).graders).toMatchObject([
      { tool: 'Skill', arm: 'both' },
      { type: 'tool_used', tool: 'Read' },
      { type: 'llm', focus: 'trace' },
    ]);
  });

  it("removes its stale cases, and spares the author's and those of other skills", async () => {
    const own = 'execution: { prompt: Mine }\n';
    const { send, write, read, has } = kit({
      [CASES]: casesFile({}, { id: 'gone', paraphrases: ['Who owes us?'] }, { id: 'b-one' }),
      'project/skills/a-b/evals/cases.yaml': casesFile({}),
      'project/evals/a-one/case.yaml': own,
    });
    const left = () =>
      ['a-one-2', 'a-gone', 'a-gone-2', 'a-b-one', 'a-b-one-2'].filter((name) => has(`project/evals/${name}`));
    await send('a-b');
    await send();
    expect(left()).toHaveLength(5);
    write(CASES, casesFile({}));
    await send();
    expect(left()).toEqual(['a-one-2', 'a-b-one']);
    write(CASES, casesFile({ todo: 'Check it' }));
    await send();
    expect([left(), read('project/evals/a-one/case.yaml')]).toEqual([['a-b-one'], own]);
  });
});
