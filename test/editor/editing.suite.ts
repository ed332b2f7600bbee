import assert from 'node:assert/strict';
import fs from 'node:fs';
import * as vscode from 'vscode';
import { skillText } from '../support/skills';
import { enter, pick, runCommand } from './support/commands';
import { executeCommand, finding, replaceText, show } from './support/editor';
import { showsRow } from './support/tree';
import { until } from './support/until';
import { addSkill, besideSkill, read, skillFile } from './support/workspace';

async function assertRenamed(from: string, to: string) {
  const renamed = await vscode.workspace.openTextDocument(skillFile(to));
  assert.equal(renamed.getText(), skillText(`name: ${to}`));
  assert.ok(!fs.existsSync(skillFile(from)));
  await showsRow(new RegExp(`^Project > ${to}:`));
}

/** The editor drops a request for fixes while it is still opening the document, so this asks until there is one. */
async function applyQuickFix({ uri }: vscode.TextDocument, range: vscode.Range) {
  const firstFix = async () => (await executeCommand('vscode.executeCodeActionProvider', uri, range, 'quickfix'))[0];
  const { command } = await until(firstFix, 'a quick fix');
  await runCommand(command.command, { on: command.arguments[0] });
}

describe('editing', () => {
  it('treats a project skill as Markdown, and completes its keys', async () => {
    const { languageId, uri } = await show(skillFile('notes'));
    assert.equal(languageId, 'markdown');
    const complete = () => executeCommand('vscode.executeCompletionItemProvider', uri, new vscode.Position(3, 0));
    await until(async () => (await complete()).items.some(({ label }) => label === 'when_to_use'), 'the key');
  });

  it('moves a section so that undo and closing without saving lose nothing, and its links still work', async () => {
    const section = '# Rollback\n\nRestore [the archive]({baseDir}/archive.md) by [the plan](plan.md).\n';
    const { file } = await addSkill('sections', skillText('', `${section}\n# Deploy\n\nCopy the build.\n`));
    const document = await show(file);
    const start = document.positionAt(document.getText().indexOf(section));
    const heading = new vscode.Range(start, start);
    const actions = () => executeCommand('vscode.executeCodeActionProvider', document.uri, heading, 'refactor.extract');
    const { command } = await until(
      async () => (await actions()).find(({ title }) => title === 'Move section to references/'),
      'the refactoring',
    );

    await runCommand(command.command, { on: command.arguments[0], answers: [pick('Apply')] });
    await until(() => document.getText().includes('(references/rollback.md)'), 'the pointer');
    await show(file);
    await executeCommand('undo');
    await executeCommand('workbench.action.revertAndCloseActiveEditor');
    assert.equal(read(besideSkill('sections', 'references/rollback.md')), section.replace('(plan', '(../plan'));
  });

  it('splits an oversized body', async () => {
    const lines = (count) => 'Each zone has a rate of its own, which the table gives.\n'.repeat(count);
    const body = `Start.\n\n## Request\nAnswer $ARGUMENTS.\n${lines(200)}\n## Rate examples\n${lines(170)}`;
    const { file, row } = await addSkill('oversized', skillText('', body));
    await show(file);
    await until(() => finding(file, 'oversized-body'), 'oversized-body');

    await runCommand('skillwright.split', { on: row, answers: [pick('Apply')] });
    await until(() => !finding(file, 'oversized-body'), 'the body to fit');
  });

  it('adds a snippet for what a description lacks', async () => {
    const { file } = await addSkill('terse', skillText('description: Converts CSV files to Parquet.'));
    const document = await show(file);
    const { range } = await until(() => finding(file, 'missing-trigger'), 'missing-trigger');
    await applyQuickFix(document, range);
    assert.match(document.getText(), /Parquet\. Use when \[the requests or situations\]\.\n/);
    assert.equal(document.getText(vscode.window.activeTextEditor.selection), '[the requests or situations]');
  });

  it('goes to the open blank when the description fix is applied again, and keeps what was typed', async () => {
    const { file } = await addSkill('unfinished', skillText('description: TODO'));
    const document = await show(file);
    const selected = () => document.getText(vscode.window.activeTextEditor.selection);
    async function applyFix(message: RegExp) {
      await until(() => message.test(finding(file, 'vague-description')?.message), `the message ${message}`);
      const { range } = finding(file, 'vague-description');
      await applyQuickFix(document, range);
    }

    await applyFix(/placeholder/);
    await replaceText(document, selected(), 'Converts CSV files to Parquet');
    await executeCommand('leaveSnippet');
    const typed = document.getText();
    await applyFix(/^The blank "\[the requests or situations\]" is not filled in/);
    assert.equal(document.getText(), typed);
    assert.equal(selected(), '[the requests or situations]');
    await executeCommand('jumpToNextSnippetPlaceholder');
    await until(() => selected() === '[similar requests]', 'the last blank');
  });

  it('renames the folder and the name together, from the name field', async () => {
    const { file } = await addSkill('jottings', skillText('name: jottings'));
    const document = await show(file);
    const name = document.positionAt(document.getText().indexOf('jottings'));
    const edit = await executeCommand('vscode.executeDocumentRenameProvider', document.uri, name, 'minutes');
    await vscode.workspace.applyEdit(edit);
    await assertRenamed('jottings', 'minutes');
  });

  it('renames a skill from its row', async () => {
    const { row } = await addSkill('bills', skillText('name: bills'));
    await runCommand('skillwright.rename', { on: row, answers: [enter('receipts')] });
    await assertRenamed('bills', 'receipts');
  });
});
