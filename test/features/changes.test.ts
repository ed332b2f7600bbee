import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { needs } from '../support/machine';
import { sandbox } from '../support/sandbox';
import { skillText } from '../support/skills';
import { snapshot } from '../support/snapshot';
import { jsonLines, turn } from '../support/traces';

const OWN = 'project/.claude/skills/a';
const PERSONAL = 'home/.claude/skills/a';
const TWO = { [`${OWN}/SKILL.md`]: skillText('', 'Own'), [`${PERSONAL}/SKILL.md`]: skillText('', 'Personal') };
const FIXABLE = skillText('description: Posts outage notices to #status. Use when a service is down.');
const MOVE = ['move', './.claude/skills/a', '--to', 'personal', '--yes'];
const SYNC = ['drift', '--from', `../${PERSONAL}`, '--yes'];

describe('refuses, and changes nothing', () => {
  const own = { [`${OWN}/SKILL.md`]: skillText() };
  const personal = { [`${PERSONAL}/SKILL.md`]: skillText('', 'Personal') };
  it.each([
    ['inside each other', MOVE, { ...own, [`${OWN}/dist/SKILL.md`]: 'x' }, { [PERSONAL]: `../../../${OWN}/dist` }],
    ['its own .git', MOVE, { ...own, 'code/SKILL.md': 'x', 'code/.git/HEAD': '' }, { [PERSONAL]: '../../../code' }],
    ['several skills', MOVE, { ...own, [`${PERSONAL}/b/SKILL.md`]: 'x' }, {}],
    ['would not work', MOVE, { ...own, 'project/modes.md': '' }, { [`${OWN}/modes.md`]: '../../../modes.md' }],
    ['outside the project', SYNC, { ...personal, 'else/a/SKILL.md': skillText() }, { [OWN]: '../../../else/a' }],
    ['outside the project', ['new', 'b', '--description', 'Books'], { 'else/x': '' }, { 'project/.claude': '../else' }],
    [
      'outside the project',
      ['eval', 'init', '--skill', 'a'],
      { ...own, 'else/x': '' },
      { [`${OWN}/evals`]: '../../../../else' },
    ],
    [
      'outside the project',
      ['check', '--write-baseline'],
      { 'home/diary': 'x' },
      { 'project/.skillwright-baseline.json': '../home/diary' },
    ],
    [
      'belongs to git',
      ['check', '--write-baseline'],
      { 'project/.git/config': 'x' },
      { 'project/.skillwright-baseline.json': '.git/config' },
    ],
    [
      'lose its fields',
      ['bundle', '.claude/skills/a', '--name', 'kit', '--out', 'kit'],
      { ...own, 'project/kit/.claude-plugin/plugin.json': '{"a":1,}' },
      {},
    ],
  ])('%s: %j', async (cause, args, files, links) => {
    const { root, run } = sandbox(files, { links });
    const before = snapshot(root);
    expect(await run(...args)).toMatchObject({ status: 1, stderr: expect.stringContaining(cause) });
    expect(snapshot(root)).toEqual(before);
  });

  it("to sync over a project's root", async () => {
    const { run, has } = sandbox({ ...personal, 'a/SKILL.md': skillText(), 'a/src/index.js': '' }, { cwd: 'a' });
    expect((await run(...SYNC)).stderr).toContain('more than a skill');
    expect(has('a/src/index.js')).toBe(true);
  });
});

describe('what is personal or generated', () => {
  it('is neither carried nor deleted by a sync, and is named where it differs', async () => {
    const { run, json, has, read } = sandbox({
      ...TWO,
      [`${PERSONAL}/.envrc`]: 'mine',
      [`${PERSONAL}/.env.example`]: '',
      [`${OWN}/lib/.venv/x`]: 'team',
    });
    expect((await run(...SYNC)).stdout).toContain('Left out of a: .envrc.');
    expect([has(`${OWN}/.envrc`), has(`${OWN}/.env.example`), read(`${OWN}/lib/.venv/x`)]).toEqual([
      false,
      true,
      'team',
    ]);
    expect((await json('drift')).groups).toMatchObject([{ identical: true, leftOut: ['.envrc', 'lib/.venv'] }]);
  });

  it('is taken along by a move, with a warning and without its values', async () => {
    const { run, read } = sandbox({
      [`${PERSONAL}/SKILL.md`]: skillText(),
      [`${PERSONAL}/.env`]: 'A=hush',
      [`${OWN}/SKILL.md`]: skillText(),
    });
    const { stdout, stderr } = await run('move', `../${PERSONAL}`, '--to', 'project', '--yes');
    expect(stdout).toContain('Private files are moved too: .env');
    expect(stdout + stderr).not.toMatch(/hush/);
    expect(read(`${OWN}/.env`)).toBe('A=hush');
  });
});

