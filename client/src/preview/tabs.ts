import { existsSync } from 'node:fs';
import * as vscode from 'vscode';
import type { Move } from '../../../server/src/protocol/changes';
import { CostRequest } from '../../../server/src/protocol/preview';
import { followMoves, onDidMoveFolders, tabsToMove } from '../changes/moved-tabs';
import { previewColumn, previewTabs } from '../columns';
import { fileOf, isWithin } from '../folders';
import type { Server } from '../server';
import type { Trees } from '../tree/trees';
import { FOLLOWING, isFollowing, lockedUri, type Subject } from './addresses';
import type { PreviewDocuments } from './documents';

/** Opens the previews, and keeps them on their skills. */
export class PreviewTabs {
  constructor(
    context: vscode.ExtensionContext,
    private readonly server: Server,
    trees: Trees,
    private readonly documents: PreviewDocuments,
  ) {
    context.subscriptions.push(
      vscode.window.onDidChangeActiveTextEditor((editor) => this.followEditor(editor)),
      vscode.workspace.onDidRenameFiles(({ files }) => this.followRename(files)),
      onDidMoveFolders((moves) => this.followRename(moves)),
      trees.onDidMoveSkills((moves) => this.followMoveOnDisk(moves)),
    );
  }

  /** Beside the source, in the column that already holds a preview if there is one. */
  async open(subject: Subject): Promise<void> {
    this.documents.follow(subject);
    const own = previewTabs().find(({ uri }) => isFollowing(uri));
    const viewColumn = own?.tab.group.viewColumn ?? previewColumn() ?? vscode.ViewColumn.Beside;
    await vscode.window.showTextDocument(FOLLOWING, { viewColumn, preserveFocus: true, preview: false });
  }

  /** Shows another subject in the same place, locked or following. */
  async replace(old: vscode.Uri, subject: Subject, isLocked = !isFollowing(old)): Promise<void> {
    const uri = isLocked ? lockedUri(subject) : FOLLOWING;
    if (!isLocked) this.documents.follow(subject);
    if (uri.toString() === old.toString()) return;
    const tabsOfOld = (): vscode.Tab[] =>
      previewTabs()
        .filter((each) => each.uri.toString() === old.toString())
        .map(({ tab }) => tab);
    const viewColumn = tabsOfOld()[0]?.group.viewColumn;
    await vscode.window.showTextDocument(uri, { viewColumn, preserveFocus: true, preview: false });
    await vscode.window.tabGroups.close(tabsOfOld(), true);
  }

  private async followEditor(editor: vscode.TextEditor | undefined): Promise<void> {
    const uri = editor?.document.uri;
    if (uri?.scheme !== 'file' || !previewTabs().some((tab) => isFollowing(tab.uri))) return;
    const file = fileOf(uri);
    // The tab of a skill that has been moved or deleted stays open.
    if (!existsSync(file)) return;
    const isSkill = await this.server.request(CostRequest, { file }).catch(() => null);
    const subject = this.documents.subjectOf(FOLLOWING);
    if (!isSkill || subject?.file === file || vscode.window.activeTextEditor?.document !== editor?.document) return;
    this.documents.follow({ file, mode: subject?.mode === 'listing' ? 'listing' : 'invocation' });
  }

  private async followRename(renames: vscode.FileRenameEvent['files']): Promise<void> {
    const newPathOf = (file: string): string | undefined => {
      const rename = renames.find(({ oldUri }) => isWithin(fileOf(oldUri), file));
      return rename && fileOf(rename.newUri) + file.slice(fileOf(rename.oldUri).length);
    };
    this.documents.moveArguments(newPathOf);
    for (const { uri } of previewTabs()) {
      const subject = this.documents.subjectOf(uri);
      const file = subject && newPathOf(subject.file);
      if (file) await this.replace(uri, { ...subject, file });
    }
  }

  /**
   * After a move by another program, the tab of a previewed skill follows too, or its edits would no longer reach the
   * preview. A tab with unsaved text is left alone, and the focus stays where it is, such as in the terminal.
   */
  private async followMoveOnDisk(moves: readonly Move[]): Promise<void> {
    const previewed = previewTabs().map(({ uri }) => this.documents.subjectOf(uri)?.file);
    const unsaved = vscode.workspace.textDocuments.filter(({ isDirty }) => isDirty).map(({ uri }) => fileOf(uri));
    const ofSources = moves.filter(
      ({ from }) => previewed.includes(from) && !unsaved.includes(from) && !existsSync(from),
    );
    const tabs = tabsToMove(ofSources).map((tab) => ({ ...tab, options: { ...tab.options, preserveFocus: true } }));
    await followMoves(moves, tabs);
  }
}
