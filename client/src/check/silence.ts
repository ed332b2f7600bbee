import * as vscode from 'vscode';
import { SilenceRequest, type SilenceEdit } from '../../../server/src/protocol/editing';
import { capitalise } from '../../../server/src/protocol/labels';
import { scopesFor, SILENCE_SCOPES, type Silenceable } from '../../../server/src/protocol/silencing';
import { askToPick } from '../ask';
import { addCommand } from '../commands';
import { folderOf } from '../folders';
import type { Server } from '../server';

/** Outside a workspace folder, nobody expects a quick fix to write a file. */
async function mayWrite(configFile: string, skillFile: string): Promise<boolean> {
  if (folderOf(skillFile) || folderOf(configFile)) return true;
  const detail = `The skill is outside the open folders, so the setting will be written to ${configFile}.`;
  return (
    (await vscode.window.showWarningMessage('Write outside the workspace?', { modal: true, detail }, 'Write')) !==
    undefined
  );
}

export function addSilence(context: vscode.ExtensionContext, server: Server): void {
  addCommand(context, 'silence', async (finding: Silenceable) => {
    const items = scopesFor(finding).map((scope) => ({ label: capitalise(SILENCE_SCOPES[scope]), scope }));
    const picked = await askToPick(items, { title: `Silence ${finding.rule}`, placeHolder: 'Where?' });
    if (!picked) return;
    const request = (): Promise<SilenceEdit> => server.request(SilenceRequest, { ...finding, scope: picked.scope });
    const { configFile } = await request();
    if (!(await mayWrite(configFile, finding.file))) return;

    const isConfig = ({ uri }: vscode.TextDocument): boolean =>
      uri.toString() === vscode.Uri.file(configFile).toString();
    const hadUnsavedText = vscode.workspace.textDocuments.find(isConfig)?.isDirty;
    // Asked again, as the file may have changed while the question was open.
    const { edit } = await request();
    if (!(await vscode.workspace.applyEdit(await server.client.protocol2CodeConverter.asWorkspaceEdit(edit))))
      throw new Error(`${configFile} could not be changed.`);
    if (!hadUnsavedText) await vscode.workspace.textDocuments.find(isConfig)?.save();
  });
}
