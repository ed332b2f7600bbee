import { execFile } from 'node:child_process';
import fs from 'node:fs';
import { promisify } from 'node:util';
import { unzipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { skillText } from '../support/memory';
import { installHost, scriptedModel } from '../support/real-host';
import { commitAll } from '../support/git';
import { sandbox } from '../support/sandbox';

const [OWN, PERSONAL] = ['project', 'home'].map((level) => `${level}/.claude/skills/a`);
const BUNDLE = ['bundle', '.claude/skills/a', '--name', 'kit', '--out', 'kit'];

describe('new, move and restore', () => {
  it.each(['knowledge', 'style', 'task', 'summary', 'research'])(
    'starts a %s skill that has no finding',
    async (template) => {
      const { run, json } = sandbox();
      await run(
        'new',
        'bills',
        '--template',
        template,
        '--description',
        'lists "overdue" invoices: #1 --- first',
        '--when',
        'asked who has not paid',
        '--not',
        'quotes',
      );
      expect(await json('check', '--strict')).toMatchObject({ diagnostics: [], summary: { skills: 1 } });
    },
  );

  it('warns of shadowing, and refuses bad and taken names', async () => {
    const { run } = sandbox({ [`${PERSONAL}/SKILL.md`]: skillText() });
    const start = (name) => run('new', name, '--description', 'Lists invoices');
    expect((await start('a')).stdout).toContain('will be shadowed');
    expect(await Promise.all(['a', '../x', 'x/y', 'synced'].map(async (name) => (await start(name)).status))).toEqual([
      1, 2, 2, 2,
    ]);
  });

  it('warns of a path that only works at the present level', async () => {
    const { run } = sandbox({ [`${OWN}/SKILL.md`]: skillText('', 'Run `sh .claude/skills/a/go.sh`.') });
    expect((await run(...BUNDLE)).stdout).toContain('refers to .claude/skills/a/');
    expect((await run('move', 'a', '--to', 'personal', '--yes')).stdout).toContain('refers to .claude/skills/a/');
  });

  it('moves only after a yes, and can bring back what it replaced', async () => {
    const { run, read, has } = sandbox({
      [`${OWN}/SKILL.md`]: skillText('', 'New'),
      [`${PERSONAL}/SKILL.md`]: skillText('', 'Old'),
      [`${PERSONAL}/only-here.md`]: 'x',
    });
    expect(await run('move', 'a', '--to', 'personal')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('-Old'),
    });
    expect((await run('move', 'a', '--to', 'personal', '--yes')).stdout).toContain('/a will run the personal skill.');
    expect([has(OWN), read(`${PERSONAL}/SKILL.md`)]).toEqual([false, skillText('', 'New')]);
    await run('restore', '--yes');
    expect([has(OWN), read(`${PERSONAL}/only-here.md`)]).toEqual([true, 'x']);
  });
});

