import { pathToFileURL } from 'node:url';
import { describe, expect, it, vi } from 'vitest';
import { filesToCheck, openProject } from '../../server/src/api';
import { codexInstaller } from '../../server/src/hosts/codex/installer';
import { copilotInstaller } from '../../server/src/hosts/copilot/installer';
import { geminiInstaller } from '../../server/src/hosts/gemini/installer';
import { skillsCli } from '../../server/src/hosts/skills-cli';
import { disk } from '../../server/src/platform/disk';
import { findingsOf } from '../../server/src/workspace/findings';
import { startServer } from '../support/language-server';
import { needs } from '../support/machine';
import { sandbox } from '../support/sandbox';
import { skillText } from '../support/skills';

const skill = (name, fields = '') =>
  skillText(`name: ${name}\ndescription: Lists the ${name}. Use when asked about ${name}.\n${fields}`.trim());
const marketplace = (...plugins) => JSON.stringify({ name: 'shop', owner: { name: 'Acme' }, plugins });
const manifest = (fields = {}) => JSON.stringify({ name: 'kit', version: '1.0.0', ...fields });

const KIT = {
  'project/.claude-plugin/marketplace.json': marketplace({ name: 'kit', source: './' }),
  'project/.claude-plugin/plugin.json': manifest(),
  'project/skills/invoices/SKILL.md': skill('invoices'),
};
const CROSS_VENDOR = {
  ...KIT,
  'project/.codex-plugin/plugin.json': manifest({ skills: './skills/billing' }),
  'project/gemini-extension.json': manifest(),
  'project/skills/billing/refunds/SKILL.md': skill('refunds', 'argument-hint: [id]'),
};

describe('installs', () => {
  it('prints each skill by each route, with the reasons and the routes that are offered', async () => {
    const { stdout } = await sandbox(CROSS_VENDOR).run('installs');
    expect(stdout).toMatch(/^Skill +Claude Code +Codex +Copilot CLI +Gemini CLI +npx skills$/m);
    expect(stdout).toMatch(/^skills\/billing\/refunds +no \[1\] +yes +no \[3\] +no \[4\] +yes$/m);
    expect(stdout).toMatch(/^skills\/invoices +yes +no \[2\] +yes +yes +yes$/m);
    expect(stdout).toMatch(/^Offered +yes +yes +no +yes +no$/m);
    expect(stdout).toContain('[2] "skills" in .codex-plugin/plugin.json replaces the default folder');
    expect(stdout).toContain('[3] "argument-hint" must be text.');
    expect(stdout).toContain('[4] The installer searches skills/ only 1 folder deep.');
  });

  it.each([
    [
      'codex',
      'install-fails',
      { 'project/.codex-plugin/plugin.json': '{' },
      '.codex-plugin/plugin.json is not valid JSON',
    ],
    ['codex', 'install-fails', { 'project/.codex-plugin/plugin.json': manifest({ name: 'x' }) }, 'another name'],
    ['copilot', 'install-fails', { 'project/marketplace.json': '{"name":"a","plugins":[]}' }, 'has no "owner"'],
    ['codex', 'not-listed', { 'project/.agents/plugins/marketplace.json': marketplace() }, 'No plugin in'],
    [
      'codex',
      'not-listed',
      { 'project/.agents/plugins/marketplace.json': marketplace({ name: 'kit', source: { source: 'url', url: 'x' } }) },
      'only if a remote plugin does',
    ],
    ['gemini', 'no-manifest', {}, 'needs gemini-extension.json'],
    ['skills', 'inside-skill', { 'project/SKILL.md': skill('all') }, 'as part of the skill SKILL.md'],
    ['skills', 'same-name', { 'project/bills/SKILL.md': skill('invoices') }, 'bills/SKILL.md has the same name'],
  ])('says why %s loses a skill: %s', async (route, cause, files, words) => {
    const box = sandbox({ ...KIT, ...files });
    const { lost } = (await box.json('installs')).routes.find((each) => each.route === route);
    const file = box.place('project/skills/invoices/SKILL.md');
    expect(lost).toContainEqual({ file, cause, reason: expect.stringContaining(words) });
  });

  it('gives the copies that are built for each agent one row', async () => {
    const { stdout } = await sandbox({
      'project/.claude-plugin/marketplace.json': marketplace({ name: 'kit', source: './claude' }),
      'project/.agents/plugins/marketplace.json': marketplace({ name: 'kit', source: './codex', category: 'Tools' }),
      'project/claude/skills/invoices/SKILL.md': skill('invoices'),
      'project/codex/skills/invoices/SKILL.md': skill('invoices'),
    }).run('installs');
    expect(stdout).toMatch(/^codex\/skills\/invoices \(\+1 copy\) +yes +yes +yes +no \[1\] +yes$/m);
  });

  it('keeps control characters in a folder name out of the terminal', async () => {
    needs('Linux file names');
    const { stdout } = await sandbox({ 'project/skills/a\x1b[2Jb/SKILL.md': skill('a') }).run('installs');
    expect(stdout).not.toContain('\x1b');
  });

  it('says so if nothing is published', async () => {
    expect((await sandbox({}).run('installs')).stdout).toContain('publishes no skills');
  });

  it('is sent to the editor, and follows a manifest that changes', async () => {
    const server = await startServer(CROSS_VENDOR);
    const byCodex = async () =>
      (await server.request('skillwright/installs'))[0].routes[1].skills.map(({ name }) => name);
    expect(await byCodex()).toEqual(['kit:refunds']);
    const uri = pathToFileURL(server.place('project/.codex-plugin/plugin.json')).href;
    await server.notify('textDocument/didOpen', {
      textDocument: { uri, languageId: 'json', version: 1, text: manifest() },
    });
    expect(await byCodex()).toEqual(['kit:refunds', 'kit:invoices']);
  });
});

