import * as vscode from 'vscode';

export interface TreeNode extends vscode.TreeItem {
  readonly children?: TreeNode[];
  /** For the commands in a row's menu. */
  readonly file?: string;
  readonly winnerFile?: string;
  readonly agent?: string;
}

export interface TreeOptions {
  readonly byName: boolean;
  readonly onlyProblems: boolean;
}

export const WARNING = 'list.warningForeground';
export const ERROR = 'list.errorForeground';
export const MUTED = 'disabledForeground';

export const icon = (id: string, colour?: string): vscode.ThemeIcon =>
  new vscode.ThemeIcon(id, colour ? new vscode.ThemeColor(colour) : undefined);

export const group = (id: string, label: string, children: TreeNode[], rest: Partial<TreeNode> = {}): TreeNode => ({
  id,
  label,
  children,
  collapsibleState: vscode.TreeItemCollapsibleState.Expanded,
  ...rest,
});
