import * as vscode from 'vscode';
import { CostRequest } from '../../../server/src/protocol/preview';
import { onDidMoveFolders } from '../changes/moved-tabs';
import { previewColumn, previewTabs } from '../columns';
import { fileOf, isWithin } from '../folders';
import type { Server } from '../server';
import { FOLLOWING, isFollowing, lockedUri, type Subject } from './addresses';
import type { PreviewDocuments } from './documents';

/** Opens the previews, and keeps them on their skills. */
export class PreviewTabs {
  constructor(
    context: vscode.ExtensionContext,
    private readonly server: Server,
    private readonly documents: PreviewDocuments,
  ) {
    context.subscriptions.push(
      vscode.window.onDidChangeActiveTextEditor((editor) => this.followEditor(editor)),
      vscode.workspace.onDidRenameFiles(({ files }) => this.followRename(files)),
      onDidMoveFolders((moves) => this.followRename(moves)),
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
    const isSkill = await this.server.request(CostRequest, { file }).catch(() => null);
    const subject = this.documents.subjectOf(FOLLOWING);
    if (!isSkill || subject?.file === file || vscode.window.activeTextEditor?.document !== editor?.document) return;
    this.documents.follow({ file, mode: subject?.mode === 'listing' ? 'listing' : 'invocation' });
  }

  private async followRename(renames: vscode.FileRenameEvent['files']): Promise<void> {
    for (const { uri } of previewTabs()) {
      const { args, ...subject } = this.documents.paramsOf(uri) ?? { file: '', mode: 'listing' };
      const rename = renames.find(({ oldUri }) => isWithin(fileOf(oldUri), subject.file));
      if (!rename) continue;
      const file = fileOf(rename.newUri) + subject.file.slice(fileOf(rename.oldUri).length);
      this.documents.setArguments(file, args ?? '');
      await this.replace(uri, { ...subject, file });
    }
  }
}
