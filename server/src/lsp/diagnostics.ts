import type { Connection } from 'vscode-languageserver/node';
import { findingsOf, type Workspace } from '../api';
import type { Finding } from '../base/finding';
import type { Task } from '../base/task';
import { diagnosticOf, uriOf } from './convert';

/** Sends the findings of the open files at once, and those of the rest of the workspace in the background. */
export class DiagnosticsPublisher {
  /** What the client shows, as JSON, for the files that have any. */
  private readonly sent = new Map<string, string>();
  private newestRound = 0;
  lastSending = Promise.resolve();

  constructor(
    private readonly connection: Connection,
    private readonly workspace: Workspace,
    private readonly versionOf: (uri: string) => number | undefined,
  ) {}

  /** A document that has changed gets an answer `always`, since a client may wait for that of its version. */
  publish(file: string, always = false): void {
    this.send(file, findingsOf(this.workspace.projectOf(file), file), always);
  }

  publishAll(): Promise<void> {
    for (const file of this.workspace.openFiles) this.publish(file);
    return this.workspace.inBackground(this.publishClosed(++this.newestRound));
  }

  private *publishClosed(round: number): Task<void> {
    const gone = new Set(this.sent.keys());
    for (const file of this.workspace.reportedFiles()) {
      if (file !== undefined) {
        this.publish(file);
        gone.delete(file);
      }
      yield;
      if (round !== this.newestRound) return;
    }
    for (const file of gone) if (!this.workspace.openFiles.has(file)) this.send(file, []);
  }

  private send(file: string, findings: readonly Finding[], always = false): void {
    const diagnostics = findings.map((finding) => diagnosticOf(this.workspace.files, finding));
    const text = JSON.stringify(diagnostics);
    const uri = uriOf(file);
    // It fails only when the client has gone.
    if (always || text !== (this.sent.get(file) ?? '[]'))
      this.lastSending = this.connection
        .sendDiagnostics({ uri, version: this.versionOf(uri), diagnostics })
        .catch(() => undefined);
    if (diagnostics.length > 0) this.sent.set(file, text);
    else this.sent.delete(file);
  }
}
