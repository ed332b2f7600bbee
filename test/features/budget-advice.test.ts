import { describe, expect, it } from 'vitest';
import { runNow } from '../../server/src/base/task';
import { treeOf } from '../../server/src/features/tree/tree';
import { findingsOf } from '../../server/src/workspace/findings';
import { at, skillText, viewOf } from '../support/memory';
import { sandbox } from '../support/sandbox';
import { loads, sessionFile } from '../support/skills';
import { jsonLines, turn } from '../support/traces';

const SENTENCES = {
  English: 'Lists the "overdue" invoices <of> a branch. Use when asked. ',
  German: 'Prüft überfällige Rechnungen. Verwenden, wenn jemand fragt. ',
  Japanese: '期限切れの請求書を一覧にする。聞かれたときに使う。',
};
const MANUAL = 'disable-model-invocation: true';

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const textOf = (sentence, length) => `${sentence.repeat(100).slice(0, length - 1)}.`;
const skillOf = (name, description, fields = '', body = undefined) =>
  skillText(`name: ${name}\ndescription: ${JSON.stringify(description)}\n${fields}`, body);
const treeIn = (files, options = {}, viewName = undefined) => runNow(treeOf(viewOf(files, options), viewName));
const remedyOf = ({ advice }, kind) => advice.remedies.find((remedy) => remedy.kind === kind);
const namesIn = (tree, kind) => remedyOf(tree, kind)?.items.map(({ name }) => name);
const fits = ({ budget }) => budget.wanted <= budget.limit;

const marketplaceOf = (sources) =>
  JSON.stringify({
    name: 'shop',
    owner: { name: 'Shop' },
    plugins: Object.entries(sources).map(([name, source]) => ({ name, source })),
  });

const AGENTS = {
  'claude-code': { folder: '.claude', files: {} },
  copilot: { folder: '.github', files: {} },
  codex: { folder: '.agents', files: { '/h/.codex/config.toml': '[features]\nomit_skill_descriptions = false\n' } },
};

/** Enough skills to overflow the listing of Claude Code. */
const FILLERS = Object.fromEntries(times(40, (n) => [at(`s${n}`), skillOf(`s${n}`, textOf(SENTENCES.English, 700))]));

describe('shortening', () => {
  const pairs = Object.keys(AGENTS).flatMap((agent) => Object.keys(SENTENCES).map((language) => [agent, language]));
  it.each(pairs)('gives the greatest length that fits, for %s in %s', (target, language) => {
    const { folder, files } = AGENTS[target];
    const treeAt = (maxChars) => {
      const skills = times(45, (n) => [
        `/p/${folder}/skills/s${n}/SKILL.md`,
        skillOf(`s${n}`, textOf(SENTENCES[language], Math.min(maxChars, 60 + n * 21))),
      ]);
      return treeIn({ ...files, ...Object.fromEntries(skills) }, { target });
    };
    const before = treeAt(Infinity);
    const { maxChars, saves, isEnough } = remedyOf(before, 'shorten');
    const after = treeAt(maxChars);
    expect([isEnough, fits(after), after.advice]).toEqual([true, true, undefined]);
    // The last character is a full stop here, which may be narrower than the one that it replaces.
    expect(before.budget.wanted - after.budget.wanted).toBeGreaterThanOrEqual(saves);
    expect(fits(treeAt(maxChars + 6))).toBe(false);
  });

  it('counts when_to_use, and names the descriptions that maxDescriptionChars then marks', () => {
    const filesAt = (length) =>
      Object.fromEntries(
        times(40, (n) => [
          at(`s${n}`),
          skillOf(`s${n}`, 'x'.repeat(n < 5 ? 10 : length - 100), `when_to_use: ${'y'.repeat(100)}`),
        ]),
      );
    const before = treeIn(filesAt(1200));
    const { maxChars, saves, items } = remedyOf(before, 'shorten');
    const after = treeIn(filesAt(maxChars));
    expect([fits(after), before.budget.wanted - after.budget.wanted]).toEqual([true, saves]);

    const { project } = viewOf(filesAt(1200), { maxDescriptionChars: maxChars });
    const isMarked = (file) => findingsOf(project, file).some(({ rule }) => rule === 'oversized-description');
    expect(Object.keys(filesAt(1200)).filter(isMarked).sort()).toEqual(items.map(({ file }) => file).sort());
  });

  it('stops at a useful length, and says that this is not enough', () => {
    const tree = treeIn(FILLERS, { contextWindow: 200_000 });
    expect(remedyOf(tree, 'shorten')).toMatchObject({ maxChars: 100, isEnough: false });
  });
});

