import * as vscode from 'vscode';
import { isSkillDocument, mayBeSubagent, type Server } from '../server';

const SERVER_KINDS: unknown[] = [vscode.CompletionItemKind.Property, vscode.CompletionItemKind.Value];

function startsWordInFrontmatter(document: vscode.TextDocument, at: vscode.Position): boolean {
  const before = document.getText(new vscode.Range(new vscode.Position(0, 0), at));
  return before.startsWith('---') && !before.includes('\n---') && /[\s[,]$/.test(before);
}

/** What is offered where the cursor has got to, provided that it is still on this line. */
async function itemsAtCursor(document: vscode.TextDocument, line: number): Promise<vscode.CompletionItem[]> {
  for (;;) {
    const editor = vscode.window.activeTextEditor;
    if (editor?.document !== document || editor.selection.active.line !== line) return [];
    const { version } = document;
    const cursor = editor.selection.active;
    const { items } = await vscode.commands.executeCommand<vscode.CompletionList>(
      'vscode.executeCompletionItemProvider',
      document.uri,
      cursor,
    );
    // A quick typist may have finished the word meanwhile.
    if (version === document.version && cursor.isEqual(editor.selection.active)) return items;
  }
}

/**
 * Opens the completion list at the first letter of a key or value. Markdown has no quick suggestions,
 * and turning them on would open a list for each word of prose too.
 */
export function addSuggestWhileTyping(context: vscode.ExtensionContext, server: Server): void {
  context.subscriptions.push(
    vscode.workspace.onDidChangeTextDocument(async ({ document, contentChanges: [change], reason }) => {
      const isLetterTyped = change && reason === undefined && /^[a-z]$/i.test(change.text);
      if (!isLetterTyped || !server.isStarted || !(isSkillDocument(document) || mayBeSubagent(document))) return;
      const { start } = change.range;
      if (!startsWordInFrontmatter(document, start)) return;
      const items = await itemsAtCursor(document, start.line);
      // Where the server has nothing, as in a description, the editor would offer the document's words.
      if (items.some(({ kind }) => SERVER_KINDS.includes(kind)))
        await vscode.commands.executeCommand('editor.action.triggerSuggest', { auto: true });
    }),
  );
}
