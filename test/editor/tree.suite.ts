import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import { skillText } from '../support/skills';
import { afterSeeing, dismiss, enter, pick, runCommand } from './support/commands';
import { activate, executeCommand, extension, finding, show, showsTab, showsText } from './support/editor';
import { afterThisTest } from './support/reset';
import { showsNoRow, showsRow } from './support/tree';
import { until } from './support/until';
import { addSkill, inWorkspace, skillFile, write } from './support/workspace';

const switchAgent = async (row: RegExp, agent: string) =>
  runCommand('skillwright.switchAgent', { on: await showsRow(row), answers: [pick(agent)] });

describe('tree', () => {
  it('groups by name, with the loser beneath the winner, and by level again', async () => {
    afterThisTest(() => executeCommand('skillwright.groupByLevel'));
    await runCommand('skillwright.groupByName');
    await showsRow(/^schreibstil > schreibstil: .* project · shadowed by personal/);
    await showsNoRow(/^Project/);

    await runCommand('skillwright.groupByLevel');
    await showsRow(/^Project > schreibstil: .* shadowed by personal/);
    await showsRow(/^Plugins > release-kit > changelog:/);
  });

  it('shows a plugin of one skill as that skill, where plugins start closed', async () => {
    const names = Array.from({ length: 21 }, (_, index) => `solo${index}`);
    for (const name of names) {
      write(inWorkspace(`plugins/${name}/.claude-plugin/plugin.json`), JSON.stringify({ name }));
      write(inWorkspace(`plugins/${name}/skills/${name}/SKILL.md`), skillText('disable-model-invocation: true'));
    }
    await showsRow(/^Published > solo20: [^>]*manual-only/);
    await showsNoRow(/solo20 > solo20/);
  });

  it('shows only the skills with problems, and all again', async () => {
    afterThisTest(() => executeCommand('skillwright.showAll'));
    await runCommand('skillwright.showProblems');
    await showsRow(/^Project > notes:/);
    await showsNoRow(/changelog/);

    await runCommand('skillwright.showAll');
    await showsRow(/^Plugins > release-kit > changelog:/);
  });

  it('switches the budget between the two context windows', async () => {
    afterThisTest(() => vscode.workspace.getConfiguration('skillwright').update('contextWindow', undefined, true));
    const large = /^Listing fits: .* 2\d% full/;
    await runCommand('skillwright.switchWindow', { on: await showsRow(large) });
    await runCommand('skillwright.switchWindow', { on: await showsRow(/^Listing fits: .* 8\d% full/) });
    await showsRow(large);
  });

  it('shows what the repository publishes as installed, and says once what holds for a group', async () => {
    write(inWorkspace('plugins/chores/.claude-plugin/plugin.json'), '{ "name": "chores" }');
    for (const name of ['sweep', 'dust'])
      write(inWorkspace(`plugins/chores/skills/${name}/SKILL.md`), skillText('disable-model-invocation: true'));
    await showsRow(/^Published > chores: ~\d+ · 2 skills · manual-only$/);
    await showsRow(/^Published > chores > dust: ~\d+$/);
    await showsNoRow(/not installed/i);

    await runCommand('skillwright.overview', { on: await showsRow(/^Published > Listing fits/) });
    await showsTab(/^Skills overview$/);
  });

  it('says whom a winner hides, and takes unrelated skills of one name for no copies', async () => {
    await addSkill(
      'namesake',
      skillText('description: Plans sea voyages. Use when sailing.', 'Check the tides.'),
      'Personal',
    );
    await addSkill('namesake');
    await showsRow(/^Personal > namesake: ~\d+ · hides project$/);
    await showsRow(/^Conflicts > namesake: personal hides project/);
  });

  it('switches the tree and the preview to another agent', async () => {
    write(inWorkspace('.github/skills/piloted/SKILL.md'), skillText());
    await runCommand('skillwright.preview', { on: await showsRow(/^Project > notes/) });
    await showsRow(/^For other agents > piloted/);
    await switchAgent(/^Claude Code: click/, 'Copilot CLI');
    await showsRow(/^Project > piloted/);
    await showsText('skillwright-preview', /^<skill-context name="notes">/);
    await switchAgent(/^Copilot CLI: click to switch back/, 'Automatic');
    await showsRow(/^Claude Code: click to switch the agent/);
  });

  it('offers no context window switch for an agent whose listing does not depend on it', async () => {
    const menus = extension.packageJSON.contributes.menus['view/item/context'];
    const buttonsOf = ({ contextValue }) =>
      menus.filter(({ when }) => new RegExp(`viewItem == ${contextValue}\\b`).test(when)).map(({ command }) => command);
    assert.deepEqual(buttonsOf(await showsRow(/^Listing fits/)), [
      'skillwright.switchWindow',
      'skillwright.previewListing',
    ]);

    write(inWorkspace('.github/skills/piloted/SKILL.md'), skillText());
    await switchAgent(/^Claude Code: click/, 'Copilot CLI');
    await showsRow(/^Copilot CLI: click/);
    afterThisTest(() => switchAgent(/^Copilot CLI: click/, 'Automatic'));
    assert.deepEqual(buttonsOf(await showsRow(/^Listing fits/)), ['skillwright.previewListing']);
    await runCommand('skillwright.switchWindow', { refusal: /does not affect the listing of Copilot CLI/ });
    assert.equal(vscode.workspace.getConfiguration('skillwright').inspect('contextWindow').globalValue, undefined);
  });

  it('puts the heaviest of 80 skills on top, whichever group they are in', async () => {
    afterThisTest(() => runCommand('skillwright.sort', { answers: [pick('Name')] }));
    const textOf = (lines: number) =>
      skillText('disable-model-invocation: true', 'A long line of text.\n'.repeat(lines));
    for (let index = 0; index < 80; index++) {
      const plugin = `pack${index % 8}`;
      write(inWorkspace(`plugins/${plugin}/.claude-plugin/plugin.json`), JSON.stringify({ name: plugin }));
      write(inWorkspace(`plugins/${plugin}/skills/part${index}/SKILL.md`), textOf(400 + 2 * index));
    }
    await addSkill('weighty', textOf(557));
    await showsRow(/^Published > pack7 > part79/);

    await runCommand('skillwright.sort', { answers: [pick('Tokens')] });
    const { tree } = await activate();
    const topRows = async () =>
      (await tree.getChildren()).filter(({ contextValue }) => contextValue?.startsWith('skill'));
    assert.deepEqual(
      (await topRows())
        .slice(0, 3)
        .map(({ label }) => label)
        .sort(),
      ['part78', 'part79', 'weighty'],
    );
    await showsRow(/^part79: ~[\d.]+k · pack7/);
    await showsRow(/^weighty: ~[\d.]+k · project/);

    await runCommand('skillwright.sort', { answers: [pick('Problems')] });
    assert.equal((await topRows())[0].label, 'notes');
  });

  it("finds by typing, and reveals the open file's row", async () => {
    afterThisTest(() => executeCommand('skillwright.showAll'));
    await runCommand('skillwright.find', { answers: [enter('CHANGELOG')] });
    await showsRow(/^Plugins > changelog: .*release-kit/);
    await runCommand('skillwright.find', { answers: [afterSeeing(() => showsNoRow(/notes/), dismiss('input box'))] });
    await showsNoRow(/notes/);

    await show(skillFile('notes'));
    await runCommand('skillwright.reveal');
    const { tree } = await activate();
    await until(() => tree.view.selection[0]?.file === skillFile('notes'), 'the row');
  });

  it('drops the row of a skill whose folder is deleted while its tab is open', async () => {
    for (const level of ['Project', 'Personal']) {
      const { file } = await addSkill('deleted', skillText(), level);
      await show(file);
      fs.rmSync(path.dirname(file), { recursive: true });
      await showsNoRow(/deleted/);
    }
  });

  it("keeps a skill's text as text in its tooltip", async () => {
    const { row } = await addSkill(
      'linking',
      skillText('description: See [this](https://example.com) and <b>that</b>.'),
    );
    const { tree } = await activate();
    assert.match(tree.resolveTreeItem(row, row).tooltip.value, /^> See \\\[this\\\]\\\(https\\:.* \\<b\\>that/m);
  });

  it('compares a shadowed skill with its winner', async () => {
    await runCommand('skillwright.compareWithWinner', { on: await showsRow(/^Project > schreibstil: .* shadowed/) });
    const { input } = await showsTab(/^schreibstil: winner ↔ shadowed$/);
    assert.equal(input.original.fsPath, skillFile('schreibstil', 'Personal'));
    assert.equal(input.modified.fsPath, skillFile('schreibstil'));
  });

  it('notices a level outside the workspace that did not exist at the start, and a deleted skill', async () => {
    const { file } = await addSkill('hidden');
    const winner = await addSkill('hidden', skillText(), 'Personal');
    await show(file);
    await until(() => finding(file, 'shadowed-skill'), 'the shadowing');

    fs.cpSync(inWorkspace('../managed-later'), inWorkspace('../managed'), { recursive: true });
    await showsRow(/^Enterprise > data-policy: .*model-only/);
    fs.rmSync(path.dirname(winner.file), { recursive: true });
    await until(() => !finding(file, 'shadowed-skill'), 'the end of the shadowing');
  });

  it('refreshes after a change that no watcher reports', async () => {
    // Watchers see folders, so they miss a write through a hard link that lies elsewhere.
    const unwatched = inWorkspace('../unwatched.md');
    write(unwatched, skillText());
    fs.mkdirSync(path.dirname(skillFile('linked')));
    fs.linkSync(unwatched, skillFile('linked'));
    await showsRow(/^Project > linked:/);

    write(unwatched, skillText('user-invocable: false'));
    await runCommand('skillwright.refresh');
    await showsRow(/^Project > linked: .*model-only/);
  });
});
