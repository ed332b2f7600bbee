import fs from 'node:fs';
import { unzipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { commitAll } from '../support/git';
import { sandbox } from '../support/sandbox';
import { skillText } from '../support/skills';
import { snapshot } from '../support/snapshot';

const [OWN, PERSONAL] = ['project', 'home'].map((level) => `${level}/.claude/skills/a`);
const BUNDLE = ['bundle', '.claude/skills/a', '--name', 'kit', '--out', '../kit'];
const SYNC = ['drift', '--from', `../${PERSONAL}`, '--yes'];
const [COPY, MOVE] = ['copy', 'move'].map((verb) => [verb, `../${PERSONAL}`, '--to', 'project', '--yes']);

const RANDOM = 'k3J9xQ2mV7bN4tR8wL1zY6cF5hD0sA9pUe2G';
const KEY = ['ghp', RANDOM].join('_');
const LOGIN = { '.gitignore': 'token.json\n', 'token.json': KEY };

/** A personal skill and an older version of it in a repository, each with these further files. */
function copies(personal, own, others = {}) {
  const under = (folder, files) => Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]);
  const files = Object.fromEntries([
    ...under(PERSONAL, { 'SKILL.md': skillText('name: a', 'New'), ...personal }),
    ...(own ? under(OWN, { 'SKILL.md': skillText('name: a', 'Old'), ...own }) : []),
  ]);
  return sandbox({ ...files, ...others }, { gitRoots: ['project'] });
}

async function expectRefusal({ root, run }, args, cause) {
  const before = snapshot(root);
  const { status, stderr } = await run(...args);
  expect([status, stderr]).toEqual([1, expect.stringContaining(cause)]);
  expect(stderr).not.toContain(RANDOM);
  expect(snapshot(root)).toEqual(before);
}

describe('a bundle', () => {
  it('lists its files first, and leaves out those that git ignores', async () => {
    const { run, has } = copies(
      {},
      { 'token.json': KEY, 'run.sh': '' },
      { 'project/.gitignore': '.claude/\ntoken.json' },
    );
    const { stdout, stderr } = await run(...BUNDLE);
    expect(stderr).toMatch(/with 2 files from .*\n {2}SKILL\.md\n {2}run\.sh\n/);
    expect(stdout).toContain('Left out of a: token.json.');
    expect([has('kit/skills/a/run.sh'), has('kit/skills/a/token.json')]).toEqual([true, false]);
  });

  it('does the same as a zip file', async () => {
    const { run, place } = copies({}, LOGIN);
    expect((await run(...BUNDLE, '--zip')).stderr).toContain('with 2 files\n  a/.gitignore\n  a/SKILL.md\n');
    expect(Object.keys(unzipSync(fs.readFileSync(place('kit/a.zip'))))).toEqual(['a/.gitignore', 'a/SKILL.md']);
  });

  it('carries and updates a tracked file that a pattern matches', async () => {
    const { run, read, write, place, env } = copies({}, { 'rates.csv': 'old' });
    commitAll(place('project'), env);
    write(`${OWN}/.gitignore`, '*.csv');
    await run(...BUNDLE);
    write(`${OWN}/rates.csv`, 'new');
    await run(...BUNDLE, '--yes');
    expect(read('kit/skills/a/rates.csv')).toBe('new');
  });

  it('names a private file that an earlier bundle left in the plugin', async () => {
    const { run } = copies({}, LOGIN, { 'kit/skills/a/.gitignore': 'token.json', 'kit/skills/a/token.json': KEY });
    expect((await run(...BUNDLE, '--yes')).stdout).toContain('keeps the private files that it already had: token.json');
  });

  it('expands a ~ that the shell has left alone', async () => {
    const { run, has } = copies({}, {});
    await run('bundle', '.claude/skills/a', '--name', 'kit', '--out=~/kit');
    expect(has('home/kit/skills/a/SKILL.md')).toBe(true);
  });
});

