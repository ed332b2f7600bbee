import * as vscode from 'vscode';
import type { TreeNode } from './items';

const { Collapsed, Expanded } = vscode.TreeItemCollapsibleState;

const isOpen = ({ collapsibleState }: TreeNode): boolean => collapsibleState === Expanded;

export const closed = (node: TreeNode): TreeNode => (isOpen(node) ? { ...node, collapsibleState: Collapsed } : node);

/**
 * Lets groups start open inside only the last open group among siblings.
 *
 * VS Code (seen in 1.114) asks for the children of open siblings in one batch, and collects each one's share on a timer
 * of its own. In a busy window, an open group inside an early sibling starts the next batch before the later timers
 * have fired, and those siblings are drawn empty. Once the last sibling has its share, no timer is left.
 */
export function openedSafely(siblings: readonly TreeNode[]): TreeNode[] {
  const last = siblings.findLast(isOpen);
  return siblings.map((node) => {
    if (!node.children) return node;
    return {
      ...node,
      children: openedSafely(isOpen(node) && node !== last ? node.children.map(closed) : node.children),
    };
  });
}
