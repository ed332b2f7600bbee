// The figures of the tree and the overview, the status bar, the preview, the hover, `usage` and `diff`.
import { pathToFileURL } from 'node:url';
import { expect, it } from 'vitest';
import { commitAll } from '../support/git';
import { startServer } from '../support/language-server';
import { skillText } from '../support/skills';

const numbered = (prefix, count) => Array.from({ length: count }, (_, index) => `${prefix}${index}`);

function skillsIn(folder, names, fields = '') {
  const textOf = (name, index) =>
    skillText(
      `description: Lists the ${name} ledger. ${'Use when a customer asks about it. '.repeat(10 + index)}\nname: ${name}\n${fields}`.trim(),
      `# ${name}\n\n${'Read ${CLAUDE_SKILL_DIR} for $ARGUMENTS.\n'.repeat(1 + index)}`,
    );
  return Object.fromEntries(names.map((name, index) => [`${folder}/${name}/SKILL.md`, textOf(name, index)]));
}

const IN_PROJECT = {
  ...skillsIn('project/.claude/skills', [...numbered('own', 12), 'shadowed', 'off', 'terse']),
  ...skillsIn('project/.claude/skills', ['manual'], 'disable-model-invocation: true'),
  ...skillsIn('project/.claude/skills', ['waiting'], 'paths: "*.csv"'),
  ...skillsIn('project/plugins/shop/skills', numbered('shop', 25)),
  ...skillsIn('project/plugins/till/skills', numbered('till', 25)),
  ...skillsIn('project/plugins/till/skills', ['refund'], 'disable-model-invocation: true'),
  ...skillsIn('project/.agents/skills', numbered('shared', 4)),
  ...skillsIn('project/.github/skills', numbered('piloted', 4)),
  ...skillsIn('project/.gemini/skills', numbered('twin', 4)),
};

const AROUND = {
  ...skillsIn('home/.claude/skills', ['shadowed', 'mine']),
  ...skillsIn('cache/skills', numbered('boxed', 3)),
  'cache/.claude-plugin/plugin.json': '{ "name": "box" }',
  'shop/.claude-plugin/marketplace.json': '{ "name": "shop", "plugins": [{ "name": "box", "source": "./box" }] }',
  'home/.claude/plugins/known_marketplaces.json': '{ "shop": { "installLocation": "{root}/shop" } }',
  'home/.claude/plugins/installed_plugins.json': '{ "plugins": { "box@shop": [{ "installPath": "{root}/cache" }] } }',
  'home/.claude/settings.json': '{ "enabledPlugins": { "box@shop": true } }',
  'project/.claude/settings.json': '{ "skillOverrides": { "off": "off", "terse": "name-only" } }',
  'project/.skillwright.json': '{ "version": 1, "contextWindow": 400000 }',
  'project/plugins/shop/.claude-plugin/plugin.json': '{ "name": "shop" }',
  'project/plugins/till/.claude-plugin/plugin.json': '{ "name": "till" }',
};

const tokensIn = (text = '') => Number(/~([\d,]+) tokens?\W* in every/.exec(text)?.[1].replaceAll(',', '') ?? 0);

async function start() {
  const server = await startServer(AROUND);
  commitAll(server.project, server.env);
  for (const [name, text] of Object.entries(IN_PROJECT)) server.write(name, text);
  const configure = (skillwright) => server.notify('workspace/didChangeConfiguration', { settings: { skillwright } });
  await configure({});
  return { ...server, configure };
}

/** Returns the rows that the sidebar shows. */
async function expectViewsToAgree({ request }) {
  const [tree] = await request('skillwright/trees');
  const published = new Map((tree.published?.skills ?? []).map((row) => [row.file, row]));
  for (const { file, tokens } of tree.skills) {
    const { listing, invocation } = tokens;
    const place = { textDocument: { uri: pathToFileURL(file).href }, position: { line: 1, character: 20 } };
    const { marks } = await request('skillwright/preview', { file, mode: 'listing' });
    expect({
      file,
      publishedRow: published.get(file)?.tokens ?? tokens,
      statusBar: await request('skillwright/cost', { file }),
      preview: (await request('skillwright/preview', { file, mode: 'invocation' })).tokens,
      listingPreview: tokensIn(marks.find(({ kind }) => kind === 'highlight')?.note),
      hover: tokensIn((await request('textDocument/hover', place)).contents.value),
    }).toMatchObject({
      file,
      publishedRow: tokens,
      statusBar: { listing, invocation },
      preview: invocation,
      listingPreview: listing,
      hover: listing,
    });
  }
  return tree.skills.map((row) => published.get(row.file) ?? row);
}

it('gives each skill the same figures in all views', { timeout: 120_000 }, async () => {
  const server = await start();
  const rows = await expectViewsToAgree(server);
  const rowAt = (folder) => rows.find(({ file }) => file === server.place(`${folder}/SKILL.md`));
  expect(rows).toHaveLength(85);

  const dropped = rows.filter(({ listed, plugin }) => listed === 'dropped' && plugin);
  expect(dropped.length).toBeGreaterThan(5);
  for (const { tokens } of dropped) expect(tokens.listing).toBeLessThan(12);
  for (const name of ['shadowed', 'manual', 'off', 'waiting'])
    expect(rowAt(`project/.claude/skills/${name}`).tokens.listing).toBe(0);
  for (const folder of ['cache/skills/boxed0', 'project/.github/skills/piloted0', 'project/.gemini/skills/twin0'])
    expect(rowAt(folder).tokens.listing).toBeGreaterThan(0);

  const tokensAt = (wanted) => rows.find(({ file }) => file === wanted).tokens;
  const { skills: changes } = await server.json('diff', '--base', 'HEAD');
  expect(changes).toHaveLength(Object.keys(IN_PROJECT).length);
  for (const { file, tokens, listingTokens, invocationTokens } of changes)
    expect({ file, listing: listingTokens.after, invocation: invocationTokens.after, body: tokens.after }).toEqual({
      file,
      ...tokensAt(file),
    });

  const usage = await server.request('skillwright/usage', { file: server.project });
  expect(usage.skills.length).toBeGreaterThan(60);
  for (const { file, listingTokens } of usage.skills) expect(listingTokens).toBe(tokensAt(file).listing);
});

it.each(['codex', 'copilot', 'gemini'])(
  'keeps them the same after a switch to %s',
  { timeout: 120_000 },
  async (id) => {
    const server = await start();
    await server.configure({ shownAgents: { [server.project]: id } });
    expect((await server.request('skillwright/trees'))[0].hostId).toBe(id);
    expect((await expectViewsToAgree(server)).length).toBeGreaterThan(60);
  },
);
