import * as vscode from 'vscode';
import { askForText, askToPick } from '../ask';
import { sourceColumn } from '../columns';
import { addCommand } from '../commands';
import { chooseFolder, currentFile, fileOf, folderOf } from '../folders';
import type { Server } from '../server';
import { addRowClicks } from './clicks';
import type { TreeNode } from './items';
import { treeAt, type Trees } from './trees';
import type { SkillTree } from './view';

const WINDOWS = { large: 1_000_000, small: 200_000 };
const ORDERS = [
  { label: 'Name', order: 'name' },
  { label: 'Tokens', detail: 'One list, with the largest prompt first', order: 'tokens' },
  { label: 'Description', detail: "The largest share of the listing's budget first", order: 'description' },
  { label: 'Problems', detail: 'The most errors first, then the most warnings', order: 'problems' },
] as const;

async function sort(tree: SkillTree): Promise<void> {
  const items = ORDERS.map((item) => ({ ...item, description: item.order === tree.options.order ? 'current' : '' }));
  const picked = await askToPick(items, { title: 'Sort the skills by' });
  if (picked) tree.choose({ order: picked.order });
}

/** The tree follows each key. VS Code's own search would miss the rows of collapsed groups. */
async function find(tree: SkillTree): Promise<void> {
  const before = tree.options.query;
  const use = (query: string): undefined => void tree.choose({ query: query.trim() });
  const prompt = 'Words from its name or description';
  use((await askForText({ title: 'Find a Skill', prompt, value: before, validateInput: use })) ?? before);
}

async function reveal(tree: SkillTree): Promise<void> {
  const file = currentFile();
  if (file && !(await tree.rowOf(file))) tree.choose({ query: '', onlyProblems: false });
  const row = file && (await tree.rowOf(file));
  if (!row) throw new Error('The open file is not part of a skill.');
  await tree.view.reveal(row, { focus: true });
}

/** As the explorer does, and under its setting. */
async function followEditor(tree: SkillTree): Promise<void> {
  const uri = vscode.window.activeTextEditor?.document.uri;
  if (!tree.view.visible || uri?.scheme !== 'file' || !vscode.workspace.getConfiguration('explorer').get('autoReveal'))
    return;
  const row = await tree.rowOf(fileOf(uri));
  if (row && row.id !== tree.view.selection[0]?.id) await tree.view.reveal(row);
}

/** The setting changes where it is set, or else for the user. */
async function switchWindow(trees: Trees, row?: TreeNode): Promise<void> {
  const place = row?.file ?? (await chooseFolder());
  if (place === undefined) return;
  const tree = treeAt(await trees.current(), place);
  if (tree && !tree.followsWindowSetting)
    throw new Error(
      `The context window setting does not affect the listing of ${tree.hostName}, so it was not changed.`,
    );
  const configuration = vscode.workspace.getConfiguration('skillwright', folderOf(place));
  const { workspaceFolderValue, workspaceValue } = configuration.inspect('contextWindow') ?? {};
  const { Global, Workspace, WorkspaceFolder } = vscode.ConfigurationTarget;
  const unlessInFolder = workspaceValue === undefined ? Global : Workspace;
  await configuration.update(
    'contextWindow',
    tree?.budget.contextWindow === WINDOWS.large ? WINDOWS.small : WINDOWS.large,
    workspaceFolderValue === undefined ? unlessInFolder : WorkspaceFolder,
  );
}

export function addTreeCommands(context: vscode.ExtensionContext, server: Server, trees: Trees, tree: SkillTree): void {
  addRowClicks(context);
  addCommand(context, 'groupByName', () => tree.choose({ byName: true }));
  addCommand(context, 'groupByLevel', () => tree.choose({ byName: false }));
  addCommand(context, 'showProblems', () => tree.choose({ onlyProblems: true }));
  addCommand(context, 'showAll', () => tree.choose({ onlyProblems: false, query: '' }));
  addCommand(context, 'sort', () => sort(tree));
  addCommand(context, 'find', () => find(tree));
  addCommand(context, 'reveal', () => reveal(tree));
  addCommand(context, 'refresh', () => server.refresh());
  addCommand(context, 'switchWindow', (row?: TreeNode) => switchWindow(trees, row));
  addCommand(context, 'compareWithWinner', ({ file, winnerFile, label }: TreeNode) =>
    vscode.commands.executeCommand(
      'vscode.diff',
      vscode.Uri.file(winnerFile!),
      vscode.Uri.file(file!),
      `${label as string}: winner ↔ shadowed`,
      { viewColumn: sourceColumn() },
    ),
  );
  // A redraw in between may take the row away, and then there is nothing to show.
  const follow = (): void => void followEditor(tree).catch(() => undefined);
  context.subscriptions.push(
    vscode.window.onDidChangeActiveTextEditor(follow),
    tree.view.onDidChangeVisibility(follow),
  );
}
