import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { sandbox } from '../support/sandbox';
import { skillText } from '../support/skills';
import { snapshot } from '../support/snapshot';

const OWN = 'project/.claude/skills/a';
const FILES = {
  [`${OWN}/SKILL.md`]: skillText('name: a\ndescription: Lists invoices. Use when one is late.', 'Own'),
  'home/.claude/skills/a/SKILL.md': skillText('', 'Personal'),
  'temporary/.keep': '',
};
const EARLIER = ['new', 'b', '--description', 'Books trains'];
const MOVE = ['move', './.claude/skills/a', '--to', 'personal', '--yes'];

/** A sandbox in which `runWith` runs one command with a patched `node:fs`. */
function start() {
  const box = sandbox(FILES);
  for (const name of ['TMPDIR', 'TEMP']) box.env[name] = box.place('temporary');
  async function runWith(patch: string, ...args: string[]) {
    box.write('temporary/patch.cjs', `const fs = require('fs'); const real = { ...fs }; ${patch}`);
    box.env.NODE_OPTIONS = `--require ${JSON.stringify(box.place('temporary/patch.cjs'))}`;
    const running = box.run(...args);
    delete box.env.NODE_OPTIONS;
    return running;
  }
  const skills = () => ['project', 'home/.claude'].map((folder) => snapshot(box.place(folder)));
  return { ...box, runWith, skills };
}

const killAfterWrite = (count: number): string => `let left = ${count};
  for (const name of ['writeFileSync', 'copyFileSync', 'renameSync', 'rmSync'])
    fs[name] = (...args) => { real[name](...args); if (--left === 0) process.kill(process.pid, 'SIGKILL'); };`;
const fail = (code: string): string => `throw Object.assign(new Error('${code}'), { code: '${code}' });`;
const READ_ONLY_HOME = `fs.mkdirSync = (folder, options) => {
  if (/home.\\.skillwright/.test(folder)) ${fail('EROFS')}
  return real.mkdirSync(folder, options); };`;

describe('restore after a kill', () => {
  it('undoes that command and no other, whichever write was the last', { timeout: 240_000 }, async () => {
    let kills = 0;
    for (; ; kills++) {
      const { run, runWith, skills } = start();
      await run(...EARLIER);
      const before = skills();
      if ((await runWith(killAfterWrite(kills + 1), ...MOVE)).status === 0) break;
      expect((await run('restore', '--yes')).status).toBe(0);
      expect(skills(), `killed after write ${kills + 1}`).toEqual(before);
    }
    expect(kills).toBeGreaterThan(10);
  });

  it('does so when another command has recovered first, and works as usual after the next change', async () => {
    const { run, runWith, has } = start();
    await run(...EARLIER);
    await runWith(killAfterWrite(9), ...MOVE);
    expect((await run('tree')).stderr).toContain('has now been undone');
    expect((await run('restore', '--yes')).stdout).toContain('To undo "new b" as well');
    await run(...MOVE);
    await run('restore', '--yes');
    expect([has(OWN), has('project/.claude/skills/b')]).toEqual([true, true]);
  });
});

describe('a home folder that cannot take the backup', () => {
  it('changes nothing if it is on another disk that is full', async () => {
    const { runWith, skills } = start();
    const before = skills();
    const full = `const isBackup = (file) => /backups.*[\\\\/]\\d+(?:$|[\\\\/])/.test(file);
      fs.renameSync = (from, to) => { if (isBackup(to)) ${fail('EXDEV')} real.renameSync(from, to); };
      fs.copyFileSync = (from, to) => { if (isBackup(to)) ${fail('ENOSPC')} real.copyFileSync(from, to); };`;
    expect((await runWith(full, ...MOVE)).stderr).toContain('Nothing was changed');
    expect(skills()).toEqual(before);
  });

  it('names the folder if not even the journal fits', async () => {
    const full = `fs.writeFileSync = (file, text) => { if (text) ${fail('ENOSPC')} real.writeFileSync(file, text); };`;
    expect((await start().runWith(full, ...MOVE)).stderr).toMatch(/no backup can be kept in \S+\.skillwright/);
  });

  it.each([
    ['a change', ''],
    ['a killed change', killAfterWrite(14)],
  ])('restores %s if it is read-only', async (_, patch) => {
    const { runWith, skills, has } = start();
    const before = skills();
    await runWith(READ_ONLY_HOME + patch, ...MOVE);
    expect(skills()).not.toEqual(before);
    await runWith(READ_ONLY_HOME, 'restore', '--yes');
    expect([skills(), has('home/.skillwright')]).toEqual([before, false]);
  });

  it.skipIf(process.platform === 'win32')('ignores a temporary state folder that others can write to', async () => {
    const { runWith, json, place } = start();
    await runWith(READ_ONLY_HOME, ...MOVE);
    const state = fs.readdirSync(place('temporary')).find((name) => name.startsWith('skillwright-state-'));
    fs.chmodSync(place(`temporary/${state}`), 0o777);
    expect((await json('restore', '--list')).backups).toEqual([]);
    expect((await runWith(READ_ONLY_HOME, ...EARLIER)).stderr).toContain('open to other users');
  });
});

it.each([
  ['bundle', '.claude/skills/a', '--name', 'kit', '--out', '../kit', '--marketplace', '--yes'],
  ['bundle', '.claude/skills/a', '--zip', '--out', '../zips', '--yes'],
  ['copy', './.claude/skills/a', '--to', 'personal', '--yes'],
  ['check', '--write-baseline'],
])('makes a backup only when something changes: %s %s %s', async (...args) => {
  const { run, json, write } = start();
  const countAfterRun = async () => {
    await run(...args);
    return (await json('restore', '--list')).backups.length;
  };
  expect([await countAfterRun(), await countAfterRun()]).toEqual([1, 1]);
  write(`${OWN}/SKILL.md`, FILES[`${OWN}/SKILL.md`] + 'See [the notes](missing.md).');
  expect(await countAfterRun()).toBe(2);
});
