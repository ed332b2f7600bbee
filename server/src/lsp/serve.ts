import { TextDocument } from 'vscode-languageserver-textdocument';
import {
  type ClientCapabilities,
  CodeLensRefreshRequest,
  createConnection,
  FileChangeType,
  TextDocuments,
  TextDocumentSyncKind,
} from 'vscode-languageserver/node';
import { version } from '../../../package.json';
import { recoverChanges, usableSettings, Workspace } from '../api';
import { unique } from '../base/collections';
import { asRecord } from '../base/values';
import { disk } from '../platform/disk';
import { tuneForQuickStart } from '../platform/engine';
import { thisSystem } from '../platform/this-system';
import {
  ChangedNotification,
  type InitializationOptions,
  type Settings,
  TrustedNotification,
} from '../protocol/common';
import { addChanges, addSharing } from './changes';
import { fileOf, isFileUri, openUris } from './convert';
import { DiagnosticsPublisher } from './diagnostics';
import { addEditing, EDITING_CAPABILITIES } from './editing';
import { addEvals } from './evals';
import { addNavigation, addRename, type Client, FILE_OPERATIONS, NAVIGATION_CAPABILITIES } from './navigation';
import { addDistill, addPreview, addStoredData, addTree, addUsage } from './views';
import { Watchers } from './watchers';

/** `flags` come from the command line; the client's settings beat them. */
export function serve(flags: Settings = {}): void {
  tuneForQuickStart();
  const connection = process.argv.includes('--node-ipc')
    ? createConnection()
    : createConnection(process.stdin, process.stdout);
  const documents = new TextDocuments(TextDocument);
  const logError = (error: unknown): void =>
    connection.console.error(String(error instanceof Error ? error.stack : error));

  let capabilities: ClientCapabilities = {};
  let folders: string[] = [];
  let settings: Settings = {};
  let folderSettings = new Map<string, Settings>();
  let client: InitializationOptions = {};
  let hintedProjects: Workspace['projects'] | undefined;

  const workspace: Workspace = new Workspace(disk, thisSystem(), {
    onError: logError,
    whenSent: (): Promise<void> => diagnostics.lastSending,
    onSettled() {
      diagnostics.publishAll().catch(logError);
      connection.sendNotification(ChangedNotification).catch(logError);
      if (capabilities.workspace?.codeLens?.refreshSupport)
        connection.sendRequest(CodeLensRefreshRequest.type).catch(logError);
      watchers.update(capabilities, folders).catch(logError);
      // The limit and the tokenizer come from the configuration, which is read anew only with the projects.
      if (hintedProjects !== workspace.projects && capabilities.workspace?.inlayHint?.refreshSupport)
        connection.languages.inlayHint.refresh().catch(logError);
      hintedProjects = workspace.projects;
    },
  });
  const watchers = new Watchers(connection, workspace);
  const diagnostics = new DiagnosticsPublisher(connection, workspace, (uri) => documents.get(uri)?.version);

  function takeSettings(general: unknown, byFolder: unknown): void {
    settings = usableSettings(general);
    const own = Object.entries(asRecord(byFolder));
    folderSettings = new Map(own.map(([uri, sent]) => [fileOf(uri), usableSettings(sent)]));
  }

  function configure(): void {
    const roots = folders.map((folder) => ({
      folder,
      settings: { ...flags, ...(folderSettings.get(folder) ?? settings) },
    }));
    workspace.configure(roots, { ...flags, ...settings });
  }

  connection.onInitialize((params) => {
    const roots = params.workspaceFolders?.map(({ uri }) => uri) ?? (params.rootUri ? [params.rootUri] : []);
    folders = roots.filter(isFileUri).map(fileOf);
    capabilities = params.capabilities;
    client = asRecord(params.initializationOptions);
    takeSettings(client.settings, client.folderSettings);
    configure();
    return {
      serverInfo: { name: 'skillwright', version },
      capabilities: {
        ...EDITING_CAPABILITIES,
        ...NAVIGATION_CAPABILITIES,
        textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
        workspace: {
          workspaceFolders: { supported: true, changeNotifications: true },
          fileOperations: FILE_OPERATIONS,
        },
      },
    };
  });
  connection.onInitialized(() => {
    connection.console.info(`skillwright ${version} serves ${folders.join(', ') || 'no folder'}`);
    for (const project of unique([...workspace.projects.all, workspace.projectOf(thisSystem().home)])) {
      const recovered = recoverChanges(project.primary);
      if (!recovered) continue;
      connection.console.warn(recovered);
      workspace.diskChanged();
    }
    if (!capabilities.workspace?.workspaceFolders) return;
    connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
      folders = [
        ...folders.filter((folder) => !removed.some(({ uri }) => fileOf(uri) === folder)),
        ...added.map(({ uri }) => fileOf(uri)),
      ];
      configure();
    });
  });
  connection.onDidChangeConfiguration((params) => {
    const sent = asRecord(params.settings);
    if (sent.skillwright) takeSettings(sent.skillwright, sent.folderSettings);
    configure();
  });
  connection.onDidChangeWatchedFiles(({ changes }) =>
    workspace.diskChanged(
      changes.map(({ uri, type }) => ({ file: fileOf(uri), isNew: type === FileChangeType.Created })),
    ),
  );
  connection.onNotification(TrustedNotification, () => {
    client = { ...client, isTrusted: true };
  });

  documents.onDidChangeContent(({ document }) => {
    if (!isFileUri(document.uri)) return;
    const file = fileOf(document.uri);
    openUris.set(file, document.uri);
    workspace.edit(file, document.getText().replace(/^\ufeff/, ''));
    // The findings of a JSON file come with the catalog, a moment later.
    if (!file.endsWith('.json')) diagnostics.publish(file, true);
  });
  documents.onDidSave(({ document }) => {
    // Some clients watch no files, and a watcher can miss a folder that was created a moment ago.
    if (!capabilities.workspace?.didChangeWatchedFiles?.dynamicRegistration) workspace.diskChanged();
    else if (isFileUri(document.uri)) workspace.diskChanged([{ file: fileOf(document.uri), isNew: false }]);
  });
  documents.onDidClose(({ document }) => {
    if (!isFileUri(document.uri)) return;
    const file = fileOf(document.uri);

    openUris.delete(file);
    workspace.close(file);
  });

  const context = { connection, workspace, isTrusted: () => client.isTrusted === true };
  addEditing(context, () => client.isTrusted !== undefined);
  const editor = (): Client => ({ capabilities, hasMarkdownSupport: client.hasMarkdownSupport === true });
  addNavigation(context, editor);
  addRename(context, editor);
  for (const add of [addTree, addPreview, addChanges, addSharing, addEvals, addUsage, addDistill, addStoredData])
    add(context);
  documents.listen(connection);
  connection.listen();
}
