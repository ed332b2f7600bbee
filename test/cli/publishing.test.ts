import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { commitAll } from '../support/git';
import { sandbox } from '../support/sandbox';
import { skillText } from '../support/skills';

const MANIFEST = 'project/.claude-plugin/plugin.json';
const PLUGIN = { [MANIFEST]: '{ "name": "shop" }' };
const skill = (name) => `project/skills/${name}/SKILL.md`;
const about = (subject, body) => skillText(`description: Lists ${subject}. Use when asked about ${subject}.`, body);
const rulesOf = (diagnostics) => diagnostics.map(({ rule }) => rule);
const lines = (topic, count) =>
  Array.from({ length: count }, (_, index) => `Line ${index} explains the ${topic} in some detail.\n`).join('');

describe('the view as installed', () => {
  const files = {
    ...PLUGIN,
    [skill('invoices')]: about('overdue invoices'),
    [skill('stock')]: about('warehouse stock', lines('stock', 40)),
    'home/.claude/skills/notes/SKILL.md': about('meeting notes'),
  };

  it('is what text shows for a repository that only publishes, while JSON waits for the flag', async () => {
    const box = sandbox(files);
    const states = async (...flags) =>
      (await box.json('tree', ...flags)).skills.map(({ command, status }) => `${command} ${status}`).sort();
    expect(await states()).toEqual(['notes active', 'shop:invoices not-installed', 'shop:stock not-installed']);
    expect(await states('--as-installed')).toEqual(['shop:invoices active', 'shop:stock active']);
    const { stdout } = await box.run('tree');
    expect(stdout).toMatch(/^As installed/);
    expect(stdout).not.toContain('notes');
    expect((await box.run('tree', '--here')).stdout).toContain('notes');
    expect((await box.run('preview')).stdout).toContain('- shop:invoices: Lists overdue invoices');
    expect((await box.json('preview')).listing).not.toContain('shop:');
  });

  it('sums a plugin up, and sorts its skills', async () => {
    const box = sandbox(files);
    const order = async (...flags) => (await box.run('tree', ...flags)).stdout.match(/shop:\w+|2 skills/g);
    expect(await order()).toEqual(['2 skills', 'shop:stock', 'shop:invoices']);
    expect(await order('--sort', 'name')).toEqual(['2 skills', 'shop:invoices', 'shop:stock']);
  });

  it('leaves out the examples of a bare collection', async () => {
    const box = sandbox({ [skill('invoices')]: about('invoices'), 'project/examples/demo/SKILL.md': about('demos') });
    expect((await box.json('tree', '--as-installed')).skills.map(({ command }) => command)).toEqual(['invoices']);
  });

  it('reports an overflow once, on the manifest', async () => {
    const many = Array.from({ length: 12 }, (_, index) => [skill(`s${index}`), about(`topic${index} `.repeat(20))]);
    const box = sandbox({ ...PLUGIN, ...Object.fromEntries(many) });
    const { diagnostics } = await box.json('check', '--context-window', '200000', '--rule', 'description-dropped');
    expect(diagnostics.map(({ file }) => file)).toEqual([box.place(MANIFEST)]);
  });
});

describe('git-ignored folders', () => {
  const broken = about('invoices', 'See [it](references/gone.md).\n');
  const folders = ['.agents/skills/a', '.claude/skills/b', 'dist/.claude/skills/c', 'dist/skills/d', 'drafts/e'];
  const files = {
    ...Object.fromEntries(folders.map((folder) => [`project/${folder}/SKILL.md`, broken])),
    'project/dist/.claude-plugin/plugin.json': '{',
    'project/.gitignore': 'dist\n.agents\n.claude/skills/*\n',
  };
  async function checked(box, ...paths) {
    const { diagnostics } = await box.json('check', ...paths, '--rule', 'broken-link', '--rule', 'broken-plugin');
    return diagnostics.map(({ file }) => file.split(/[\\/]/).at(-2));
  }

  it('are checked only where an agent loads them', async () => {
    expect(await checked(sandbox(files, { gitRoots: ['project'] }))).toEqual(['a', 'b', 'e']);
  });

  it('are checked when the user names them', async () => {
    expect(await checked(sandbox(files, { gitRoots: ['project'] }), 'dist/skills/d')).toContain('d');
  });
});

describe('check at scale', () => {
  it('ends many findings with totals, and narrows them by rule', async () => {
    const many = Array.from({ length: 30 }, (_, index) => [
      skill(`s${index}`),
      skillText('description: Helps with stuff', 'See [it](references/gone.md).\n'),
    ]);
    const box = sandbox(Object.fromEntries(many));
    expect((await box.run('check')).stdout).toMatch(/By rule.*\n(?:.*\n)* +broken-link +30 warnings\n[^]*By skill/);
    expect(new Set(rulesOf((await box.json('check', '--rule', 'broken-link')).diagnostics))).toEqual(
      new Set(['broken-link']),
    );
    expect(await box.run('check', '--rule', 'broken-lnk')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('broken-link'),
    });
  });

  it('accepts a size in the baseline, and not growth', async () => {
    const box = sandbox({ [skill('a')]: about('invoices', `# A\n${lines('rates', 600)}`) });
    await box.run('check', '--write-baseline');
    expect((await box.json('check')).diagnostics).toEqual([]);
    box.write(skill('a'), about('invoices', `# A\n${lines('rates', 900)}`));
    expect((await box.json('check')).diagnostics).toMatchObject([
      { rule: 'oversized-body', message: expect.stringContaining('has grown') },
    ]);
  });
});

