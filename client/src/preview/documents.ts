import * as vscode from 'vscode';
import { messageOf } from '../../../server/src/protocol/labels';
import { PreviewRequest, type EditorPreview, type PreviewParams } from '../../../server/src/protocol/preview';
import { PREVIEW_SCHEME } from '../columns';
import type { Server } from '../server';
import { FOLLOWING, isFollowing, lockedSubject, type Subject } from './addresses';

const SUBJECT_KEY = 'previewSubject';
const ARGUMENTS_KEY = 'previewArguments';

/** Stands in the document where there is no prompt to show. */
const failed = (text: string): EditorPreview => ({
  subject: '',
  text,
  marks: [{ start: 0, end: text.length, kind: 'placeholder', note: '' }],
  tokens: 0,
  commands: [],
  notes: [],
  lines: [],
});

/** Typing changes fewer lines than this, so the preview does not flicker for it. */
const MOST_EDITED_LINES = 40;

function isLargeChange(before: string, after: string): boolean {
  const linesOnlyIn = (text: string, other: string): number => {
    const known = new Set(other.split(/\r\n?|\n/));
    return text.split(/\r\n?|\n/).filter((line) => !known.has(line)).length;
  };
  return before !== '' && linesOnlyIn(before, after) + linesOnlyIn(after, before) > MOST_EDITED_LINES;
}

/** Read-only documents that hold exactly what the model gets. */
export class PreviewDocuments implements vscode.TextDocumentContentProvider {
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changed.event;
  private readonly loaded = new vscode.EventEmitter<void>();
  readonly onDidLoad = this.loaded.event;
  private readonly shown = new Map<string, EditorPreview>();
  /** Output stays until the prompt that it belongs to changes. */
  private readonly results = new Map<string, { before: string; after: EditorPreview }>();
  private readonly state: vscode.Memento;

  constructor(
    context: vscode.ExtensionContext,
    private readonly server: Server,
  ) {
    this.state = context.workspaceState;
    context.subscriptions.push(
      vscode.workspace.registerTextDocumentContentProvider(PREVIEW_SCHEME, this),
      server.onDidChange(() => this.reloadAll()),
      vscode.workspace.onDidChangeTextDocument(({ document }) => {
        if (document.uri.scheme === PREVIEW_SCHEME && document.getText() === '') this.changed.fire(document.uri);
      }),
      vscode.workspace.onDidCloseTextDocument(({ uri }) =>
        [this.shown, this.results].forEach((map) => map.delete(uri.toString())),
      ),
    );
  }

  async provideTextDocumentContent(uri: vscode.Uri): Promise<string> {
    const key = uri.toString();
    const params = this.paramsOf(uri);
    const fresh = params
      ? await this.server.request(PreviewRequest, params).catch((error: unknown) => failed(messageOf(error)))
      : failed('Open a skill to see its prompt here.');
    // The user has moved on to another skill, whose answer may have come first.
    if (JSON.stringify(params) !== JSON.stringify(this.paramsOf(uri))) return this.provideTextDocumentContent(uri);
    if (this.results.get(key)?.before !== fresh.text) this.results.delete(key);
    const wanted = this.results.get(key)?.after ?? fresh;
    // VS Code compares the old text with the new one, which takes seconds for two long skills. An empty text in between
    // spares it that.
    const old = vscode.workspace.textDocuments.find((document) => document.uri.toString() === key)?.getText() ?? '';
    const preview = isLargeChange(old, wanted.text) ? failed('') : wanted;
    this.shown.set(key, preview);
    this.loaded.fire();
    return preview.text;
  }

  previewOf(uri: vscode.Uri): EditorPreview | undefined {
    return this.shown.get(uri.toString());
  }

  subjectOf(uri: vscode.Uri): Subject | undefined {
    return isFollowing(uri) ? this.state.get(SUBJECT_KEY) : lockedSubject(uri);
  }

  paramsOf(uri: vscode.Uri): PreviewParams | undefined {
    const subject = this.subjectOf(uri);
    return subject && { ...subject, args: this.allArguments()[subject.file] };
  }

  follow(subject: Subject): void {
    void this.state.update(SUBJECT_KEY, subject);
    this.changed.fire(FOLLOWING);
  }

  setArguments(file: string, args: string): void {
    void this.state.update(ARGUMENTS_KEY, { ...this.allArguments(), [file]: args || undefined });
    this.reloadAll();
  }

  /** The arguments belong to a skill, so they follow its file, whether it is being previewed or not. */
  moveArguments(newPathOf: (file: string) => string | undefined): void {
    const entries = Object.entries(this.allArguments());
    const kept = entries.filter(([file]) => !newPathOf(file));
    if (kept.length === entries.length) return;
    const moved = entries.filter(([file]) => newPathOf(file)).map(([file, args]) => [newPathOf(file), args]);
    void this.state.update(ARGUMENTS_KEY, Object.fromEntries([...kept, ...moved]));
    this.reloadAll();
  }

  /** `before` is the prompt whose commands were run. */
  showOutput(uri: vscode.Uri, before: string, after: EditorPreview): void {
    this.results.set(uri.toString(), { before, after });
    this.changed.fire(uri);
  }

  private allArguments(): Record<string, string | undefined> {
    return this.state.get(ARGUMENTS_KEY, {});
  }

  private reloadAll(): void {
    for (const { uri } of vscode.workspace.textDocuments) if (uri.scheme === PREVIEW_SCHEME) this.changed.fire(uri);
  }
}