describe('a sync', () => {
  it('carries no ignored file', async () => {
    const { run, has, read } = copies(LOGIN, {});
    await run(...SYNC);
    expect([read(`${OWN}/SKILL.md`), has(`${OWN}/token.json`)]).toEqual([skillText('name: a', 'New'), false]);
  });

  it('overwrites no file that the target ignores, and then finds the copies identical', async () => {
    const { run, json, read } = copies(
      { 'local.md': 'mine' },
      { 'local.md': 'ours' },
      { 'project/.gitignore': 'local.md' },
    );
    expect((await run(...SYNC)).stderr).not.toMatch(/mine|ours/);
    expect(read(`${OWN}/local.md`)).toBe('ours');
    expect((await json('drift')).groups).toMatchObject([{ identical: true, leftOut: ['local.md'] }]);
  });

  it("keeps the .gitignore that protects the target's private file", async () => {
    const { run, read } = copies({}, LOGIN);
    expect((await run(...SYNC)).status).toBe(0);
    expect([read(`${OWN}/.gitignore`), read(`${OWN}/token.json`)]).toEqual(['token.json\n', KEY]);
  });

  it('stops before it replaces that .gitignore', () =>
    expectRefusal(copies({ '.gitignore': '*.log' }, LOGIN), SYNC, 'token.json in .claude'));

  it('is not stopped by a key that the target has already', async () => {
    const { run } = copies({ 'run.sh': `${KEY}\nnew` }, { 'run.sh': `${KEY}\nold` });
    expect((await run(...SYNC)).status).toBe(0);
  });

  it('spares another skill of the same name, unless --to names it', async () => {
    const other = 'project/plugins/css/skills/a';
    const text = '---\ndescription: Sorts CSS rules.\n---\nRun sort.js.\n';
    const { run, read } = copies({}, {}, { [`${other}/SKILL.md`]: text });
    expect((await run(...SYNC)).stdout).toContain('a different skill with the same name');
    expect([read(`${OWN}/SKILL.md`), read(`${other}/SKILL.md`)]).toEqual([skillText('name: a', 'New'), text]);
    await run(...SYNC, '--to', `../${other}`);
    expect(read(`${other}/SKILL.md`)).toBe(skillText('name: a', 'New'));
  });
});

describe.each([
  ['sync', SYNC],
  ['copy', COPY],
  ['move', MOVE],
])('a %s into a repository', (_, args) => {
  it.each([
    ['a GitHub token', `{ "github": "${KEY}" }`],
    ['a password or key', `SECRET_KEY=${RANDOM}`],
  ])('stops at %s', (kind, text) => expectRefusal(copies({ 'config.txt': text }, {}), args, kind));

  it('goes on where the rule is turned off', async () => {
    const config = { 'project/.skillwright.json': '{"version":1,"rules":{"secret":"off"}}' };
    const { run, read } = copies({ 'sample.md': KEY }, {}, config);
    await run(...args);
    expect(read(`${OWN}/sample.md`)).toBe(KEY);
  });
});

describe('a copy', () => {
  it('takes no private file into a repository', async () => {
    const { run, place } = copies({ ...LOGIN, '.env': 'A=1' });
    expect((await run(...COPY)).stdout).toContain('Left out of a: .env and token.json.');
    expect(fs.readdirSync(place(OWN)).sort()).toEqual(['.gitignore', 'SKILL.md']);
  });

  it("keeps the target's version of a file that it leaves out", async () => {
    const { run, read } = copies(LOGIN, { 'token.json': 'ours' });
    await run(...COPY);
    expect(read(`${OWN}/token.json`)).toBe('ours');
  });

  it('takes private files to the personal level, but replaces none there', async () => {
    const { run, read } = copies({ '.env': 'mine' }, { ...LOGIN, '.env': 'ours' });
    await run('copy', '.claude/skills/a', '--to', 'personal', '--yes');
    expect([read(`${PERSONAL}/token.json`), read(`${PERSONAL}/.env`)]).toEqual([KEY, 'mine']);
  });
});

describe('a move', () => {
  it('takes along the private files that stay ignored, and keeps those of the target', async () => {
    const { run, read, has } = copies(
      { ...LOGIN, '.env': KEY },
      { '.envrc': 'ours' },
      { 'project/.gitignore': '.env' },
    );
    await run(...MOVE);
    expect(['token.json', '.env', '.envrc'].map((name) => read(`${OWN}/${name}`))).toEqual([KEY, KEY, 'ours']);
    expect(has(PERSONAL)).toBe(false);
  });

  it.each([
    ['.env', {}],
    ['notes.md', { 'home/.claude/.gitignore': 'notes.md' }],
  ])('stops if git would not ignore %s', (name, others) =>
    expectRefusal(copies({ [name]: 'A=1' }, undefined, others), MOVE, `${name} is a private file`),
  );

  it('stops before it replaces a private file', () =>
    expectRefusal(copies(LOGIN, { ...LOGIN, 'token.json': 'other' }), MOVE, 'would replace token.json'));
});