describe('the view as installed for another agent', () => {
  const listed = async (box, agent) =>
    (await box.json('preview', '--as-installed', '--target', agent)).skills.map(({ name }) => name);

  it("is what that agent's installer gives", async () => {
    const box = sandbox(CROSS_VENDOR);
    expect(await listed(box, 'codex')).toEqual(['kit:refunds']);
    expect(await listed(box, 'gemini')).toEqual(['invoices']);
    expect(await listed(sandbox(KIT), 'gemini')).toEqual([]);
  });

  it('is what npx skills gives for a bare collection, and for an agent without an installer', async () => {
    expect(await listed(sandbox({ 'project/skills/stock/SKILL.md': skill('stock') }), 'codex')).toEqual(['stock']);
    expect(await listed(sandbox(CROSS_VENDOR), 'opencode')).toEqual(['invoices', 'refunds']);
  });

  it('is the catalog in which check judges a published skill', async () => {
    const namesakes = {
      ...KIT,
      'project/skills/web/invoices/SKILL.md': skillText('name: invoices\ndescription: Draws charts.'),
    };
    const shadowed = async (agent) =>
      (await sandbox(namesakes).json('check', '--target', agent)).diagnostics.filter(
        ({ rule }) => rule === 'shadowed-skill',
      );
    expect(await shadowed('copilot')).toHaveLength(1);
    expect(await shadowed('codex')).toEqual([]);
  });
});

it('runs no other installer to check a repository that offers only Claude Code', () => {
  const spies = [codexInstaller, copilotInstaller, geminiInstaller].flatMap((installer) => [
    vi.spyOn(installer, 'offerOf'),
    vi.spyOn(installer, 'open'),
  ]);
  spies.push(vi.spyOn(skillsCli, 'install'));
  const { place } = sandbox({ ...KIT, 'project/GEMINI.md': '', 'project/.github/copilot-instructions.md': '' });
  const system = { platform: 'linux', home: place('home'), env: {}, now: () => 0 };
  const project = openProject(disk, system, place('project'), { managedDir: place('managed') }, { show: String });
  const files = filesToCheck(project, [place('project')]);
  expect(files).toContain(place('project/skills/invoices/SKILL.md'));
  for (const file of files) findingsOf(project, file);
  for (const spy of spies) expect(spy).not.toHaveBeenCalled();
});
