import * as vscode from 'vscode';
import type { SidebarTree } from '../../../server/src/protocol/tree';
import { askToPick } from '../ask';
import { PREVIEW_SCHEME } from '../columns';
import { addCommand, plainText } from '../commands';
import { chooseFolder, projectName } from '../folders';
import type { PreviewDocuments } from '../preview/documents';
import type { Server } from '../server';
import type { TreeNode } from './items';
import { treeAt, type Trees } from './trees';

type Choice = vscode.QuickPickItem & { id?: string };

function choicesFor({ agents = [], allAgents, hostId, isAgentChosen, automaticAgentName }: SidebarTree): Choice[] {
  const described = (...words: (string | false)[]): string => words.filter(Boolean).join(' · ');
  return [
    { label: 'Automatic', description: described(automaticAgentName, !isAgentChosen && 'current') },
    { label: '', kind: vscode.QuickPickItemKind.Separator },
    ...allAgents.map(({ id, name }) => ({
      id,
      label: name,
      description: described(
        agents.some((used) => used.id === id) && 'used in this project',
        isAgentChosen && id === hostId && 'current',
      ),
    })),
  ];
}

/** Switches one project: that of the clicked row or preview, or else that of the active editor. */
export function addSwitchAgent(
  context: vscode.ExtensionContext,
  server: Server,
  trees: Trees,
  previews: PreviewDocuments,
): void {
  async function placeOf(target?: vscode.Uri | TreeNode): Promise<string | undefined> {
    if (target && !(target instanceof vscode.Uri)) return target.file;
    const uri = target ?? vscode.window.activeTextEditor?.document.uri;
    return (uri?.scheme === PREVIEW_SCHEME ? previews.previewOf(uri)?.project : undefined) ?? chooseFolder();
  }

  addCommand(context, 'switchAgent', async (target?: vscode.Uri | TreeNode) => {
    const place = await placeOf(target);
    const tree = place === undefined ? undefined : treeAt(await trees.current(), place);
    if (!tree) return;
    const title = plainText(`Show the skills of ${projectName(tree.project)} for which agent?`);
    const picked = await askToPick(choicesFor(tree), { title });
    if (picked) await server.showAgent(tree.project, picked.id);
  });
}
