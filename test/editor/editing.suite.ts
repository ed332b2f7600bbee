import assert from 'node:assert/strict';
import fs from 'node:fs';
import * as vscode from 'vscode';
import { skillText } from '../support/skills';
import { enter, runCommand } from './support/commands';
import { executeCommand, finding, replaceText, show, tabs } from './support/editor';
import { showsRow } from './support/tree';
import { until } from './support/until';
import { addSkill, besideSkill, inWorkspace, read, skillFile, write } from './support/workspace';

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

async function chooseFix(uri: vscode.Uri, range: vscode.Range, title: string) {
  const fixes = () => executeCommand('vscode.executeCodeActionProvider', uri, range, 'quickfix');
  const { edit, command } = await until(async () => (await fixes()).find((fix) => fix.title === title), title);
  if (edit) assert.ok(await vscode.workspace.applyEdit(edit));
  if (command) await executeCommand(command.command, ...command.arguments);
}

describe('editing', () => {
  it('treats a project skill as Markdown, and completes its keys', async () => {
    const { languageId, uri } = await show(skillFile('notes'));
    assert.equal(languageId, 'markdown');
    const complete = () => executeCommand('vscode.executeCompletionItemProvider', uri, new vscode.Position(3, 0));
    await until(async () => (await complete()).items.some(({ label }) => label === 'when_to_use'), 'the key');
  });

  it('checks a new subagent, completes its keys and adds its name', async () => {
    const file = inWorkspace('.claude/agents/clerk.md');
    write(file, '---\ndescription: Finds unpaid invoices.\n\n---\nList them.\n');
    const document = await show(file);
    const { range } = await until(() => finding(file, 'broken-subagent'), 'broken-subagent');
    const { items } = await executeCommand(
      'vscode.executeCompletionItemProvider',
      document.uri,
      new vscode.Position(2, 0),
    );
    assert.ok(items.some(({ label }) => label === 'maxTurns'));
    await chooseFix(document.uri, range, 'Add "name: clerk"');
    await until(() => !finding(file, 'broken-subagent'), 'the subagent to load');
  });

  it('creates a missing file, and opens it', async () => {
    const { file } = await addSkill('linked', skillText('', 'Read [the rates](references/rates.md).'));
    const { uri } = await show(file);
    const { range } = await until(() => finding(file, 'broken-link'), 'broken-link');
    await chooseFix(uri, range, 'Create references/rates.md');
    await until(() => tabs().some(({ label }) => label === 'rates.md'), 'the new file');
    assert.equal(read(besideSkill('linked', 'references/rates.md')), '');
    await until(() => !finding(file, 'broken-link'), 'the link to work');
  });

  for (const [word, answer] of [
    ['ja', 'true'],
    ['vielleicht', 'false'],
  ])
    it(`offers ${answer} for "user-invocable: ${word}"`, async () => {
      const { file } = await addSkill(word, skillText(`user-invocable: ${word}`));
      const document = await show(file);
      const { range } = await until(() => finding(file, 'invalid-value'), 'invalid-value');
      await chooseFix(document.uri, range, `Change to "${answer}"`);
      assert.equal(document.getText(), skillText(`user-invocable: ${answer}`));
    });

  it('adds frontmatter to an empty file', async () => {
    const { file } = await addSkill('blank', '');
    const document = await show(file);
    const { range } = await until(() => finding(file, 'missing-description'), 'missing-description');
    await chooseFix(document.uri, range, 'Add frontmatter');
    assert.match(document.getText(), /^---\nname: blank\ndescription: ".+ Use when .+"\n---\n\n$/);
    assert.equal(document.getText(vscode.window.activeTextEditor.selection), '[The task, and what it works on]');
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
    await applyFix(/contains the blank "\[the requests or situations\]"/);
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
