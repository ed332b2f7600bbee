import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import { followMoves, tabsToMove } from '../../client/src/changes/moved-tabs';
import { skillText } from '../support/skills';
import { afterSeeing, enter, pick, runCommand } from './support/commands';
import { replaceText, show, showsFile, showsTab, reviewShows, showsText, tabs } from './support/editor';
import { showsNoRow, showsRow } from './support/tree';
import { addSkill, besideSkill, inHome, inWorkspace, read, skillFile, write } from './support/workspace';

/** Types into the active editor, which must show `file`, and saves. Nothing may be left at `old`. */
async function assertTabFollowed(old: string, file: string) {
  const document = await showsFile(file);
  await replaceText(document, 'Follow the steps', 'Follow the new steps');
  await vscode.workspace.saveAll();
  assert.match(read(file), /Follow the new steps/);
  assert.ok(!fs.existsSync(old));
  assert.ok(!tabs().some(({ input }) => input.uri?.fsPath === old));
}

describe('sharing', () => {
  it('creates a skill from the answers, and opens it', async () => {
    await runCommand('skillwright.new', {
      answers: [
        pick('project'),
        enter('tax-rates'),
        pick('knowledge'),
        enter('States the VAT rate of each EU country'),
        enter('an invoice needs a VAT rate'),
        enter('income tax'),
      ],
    });
    const document = await showsFile(skillFile('tax-rates'));
    assert.match(
      document.getText(),
      /States the VAT rate of each EU country.*an invoice needs a VAT rate.*income tax/s,
    );
    await showsRow(/^Project > tax-rates:/);
  });

  it('refuses a name that is taken while it is typed', async () => {
    const { dialogs } = await runCommand('skillwright.new', { answers: [pick('project'), enter('deploy')] });
    assert.match(dialogs.at(-1).objection, /already exists/);
  });

  it('moves a skill to another level', async () => {
    const { file, row } = await addSkill('moved');
    await runCommand('skillwright.move', { on: row, answers: [pick('personal'), pick('Apply')] });
    assert.equal(read(skillFile('moved', 'Personal')), skillText());
    assert.ok(!fs.existsSync(file));
    await showsRow(/^Personal > moved:/);
    await showsNoRow(/^Project > moved:/);
  });

  it('takes the open tabs along when it moves a skill', async () => {
    const { file } = await addSkill('followed');
    write(besideSkill('followed', 'notes.md'), 'Notes');
    await vscode.window.showTextDocument(vscode.Uri.file(besideSkill('followed', 'notes.md')), { preview: false });
    await vscode.window.showTextDocument(vscode.Uri.file(file), { preview: false });
    await runCommand('skillwright.move', { answers: [pick('personal'), pick('Apply')] });
    const moved = skillFile('followed', 'Personal');
    await assertTabFollowed(file, moved);
    assert.deepEqual(
      tabs()
        .map(({ input }) => input.uri.fsPath)
        .sort(),
      [moved, moved.replace('SKILL.md', 'notes.md')],
    );
  });

  it('keeps what was typed during a move', async () => {
    const { file } = await addSkill('hurried');
    const moved = skillFile('arrived');
    const document = await show(file);
    const moves = [{ from: path.dirname(file), to: path.dirname(moved) }];
    const moving = tabsToMove(moves);
    fs.renameSync(moves[0].from, moves[0].to);
    await replaceText(document, 'overdue', 'unpaid');
    await followMoves(moves, moving);
    await assertTabFollowed(file, moved);
    assert.match(read(moved), /unpaid/);
  });

  it('takes the tab back when a move is undone', async () => {
    const { file } = await addSkill('returned');
    await show(file);
    await runCommand('skillwright.move', { answers: [pick('personal'), pick('Apply')] });
    await runCommand('skillwright.restore', { answers: [pick('move returned --to personal'), pick('Apply')] });
    await assertTabFollowed(skillFile('returned', 'Personal'), file);
  });

  it('takes the tab along when it renames a skill', async () => {
    const { file, row } = await addSkill('former');
    await show(file);
    await runCommand('skillwright.rename', { on: row, answers: [enter('latter')] });
    await assertTabFollowed(file, skillFile('latter'));
  });

  for (const [typed, folder] of [
    ['dist/kit', inWorkspace('dist/kit')],
    ['~/kit', inHome('kit')],
  ]) {
    it(`bundles into ${typed}`, async () => {
      await runCommand('skillwright.bundle', {
        answers: [pick('deploy'), pick('Plugin alone'), enter('kit'), enter(typed), pick('Apply')],
      });
      assert.deepEqual(fs.readdirSync(`${folder}/skills`), ['deploy']);
      fs.rmSync(folder, { recursive: true });
    });
  }

  it('copies a skill to another level, and says which copy wins', async () => {
    const { row } = await addSkill('copied');
    const { message } = await runCommand('skillwright.copy', { on: row, answers: [pick('personal'), pick('Apply')] });
    assert.equal(read(skillFile('copied', 'Personal')), skillText());
    assert.match(message, /\/copied will run the personal skill, which shadows/);
    await showsRow(/^Project > copied: .*shadowed by personal/);
  });

  it('bundles the chosen skills as a plugin, and offers its install commands to copy', async () => {
    await addSkill('bundled');
    await runCommand('skillwright.bundle', {
      answers: [
        pick('bundled', 'deploy'),
        pick('Plugin with a marketplace file'),
        enter('office'),
        enter(inWorkspace('office')),
        afterSeeing(() => reviewShows('after', /bundled, with 1 file .*\n {2}SKILL\.md/), pick('Apply')),
      ],
    });
    const manifest = (name) => JSON.parse(read(inWorkspace(`office/.claude-plugin/${name}.json`)));
    assert.deepEqual(fs.readdirSync(inWorkspace('office/skills')).sort(), ['bundled', 'deploy']);
    assert.equal(manifest('plugin').name, 'office');
    assert.equal(manifest('marketplace').plugins[0].name, 'office');

    const { uri } = await showsText('skillwright-bundle', /claude plugin install office@office\n[^]*\/office:bundled/);
    const [, { command }] = await vscode.commands.executeCommand('vscode.executeCodeLensProvider', uri);
    assert.equal(command.title, 'Copy');
    assert.deepEqual(command.arguments, [
      `claude plugin marketplace add ${inWorkspace('office')}\nclaude plugin install office@office`,
    ]);
  });

  it('compares copies that differ', async () => {
    await runCommand('skillwright.drift', {
      answers: [pick('schreibstil'), pick('project'), pick('Compare with the personal copy')],
    });
    await showsTab(/^schreibstil: copies/);
  });

  it('replaces one copy with the other', async () => {
    const newer = skillText('', 'The newer wording.\n');
    const personal = await addSkill('drifted', skillText(), 'Personal');
    await addSkill('drifted', newer);
    await runCommand('skillwright.drift', {
      on: await showsRow(/^Project > drifted: .*(newest copy|copies differ)/),
      answers: [pick('project'), pick('Replace the personal copy with it'), pick('Apply')],
    });
    assert.equal(read(personal.file), newer);
    await showsNoRow(/drifted: .*(newest copy|copies differ)/);
  });
});
