// A plan is shown in VS Code's own diff editor. A quick pick or a notification would cover part of it, so the question is
// asked by buttons in the editor's title bar and in the status bar.
import * as vscode from 'vscode';
import type { ChangedFile, PlanSummary } from '../../../server/src/protocol/changes';
import { addCommand, setContext } from '../commands';

const SCHEME = 'skillwright-changes';
const TITLE = 'Review: ';

/** The tab of several diffs has no input type of its own in the stable API, so its title tells it from the others. */
const reviewTabs = (): vscode.Tab[] =>
  vscode.window.tabGroups.all
    .flatMap((group) => group.tabs)
    .filter(({ label, input }) => label.startsWith(TITLE) && !(input instanceof vscode.TabInputText));

const keepActiveEditor = (): Thenable<unknown> => vscode.commands.executeCommand('workbench.action.keepEditor');

function statusButton(command: string, name: string, icon: string, priority: number): vscode.StatusBarItem {
  const item = vscode.window.createStatusBarItem(command, vscode.StatusBarAlignment.Left, priority);
  item.name = `Skillwright: ${name}`;
  item.text = `$(${icon}) ${name}`;
  item.command = `skillwright.${command}`;
  item.backgroundColor = new vscode.ThemeColor('statusBarItem.warningBackground');
  return item;
}

export class Reviews {
  private readonly texts = new Map<string, string>();
  private readonly buttons = [
    statusButton('applyChanges', 'Apply changes', 'check', -1),
    statusButton('discardChanges', 'Discard', 'close', -2),
  ];
  private answer?: (isApproved: boolean) => void;
  private lastReview: Promise<unknown>;

  constructor(context: vscode.ExtensionContext) {
    const { tabGroups } = vscode.window;
    context.subscriptions.push(
      ...this.buttons,
      vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
        provideTextDocumentContent: (uri) => this.texts.get(uri.toString()) ?? '',
      }),
      tabGroups.onDidChangeTabs(({ closed }) => {
        setContext(
          'showsReview',
          reviewTabs().some(({ isActive }) => isActive),
        );
        if (closed.some(({ label }) => label.startsWith(TITLE)) && reviewTabs().length === 0) this.answer?.(false);
      }),
    );
    addCommand(context, 'applyChanges', () => this.answer?.(true));
    addCommand(context, 'discardChanges', () => this.answer?.(false));
    // A tab can outlast a reload of the window, but its plan cannot.
    this.lastReview = Promise.resolve(tabGroups.close(reviewTabs()));
  }

  /** Shows a plan until the user applies it, discards it or closes its tab. An earlier one is discarded. */
  approves(plan: PlanSummary): Promise<boolean> {
    this.answer?.(false);
    const review = (): Promise<boolean> => this.review(plan);
    return (this.lastReview = this.lastReview.then(review, review));
  }

  private async review({ command, notes, files, otherChanges }: PlanSummary): Promise<boolean> {
    const stamp = Date.now();
    const side = (label: string, name: string, text: string | undefined): vscode.Uri | undefined => {
      if (text === undefined) return undefined;
      const path = `/${label.replaceAll('\\', '/').replace(/^\/+/, '')}`;
      const uri = vscode.Uri.from({ scheme: SCHEME, path, query: `${name} ${stamp}` });
      this.texts.set(uri.toString(), text);
      return uri;
    };
    const others = otherChanges.trimEnd() || (files.length === 0 ? 'Only line endings or permissions change.' : '');
    const summary = [notes.join('\n'), others].filter(Boolean).join('\n\n');
    const shown: ChangedFile[] = [
      // The diff editor wraps the long lines of Markdown, but not those of plain text.
      ...(summary ? [{ label: 'Summary.md', after: summary }] : []),
      ...files.filter(({ before }) => before !== undefined),
      ...files.filter(({ before }) => before === undefined),
    ];
    const resources = shown.map(({ label, before, after }) => {
      const [left, right] = [side(label, 'before', before), side(label, 'after', after)];
      return [right ?? left, left, right];
    });

    const answered = new Promise<boolean>((resolve) => (this.answer = resolve));
    try {
      // The review opens as a preview tab. It must not push out the skill, or be pushed out by a look at another file.
      await keepActiveEditor();
      await vscode.commands.executeCommand('vscode.changes', TITLE + command, resources);
      await keepActiveEditor();
      this.showButtons(true);
      return await answered;
    } finally {
      this.answer = undefined;
      this.showButtons(false);
      await vscode.window.tabGroups.close(reviewTabs());
      this.texts.clear();
    }
  }

  private showButtons(isReviewing: boolean): void {
    setContext('isReviewing', isReviewing);
    for (const button of this.buttons)
      if (isReviewing) button.show();
      else button.hide();
  }
}