describe('bundle', () => {
  it.skipIf(process.platform === 'win32')(
    'makes a plugin that the real Claude Code accepts and lists',
    { timeout: 300_000 },
    async () => {
      const { json, place, has, env } = sandbox({
        [`${OWN}/SKILL.md`]: skillText(),
        [`${OWN}/run.sh`]: '',
        [`${OWN}/evals/results/1.json`]: '{}',
      });
      fs.chmodSync(place(`${OWN}/run.sh`), 0o755);
      const { plugin } = await json(...BUNDLE, '--marketplace', '--author', 'Billing team');
      expect([fs.statSync(`${plugin}/skills/a/run.sh`).mode & 0o100, has('project/kit/skills/a/evals')]).toEqual([
        0o100,
        false,
      ]);

      let sent = '';
      const hostEnv = {
        ...env,
        ...(await scriptedModel((body) => ((sent += JSON.stringify(body)), { text: 'Done.' }))),
      };
      const claude = (...args) => {
        const running = promisify(execFile)(installHost(), args, { cwd: place('home'), env: hostEnv });
        running.child.stdin.end();
        return running;
      };
      for (const target of [plugin, `${plugin}/.claude-plugin/plugin.json`])
        expect((await claude('plugin', 'validate', target)).stdout).toContain('passed');
      await claude('--plugin-dir', plugin, '-p', 'Hello');
      expect(sent).toContain('- kit:a: Lists overdue invoices');
    },
  );

  it.each([
    ['must be', { [`${OWN}/SKILL.md`]: skillText('effort: nine') }],
    ['outside the skill', { [`${OWN}/SKILL.md`]: skillText('', '[x](../../../notes.md)') }],

    ['GitHub token', { [`${OWN}/run.sh`]: ['ghp', 'k3J9xQ2mV7bN4tR8wL1zY6cF5hD0sA9pUe2G'].join('_') }],
    ['link to something outside', {}, { [`${OWN}/home`]: '../../../../home' }],
  ])('stops: %s', async (cause, files, links = undefined) => {
    const { run, has } = sandbox({ [`${OWN}/SKILL.md`]: skillText(), ...files }, { links });
    expect(await run(...BUNDLE)).toMatchObject({ status: 1, stderr: expect.stringContaining(cause) });
    expect(has('project/kit')).toBe(false);
  });

  it('leaves other files in the output folder alone, and asks before replacing its own', async () => {
    const { run, has, write } = sandbox({ [`${OWN}/SKILL.md`]: skillText(), 'project/kit/README.md': '' });
    const first = await run(...BUNDLE);
    write(`${OWN}/SKILL.md`, skillText('', 'Changed.'));
    expect([
      first.status,
      (await run(...BUNDLE)).status,
      (await run(...BUNDLE, '--yes')).status,
      has('project/kit/README.md'),
    ]).toEqual([0, 1, 0, true]);
  });

  it('leaves out what is personal, keeps what the manifests say, and heeds the configuration', async () => {
    const { run, has, read } = sandbox({
      [`${OWN}/SKILL.md`]: skillText('effort: nine'),
      [`${OWN}/scripts/.env`]: 'A=1',
      'project/.skillwright.json': '{"version":1,"rules":{"invalid-value":"warning"}}',
      'project/kit/.claude-plugin/plugin.json': '{"name":"kit","author":{"url":"u"}}',
      'project/kit/.claude-plugin/marketplace.json': '{"plugins":[{"name":"kit","tags":["t"]},{"name":"z"}]}',
    });
    expect((await run(...BUNDLE, '--marketplace', '--author', 'Team', '--yes')).stdout).toContain(
      'Left out of a: scripts/.env',
    );
    expect(has('project/kit/skills/a/scripts/.env')).toBe(false);
    expect(JSON.parse(read('project/kit/.claude-plugin/plugin.json')).author).toEqual({ url: 'u', name: 'Team' });
    expect(JSON.parse(read('project/kit/.claude-plugin/marketplace.json')).plugins).toMatchObject([
      { tags: ['t'] },
      { name: 'z' },
    ]);
  });

  it.each([
    ['reserved word', 'claude-a', '', {}],
    ['angle brackets', 'a', 'description: Lists <b>overdue</b> invoices.', {}],
    ['second SKILL.md', 'a', '', { 'project/a/b/SKILL.md': '' }],
    ['201 files', 'a', '', Object.fromEntries(Array.from({ length: 200 }, (_, index) => [`project/a/${index}`, '']))],
  ])('zips nothing that the upload would refuse: %s', async (cause, name, fields, files) => {
    const { run } = sandbox({ [`project/${name}/SKILL.md`]: skillText(`name: ${name}\n${fields}`), ...files });
    expect((await run('bundle', name, '--zip', '--out', 'z')).stderr).toContain(cause);
  });

  it('zips only what fits the portable format', async () => {
    const { run, write, place } = sandbox({ [`${OWN}/SKILL.md`]: skillText('name: a\nmodel: opus') });
    expect((await run(...BUNDLE, '--zip')).status).toBe(1);
    write(`${OWN}/SKILL.md`, skillText('name: a'));
    await run(...BUNDLE, '--zip');
    expect(Object.keys(unzipSync(fs.readFileSync(place('project/kit/a.zip'))))).toEqual(['a/SKILL.md']);
  });
});

describe('drift', () => {
  it('compares whole folders, ignores line ends, and syncs the chosen way', async () => {
    const { json, write, place, run, read } = sandbox({
      [`${OWN}/SKILL.md`]: skillText(),
      [`${PERSONAL}/SKILL.md`]: skillText().replaceAll('\n', '\r\n'),
    });
    expect((await json('drift')).groups).toMatchObject([
      { name: 'a', copies: [place(PERSONAL), place(OWN)], identical: true },
    ]);
    write(`${OWN}/references/x.md`, 'x');
    expect((await json('drift')).groups).toMatchObject([
      { identical: false, differing: ['references/x.md'], newest: place(OWN) },
    ]);
    await run('drift', '--from', place(OWN), '--yes');
    expect(read(`${PERSONAL}/references/x.md`)).toBe('x');
  });

  it('reports an outdated install, and a version that was not raised', async () => {
    const manifest = (name, version) => JSON.stringify({ name, version });
    const { json, write, place, env } = sandbox({
      'home/.claude/plugins/installed_plugins.json': JSON.stringify({
        plugins: { 'box@shop': [{ installPath: '{root}/cache', version: '1.9.0' }] },
      }),
      'home/.claude/plugins/known_marketplaces.json': JSON.stringify({ shop: { installLocation: '{root}/shop' } }),
      'shop/.claude-plugin/marketplace.json': JSON.stringify({ plugins: [{ name: 'box', source: './box' }] }),
      'shop/box/.claude-plugin/plugin.json': manifest('box', '1.10.0'),
      'project/.claude-plugin/plugin.json': manifest('kit', '1.0.0'),
    });

    const commit = () => commitAll(place('project'), env);
    const kinds = async () => (await json('drift')).plugins.map(({ kind }) => kind);
    commit();
    write('project/skills/a/SKILL.md', skillText());
    commit();
    expect(await kinds()).toEqual(['outdated', 'version-not-raised']);
    write('project/.claude-plugin/plugin.json', manifest('kit', '1.0.1'));
    expect(await kinds()).toEqual(['outdated']);
  });
});
