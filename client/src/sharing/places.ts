import * as vscode from 'vscode';
import type { OwnLevel } from '../../../server/src/protocol';

export const inside = (folder: string, name: string): vscode.Uri => vscode.Uri.joinPath(vscode.Uri.file(folder), name);

export async function pickLevel(title: string): Promise<OwnLevel | undefined> {
  const levels = [
    { label: 'project', description: '.claude/skills, shared through the repository' },
    { label: 'personal', description: '~/.claude/skills, in all your projects' },
    { label: 'enterprise', description: 'the managed folder, for all users of this machine' },
  ] as const;
  return (await vscode.window.showQuickPick(levels, { title, placeHolder: 'At which level?' }))?.label;
}
