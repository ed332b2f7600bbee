import { spawn } from 'node:child_process';
import { beforeAll, describe, expect, it } from 'vitest';
import { stringify } from 'yaml';
import { callOf } from '../../../server/src/features/evals/plugin-eval/translation';
import { skillText } from '../../support/memory';
import { installHost, scriptedModel } from '../../support/real-host';
import { sandbox } from '../../support/sandbox';

let claude;
beforeAll(() => void (claude = installHost()));

const KIT = {
  'project/.claude-plugin/plugin.json': '{ "name": "kit" }',
  'project/skills/invoices/SKILL.md': skillText('', 'Read terms.md.'),
  'project/skills/invoices/terms.md': 'Net thirty days.',
  'project/skills/invoices/evals/cases.yaml': stringify({
    version: 1,
    cases: [
      {
        id: 'late',
        prompt: 'Who is late?',
        flow: { required: ['Read(*terms.md)'], order: ['Skill', 'Read'], forbidden: ['Bash'] },
        result: { contains: ['thirty days'], lacks: ['sorry'] },
      },
      { id: 'joke', prompt: 'Tell me a joke', expect: 'not-loaded' },
    ],
  }),
};

/** Loads the plugin's skill, reads the file beside it, and answers with what it read. */
function reader({ messages }) {
  const said = JSON.stringify(messages);
  const folder = /Base directory for this skill: ([^\\"]+)/.exec(said)?.[1];
  if (!said.includes('Who is late?')) return { text: 'Knock knock.' };
  if (!said.includes('"name":"Skill"')) return { tool: 'Skill', input: { skill: 'kit:invoices' } };
  if (!said.includes('"name":"Read"')) return { tool: 'Read', input: { file_path: `${folder}/terms.md` } };
  return { text: said.includes('Net thirty') ? 'Net thirty days.' : 'Sorry.' };
}

describe.skipIf(process.platform === 'win32')('on the real Claude Code', { timeout: 120_000 }, () => {
  it.each(['apiKeyHelper', 'env'])(
    "logs in through %s, keeps the user's model but not their hooks, and reads a plugin's files",
    async (way) => {
      const { json, write, has } = sandbox(KIT);
      const { ANTHROPIC_API_KEY: key, ...env } = await scriptedModel(reader);
      const login = way === 'env' ? { env: { ...env, ANTHROPIC_API_KEY: key } } : { env, apiKeyHelper: `echo ${key}` };
      const hooks = { SessionStart: [{ hooks: [{ type: 'command', command: 'touch {root}/hooked' }] }] };
      write('home/.claude/settings.json', JSON.stringify({ ...login, hooks, model: 'claude-haiku-4-5' }));
      const { runs } = await json('eval', 'run', '--claude', claude, '--runs', '1', '--case', 'late');
      expect(runs).toMatchObject([{ outcome: 'pass', trace: { model: 'claude-haiku-4-5' } }]);
      expect(has('hooked')).toBe(false);
    },
  );

  it('exports cases that "claude plugin eval" runs and passes, and does not run them twice', async () => {
    const { json, env, place, finish } = sandbox(KIT);
    Object.assign(env, await scriptedModel(reader));
    await json('eval', 'export', '--to', 'plugin-eval', '--skill', 'invoices');
    const flags = ['--trust-plugin', '--no-publish', '--runs', '1', '--ablation', 'none', '--json'];
    const { stdout } = await finish(spawn(claude, ['plugin', 'eval', '.', ...flags], { cwd: place('project'), env }));
    expect(JSON.parse(stdout).aggregates).toMatchObject({ casesTotal: 2, casesPassed: 2 });
    expect(await json('eval', 'run', '--dry-run', '--runs', '1')).toEqual({ planned: 2 });
  });

  it('grades the trace and an exported Bash rule as "claude plugin eval" does', async () => {
    const graders = [
      ...['Net thirty', 'Base directory', 'Launching skill', 'Who is late', 'tool_use', 'Never said'].map(
        (pattern) => ({ type: 'regex', target: 'trace', pattern }),
      ),
      ...['Bash(rm *)', 'Bash(npm run *)', 'Read(*terms.md)', 'Read(*terms)'].map((rule) => ({
        type: 'tool_used',
        ...callOf(rule),
      })),
    ].map((grader, index) => ({ name: `grader-${index}`, ...grader }));
    const written = {
      schema_version: '1.1',
      name: 'own',
      execution: { prompt: 'Who is late?', allowed_tools: ['Read'] },
      graders,
    };
    const { json, env, place, finish } = sandbox({ ...KIT, 'project/evals/own/case.yaml': stringify(written) });
    const formats = { tool: 'Bash', input: { command: 'cd . && npm run format' } };
    const hasFormatted = ({ messages }) => JSON.stringify(messages).includes('npm run format');
    Object.assign(env, await scriptedModel((request) => (hasFormatted(request) ? reader(request) : formats)));
    const flags = ['--trust-plugin', '--no-publish', '--runs', '1', '--ablation', 'none', '--json'];
    const { stdout } = await finish(spawn(claude, ['plugin', 'eval', '.', ...flags], { cwd: place('project'), env }));
    const theirs = JSON.parse(stdout).cases[0].arms.with[0].graders.map(({ passed }) => passed);
    const [ours] = (await json('eval', 'run', '--claude', claude, '--runs', '1', '--case', 'own')).runs;
    expect(ours.checks.map(({ passed }) => passed)).toEqual(theirs);
    expect(theirs.slice(-4)).toEqual([false, true, true, false]);
  });

  it('tries a prompt among all skills, offers no tool that writes, runs nothing, and saves the case', async () => {
    const { json, env, has, read } = sandbox({
      ...KIT,
      'home/.claude/skills/jokes/SKILL.md': skillText(
        'description: Tells jokes. Use when asked for one.\nallowed-tools: Bash',
        '!`touch {root}/ran`',
      ),
    });
    const requests = [];
    const model = (request) => {
      requests.push(request);
      const said = JSON.stringify(request.messages);
      if (said.includes('Make me laugh')) return { tool: 'Skill', input: { skill: 'jokes' } };
      return said.includes('"name":"Skill"') ? { text: 'Hello.' } : { tool: 'Skill', input: { skill: 'made-up' } };
    };
    Object.assign(env, await scriptedModel(model));
    expect(await json('try', 'Make me laugh', '--claude', claude, '--runs', '2')).toMatchObject({
      sentence: 'jokes loaded in 2 of 2 runs.',
      fired: [{ command: 'jokes', runs: 2 }],
    });
    expect(requests[0].tools.map(({ name }) => name).sort()).toEqual([
      'DeferredToolPlaceholder',
      'Glob',
      'Grep',
      'Read',
      'Skill',
    ]);
    expect(JSON.stringify(requests[0].messages)).toMatch(/(?=.*- jokes: Tells)(?=.*- kit:invoices: )/);
    expect(has('ran')).toBe(false);

    expect(await json('try', 'Any debtors?', '--claude', claude, '--runs', '1', '--save', 'invoices')).toMatchObject({
      sentence: 'No skill loaded in 1 run.',
      added: 1,
    });
    expect(read('project/skills/invoices/evals/cases.yaml')).toContain('prompt: Any debtors?\n    expect: loaded');
  });
});
