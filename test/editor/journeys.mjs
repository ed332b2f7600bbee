// What takes real keys, focus or a new window, tried on the packaged extension. Usage: journeys.mjs [PATTERN]
import assert from 'node:assert/strict';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { drive, withRetries } from './driver.mjs';

const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'skillwright-')));
const place = (name) => path.join(root, name);
const skill = (subject, fields = '', body = `Explain ${subject}.\n`) =>
  `---\ndescription: Lists ${subject}. Use when asked about ${subject}.\n${fields}---\n${body}`;

function write(files) {
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(place(name)), { recursive: true });
    fs.writeFileSync(place(name), text);
  }
}

const source = (page) => page.locator('.monaco-editor[data-uri$="/SKILL.md"]').first();
const isReady = (page) => page.locator('.statusbar', { hasText: 'on invocation' }).waitFor();
const problems = (page) => page.locator('.markers-panel .monaco-list-row');
const spaced = (text) => new RegExp(text.replaceAll(' ', '\\s'));

async function until(holds) {
  for (const deadline = Date.now() + 30_000; !holds(); await sleep(100))
    assert.ok(Date.now() < deadline, `It never happened: ${holds}`);
}

const cases = (...ids) =>
  `version: 1\ncases:\n${ids.map((id) => `  - { id: ${id}, prompt: When is the ${id} tide?, expect: loaded }\n`).join('')}`;

/** Creates a project's first skill with the command, edits and saves it, and adds cases on disk. */
async function firstSkill({ page, openWindow, palette, choose, input, preview, showTree, row }, project, isWatched) {
  const folder = `${project}/.claude/skills/tides`;
  // A watcher misses a new folder only now and then. Excluding the folder makes that certain.
  const settings = isWatched ? {} : { 'files.watcherExclude': { '**/.claude/**': true } };
  write({ [`${project}/.vscode/settings.json`]: JSON.stringify(settings) });
  const answer = async (question, text) => {
    await page.locator('.quick-input-widget').getByText(question).waitFor();
    await input.fill(text);
    await input.press('Enter');
  };
  await openWindow(place(project));
  await showTree();
  await palette('Skillwright: New Skill');
  await choose('project');
  await answer("The skill's name", 'tides');
  await choose('knowledge');
  await answer('What does it do?', 'Lists the tides of a harbour');
  await answer('Use it when', 'a boat is to leave');
  await answer('Not for', '');
  await isReady(page);
  await row('tides').waitFor();
  await palette('Preview assembled prompt');
  await preview.getByText('tides').first().waitFor();

  await source(page).getByText('description').click();
  await page.keyboard.press('Home');
  await page.keyboard.insertText('user-invocable: false\n');
  await page.keyboard.press('Control+End');
  await page.keyboard.insertText('Mind the sandbank.');
  write({ [`${folder}/evals/cases.yaml`]: cases('high') });
  await palette('File: Save');
  await page.locator('.tab.dirty').waitFor({ state: 'detached' });
  // Once the tab is closed, the views have only the saved file to go by.
  await palette('View: Close Editor');
  await source(page).waitFor({ state: 'detached' });
  await page.waitForTimeout(1000);
  await row(/tides.*model-only/).waitFor();
  await preview.getByText(spaced('Mind the sandbank')).waitFor();
  await preview.getByText('Only the model can start it').waitFor();

  await palette('Focus on Test Explorer View');
  await row('tides').click();
  await page.keyboard.press('ArrowRight');
  await row('high').waitFor();
  write({ [`${folder}/evals/cases.yaml`]: cases('high', 'low', 'spring', 'neap') });
  await row('neap').waitFor();
}

/** A project in which a skill, the settings and CLAUDE.md point at the skill `name` and its script. */
const harbour = (project, name, script = 'run.py') => ({
  [`${project}/.claude/skills/${name}/SKILL.md`]: skill('tides', `name: ${name}\n`, `Run \`python ${script}\`.\n`),
  [`${project}/.claude/skills/${name}/${script}`]: '',
  [`${project}/.claude/skills/boats/SKILL.md`]: skill('boats', '', `Run /${name} for [it](../${name}/${script}).\n`),
  [`${project}/.claude/settings.json`]: `{ "skillOverrides": { "${name}": "name-only" } }`,
  [`${project}/CLAUDE.md`]: `Mind the tides. Use /${name}\n`,
});