describe('making skills manual-only', () => {
  const hint = 'argument-hint: "[month]"';
  const candidates = {
    '/p/.claude/commands/close.md': skillText('description: Closes the books of a month.'),
    [at('report')]: skillOf('report', 'Prints the ledger of a month.', hint),
    [at('ship')]: skillOf('ship', 'Deploy the shop. Use when asked to ship.', '', 'Run `git push`.\n'),
  };

  it('proposes what users start, and saves what it says', () => {
    const before = treeIn({ ...FILLERS, ...candidates });
    const { items, saves, isEnough } = remedyOf(before, 'manual-only');
    expect(Object.fromEntries(items.map(({ name, reason }) => [name, reason]))).toEqual({
      close: 'command',
      report: 'takes-arguments',
      ship: 'side-effects',
    });
    const edited = items.map(({ file }) => [file, candidates[file].replace('---\n', `---\n${MANUAL}\n`)]);
    const after = treeIn({ ...FILLERS, ...Object.fromEntries(edited) });
    expect([before.budget.wanted - after.budget.wanted, fits(after)]).toEqual([saves, isEnough]);
  });

  it.each([
    [
      'its description has a trigger',
      { [at('report')]: skillOf('report', 'Prints the ledger. Use when asked for one.', hint) },
    ],
    ['another skill starts it', { [at('audit')]: skillText('', 'Then use the `report` skill.\n') }],
    ['a subagent loads it', { '/p/.claude/agents/clerk.md': skillText('name: clerk\nskills: [report]') }],
    ['a shadowed skill would take its place', { [at('report', '/h')]: candidates[at('report')] }],
    [
      'users cannot type it',
      { [at('report')]: skillOf('report', 'Prints the ledger of a month.', `${hint}\nuser-invocable: false`) },
    ],
  ])('leaves a skill out if %s', (_why, files) => {
    expect(namesIn(treeIn({ ...FILLERS, ...candidates, ...files }), 'manual-only').sort()).toEqual(['close', 'ship']);
  });

  it("names Codex's own setting, which saves what it says", () => {
    const skills = times(40, (n) => [
      `/p/.agents/skills/s${n}/SKILL.md`,
      skillOf(`s${n}`, 'Prints a ledger. '.repeat(50), n ? '' : hint),
    ]);
    const files = { ...AGENTS.codex.files, ...Object.fromEntries(skills) };
    const before = treeIn(files, { target: 'codex' });
    expect(before.advice.manualOnlySetting).toContain('allow_implicit_invocation');
    const policy = { '/p/.agents/skills/s0/agents/openai.yaml': 'policy:\n  allow_implicit_invocation: false\n' };
    const after = treeIn({ ...files, ...policy }, { target: 'codex' });
    expect(before.budget.wanted - after.budget.wanted).toBe(remedyOf(before, 'manual-only').saves);
  });
});

describe('installed plugins', () => {
  it('can be disabled, but not edited', () => {
    const root = '/h/.claude/plugins/cache/shop/kit/1.0.0';
    const treeWith = (isEnabled) =>
      treeIn({
        ...Object.fromEntries(Object.entries(FILLERS).map(([file, text]) => [file.replace('/p/.claude', root), text])),
        [at('own')]: skillText(),
        [`${root}/.claude-plugin/plugin.json`]: '{ "name": "kit" }',
        '/h/.claude/plugins/installed_plugins.json': JSON.stringify({
          version: 2,
          plugins: { 'kit@shop': [{ scope: 'user', installPath: root, version: '1.0.0' }] },
        }),
        '/h/.claude/plugins/known_marketplaces.json': '{ "shop": { "installLocation": "/shop" } }',
        '/shop/.claude-plugin/marketplace.json': marketplaceOf({ kit: './kit' }),
        '/h/.claude/settings.json': JSON.stringify({ enabledPlugins: { 'kit@shop': isEnabled } }),
      });
    const saves = treeWith(true).budget.wanted - treeWith(false).budget.wanted;
    expect(treeWith(true).advice.remedies).toEqual([
      { kind: 'disable', saves, isEnough: true, items: [{ name: 'kit@shop', saves }] },
    ]);
  });
});

