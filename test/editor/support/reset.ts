import * as vscode from 'vscode';
import { executeCommand, tabs } from './editor';
import { until } from './until';
import { rereadDisk, restoreFiles } from './workspace';

const undoings: (() => unknown)[] = [];

/** For what `resetEditor` does not know of. It runs even if the test fails. */
export function afterThisTest(undo: () => unknown) {
  undoings.unshift(undo);
}

/** Leaves the editors and the files as they were at the start, so that no test depends on another. */
export async function resetEditor() {
  for (const undo of undoings.splice(0)) await undo();
  // An unsaved document would make closing ask a question.
  await vscode.workspace.saveAll();
  await executeCommand('workbench.action.closeAllEditors');
  await executeCommand('workbench.action.closePanel');
  await until(() => tabs().length === 0, 'the editors to close');
  restoreFiles();
  await rereadDisk();
}
