import * as vscode from 'vscode';
import type { Location, Position } from 'vscode-languageclient/node';
import { askForText } from '../ask';
import { addCommand } from '../commands';
import { skillFileOf, type SkillTarget } from '../pick-skill';
import type { Server } from '../server';

export function addRename(context: vscode.ExtensionContext, server: Server, selectedRow: () => SkillTarget): void {
  // The code lens runs this, since VS Code's own command takes only its own types.
  addCommand(context, 'showReferences', (uri: string, position: Position, locations: Location[]) => {
    const convert = server.client.protocol2CodeConverter;
    const places = locations.map((location) => convert.asLocation(location));
    return vscode.commands.executeCommand(
      'editor.action.showReferences',
      convert.asUri(uri),
      convert.asPosition(position),
      places,
    );
  });
  // A key gets no row as its argument.
  addCommand(context, 'renameSelected', () => {
    const row = selectedRow();
    return row && vscode.commands.executeCommand('skillwright.rename', row);
  });
  addCommand(context, 'rename', async (target: SkillTarget) => {
    const file = await skillFileOf(server, target, 'Rename which skill?');
    const newName =
      file &&
      (await askForText({
        title: 'Rename Skill',
        prompt: 'Renames the folder, the name field and all references to the skill',
        value: file.split(/[\\/]/).at(-2),
      }));
    if (!newName) return;
    const { client } = server;
    const textDocument = { uri: client.code2ProtocolConverter.asUri(vscode.Uri.file(file)) };
    const sent = await client.sendRequest<object | null>('textDocument/rename', {
      textDocument,
      position: { line: 0, character: 0 },
      newName,
    });
    const edit = await client.protocol2CodeConverter.asWorkspaceEdit(sent);
    if (edit) await vscode.workspace.applyEdit(edit, { isRefactoring: true });
  });
}