describe('a division', () => {
  const skills = Object.fromEntries(
    ['bank', 'mail', 'stock', 'tax'].flatMap((topic) =>
      times(18, (n) => [
        `${topic}-${n}`,
        skillOf(n % 2 ? `${topic}-${n}` : `${topic}-${n}-alias`, textOf(SENTENCES.German, 500)),
      ]),
    ),
  );
  const published = (plugin, folders, root = '/p') => ({
    ...(plugin && { [`${root}/.claude-plugin/plugin.json`]: JSON.stringify({ name: plugin }) }),
    ...(plugin && root === '/p' && { '/p/.claude-plugin/marketplace.json': marketplaceOf({ [plugin]: './' }) }),
    ...Object.fromEntries(folders.map((folder) => [`${root}/skills/${folder}/SKILL.md`, skills[folder]])),
  });
  const foldersOf = (part) => part.skills.map(({ file }) => file.split('/').at(-2));

  it.each([
    ['claude-code', 'kit'],
    ['claude-code', undefined],
    ['copilot', 'kit'],
    ['copilot', undefined],
  ])('gives plugins that each fit %s, from the plugin %s', (target, plugin) => {
    const whole = treeIn(published(plugin, Object.keys(skills)), { target }, 'installed');
    const { parts, saves } = remedyOf(whole, 'divide');
    expect(parts.flatMap(foldersOf).sort()).toEqual(Object.keys(skills).sort());
    for (const part of parts) {
      const { budget, skills: rows } = treeIn(published(part.name, foldersOf(part)), { target }, 'installed');
      expect(rows.filter(({ listed }) => listed === 'full')).toHaveLength(part.skills.length);
      expect(budget.wanted).toBeLessThanOrEqual(part.needs);
      expect(part.needs).toBeLessThanOrEqual(budget.limit);
      expect(whole.budget.wanted - budget.wanted).toBeGreaterThanOrEqual(saves);
      // Skills whose names start alike stay together.
      expect(part.skills.length % 18).toBe(0);
    }
  });

  it('is not proposed where each plugin fits already', () => {
    const names = Object.keys(skills);
    const files = {
      '/p/.claude-plugin/marketplace.json': marketplaceOf({ a: './a', b: './b' }),
      ...published('a', names.slice(0, 36), '/p/a'),
      ...published('b', names.slice(36), '/p/b'),
    };
    const tree = treeIn(files, {}, 'installed');
    expect([tree.advice.eachPluginFits, remedyOf(tree, 'divide')]).toEqual([true, undefined]);
  });
});

describe('the command line', () => {
  const inProject = (files, folder = 'project/.claude') =>
    Object.fromEntries(Object.entries(files).map(([file, text]) => [file.replace('/p/.claude', folder), text]));
  const record = (box, ...names) =>
    box.write(`home/${sessionFile(box.place('project'))}`, jsonLines(turn('Who is late?', names.map(loads))));

  it('proposes the skills that never fired, and the first of them are enough', async () => {
    const box = sandbox(inProject(FILLERS));
    expect(namesIn(await box.json('tree'), 'unused')).toBeUndefined();
    record(box, 's0', 's1');
    const tree = await box.json('tree');
    expect(namesIn(tree, 'unused').sort()).toEqual(times(38, (n) => `s${n + 2}`).sort());

    // A single session says little, so this comes first only once there are more.
    expect(tree.advice.remedies.map(({ kind }) => kind)).toEqual(['shorten', 'unused']);
    for (let n = 0; n < 19; n++)
      box.write(`home/${sessionFile(box.place('project'))}${n}.jsonl`, jsonLines(turn('Hello')));
    const { stdout } = await box.run('tree');
    const needed = Number(
      /Make 38 unused skills manual-only\. Saves [\d,]+; the first (\d+) are enough/.exec(stdout)[1],
    );
    expect(stdout).toMatch(
      /unused skills[^]*Shorten 40 descriptions to \d+ characters\. Saves [\d,]+, which is enough/,
    );
    for (const [index, name] of namesIn(tree, 'unused').slice(0, needed).entries()) {
      if (index === needed - 1) expect(fits(await box.json('tree'))).toBe(false);
      box.write(`project/.claude/skills/${name}/SKILL.md`, FILLERS[at(name)].replace('---\n', `---\n${MANUAL}\n`));
    }
    expect((await box.run('tree')).stdout).not.toContain('Ways to save');
  });

  it('does not call published skills unused unless their plugin was in use', async () => {
    const box = sandbox({
      ...inProject(FILLERS, 'project'),
      'project/.claude-plugin/plugin.json': '{ "name": "kit" }',
    });
    record(box, 'other');
    expect(namesIn(await box.json('tree', '--as-installed'), 'unused')).toBeUndefined();
    record(box, 'kit:s0');
    expect(namesIn(await box.json('tree', '--as-installed'), 'unused')).toHaveLength(39);
  });

  it('takes the limit for descriptions as a flag', async () => {
    const box = sandbox({ 'project/.claude/skills/a/SKILL.md': skillText() });
    const { diagnostics } = await box.json('check', '--max-description-chars', '40');
    expect(diagnostics).toMatchObject([{ rule: 'oversized-description', severity: 'warning' }]);
  });
});
