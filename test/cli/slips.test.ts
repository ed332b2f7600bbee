// What an author does by mistake, or without knowing the manual.
import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { commitAll } from '../support/git';
import { needs } from '../support/machine';
import { sandbox } from '../support/sandbox';
import { skillText } from '../support/skills';

const TIDES = 'description: Lists tide tables for a harbour. Use when asked about high or low water.';
const SHOP = {
  'project/.claude-plugin/marketplace.json': JSON.stringify({
    name: 'shop',
    owner: { name: 'Shop' },
    plugins: [
      { name: 'tides', source: './tides' },
      { name: 'office', source: './office', skills: ['./Billing'] },
    ],
  }),
  'project/tides/SKILL.md': skillText(TIDES),
  'project/office/Billing/SKILL.md': skillText('name: invoices'),
};
const lines = (topic) => `A line that explains the ${topic} in some detail.\n`.repeat(60);

describe('a misspelt SKILL.md in a plugin', () => {
  it.each([
    ['tides', 'skill.md', 'tides:tides'],
    ['tides', 'SKILLS.md', 'tides:tides'],
    ['office/Billing', 'Skill.md', 'office:invoices'],
  ])('is an error, and removes the skill: %s/%s', async (folder, name, command) => {
    needs('Linux file names');
    const { json, place, env } = sandbox(SHOP);
    commitAll(place('project'), env);
    fs.renameSync(place(`project/${folder}/SKILL.md`), place(`project/${folder}/${name}`));
    const { skills, newFindings } = await json('diff', '--base', 'HEAD');
    expect(skills).toMatchObject([{ command, change: 'removed' }]);
    expect(newFindings).toMatchObject([{ severity: 'error', message: expect.stringContaining('Rename it') }]);
  });
});

describe('names', () => {
  it.each([
    [['preview', '/tidse'], 'Did you mean /tides:tides?'],
    [['preview', '/Billing'], 'Did you mean /office:invoices?'],
    [['split', 'invoises'], 'Did you mean office:invoices?'],
    [['check', 'invoises'], 'Did you mean office:invoices?'],
    [['check', 'invoices'], 'Checked 1 skill'],
    [['eval', 'run', 'invoices'], 'office:invoices has no cases'],
    [['tree', '--context-window', '200k'], 'of 8,000 characters'],
    [['tree', '--context-window', '1M'], '2 plugins installed together'],
    [['tree', '--here'], '--as-installed to see what your users get'],
    [['new', 'trains', '--description', 'Books trains'], 'To publish it'],
  ])('%j says %s', async (args, said) => {
    const { stdout, stderr } = await sandbox(SHOP).run(...args);
    expect(stdout + stderr).toContain(said);
  });
});

it('says how to preview a skill that users cannot type', async () => {
  const { run } = sandbox({ 'project/.claude/skills/a/SKILL.md': skillText('user-invocable: false') });
  expect((await run('preview', '/a')).stderr).toContain("pass the skill's path");
  expect((await run('preview', '.claude/skills/a')).stdout).toContain('Base directory');
});

it.each(['.claude/skills/a', 'skills/a'])('checks one document of %s as it does the whole', async (folder) => {
  const document = `${folder}/references/more.md`;
  const { json, run } = sandbox({
    [`project/${folder}/SKILL.md`]: skillText('effort: nine', 'See [more](references/more.md).\n'),
    [`project/${document}`]: 'Run `python ${CLAUDE_SKILL_DIR}/go.py --all`.\n',
    [`project/${folder}/go.py`]: '',
  });
  const own = (await json('check')).diagnostics.filter(({ file }) => file.endsWith('more.md'));
  expect(own).toHaveLength(1);
  expect((await json('check', document)).diagnostics).toEqual(own);
  expect((await run('check', document)).stdout).toMatch(/Checked 1 file.*\n.*--unsafe-fixes/);
});

describe('a split', () => {
  const FILE = 'project/skills/a/SKILL.md';
  const SPLIT = ['split', 'a', '--to', '600', '--section', '2. Add up', '--yes'];
  const body = [
    '# Billing\nStart here.',
    `## First: see who asks\n${lines('caller')}`,
    `## 2. Add up\n${lines('sums')}See \`references/gone.md\`.`,
    `## Currency examples\n${lines('currencies')}`,
    `## References\n${'- `references/terms.md` has the terms of payment for each country\n'.repeat(12)}`,
  ].join('\n\n');
  const start = () => sandbox({ [FILE]: skillText('', body), 'project/skills/a/references/terms.md': 'Net 30' });

  it('keeps steps binding and the list of files in place, and shows each moved line once', async () => {
    const { run, read } = start();
    const { stderr } = await run(...SPLIT);
    expect(read(FILE).match(/^(?:Read|See) \[.+?\]/gm)).toEqual([
      'Read [references/add-up.md]',
      'See [references/currency-examples.md]',
    ]);
    expect(read(FILE)).toContain('references/terms.md');
    expect(stderr).toMatch(/^New: .*add-up\.md, with the section "2\. Add up" \(~\d+ tokens\)/m);
    expect(stderr).not.toContain('+A line that explains the sums');
  });

  it('makes no accepted or old finding a new one', async () => {
    const { run, json, place, env } = start();
    commitAll(place('project'), env);
    await run('check', '--write-baseline');
    await run(...SPLIT);
    expect((await run('check')).stdout).toMatch(/no problems.*\nThe baseline hides 1 finding/);
    fs.rmSync(place('project/.skillwright-baseline.json'));
    expect((await json('diff', '--base', 'HEAD')).newFindings).toEqual([]);
  });

  it('is restored with a warning of later edits, and a second restore says that it redoes it', async () => {
    const { run, json, place } = start();
    await run(...SPLIT);
    expect((await run('restore')).stderr).not.toContain('Warning');
    const later = new Date(Date.now() + 60_000);
    fs.utimesSync(place(FILE), later, later);
    expect((await run('restore', '--yes')).stdout).toMatch(/your later changes to \S+SKILL\.md are undone too/);
    expect((await run('restore', '--yes')).stdout).toContain('applies "split a" again');
    const { backups } = await json('restore', '--list');
    expect(backups.map(({ command }) => command)).toEqual([
      'restore: redo split a',
      'restore: undo split a',
      'split a',
    ]);
  });
});

it('finds a fixture beside its evals.json, and names the case of one that is missing', async () => {
  const evals = (file) => JSON.stringify({ evals: [{ id: 7, prompt: 'Who is late?', files: [file] }] });
  const file = 'project/skills/a/evals/evals.json';
  const { run, json, write } = sandbox({
    'project/skills/a/SKILL.md': skillText(),
    'project/skills/a/evals/data/ledger.csv': '',
    [file]: evals('data/ledger.csv'),
  });
  expect(await json('eval', 'run', '--dry-run')).toEqual({ planned: 3 });
  write(file, evals('gone.csv'));
  expect((await run('eval', 'run', '--dry-run')).stderr).toMatch(/evals\.json, case "evals-7": The fixture/);
});

it('sorts by what the descriptions take of the listing', async () => {
  const { stdout } = await sandbox({
    'project/skills/brief/SKILL.md': skillText('', lines('rates')),
    'project/skills/wordy/SKILL.md': skillText(TIDES),
  }).run('tree', '--sort', 'description');
  expect(stdout.match(/brief|wordy/g)).toEqual(['wordy', 'brief']);
});
