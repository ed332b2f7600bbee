import { isDeepStrictEqual } from 'node:util';
import * as vscode from 'vscode';
import type { ViewName } from '../../../server/src/protocol/common';
import { type Installs, InstallsRequest } from '../../../server/src/protocol/installs';
import { rowsOf, traitsAmong } from '../../../server/src/protocol/labels';
import type { SidebarTree, SkillRow } from '../../../server/src/protocol/tree';
import { openFile, sourceColumn } from '../columns';
import { addCommand } from '../commands';
import { projectName } from '../folders';
import type { Server } from '../server';
import type { TreeNode } from '../tree/items';
import { budgetSentences, sectionId, sectionsOf } from '../tree/sections';
import type { Trees } from '../tree/trees';
import type { FromPage, InstallsSection, OverviewSection, ToPage } from './messages';

const VIEW_TYPE = 'skillwright.overview';
const VIEW_TITLES: Record<ViewName, string> = { installed: 'Published, as installed', here: 'On this machine' };

const titleFor = (project: string, title: string, isOneOfSeveral: boolean): string =>
  isOneOfSeveral ? `${projectName(project)}: ${title}` : title;

const installsSectionFor = (installs: Installs, isOneOfSeveral: boolean): InstallsSection => ({
  id: `installs ${installs.project}`,
  title: titleFor(installs.project, 'Install routes', isOneOfSeveral),
  installs,
});

function sectionsFor(tree: SidebarTree, isOneOfSeveral: boolean): OverviewSection[] {
  const { published, here } = sectionsOf(tree);
  const shown = published ? [published, ...(here.rows.length > 0 ? [here] : [])] : [here];
  return shown.map((section) => {
    const traitsOf = traitsAmong(rowsOf(section.tree));
    const stateOf = (row: SkillRow): string =>
      traitsOf(row).join(' · ') || (row.status === 'active' ? 'active' : 'not installed');
    return {
      id: section.id,
      title: titleFor(tree.project, VIEW_TITLES[section.view], isOneOfSeveral),
      host: section.host,
      agents: section.tree.agents ?? [],
      budget: section.tree.budget,
      advice: section.tree.advice,
      sentences: budgetSentences(section),
      rows: section.rows.map((row) => ({ ...row, state: stateOf(row) })),
      problems: tree.fileProblems.map((problem) => ({
        ...problem,
        place: vscode.workspace.asRelativePath(problem.file),
      })),
    };
  });
}

/** The page holds no text of any skill. That arrives as data, and is only ever set as text. */
function pageOf(webview: vscode.Webview, folder: vscode.Uri): string {
  const address = (name: string): string => webview.asWebviewUri(vscode.Uri.joinPath(folder, name)).toString();
  const policy = `default-src 'none'; script-src ${webview.cspSource}; style-src ${webview.cspSource}`;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<link rel="stylesheet" href="${address('overview.css')}">
</head>
<body><script src="${address('overview.js')}"></script></body>
</html>`;
}

/** The page with the listing's budget and the table of all skills. There is one, and it survives a reload. */
export class Overview {
  private panel?: vscode.WebviewPanel;
  private wanted?: string;
  private installs: readonly Installs[] = [];

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly server: Server,
    private readonly trees: Trees,
  ) {
    addCommand(context, 'overview', (row?: Pick<TreeNode, 'file' | 'view'>) => this.open(row));
    context.subscriptions.push(
      trees.onDidChange(() => this.update()),
      server.onDidChange(() => void this.updateInstalls()),
      vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
        deserializeWebviewPanel: (panel) => Promise.resolve(this.adopt(panel)),
      }),
    );
  }

  private async open(row?: Pick<TreeNode, 'file' | 'view'>): Promise<void> {
    this.wanted = row?.file && row.view && sectionId(row.file, row.view);
    if (!this.panel) {
      const column = sourceColumn() ?? vscode.ViewColumn.Active;
      return this.adopt(vscode.window.createWebviewPanel(VIEW_TYPE, 'Skills overview', column));
    }
    const wasVisible = this.panel.visible;
    this.panel.reveal();
    // A hidden page loads again, and then asks by itself.
    if (wasVisible) await this.update();
  }

  private adopt(panel: vscode.WebviewPanel): void {
    const folder = vscode.Uri.joinPath(this.context.extensionUri, 'dist');
    this.panel?.dispose();
    this.panel = panel;
    panel.onDidDispose(() => (this.panel = undefined));
    panel.webview.onDidReceiveMessage((message: FromPage) => this.answer(message));
    panel.webview.options = { enableScripts: true, localResourceRoots: [folder] };
    panel.webview.html = pageOf(panel.webview, folder);
  }

  private async answer(message: FromPage): Promise<void> {
    if (message.kind === 'usage') return vscode.commands.executeCommand('skillwright.usage');
    if (message.kind === 'open') return void (await openFile(message.file, message.line));
    await this.update();
    await this.updateInstalls();
    for (const { project } of await this.trees.current()) this.trees.recountLater(project);
  }

  /** Only this page shows the routes, so they are worked out only while it is visible, and the rest does not wait. */
  private async updateInstalls(): Promise<void> {
    if (!this.panel?.visible) return;
    try {
      const installs = await this.server.request(InstallsRequest);
      if (isDeepStrictEqual(installs, this.installs)) return;
      this.installs = installs;
      await this.update();
    } catch (error) {
      this.server.client.warn('The install routes could not be loaded.', error, false);
    }
  }

  private async update(): Promise<void> {
    const trees = await this.trees.current();
    if (!this.panel?.visible) return;
    const message: ToPage = {
      sections: trees.flatMap((tree) => [
        ...sectionsFor(tree, trees.length > 1),
        ...this.installs
          .filter(({ project }) => project === tree.project)
          .map((installs) => installsSectionFor(installs, trees.length > 1)),
      ]),
      show: this.wanted,
    };
    this.wanted = undefined;
    await this.panel.webview.postMessage(message);
  }
}