describe('places', () => {
  it('writes through a personal folder that links to dotfiles, also when working in the home folder', async () => {
    const { run, has } = sandbox({ 'dotfiles/x': '' }, { links: { 'home/.claude': '../dotfiles' }, cwd: 'home' });
    await run('new', 'b', '--level', 'personal', '--description', 'Books trains');
    expect(has('dotfiles/skills/b/SKILL.md')).toBe(true);
  });

  it('lets --home beat CLAUDE_CONFIG_DIR', async () => {
    const { run, has, env, place } = sandbox({ [`${OWN}/SKILL.md`]: skillText() });
    Object.assign(env, { HOME: place('user'), USERPROFILE: place('user'), CLAUDE_CONFIG_DIR: place('user/config') });
    await run(...MOVE);
    expect([has(PERSONAL), has('user')]).toEqual([true, false]);
  });

  it('fixes through hard links, spares the enterprise, and can undo it', async () => {
    const managed = 'managed/.claude/skills/b/SKILL.md';
    const { run, read, place } = sandbox({ [`${OWN}/SKILL.md`]: FIXABLE, [managed]: FIXABLE });
    fs.linkSync(place(`${OWN}/SKILL.md`), place('twin.md'));
    await run('check', '--all', '--fix');
    expect([read('twin.md').includes('"Posts'), read(managed)]).toEqual([true, FIXABLE]);
    await run('restore', '--yes');
    expect(read('twin.md')).toBe(FIXABLE);
  });

  it('sees run bits, and links that lead to different files', async () => {
    needs('run bits');
    const same = Object.fromEntries(
      [OWN, PERSONAL].flatMap((at) => [
        [`${at}/SKILL.md`, skillText()],
        [`${at}/go.sh`, ''],
      ]),
    );
    const links = { [`${OWN}/m.md`]: '../../../m.md', [`${PERSONAL}/m.md`]: '../../../m.md' };
    const { json, place } = sandbox({ ...same, 'project/m.md': '1', 'home/m.md': '2' }, { links });
    fs.chmodSync(place(`${OWN}/go.sh`), 0o755);
    expect((await json('drift')).groups[0].differing).toEqual(['go.sh', 'm.md']);
  });
});

describe('several commands', () => {
  it('adds the cases of all that run at once', async () => {
    const topics = ['apples', 'pears', 'plums', 'figs'];
    const traces = Object.fromEntries(
      topics.map((topic) => [`project/${topic}.jsonl`, jsonLines(turn(`Bill the ${topic}`))]),
    );
    const { run, read } = sandbox({ [`${OWN}/SKILL.md`]: skillText(), ...traces });
    await Promise.all(topics.map((topic) => run('eval', 'add', `${topic}.jsonl`, '--skill', 'a')));
    expect(topics.filter((topic) => read(`${OWN}/evals/cases.yaml`).includes(`Bill the ${topic}`))).toEqual(topics);
  });

  it('undoes the chosen one of them', async () => {
    const { run, json, read, has } = sandbox(TWO);
    await run(...MOVE);
    await run('new', 'b', '--description', 'Books trains');
    const { backups } = await json('restore', '--list');
    expect(backups.map(({ command }) => command)).toEqual(['new b', 'move a --to personal']);
    await run('restore', backups[1].folder, '--yes');
    expect([...Object.keys(TWO).map(read), has('project/.claude/skills/b')]).toEqual([...Object.values(TWO), true]);
  });

  it('undoes one that was killed, at the next', async () => {
    const killer = `const fs = require('fs'); const { renameSync } = fs;
      fs.renameSync = (from, to) => { renameSync(from, to); if (/skills.a$/.test(from)) process.kill(process.pid, 'SIGKILL'); };`;
    const { root, run, env, place, has } = sandbox({ ...TWO, 'killer.cjs': killer });
    const before = snapshot(root);
    env.NODE_OPTIONS = `--require ${JSON.stringify(place('killer.cjs'))}`;
    await run(...MOVE);
    expect(has(PERSONAL)).toBe(false);
    delete env.NODE_OPTIONS;
    expect((await run('tree')).stderr).toContain('has now been undone');
    expect(snapshot(root)).toEqual(before);
  });

  it('does not act on a journal that a repository brought along', async () => {
    const swaps = [{ place: '{root}/x', staged: '{root}/diary', aside: '{root}/y', newParents: [] }];
    const { run, has } = sandbox({
      diary: '',
      'home/.skillwright/staging.json': JSON.stringify({ version: 1, owner: '1', swaps }),
    });
    expect((await run('check')).stderr).toContain('not made here');
    expect(has('diary')).toBe(true);
  });
});
