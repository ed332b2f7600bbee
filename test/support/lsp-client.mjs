import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from 'vscode-languageserver/node';

import { URI } from 'vscode-uri';

/** As VS Code spells it: on Windows, with the drive's letter in lower case. */
export const uriOf = (file) => URI.file(file).toString();

/** Talks real LSP to a started `skillwright lsp --stdio`. */
export async function connect(child, folders, initializationOptions, capabilities = {}) {
  const connection = createMessageConnection(
    new StreamMessageReader(child.stdout),
    new StreamMessageWriter(child.stdin),
  );
  const latest = new Map();
  /** By URI, the checks that wait for its diagnostics. */
  const waiting = new Map();
  connection.onNotification('textDocument/publishDiagnostics', (params) => {
    latest.set(params.uri, params);
    for (const check of waiting.get(params.uri) ?? []) check();
  });
  connection.onRequest('client/registerCapability', () => null);
  connection.onRequest('client/unregisterCapability', () => null);
  connection.listen();
  await connection.sendRequest('initialize', {
    processId: null,
    capabilities,
    initializationOptions,
    workspaceFolders: folders.map((folder) => ({ uri: uriOf(folder), name: folder })),
  });
  await connection.sendNotification('initialized', {});

  let version = 0;
  const diagnostics = (file, isWanted = () => true) =>
    new Promise((resolve) => {
      const uri = uriOf(file);
      const check = () => {
        const params = latest.get(uri);
        if (!params || !isWanted(params.diagnostics, params.version)) return;
        waiting.get(uri).delete(check);
        resolve(params.diagnostics);
      };
      waiting.set(uri, (waiting.get(uri) ?? new Set()).add(check));
      check();
    });
  const send = (method, file, document, rest) => {
    const sent = ++version;
    connection.sendNotification(`textDocument/${method}`, {
      textDocument: { uri: uriOf(file), version: sent, ...document },
      ...rest,
    });
    return diagnostics(file, (_, seen) => seen === sent);
  };
  return {
    diagnostics,
    open: (file, text) => send('didOpen', file, { languageId: 'markdown', text }),
    change: (file, text) => send('didChange', file, {}, { contentChanges: [{ text }] }),
    request: (method, params = {}, ...token) => connection.sendRequest(method, params, ...token),
    notify: (method, params) => connection.sendNotification(method, params),
    onNotification: (method, listen) => connection.onNotification(method, listen),
    close() {
      connection.dispose();
      child.kill();
    },
  };
}
