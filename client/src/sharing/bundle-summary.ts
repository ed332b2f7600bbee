import * as vscode from 'vscode';
import type { PlanSummary } from '../../../server/src/protocol/changes';
import { sourceColumn } from '../columns';
import { addCommand } from '../commands';

const SCHEME = 'skillwright-bundle';
const INDENT = '    ';

type Outcome = Pick<PlanSummary, 'notes' | 'instructions'>;

const headingOf = (purpose: string): string => `${purpose}:`;

function textOf({ notes, instructions = [] }: Outcome): string {
  const blocks = instructions.flatMap(({ purpose, commands }) => [
    headingOf(purpose),
    commands.map((command) => INDENT + command).join('\n'),
  ]);
  return `${['# The bundle is written', ...blocks, ...notes].join('\n\n')}\n`;
}

/** A read-only page on a finished bundle. A notification would cut its commands off, and then disappear. */
export class BundleSummary implements vscode.TextDocumentContentProvider, vscode.CodeLensProvider {
  private readonly outcomes: Outcome[] = [];

  constructor(context: vscode.ExtensionContext) {
    context.subscriptions.push(
      vscode.workspace.registerTextDocumentContentProvider(SCHEME, this),
      vscode.languages.registerCodeLensProvider({ scheme: SCHEME }, this),
    );
    addCommand(context, 'copyCommands', async (text: string) => {
      await vscode.env.clipboard.writeText(text);
      vscode.window.setStatusBarMessage('$(check) Copied', 3000);
    });
  }

  async show({ notes, instructions }: Outcome): Promise<void> {
    const query = String(this.outcomes.push({ notes, instructions }) - 1);
    const uri = vscode.Uri.from({ scheme: SCHEME, path: '/Bundle.md', query });
    await vscode.window.showTextDocument(uri, { preview: false, viewColumn: sourceColumn() });
  }

  provideTextDocumentContent({ query }: vscode.Uri): string {
    const outcome = this.outcomes[Number(query)];
    return outcome ? textOf(outcome) : '';
  }

  provideCodeLenses(document: vscode.TextDocument): vscode.CodeLens[] {
    const lines = document.getText().split('\n');
    return (this.outcomes[Number(document.uri.query)]?.instructions ?? []).map(({ purpose, commands }) => {
      const firstCommand = lines.indexOf(headingOf(purpose)) + 2;
      const copy = { title: 'Copy', command: 'skillwright.copyCommands', arguments: [commands.join('\n')] };
      return new vscode.CodeLens(document.lineAt(firstCommand).range, copy);
    });
  }
}
