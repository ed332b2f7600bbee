import * as vscode from 'vscode';
import { Plans } from './changes/plans';
import { addBaseline } from './check/baseline';
import { addSilence } from './check/silence';
import { addCommand } from './commands';
import { addDistill } from './distill/command';
import { addRename } from './editing/rename';
import { addInsertSnippet } from './editing/snippet';
import { addSplit } from './editing/split';
import { addSuggestWhileTyping } from './editing/suggest';
import { addEvalCommands } from './evals/commands';
import { addTestExplorer } from './evals/test-explorer';
import { addTune } from './evals/tune';
import { addUsage } from './evals/usage';
import { watchNewSkillFolders } from './new-folders';
import { CLAUDE_CODE } from './hosts/claude-code';
import { Overview } from './overview/panel';
import { followStoredData } from './palette';
import { addPreviews } from './preview/commands';
import { addStatusBar } from './preview/status-bar';
import { isSkillDocument, mayBeSubagent, Server } from './server';
import { addSharingCommands } from './sharing/commands';
import { addTreeCommands } from './tree/commands';
import { addSwitchAgent } from './tree/switch-agent';
import { Trees } from './tree/trees';
import { SkillTree } from './tree/view';

let running: Server | undefined;

/** Every Markdown file activates the extension, so the server waits until there is a skill, a subagent or a plugin to serve. */
async function startForSkills(context: vscode.ExtensionContext, server: Server): Promise<void> {
  async function startIfNeeded(): Promise<void> {
    if (server.isStarted) return;
    const hasSkills =
      vscode.workspace.textDocuments.some(isSkillDocument) ||
      (
        await vscode.workspace.findFiles(
          `**/{${['SKILL.md', ...CLAUDE_CODE.componentSigns].join(',')}}`,
          '**/node_modules/**',
          1,
        )
      ).length > 0;
    if (hasSkills) await server.start();
  }
  // Another program may write the first skill. Of a new tree, the editor often reports only the top folder.
  const watcher = vscode.workspace.createFileSystemWatcher('**/{SKILL.md,skills,skills/*,.*}', false, true, true);
  context.subscriptions.push(
    watcher,
    watcher.onDidCreate(startIfNeeded),
    vscode.workspace.onDidOpenTextDocument((document) =>
      isSkillDocument(document) ? server.start() : mayBeSubagent(document) && startIfNeeded(),
    ),
  );
  await startIfNeeded();
}

/** What it returns is for the editor tests. */
export function activate(context: vscode.ExtensionContext): { tree: SkillTree; statusBar: vscode.StatusBarItem } {
  const server = (running = new Server(context));
  const trees = new Trees(context, server);
  const tree = new SkillTree(context, trees);
  watchNewSkillFolders(context, server, trees);
  addTreeCommands(context, server, trees, tree);
  new Overview(context, server, trees);
  const previews = addPreviews(context, server, trees);
  addSwitchAgent(context, server, trees, previews);
  addSilence(context, server);
  addInsertSnippet(context, server);
  const statusBar = addStatusBar(context, server);
  const plans = new Plans(context, server);
  addSuggestWhileTyping(context, server);
  addRename(context, server, () => tree.view.selection.find(({ contextValue }) => contextValue?.startsWith('skill')));
  addSplit(context, server, plans);
  addBaseline(context, plans);
  addSharingCommands(context, server, plans);
  addDistill(context, server, plans);
  addEvalCommands(context, server);
  addTune(context, server, plans);
  addUsage(context, trees, plans);
  addTestExplorer(context, server);
  followStoredData(context, server);
  addCommand(context, 'showLog', () => server.client.outputChannel.show());

  void startForSkills(context, server);
  return { tree, statusBar };
}

export function deactivate(): Promise<void> | undefined {
  return running?.dispose();
}
