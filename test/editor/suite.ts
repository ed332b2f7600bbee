import assert from 'node:assert/strict';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import * as vscode from 'vscode';

const workspace = vscode.workspace.workspaceFolders![0].uri.fsPath;
const skill = (name) => vscode.Uri.file(path.join(workspace, '.claude/skills', name, 'SKILL.md'));
const run = vscode.commands.executeCommand;

async function until(read, what) {
  for (const deadline = Date.now() + 45_000; Date.now() < deadline;) {
    const value = await read();
    if (value) return value;
    await new Promise((resolve) => setTimeout(resolve, 200));
  }
  throw new Error(`Gave up waiting for ${what}`);
}

const ours = (uri) => vscode.languages.getDiagnostics(uri).filter(({ source }) => source === 'skillwright');
const finding = (uri, rule) => ours(uri).find(({ code }) => code.value === rule);
const previewText = () =>
  vscode.window.visibleTextEditors
    .find(({ document }) => document.uri.scheme === 'skillwright-preview')
    ?.document.getText();

async function rows() {
  const { tree } = await vscode.extensions.getExtension('skillwright.skillwright')!.activate();
  const flatten = (nodes, above) =>
    nodes.flatMap((node) => [
      `${above}${node.label}: ${node.description ?? ''}`,
      ...flatten(node.children ?? [], `${above}${node.label} > `),
    ]);
  return flatten(await tree.getChildren(), '');
}
const row = async (pattern) => (await rows()).find((line) => pattern.test(line));

async function type(uri, before, after) {
  const document = await vscode.workspace.openTextDocument(uri);
  const at = document.getText().indexOf(before);
  const edit = new vscode.WorkspaceEdit();
  edit.replace(uri, new vscode.Range(document.positionAt(at), document.positionAt(at + before.length)), after);
  assert.ok(at >= 0 && (await vscode.workspace.applyEdit(edit)));
  return document;
}

describe('skillwright in the editor', () => {
  it('underlines a vague description and links a shadowed skill to its winner', async () => {
    const { document } = await vscode.window.showTextDocument(skill('schreibstil'));
    const shadowed = await until(() => finding(document.uri, 'shadowed-skill'), 'shadowed-skill');
    assert.equal(
      shadowed.relatedInformation[0].location.uri.fsPath,
      path.join(os.homedir(), '.claude/skills/schreibstil/SKILL.md'),
    );
    assert.equal(document.getText(finding(document.uri, 'vague-description').range), 'Hilft beim Schreiben');
  });

  it('treats a project skill as Markdown, and completes its keys', async () => {
    const { document } = await vscode.window.showTextDocument(skill('notes'));
    assert.equal(document.languageId, 'markdown');
    const { items } = await run('vscode.executeCompletionItemProvider', document.uri, new vscode.Position(3, 0));
    assert.ok(items.some(({ label }) => label === 'when_to_use'));
  });

  it('follows unsaved edits in the diagnostics and the tree', async () => {
    await until(() => finding(skill('notes'), 'misspelt-key'), 'misspelt-key');
    await type(skill('notes'), 'allowed_tools: Read', 'disable-model-invocation: true');
    await until(() => ours(skill('notes')).length === 0, 'no diagnostics');
    await until(() => row(/^Project > notes: .*manual-only · ~\d+ tokens$/), 'the manual-only row');
  });

  it('groups by name, with the loser beneath the winner', async () => {
    await run('skillwright.groupByName');
    assert.ok(await row(/^schreibstil > schreibstil: .*shadowed by personal/));
    await run('skillwright.groupByLevel');
  });

  it('notices a level outside the workspace that did not exist at the start, and a deleted skill', async () => {
    fs.cpSync(path.join(workspace, '../managed-later'), path.join(workspace, '../managed'), { recursive: true });
    await until(() => row(/^Enterprise > data-policy: .*model-only/), 'the enterprise skill');
    fs.rmSync(path.join(os.homedir(), '.claude/skills/schreibstil'), { recursive: true });
    await until(() => !finding(skill('schreibstil'), 'shadowed-skill'), 'the end of the shadowing');
  });

  it('previews exactly the prompt, runs nothing, and follows typing', async () => {
    await vscode.window.showTextDocument(skill('changes'));
    await run('skillwright.preview');
    const text = await until(previewText, 'the preview');
    assert.ok(
      text.startsWith(`Base directory for this skill: ${path.dirname(skill('changes').fsPath)}\n\n# Änderungen\n`),
    );
    assert.ok(text.includes('!`git status --short`'));
    await type(skill('changes'), 'drei Punkten', 'vier Punkten');
    await until(() => previewText().includes('vier Punkten'), 'the update');
  });

  it('moves a section to references/ in one edit', async () => {
    const document = await type(skill('deploy'), '# Deploy\n', '# Rollback\n\nRestore the last archive.\n\n# Deploy\n');
    const heading = document.positionAt(document.getText().indexOf('# Rollback'));
    const actions = async () =>
      run('vscode.executeCodeActionProvider', document.uri, new vscode.Range(heading, heading), 'refactor.extract');
    const move = await until(
      async () => (await actions()).find(({ title }) => title === 'Move section to references/'),
      'the refactoring',
    );
    await vscode.workspace.applyEdit(move.edit);
    const moved = await vscode.workspace.openTextDocument(
      path.join(workspace, '.claude/skills/deploy/references/rollback.md'),
    );
    assert.equal(moved.getText(), '# Rollback\n\nRestore the last archive.\n');
    assert.ok(document.getText().includes('(references/rollback.md)'));
  });

  it('renames the folder and the name together', async () => {
    await vscode.workspace.saveAll();
    await vscode.workspace.applyEdit(
      await run('vscode.executeDocumentRenameProvider', skill('notes'), new vscode.Position(1, 8), 'minutes'),
    );
    assert.ok((await vscode.workspace.openTextDocument(skill('minutes'))).getText().includes('name: minutes'));
    await until(() => row(/^Project > minutes/), 'the new row');
    await vscode.workspace.saveAll();
  });
});