/** Saves all editors until the disk has these files. */
async function isSavedAs({ palette }, files) {
  const isThere = ([name, text]) => fs.existsSync(place(name)) && fs.readFileSync(place(name), 'utf8') === text;
  const differing = () => Object.entries(files).filter((file) => !isThere(file));
  for (let tries = 0; tries < 10 && differing().length > 0; tries++) {
    await sleep(1000);
    await palette('File: Save All');
  }
  assert.deepEqual(differing(), []);
}

/** code-server sometimes opens a new workspace file without its folders, so it is opened until they are there. */
async function openWorkspace({ page, openWindow, palette }, folderName, file, shown) {
  const folder = page.locator('.explorer-folders-view').getByText(folderName, { exact: true });
  for (let tries = 0; tries < 5 && !(await folder.isVisible()); tries++) {
    await openWindow(file, shown);
    await palette('View: Show Explorer');
    await folder.waitFor({ timeout: 8000 }).catch(() => undefined);
  }
}

const JOURNEYS = {
  async 'F2 on a call renames the skill everywhere, and one Undo takes it back'(tools) {
    const { page, openWindow } = tools;
    write(harbour('called', 'tides'));
    await openWindow(place('called'), place('called/.claude/skills/tides/SKILL.md'));
    await isReady(page);
    const peek = page.locator('.peekview-widget', { hasText: 'CLAUDE.md' });
    await tools.clickLens(page.locator('.codelens-decoration').getByText('3 references'), peek);
    await tools.openFile(place('called/CLAUDE.md'));
    await page.locator('.monaco-editor[data-uri$="/CLAUDE.md"]').getByText('Mind').click();
    for (const key of ['End', 'ArrowLeft', 'F2']) await page.keyboard.press(key);
    await page.locator('.rename-box input').fill('floods');
    await page.keyboard.press('Enter');
    await until(() => fs.existsSync(place('called/.claude/skills/floods')));
    await isSavedAs(tools, harbour('called', 'floods'));

    await page.locator('.monaco-editor[data-uri$="/CLAUDE.md"]').getByText('Mind').click();
    await sleep(1000); // until the editor has finished the rename
    await page.keyboard.press('Control+z');
    await isSavedAs(tools, harbour('called', 'tides'));
    assert.ok(!fs.existsSync(place('called/.claude/skills/floods')));
  },

  async 'a rename in the Explorer takes the references along'(tools) {
    const { page, openWindow, palette, row } = tools;
    write(harbour('explored', 'tides'));
    await openWindow(place('explored'), place('explored/.claude/skills/tides/SKILL.md'));
    await isReady(page);
    await palette('Reveal Active File in Explorer View');
    for (const [from, to, files] of [
      ['run.py', 'go.py', harbour('explored', 'tides', 'go.py')],
      ['tides', 'floods', harbour('explored', 'floods', 'go.py')],
    ]) {
      await row(from).click({ button: 'right' });
      const menuItem = page.getByRole('menuitem', { name: 'Rename' });
      await menuItem.waitFor();
      await page.keyboard.press('Escape');
      await menuItem.waitFor({ state: 'hidden' });
      await page.keyboard.press('F2');
      await page.locator('.explorer-folders-view input').fill(to);
      await page.keyboard.press('Enter');
      await page.locator('.monaco-dialog-box').getByRole('button', { name: 'OK' }).click();
      await isSavedAs(tools, files);
    }
  },

  async 'a split takes a reworded pointer and Ctrl+Z, and a reload ends its review'(tools) {
    const { page, openWindow, palette, input } = tools;
    const file = place('split/.claude/skills/tides/SKILL.md');
    const moved = place('split/.claude/skills/tides/references/examples.md');
    const text = skill(
      'tides',
      '',
      `# Tides\n\nLook it up.\n\n## Examples\n\n${'The tide is high at noon in the bay.\n'.repeat(600)}`,
    );
    write({ [path.relative(root, file)]: text });
    const question = page.locator('.quick-input-widget');
    const review = page.locator('.tab', { hasText: 'Review: split tides' });
    async function startSplit() {
      await palette('Skillwright: Split skill into reference files');
      await question.getByText('within the limit').waitFor();
    }
    async function editPointer() {
      await question.locator('.monaco-list-row', { hasText: 'Examples' }).hover();
      await question.locator('.monaco-list-row', { hasText: 'Examples' }).locator('.codicon-edit').click();
      await question.getByText('points to examples.md').waitFor();
    }
    await openWindow(place('split'), file);
    await isReady(page);
    await source(page)
      .getByText(/limit\s5,000/)
      .waitFor();

    await startSplit();
    await page.keyboard.press('Enter');
    await review.waitFor();
    await page.reload();
    await isReady(page);
    await review.waitFor({ state: 'detached' });
    assert.equal(fs.readFileSync(file, 'utf8'), text);

    await startSplit();
    await editPointer();
    await page.keyboard.press('Escape');
    await editPointer();
    await input.fill('For a worked example, read it.');
    await question.getByText('Write {link} where').waitFor();
    await input.fill('For a worked example, read {link}.');
    await question.getByText('Write {link} where').waitFor({ state: 'hidden' });
    await page.keyboard.press('Enter');
    await question.getByText('For a worked example').waitFor();
    await page.keyboard.press('Enter');
    await review.waitFor();
    await question.waitFor({ state: 'hidden' });
    await page.locator('.editor-actions').getByText('Apply').click();
    await page.locator('.notifications-toasts').getByText('Undo reverts the split').waitFor();
    assert.match(fs.readFileSync(file, 'utf8'), /^For a worked example, read \[references\/examples\.md\]/m);

    await page.keyboard.press('Control+Z');
    await until(() => !fs.existsSync(moved));
    assert.equal(fs.readFileSync(file, 'utf8'), text);
  },

  'the tree, the preview and the tests follow the first skill of a project': (tools) =>
    firstSkill(tools, 'first', true),

  'they follow the first skill even if the watcher misses its folder': (tools) => firstSkill(tools, 'unwatched', false),

  async 'switching the agent changes only the clicked folder, until it is automatic again'(tools) {
    const { page, showTree, choose } = tools;
    const named = (name) => skill(name, `name: ${name}\n`);
    write({
      'alpha/.agents/skills/oars/SKILL.md': named('oars'),
      'beta/.github/skills/sails/SKILL.md': named('sails'),
      'gamma/.gemini/skills/ropes/SKILL.md': named('ropes'),
      'agents.code-workspace': JSON.stringify({ folders: ['alpha', 'beta', 'gamma'].map((name) => ({ path: name })) }),
    });
    const agentRows = page.locator('.sidebar').getByRole('treeitem').filter({ hasText: 'click to switch' });
    async function showsAgents(...names) {
      await page.mouse.move(700, 600);
      for (const [index, name] of names.entries()) await agentRows.nth(index).filter({ hasText: name }).waitFor();
    }
    await openWorkspace(tools, 'alpha', place('agents.code-workspace'));
    await showTree();
    // The first folder opens by itself and moves the others down. A tooltip may then cover them, so use the keyboard.
    await showsAgents('Codex');
    await page.locator('.sidebar').getByRole('tree').first().focus();
    await page.keyboard.press('End');
    await page.keyboard.press('ArrowRight');
    await page.keyboard.press('ArrowUp');
    await page.keyboard.press('ArrowRight');
    await showsAgents('Codex', 'Copilot CLI', 'Gemini CLI');

    await agentRows.nth(1).click();
    await choose(/^Claude Code/);
    await showsAgents('Codex', 'Claude Code', 'Gemini CLI');
    await agentRows.nth(1).click();
    await choose('Automatic');
    await showsAgents('Codex', 'Copilot CLI', 'Gemini CLI');
  },

  async 'Run All runs the cases that no watcher has reported'({ page, openWindow, palette, row }) {
    const [file, casesFile] = ['SKILL.md', 'evals/cases.yaml'].map((name) => `blind/.claude/skills/tides/${name}`);
    write({
      'blind/.vscode/settings.json': '{ "files.watcherExclude": { "**/.claude/**": true } }',
      [file]: skill('tides'),
      [casesFile]: cases('high'),
    });
    await openWindow(place('blind'), place(file));
    await isReady(page);
    await palette('Focus on Test Explorer View');
    await row('tides').waitFor();
    write({ [casesFile]: cases('high', 'low') });
    await palette('Test: Run All Tests');
    await page.locator('.sidebar .result-summary', { hasText: '0/2' }).waitFor();
  },

  async 'the tests find a first skill that another program has written'({ page, openWindow, palette, row }) {
    write({ 'written/README.md': '# Harbour\n' });
    await openWindow(place('written'), place('written/README.md'));
    await page.locator('.statusbar', { hasText: 'Markdown' }).waitFor();
    await page.waitForTimeout(5000); // until the extension has looked for skills and found none
    write({
      'written/.claude/skills/tides/SKILL.md': skill('tides'),
      'written/.claude/skills/tides/evals/cases.yaml': cases('high'),
    });
    await palette('Focus on Test Explorer View');
    await row('tides').waitFor();
  },

  async 'Enter starts a new line after a whole value, and VS Code finds no fault with a plugin skill'(tools) {
    const { page, openWindow, palette } = tools;
    const file = 'typing/skills/a/SKILL.md';
    write({ 'typing/.claude-plugin/plugin.json': '{ "name": "kit" }', [file]: skill('forks and forklifts') });
    await openWindow(place('typing'), place(file));
    await isReady(page);
    await page.locator('.statusbar', { hasText: 'Markdown' }).waitFor();
    await source(page).getByText('description').click();
    await page.keyboard.press('End');
    for (const [line, delay] of [
      ['context: fork', 250],
      ['effort: high', 20],
      ['allowed-tools: ', 250],
    ]) {
      await page.keyboard.press('Enter');
      await page.keyboard.type(line, { delay });
      await page.waitForTimeout(500);
    }
    await page.keyboard.press('Enter');
    await page.keyboard.type('# end');
    await palette('File: Save');
    await page.locator('.tab.dirty').waitFor({ state: 'detached' });
    assert.match(fs.readFileSync(place(file), 'utf8'), /\ncontext: fork\neffort: high\nallowed-tools: *\n *# end\n---/);
    await palette('Focus on Problems View');
    assert.equal(await problems(page).filter({ hasText: 'not supported' }).count(), 0);
  },

  async 'the questions of a new skill stay open when the focus moves'({ page, openWindow, palette, choose, input }) {
    write({ 'fresh/.claude/skills/a/SKILL.md': skill('tides') });
    await openWindow(place('fresh'), place('fresh/.claude/skills/a/SKILL.md'));
    await isReady(page);
    await palette('Welcome: Open Walkthrough');
    await choose('Get started with Skillwright');
    await page.getByRole('button', { name: 'New Skill' }).click();
    const moveFocus = async () => {
      await input.waitFor();
      await page
        .locator('.sidebar .pane-body')
        .first()
        .click({ position: { x: 50, y: 400 } });
    };
    await moveFocus();
    await choose('project');
    await moveFocus();
    await input.fill('moons');
    await input.press('Enter');
    await page.locator('.quick-input-list', { hasText: 'knowledge' }).waitFor();
    await moveFocus();
    await choose('knowledge');
    await page.getByText('What does it do?').waitFor();
    await input.press('Escape');
  },

  async 'each workspace folder has its name, its settings and its listing'(tools) {
    const { page, palette, preview, showTree, row } = tools;
    const folders = [
      { path: 'one', name: 'Shop' },
      { path: 'two', name: 'Harbour' },
    ];
    write({
      'both.code-workspace': JSON.stringify({ folders }),
      'one/.claude/skills/invoices/SKILL.md': skill('invoices', 'model: opus\n'),
      'two/.claude/skills/tides/SKILL.md': skill('tides', 'name: tides\nmodel: opus\n'),
      'two/.vscode/settings.json': '{ "skillwright.target": "spec" }',
    });
    await openWorkspace(tools, 'Shop', place('both.code-workspace'), place('two/.claude/skills/tides/SKILL.md'));
    await isReady(page);
    await palette('Preview skill listing');
    await preview.getByText(spaced('tides: Lists')).waitFor();
    assert.equal(await preview.getByText('invoices').count(), 0);
    await showTree();
    await row('Shop').waitFor();
    await row('Harbour').waitFor();
    await palette('Focus on Problems View');
    await problems(page).filter({ hasText: 'unknown-key' }).waitFor();
    assert.equal(await problems(page).filter({ hasText: 'invoices' }).count(), 0);
  },

  async 'with no folder open, each skill is judged in its own project, and silencing asks first'(tools) {
    const { page, openWindow, openFile, showTree, row, choose } = tools;
    write({
      'north/.claude/skills/ice/SKILL.md': skill('ice floes'),
      'south/.claude/skills/sand/SKILL.md': skill('sand dunes'),
      'south/.claude/settings.json': '{ "skillOverrides": { "sand": "off" } }',
      'loose/vague/SKILL.md': '---\ndescription: Helps with stuff\n---\nHelp.\n',
    });
    await openWindow(undefined, place('north/.claude/skills/ice/SKILL.md'));
    await isReady(page);
    await openFile(place('south/.claude/skills/sand/SKILL.md'));
    await showTree();
    await row('north').waitFor();
    await row(/sand.*off/).waitFor();

    await openFile(place('loose/vague/SKILL.md'));
    await source(page).locator('.squiggly-warning').waitFor();
    await source(page).getByText('stuff').click();
    await page.keyboard.press('Control+.');
    await page.locator('.action-widget', { hasText: 'Silence vague-description…' }).waitFor();
    await page.keyboard.press('ArrowDown');
    await page.keyboard.press('Enter');
    await choose('In this file');
    await page.locator('.monaco-dialog-box').getByRole('button', { name: 'Cancel' }).click();
    assert.ok(!fs.existsSync(place('home/.skillwright.json')));
  },

  async 'the tree, the preview and the overview work by keys and clicks, and survive a reload'(tools) {
    const { page, openWindow, palette, preview, showTree, row, input } = tools;
    const lines = Array.from({ length: 120 }, (_, index) => `Line ${index}.\n`).join('');
    write({
      'kit/.claude-plugin/plugin.json': '{ "name": "kit", "version": "<b>1</b>" }',
      'kit/.claude-plugin/marketplace.json': JSON.stringify({
        name: 'm',
        owner: { name: 'Shop' },
        plugins: [{ name: 'kit', source: './', version: '2' }],
      }),
      'kit/skills/anchors/SKILL.md': skill('anchors'),
      'kit/skills/buoys/SKILL.md': skill('buoys', '', `${lines}The last buoy.`),
      'kit/skills/cleats/SKILL.md': skill('cleats'),
    });
    // A window that is started on a file does not bring its editors back.
    await openWindow(place('kit'));
    await tools.openFile(place('kit/skills/anchors/SKILL.md'));
    await isReady(page);
    await showTree();
    await palette('Preview assembled prompt');
    await preview.getByText(spaced('Explain anchors')).click();
    await row('buoys').click();
    await preview.getByText(spaced('Line 3\\.')).waitFor();
    await source(page).getByText(spaced('Line 3\\.')).click();
    await page.keyboard.press('Control+End');
    await preview.getByText(spaced('The last buoy')).waitFor();

    await row('buoys').click();
    await page.keyboard.press('ArrowUp');
    await page.keyboard.press('F2');
    await page.locator('.quick-input-title', { hasText: 'Rename Skill' }).waitFor();
    assert.equal(await input.inputValue(), 'anchors');
    await input.fill('winches');
    await input.press('Enter');
    await preview.getByText('/kit:winches').waitFor();

    await row('Listing fits').click();
    const overview = page.frameLocator('iframe.webview').frameLocator('#active-frame');
    const names = () => overview.locator('tbody button').allTextContents();
    await overview.getByRole('button', { name: 'kit:winches' }).waitFor();
    assert.equal((await names())[0], 'kit:buoys');
    await overview.getByText('plugin.json sets "<b>1</b>"').waitFor();
    await overview.getByRole('button', { name: 'Skill', exact: true }).press('Enter');
    assert.deepEqual(await names(), ['kit:buoys', 'kit:cleats', 'kit:winches']);

    await page.waitForTimeout(1500); // the workbench stores its state with a delay
    await Promise.all([page.waitForEvent('load'), palette('Developer: Reload Window')]);
    await preview.getByText(spaced('Explain anchors')).waitFor();
    await overview.getByRole('button', { name: 'kit:cleats' }).press('ArrowUp');
    await page.keyboard.press('Enter');
    await preview.getByText(spaced('The last buoy')).waitFor();
  },

  async 'a reload during an eval run leaves no verdict, and no copy of the skill'(tools) {
    const { page, openWindow, palette } = tools;
    const folder = 'reloaded/.claude/skills/tides';
    const trace = {
      type: 'assistant',
      message: { content: [{ type: 'tool_use', name: 'Skill', input: { skill: 'tides' } }] },
    };
    write({
      [`${folder}/SKILL.md`]: skill('tides'),
      [`${folder}/evals/cases.yaml`]: JSON.stringify({
        version: 1,
        cases: ['a', 'b', 'c', 'slow'].map((id) => ({ id, prompt: id })),
      }),
      'reloaded/.skillwright.json': JSON.stringify({ evalCommand: ['sh', './agent.sh'] }),
      'reloaded/agent.sh': `[ "$(cat)" = slow ] && pwd >> '${place('slow')}' && exec sleep 60\necho '${JSON.stringify(trace)}'\n`,
    });
    await openWindow(place('reloaded'));
    await tools.openFile(place(`${folder}/SKILL.md`));
    await isReady(page);
    await palette('Test: Run All Tests');
    await until(() => fs.existsSync(place('slow')));
    await page.waitForTimeout(1500); // the other cases finish, and the workbench stores its state
    await Promise.all([page.waitForEvent('load'), palette('Developer: Reload Window')]);
    await tools.openFile(place(`${folder}/SKILL.md`));
    await isReady(page);
    await palette('Show eval report');
    const report = page.frameLocator('iframe.webview').frameLocator('#active-frame');
    await report.getByRole('heading', { name: 'tides has no verdict, since not all runs were made.' }).waitFor();
    await until(() => !fs.readFileSync(place('slow'), 'utf8').trim().split('\n').some(fs.existsSync));
  },

  async 'the first drawing of the tree is whole in a busy window'({ page, openWindow, showTree, row }) {
    write({
      'busy/.skillwright.json': '{ "pluginDirs": ["tools"] }',
      'busy/tools/.claude-plugin/plugin.json': '{ "name": "tools" }',
      'busy/tools/skills/saws/SKILL.md': skill('saws'),
      'busy/.claude/skills/nails/SKILL.md': skill('nails'),
    });
    const browser = await page.context().newCDPSession(page);
    await openWindow(place('busy'), place('busy/.claude/skills/nails/SKILL.md'));
    await isReady(page);
    await browser.send('Emulation.setCPUThrottlingRate', { rate: 8 });
    await showTree();
    for (const name of ['nails', 'tools', 'saws']) await row(name).waitFor();
    await browser.send('Emulation.setCPUThrottlingRate', { rate: 1 });
  },
};

const pattern = new RegExp(process.argv[2] ?? '');
const remaining = Object.keys(JOURNEYS).filter((title) => pattern.test(title));
const settings = {
  'workbench.editor.enablePreview': false,
  'files.autoSave': 'off',
  // No journey needs a run to succeed, and none may start an agent of this machine.
  'skillwright.evals.claude': place('no-agent'),
};

/** After a failure, the journeys that remain go on in a new editor. */
async function runRemaining() {
  fs.mkdirSync(place('home'), { recursive: true });
  try {
    await drive({ home: place('home'), settings }, async (tools) => {
      while (remaining.length > 0) {
        await JOURNEYS[remaining[0]](tools);
        console.log(`✔ ${remaining.shift()}`);
      }
    });
  } finally {
    fs.rmSync(root, { recursive: true, force: true, maxRetries: 5 });
  }
}

await withRetries(() => remaining[0], runRemaining);