describe('split', () => {
  const body = `# Billing\nStart here.\n\n## Rules\nNever guess.\n\n## Examples\n${lines('rates', 300)}\n## Troubleshooting\nSee [the map](map.txt).\n${lines('zones', 400)}`;

  it.each([
    ['LF', (text) => text],
    ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
    ['no last line end', (text) => text.trimEnd()],
  ])('brings a body with %s under the limit, and loses no line', async (_, saved) => {
    const text = saved(about('invoices', body));
    const box = sandbox({ [skill('a')]: text, 'project/skills/a/map.txt': 'Map' });
    await box.run('split', 'skills/a', '--to', '1000');
    expect(box.read(skill('a'))).toBe(text);

    const { before, after, moved } = await box.json('split', 'skills/a', '--to', '1000', '--yes');
    expect([before > 5000, after <= 1000]).toEqual([true, true]);
    expect(moved.map(({ heading }) => heading)).toEqual(['Examples', 'Troubleshooting']);
    expect(box.read(skill('a'))).toMatch(/Start here[^]*Never guess[^]*references\/examples\.md/);
    const all = moved.map(({ file }) => fs.readFileSync(file, 'utf8')).join('');
    expect(all.match(/^Line \d+/gm)).toHaveLength(700);
    expect((await box.json('check')).diagnostics).toEqual([]);

    await box.run('restore', '--yes');
    expect([box.read(skill('a')), box.has('project/skills/a/references/examples.md')]).toEqual([text, false]);
  });

  it('takes --section and --keep more than once, and exits with 1 while the body is too large', async () => {
    const box = sandbox({ [skill('a')]: about('invoices', `${body}\n## Rates\n${lines('rates', 9)}`) });
    const choices = ['--section', 'rules', '--section', 'Rates', '--keep', 'Examples', '--keep', 'Troubleshooting'];
    const { status, stdout } = await box.run('split', 'skills/a', ...choices, '--yes', '--format', 'json');
    expect([status, JSON.parse(stdout).moved.map(({ heading }) => heading)]).toEqual([1, ['Rules', 'Rates']]);
  });

  it('says why when nothing can move', async () => {
    const box = sandbox({ [skill('a')]: about('invoices', lines('rates', 600)) });
    expect(await box.run('split', 'skills/a', '--yes')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('No section can move'),
    });
  });
});

describe('diff', () => {
  function committed(files) {
    const box = sandbox(files);
    commitAll(box.place('project'), box.env);
    return box;
  }

  it('names each kind of change, and only the findings that are new', async () => {
    const known = 'See [it](references/known.md).\n';
    const box = committed({
      ...PLUGIN,
      [skill('invoices')]: about('overdue invoices', known),
      [skill('stock')]: about('warehouse stock', known + lines('stock', 20)),
      [skill('old')]: about('fax numbers', 'Dial.\n'),
      [skill('same')]: about('opening hours'),
    });
    box.write(skill('invoices'), about('overdue invoices', `First this.\n${known}See [that](references/new.md).\n`));
    box.write(skill('tides'), about('spring tides', 'Look at the moon.\n'));
    fs.rmSync(box.place('project/skills/old'), { recursive: true });
    fs.renameSync(box.place('project/skills/stock'), box.place('project/skills/inventory'));

    const { skills, newFindings, budget } = await box.json('diff', '--base', 'HEAD');
    expect(skills.map(({ command, change }) => `${command} ${change}`)).toEqual([
      'shop:inventory renamed',
      'shop:invoices changed',
      'shop:old removed',
      'shop:tides added',
    ]);
    expect(skills[2].tokens.after).toBe(0);
    expect(newFindings).toMatchObject([{ rule: 'broken-link', message: expect.stringContaining('new.md') }]);
    expect(budget.after).toBeGreaterThan(budget.before);
  });

  it('keeps what a skill says as text in Markdown', async () => {
    const box = committed({ [skill('a')]: about('invoices') });
    box.write(skill('a'), about('invoices', 'See [it](references/_all_.md).\n'));
    expect((await box.run('diff', '--base', 'HEAD', '--format', 'markdown')).stdout).toContain('\\_all\\_');
  });

  it('refuses an unknown revision, and a folder without git', async () => {
    const files = { [skill('a')]: about('invoices') };
    for (const [box, cause] of [
      [committed(files), 'was not found'],
      [sandbox(files), 'not in a git repository'],
    ])
      expect(await box.run('diff', '--base', 'nope')).toMatchObject({
        status: 2,
        stderr: expect.stringContaining(cause),
      });
  });
});
