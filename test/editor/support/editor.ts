// What the user sees in the editor, and what they type.
import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { eventually, until } from './until';

export const extension = vscode.extensions.getExtension('skillwright.skillwright')!;
export const activate = async () => extension.activate();
export const { executeCommand } = vscode.commands;

/** Shows a file, and waits until commands would take it for the active one. */
export async function show(file: string) {
  const { document } = await vscode.window.showTextDocument(vscode.Uri.file(file));
  await showsFile(file);
  return document;
}

export const showsFile = (file: string) =>
  eventually(() => {
    const document = vscode.window.activeTextEditor?.document;
    assert.equal(document?.uri.fsPath, file);
    return document!;
  });

/** Waits until a visible document of this scheme matches. */
export const showsText = (scheme: string, pattern: RegExp) =>
  eventually(() => {
    const editor = vscode.window.visibleTextEditors.find(({ document }) => document.uri.scheme === scheme);
    assert.ok(editor, `No ${scheme} document is visible.`);
    assert.match(editor.document.getText(), pattern);
    return editor.document;
  });

/** Waits until one side of the changes under review has a file that matches. */
export const reviewShows = (side: 'before' | 'after', pattern: RegExp) =>
  until(
    () =>
      vscode.workspace.textDocuments.find(
        (document) =>
          document.uri.scheme === 'skillwright-changes' &&
          document.uri.query.startsWith(side) &&
          pattern.test(document.getText()),
      ),
    `${pattern} in the review`,
  );

export const previewLenses = async (uri: vscode.Uri) =>
  (await executeCommand('vscode.executeCodeLensProvider', uri)).map(({ command }) => command.title).join('\n');

export const tabs = () => vscode.window.tabGroups.all.flatMap((group) => group.tabs);

export const showsTab = (title: RegExp) =>
  until(() => tabs().find(({ label, isActive }) => isActive && title.test(label)), `the tab ${title}`);

/** Edits without saving. */
export async function replaceText(document: vscode.TextDocument, before: string, after: string) {
  const start = document.getText().indexOf(before);
  assert.ok(start >= 0, `The document lacks "${before}".`);
  const range = new vscode.Range(document.positionAt(start), document.positionAt(start + before.length));
  const edit = new vscode.WorkspaceEdit();
  edit.replace(document.uri, range, after);
  assert.ok(await vscode.workspace.applyEdit(edit));
}

/** VS Code checks skills too, so its own diagnostics are left out. */
export const findings = (file: string) =>
  vscode.languages.getDiagnostics(vscode.Uri.file(file)).filter(({ source }) => source === 'skillwright');

export const finding = (file: string, rule: string) => findings(file).find(({ code }) => code.value === rule);
