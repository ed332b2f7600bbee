import type * as vscode from 'vscode';
import type { Plans } from '../changes/plans';
import { addCommand } from '../commands';
import { chooseFolder } from '../folders';

export function addBaseline(context: vscode.ExtensionContext, plans: Plans): void {
  addCommand(context, 'writeBaseline', async () => {
    const file = await chooseFolder();
    if (file === '') throw new Error('Open a project folder first. The baseline is stored there.');
    if (file !== undefined) await plans.carryOut({ kind: 'baseline', file }, true);
  });
}
