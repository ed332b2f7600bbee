import * as vscode from 'vscode';
import { countOf } from '../../../server/src/protocol/labels';
import type { SidebarTree } from '../../../server/src/protocol/tree';
import { openCommand, setContext } from '../commands';
import { currentFile, isWithin, projectName } from '../folders';
import { setTreeContext } from '../palette';
import { decorateRows } from './decorations';
import { group, icon, isNarrowed, type TreeNode, type TreeOptions } from './items';
import { projectNodes } from './nodes';
import { closed, openedSafely } from './opening';
import type { Trees } from './trees';

const DEFAULTS: TreeOptions = { byName: false, onlyProblems: false, order: 'name', query: '' };

/** The sidebar. */
export class SkillTree implements vscode.TreeDataProvider<TreeNode> {
  private readonly changed = new vscode.EventEmitter<undefined>();
  readonly onDidChangeTreeData = this.changed.event;
  readonly view: vscode.TreeView<TreeNode>;
  options: TreeOptions;
  private roots?: Promise<TreeNode[]>;
  private readonly parents = new WeakMap<TreeNode, TreeNode>();

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly trees: Trees,
  ) {
    this.options = { ...DEFAULTS, ...context.workspaceState.get('tree', {}), query: '' };
    this.view = vscode.window.createTreeView('skillwright.skills', { treeDataProvider: this, showCollapseAll: true });
    this.showOptions();
    context.subscriptions.push(
      this.view,
      this.changed,
      decorateRows(),
      trees.onDidChange((current) => {
        this.showTotals(current);
        this.redraw();
      }),
    );
  }

  getTreeItem(node: TreeNode): vscode.TreeItem {
    return node.opens ? { ...node, command: openCommand(node.opens.file, node.opens.line) } : node;
  }

  resolveTreeItem(item: vscode.TreeItem, node: TreeNode): vscode.TreeItem {
    return { ...item, tooltip: node.explain?.() };
  }

  getParent(node: TreeNode): TreeNode | undefined {
    return this.parents.get(node);
  }

  async getChildren(node?: TreeNode): Promise<TreeNode[]> {
    return node ? (node.children ?? []) : (this.roots ??= this.build());
  }

  choose(options: Partial<TreeOptions>): void {
    this.options = { ...this.options, ...options };
    void this.context.workspaceState.update('tree', this.options);
    this.showOptions();
    this.redraw();
  }

  /** The row of the skill that a file is, or is in the folder of. */
  async rowOf(file: string): Promise<TreeNode | undefined> {
    const below = (nodes: readonly TreeNode[]): TreeNode[] =>
      nodes.flatMap((node) => [node, ...below(node.children ?? [])]);
    const skills = below(await this.getChildren()).filter(({ contextValue }) => contextValue?.startsWith('skill'));
    const holders = skills.filter((node) => isWithin(node.file!.replace(/[\\/]SKILL\.md$/, ''), file));
    const innermost = holders.sort((a, b) => b.file!.length - a.file!.length);
    // A skill that is both published and loaded has two rows, and the user may have clicked either.
    const selected = innermost.find(
      ({ id, file: own }) => id === this.view.selection[0]?.id && own === innermost[0]!.file,
    );
    return selected ?? innermost[0];
  }

  private redraw(): void {
    this.roots = undefined;
    this.changed.fire(undefined);
  }

  private async build(): Promise<TreeNode[]> {
    const trees = await this.trees.current();
    this.showTotals(trees);
    setContext('treeLoaded', true);
    const folders = trees
      .map((tree) =>
        group(tree.project, projectName(tree.project), projectNodes(tree, this.options), { iconPath: icon('repo') }),
      )
      .filter(({ children }) => children?.length);
    // Several folders start as a list, with that of the open file unfolded.
    const current = folders.find(({ id }) => isWithin(id!, currentFile() ?? '')) ?? folders[0];
    const listed = folders.map((folder) => (folder === current || isNarrowed(this.options) ? folder : closed(folder)));
    const roots = openedSafely(trees.length === 1 ? (current?.children ?? []) : listed);
    const adopt = (parent: TreeNode): void => {
      for (const child of parent.children ?? []) {
        this.parents.set(child, parent);
        adopt(child);
      }
    };
    roots.forEach(adopt);
    return roots;
  }

  private showTotals(trees: readonly SidebarTree[]): void {
    setTreeContext(trees);
    const conflicts = trees.flatMap((tree) => [...tree.conflicts, ...(tree.published?.conflicts ?? [])]);
    const count = new Set(conflicts.map(({ kind, files }) => kind + files.join())).size;
    this.view.badge = count > 0 ? { value: count, tooltip: countOf(count, 'conflict') } : undefined;
  }

  private showOptions(): void {
    const { byName, onlyProblems, order, query } = this.options;
    this.view.description = order === 'name' ? undefined : `by ${order}`;
    setContext('byName', byName);
    setContext('onlyProblems', onlyProblems);
    setContext('hasQuery', query !== '');
    const filters = [onlyProblems && 'with problems', query && `that match "${query}"`].filter(Boolean);
    this.view.message = filters.length > 0 ? `Only skills ${filters.join(' ')}` : undefined;
  }
}
