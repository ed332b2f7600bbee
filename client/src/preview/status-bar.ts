import * as vscode from 'vscode';
import { countOf, shortTokens } from '../../../server/src/protocol/labels';
import { CostRequest } from '../../../server/src/protocol/preview';
import { PREVIEW_SCHEME } from '../columns';
import { setContext } from '../commands';
import { fileOf } from '../folders';
import { isSkillDocument, type Server } from '../server';

/** While a preview has the focus, it is the file beside it. */
function measuredDocument(): vscode.TextDocument | undefined {
  const { activeTextEditor, visibleTextEditors } = vscode.window;
  if (activeTextEditor?.document.uri.scheme !== PREVIEW_SCHEME) return activeTextEditor?.document;
  return visibleTextEditors.find(({ document }) => document.uri.scheme === 'file')?.document;
}

/** Shows what the open skill costs, and tells the menus whether the editor holds a skill. */
export function addStatusBar(context: vscode.ExtensionContext, server: Server): vscode.StatusBarItem {
  const item = vscode.window.createStatusBarItem('skillwright.cost', vscode.StatusBarAlignment.Right, 200);
  item.name = 'Skill Cost';
  item.command = 'skillwright.preview';

  async function update(): Promise<void> {
    const document = measuredDocument();
    const mayBeSkill =
      document?.uri.scheme === 'file' &&
      fileOf(document.uri).endsWith('.md') &&
      (server.isStarted || isSkillDocument(document));
    const cost = mayBeSkill
      ? await server.request(CostRequest, { file: fileOf(document.uri) }).catch(() => null)
      : null;
    if (document !== measuredDocument()) return;
    setContext('isSkill', cost !== null);
    if (!cost) return item.hide();
    item.text = `$(${cost.isOversized ? 'warning' : 'symbol-numeric'}) ${cost.listing > 0 ? shortTokens(cost.listing) : '0'} always · ${shortTokens(cost.invocation)} on invocation`;
    item.tooltip = [
      `Estimated cost of /${cost.command} in ${cost.hostName}${cost.view === 'installed' ? ', as installed' : ''}`,
      `Always, in the listing: ${countOf(cost.listing, 'token')}`,
      ...(cost.remark ? [cost.remark] : []),
      `On invocation: ${countOf(cost.invocation, 'token')}`,
      'Click to preview the assembled prompt.',
    ].join('\n');
    item.show();
  }

  context.subscriptions.push(item, server.onDidChange(update), vscode.window.onDidChangeActiveTextEditor(update));
  void update();
  return item;
}
