import { TextDocument } from 'vscode-languageserver-textdocument';
import {
  type ClientCapabilities,
  createConnection,
  FileChangeType,
  TextDocuments,
  TextDocumentSyncKind,
} from 'vscode-languageserver/node';
import { version } from '../../../package.json';
import { disk } from '../node/disk';
import { thisSystem } from '../node/system';
import { CHANGED_NOTIFICATION, type InitializationOptions, type Settings, TRUSTED_NOTIFICATION } from '../protocol';
import { violations } from '../schemas/validate';
import { config as configSchema } from '../schemas/validators.generated.mjs';
import { Service } from '../service';
import { asRecord, unique } from '../text/values';
import { diagnosticOf, fileOf, openUris, uriOf } from './convert';
import { addEvalRequests } from './eval-requests';
import { addLanguageFeatures, LANGUAGE_CAPABILITIES } from './language-features';
import { addPlanRequests } from './plan-requests';
import { addViewRequests } from './view-requests';
import { Watchers } from './watchers';

/** Leaves out settings that are unset or of the wrong kind, so that the configuration file or the default applies. */
function usable(sent: unknown): Settings {
  const wrong = violations(configSchema, asRecord(sent)).flatMap(({ kind, path }) =>
    kind === 'wrong-value' ? [path[0]] : [],
  );
  const isUsable = ([key, value]: [string, unknown]): boolean =>
    Boolean(value) && !wrong.includes(key) && (key !== 'project' || typeof value === 'string');
  return Object.fromEntries(Object.entries(asRecord(sent)).filter(isUsable));
}

/** `flags` come from the command line; the client's settings beat them. */
export function serve(flags: Settings = {}): void {
  const connection = process.argv.includes('--node-ipc')
    ? createConnection()
    : createConnection(process.stdin, process.stdout);
  const documents = new TextDocuments(TextDocument);
  const logError = (error: unknown): void =>
    connection.console.error(String(error instanceof Error ? error.stack : error));
  const published = new Map<string, string>();
  let capabilities: ClientCapabilities = {};
  let folders: string[] = [];
  let settings: Settings = {};
  let client: InitializationOptions = {};

  function publish(file: string, isShown = true, always = false): void {
    const diagnostics = isShown
      ? service
          .projectOf(file)
          .findings(file)
          .map((finding) => diagnosticOf(service.files, finding))
      : [];
    const text = JSON.stringify(diagnostics);
    if (always || text !== (published.get(file) ?? '[]')) {
      connection
        .sendDiagnostics({ uri: uriOf(file), version: documents.get(uriOf(file))?.version, diagnostics })
        .catch(logError);
    }
    if (diagnostics.length > 0) published.set(file, text);
    else published.delete(file);
  }

  const service: Service = new Service(disk, thisSystem(), {
    onError: logError,
    onSettled() {
      const others = service.projects.flatMap((project) => project.otherProblems().map(({ file }) => file));
      const shown = new Set([...service.openFiles, ...others]);
      for (const file of unique([...shown, ...published.keys()])) publish(file, shown.has(file));
      connection.sendNotification(CHANGED_NOTIFICATION).catch(logError);
      watchers.update(capabilities, folders).catch(logError);
    },
  });
  const watchers = new Watchers(connection, service);
  const configure = (): void => service.configure(folders, { ...flags, ...settings });

  connection.onInitialize((params) => {
    const roots = params.workspaceFolders?.map(({ uri }) => uri) ?? (params.rootUri ? [params.rootUri] : []);
    folders = roots.filter((uri) => uri.startsWith('file:')).map(fileOf);
    capabilities = params.capabilities;
    client = asRecord(params.initializationOptions);
    settings = usable(client.settings);
    configure();
    return {
      serverInfo: { name: 'skillwright', version },
      capabilities: {
        ...LANGUAGE_CAPABILITIES,
        textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
        workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
      },
    };
  });
  connection.onInitialized(() => {
    connection.console.info(`skillwright ${version} serves ${folders.join(', ') || 'no folder'}`);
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
    const sent = asRecord(params.settings).skillwright;
    if (sent) settings = usable(sent);
    configure();
  });
  connection.onDidChangeWatchedFiles(({ changes }) =>
    service.diskChanged(
      changes.map(({ uri, type }) => ({ file: fileOf(uri), isNew: type === FileChangeType.Created })),
    ),
  );
  connection.onNotification(TRUSTED_NOTIFICATION, () => void (client = { ...client, isTrusted: true }));

  documents.onDidChangeContent(({ document }) => {
    const file = fileOf(document.uri);
    openUris.set(file, document.uri);
    service.edit(file, document.getText().replace(/^\ufeff/, ''));
    // The findings of a JSON file come with the catalog, a moment later.
    if (!file.endsWith('.json')) publish(file, true, true);
  });
  documents.onDidSave(() => {
    // A client that watches no files tells of a change only so.
    if (!capabilities.workspace?.didChangeWatchedFiles?.dynamicRegistration) service.diskChanged();
  });
  documents.onDidClose(({ document }) => {
    const file = fileOf(document.uri);
    publish(file, false);
    openUris.delete(file);
    service.close(file);
  });

  addLanguageFeatures(connection, service, () => client.isTrusted !== undefined);
  for (const add of [addViewRequests, addEvalRequests, addPlanRequests])
    add({ connection, service, isTrusted: () => client.isTrusted === true });
  documents.listen(connection);
  connection.listen();
}

if (require.main === module) serve();
