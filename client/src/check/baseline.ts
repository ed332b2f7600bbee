import type * as vscode from 'vscode';
import type { Plans } from '../changes/plans';
import { addCommand } from '../commands';
import { chooseFolder } from '../folders';

export function addBaseline(context: vscode.ExtensionContext, plans: Plans): void {
  addCommand(context, 'writeBaseline', async () => {
    const file = await chooseFolder();
    if (file === '') throw new Error('A baseline belongs to a project. Open its folder first.');
    if (file !== undefined) await plans.carryOut({ kind: 'baseline', file }, true);
  });
}
