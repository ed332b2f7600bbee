import path from 'node:path';
import * as vscode from 'vscode';
import type { Move } from '../../../server/src/protocol/changes';
import { fileOf, isWithin } from '../folders';
import { spellings } from './unsaved';

const moved = new vscode.EventEmitter<vscode.FileRenameEvent['files']>();

/** The server moves folders on the disk, so VS Code's own event for renamed files does not fire. */
export const onDidMoveFolders = moved.event;

interface MovingTab {
  readonly from: vscode.Uri;
  readonly to: vscode.Uri;
  readonly options: vscode.TextDocumentShowOptions;
  readonly isVisible: boolean;
}

const allTabs = (): vscode.Tab[] => vscode.window.tabGroups.all.flatMap((group) => group.tabs);

const uriOf = ({ input }: vscode.Tab): vscode.Uri | undefined =>
  input instanceof vscode.TabInputText && input.uri.scheme === 'file' ? input.uri : undefined;

const isSame = (a: vscode.Uri | undefined, b: vscode.Uri): boolean => a?.toString() === b.toString();

/** Call this before the move, while the links that lead to the open files still resolve. */
export function tabsToMove(moves: readonly Move[]): MovingTab[] {
  return allTabs().flatMap((tab) => {
    const from = uriOf(tab);
    const [to] = (from ? spellings(fileOf(from)) : []).flatMap((file) =>
      moves
        .filter((move) => isWithin(move.from, file))
        .map((move) => path.join(move.to, path.relative(move.from, file))),
    );
    if (!from || !to) return [];
    const { viewColumn } = tab.group;
    const editor = vscode.window.visibleTextEditors.find(
      (each) => each.viewColumn === viewColumn && isSame(each.document.uri, from),
    );
    const options = { viewColumn, selection: editor?.selection, preview: false, preserveFocus: !tab.group.isActive };
    return [{ from, to: vscode.Uri.file(to), options, isVisible: tab.isActive }];
  });
}

/** Text that was typed while the files were being moved goes to the new place, still unsaved. */
async function carryUnsavedText({ from, to, options }: MovingTab): Promise<void> {
  const old = vscode.workspace.textDocuments.find(({ uri, isDirty }) => isDirty && isSame(uri, from));
  if (!old) return;
  const { lineCount } = await vscode.workspace.openTextDocument(to);
  const edit = new vscode.WorkspaceEdit();
  edit.replace(to, new vscode.Range(0, 0, lineCount, 0), old.getText());
  if (!(await vscode.workspace.applyEdit(edit))) return;
  await vscode.window.showTextDocument(old, { viewColumn: options.viewColumn });
  await vscode.commands.executeCommand('workbench.action.revertAndCloseActiveEditor');
}

/** Reopens each tab at its new place. Saving in a tab that stayed behind would bring back the old folder. */
export async function followMoves(moves: readonly Move[], tabs: readonly MovingTab[]): Promise<void> {
  // Each new tab opens before the old one closes, since VS Code closes a group that becomes empty.
  for (const tab of tabs) {
    await vscode.commands.executeCommand('vscode.open', tab.to, { ...tab.options, background: !tab.isVisible });
    await carryUnsavedText(tab);
  }
  const stale = allTabs().filter((tab) => tabs.some(({ from }) => isSame(uriOf(tab), from)));
  await vscode.window.tabGroups.close(stale, true);
  moved.fire(moves.map(({ from, to }) => ({ oldUri: vscode.Uri.file(from), newUri: vscode.Uri.file(to) })));
}
