import * as vscode from 'vscode';
import { messageOf } from '../../server/src/protocol/labels';

/**
 * Notifications turn `[text](command:…)` into a link, and labels `$(name)` into an icon. A skill's text must do
 * neither.
 */
export const plainText = (text: string): string => text.replaceAll('](', ']\u200a(').replaceAll('$(', '$\u200a(');

/** Registers `skillwright.<name>`. A refusal is shown in its own words. */
export function addCommand<Args extends unknown[]>(
  context: vscode.ExtensionContext,
  name: string,
  run: (...args: Args) => unknown,
): void {
  context.subscriptions.push(
    vscode.commands.registerCommand(`skillwright.${name}`, async (...args: Args) => {
      try {
        return await run(...args);
      } catch (error) {
        void vscode.window.showErrorMessage(plainText(messageOf(error)));
        return undefined;
      }
    }),
  );
}

export const setContext = (key: string, value: unknown): void =>
  void vscode.commands.executeCommand('setContext', `skillwright.${key}`, value);

export const openCommand = (file: string, line?: number): vscode.Command => ({
  title: 'Open',
  command: 'skillwright.openRow',
  arguments: [file, line],
});

export async function requireTrust(what: string): Promise<boolean> {
  if (vscode.workspace.isTrusted) return true;
  const manage = 'Manage Workspace Trust';
  if ((await vscode.window.showWarningMessage(`${what} only in a trusted workspace.`, manage)) === manage) {
    await vscode.commands.executeCommand('workbench.trust.manage');
  }
  return false;
}
