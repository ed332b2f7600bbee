// The server writes a plan to the disk, so the editor's Undo knows only of the open document's new text. This takes the
// plan's other files along. A workspace edit would do that by itself, but its Undo deletes a new file while the old text
// is still unsaved, and closing the tab would then lose the text altogether.
import fs from 'node:fs';
import * as vscode from 'vscode';
import { messageOf } from '../../../server/src/protocol/labels';
import { plainText } from '../commands';
import { fileOf } from '../folders';
import type { AppliedPlan, Plans } from './plans';
import { saveWithin } from './unsaved';

const { Undo, Redo } = vscode.TextDocumentChangeReason;

interface UndoablePlan {
  /** The editor remembers what can be undone in a file even while it is closed. */
  readonly file: string;
  readonly textBefore: string;
  readonly textAfter: string;
  readonly otherFiles: readonly string[];
  isUndone: boolean;
  /** Restoring this leads to the other state. */
  backup?: string;
  /** What the other files held after the last step. */
  contents: readonly (string | undefined)[];
}

const contentsOf = (files: readonly string[]): (string | undefined)[] =>
  files.map((file) => (fs.existsSync(file) ? fs.readFileSync(file, 'latin1') : undefined));

export class PlanUndo {
  private undoable: UndoablePlan[] = [];
  private work = Promise.resolve();

  constructor(
    context: vscode.ExtensionContext,
    private readonly plans: Plans,
  ) {
    context.subscriptions.push(vscode.workspace.onDidChangeTextDocument((event) => this.follow(event)));
  }

  /** Call this once the document shows the plan's text. */
  add(document: vscode.TextDocument, textBefore: string, { paths, backup }: AppliedPlan): void {
    const file = fileOf(document.uri);
    const otherFiles = paths.filter((each) => each !== file);
    // A new edit empties the editor's list of what can be redone.
    this.undoable = this.undoable.filter((plan) => plan.file !== file || !plan.isUndone);
    const contents = contentsOf(otherFiles);
    this.undoable.push({
      file,
      textBefore,
      textAfter: document.getText(),
      otherFiles,
      isUndone: false,
      backup,
      contents,
    });
  }

  private follow({ document, reason }: vscode.TextDocumentChangeEvent): void {
    if (reason !== Undo && reason !== Redo) return;
    const plan = this.undoable.findLast(
      (each) =>
        each.file === fileOf(document.uri) &&
        document.getText() === (reason === Undo ? each.textBefore : each.textAfter),
    );
    if (!plan || plan.isUndone === (reason === Undo)) return;
    plan.isUndone = reason === Undo;
    // Keys come faster than files are written, so the steps take turns.
    this.work = this.work
      .then(() => this.restoreOtherFiles(plan, document))
      .catch((error: unknown) => void vscode.window.showErrorMessage(plainText(messageOf(error))));
  }

  private async restoreOtherFiles(plan: UndoablePlan, document: vscode.TextDocument): Promise<void> {
    const { file, otherFiles, backup } = plan;
    // If this step fails or is discarded, the files no longer go with either text.
    plan.backup = undefined;
    if (!backup) return;
    if (!(await document.save()) && document.isDirty)
      throw new Error(`${file} could not be saved, so the other files were not changed.`);
    await saveWithin(otherFiles);
    const wereEdited = contentsOf(otherFiles).some((content, index) => content !== plan.contents[index]);
    const applied = await this.plans.apply({ kind: 'restore', file, backup, except: file }, () => wereEdited);
    plan.backup = applied?.backup;
    plan.contents = contentsOf(otherFiles);
  }
}
