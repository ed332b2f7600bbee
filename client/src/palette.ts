// The `when` clauses in package.json show a command only where it has something to work on. These are their context keys,
// apart from `isSkill`, which the status bar sets.
import * as vscode from 'vscode';
import { StoredDataRequest } from '../../server/src/protocol/palette';
import type { SidebarTree } from '../../server/src/protocol/tree';
import { setContext } from './commands';
import type { Server } from './server';

export function setTreeContext(trees: readonly SidebarTree[]): void {
  const sections = trees.flatMap((tree) => (tree.published ? [tree, tree.published] : [tree]));
  const rows = sections.flatMap(({ skills, subagents }) => [...skills, ...subagents]);
  const outheisRows = trees.flatMap(({ outheis }) =>
    outheis ? [...outheis.agents.flatMap(({ files }) => files), ...outheis.unloaded] : [],
  );
  const keys = {
    hasSkills: rows.length > 0,
    hasOutheis: outheisRows.length > 0,
    hasSeveralAgents: trees.some(({ agents }) => agents),
    hasDrift: rows.some(({ drift }) => drift),
    hasProblems:
      [...rows, ...outheisRows].some(({ problems }) => problems.errors + problems.warnings > 0) ||
      sections.some(({ fileProblems, conflicts }) => fileProblems.length + conflicts.length > 0),
  };
  for (const [key, value] of Object.entries(keys)) setContext(key, value);
}

/** A new result or backup need not change any skill, so the commands that store one call this. */
export function updateStoredContext(server: Server): void {
  server
    .request(StoredDataRequest)
    .then((stored) => Object.entries(stored).forEach(([key, value]) => setContext(key, value)))
    .catch(() => undefined);
}

export function followStoredData(context: vscode.ExtensionContext, server: Server): void {
  const update = (): void => {
    if (server.isStarted) updateStoredContext(server);
  };
  // The command line may have written results, in the editor's terminal or in another window.
  const watcher = vscode.workspace.createFileSystemWatcher('**/evals/{results,results/*.json}', false, true);
  context.subscriptions.push(
    watcher,
    watcher.onDidCreate(update),
    watcher.onDidDelete(update),
    vscode.window.onDidChangeWindowState(update),
    server.onDidChange(update),
  );
}
