import {
  type ClientCapabilities,
  type Connection,
  DidChangeWatchedFilesNotification,
  type Disposable,
} from 'vscode-languageserver/node';
import { watchesOf, type Workspace } from '../api';
import { isInside } from '../platform/paths';
import { uriOf } from './convert';

/** Keeps the client watching the workspace, and the folders of the other levels. */
export class Watchers {
  private registered = '';
  private registration?: Promise<Disposable>;

  constructor(
    private readonly connection: Connection,
    private readonly workspace: Workspace,
  ) {}

  async update(capabilities: ClientCapabilities, folders: readonly string[]): Promise<void> {
    const support = capabilities.workspace?.didChangeWatchedFiles;
    if (!support?.dynamicRegistration) return;
    const outside = this.workspace.projects.all
      .flatMap(watchesOf)
      .filter(({ folder }) => !folders.some((own) => isInside(this.workspace.files.path, own, folder)));
    const watches = new Map(outside.map((watch) => [`${watch.folder}/${watch.pattern}`, watch]));
    const key = `${[...watches.keys()].join('\n')}\n`;
    if (key === this.registered) return;

    const watchers = [...watches].map(([glob, { folder, pattern }]) => ({
      globPattern: support.relativePatternSupport ? { baseUri: uriOf(folder), pattern } : glob,
    }));
    const previous = this.registration;
    this.registered = key;
    this.registration = this.connection.client.register(DidChangeWatchedFilesNotification.type, {
      watchers: [{ globPattern: '**/*' }, ...watchers],
    });
    await this.registration;
    (await previous)?.dispose();
  }
}
