import {
  type CodeAction as LspCodeAction,
  CompletionItemKind,
  type Position,
  type ServerCapabilities,
} from 'vscode-languageserver/node';
import {
  codeActionsAt,
  completionsAt,
  documentLinks,
  FIX_ALL_KIND,
  hoverAt,
  inlayHintsIn,
  silencing,
  type CodeAction,
} from '../api';
import { uniqueBy } from '../base/collections';
import { slice, type Span } from '../base/span';
import { linesOfSource } from '../platform/source';
import { SilenceRequest, type Filling } from '../protocol/editing';
import { diagnosticOf, fileOf, isFileUri, rangeOf, uriOf, workspaceEditOf } from './convert';
import { stalePathActions } from './navigation';
import { handle, type RequestContext } from './requests';

export const EDITING_CAPABILITIES: ServerCapabilities = {
  completionProvider: { triggerCharacters: [...'$({/'] },
  hoverProvider: true,
  inlayHintProvider: true,
  documentLinkProvider: {},
  codeActionProvider: { codeActionKinds: ['quickfix', 'refactor.extract', 'refactor.rewrite', FIX_ALL_KIND] },
};

const { Property, Value, File, Folder, Variable } = CompletionItemKind;
const ITEM_KINDS = { key: Property, value: Value, file: File, folder: Folder, variable: Variable };
const SUGGEST_AGAIN = { title: 'Suggest', command: 'editor.action.triggerSuggest' };

export function addEditing(context: RequestContext, isVsCode: () => boolean): void {
  const { connection, workspace } = context;
  const { files } = workspace;
  const offsetOf = (file: string, position: Position): number => linesOfSource(files.source(file)).offset(position);
  connection.onCompletion(({ textDocument, position }) => {
    if (!isFileUri(textDocument.uri)) return [];
    const file = fileOf(textDocument.uri);
    const found = completionsAt(workspace.projectOf(file), file, offsetOf(file, position));
    // Once a value is whole, Enter should start a new line. VS Code would fill an empty list with the document's words,
    // so it gets one in which nothing matches.
    const typed = (span: Span): string => slice(files.source(file).text, span);
    const isWhole = isVsCode() && found.some(({ kind, label, span }) => kind === 'value' && typed(span) === label);
    const items = found.map(({ label, kind, span, text = label, documentation }, index) => ({
      label,
      filterText: isWhole ? ' ' : undefined,
      kind: ITEM_KINDS[kind],
      documentation,
      sortText: String(index).padStart(4, '0'),
      textEdit: { range: rangeOf(files, file, span), newText: text },
      command:
        isVsCode() && (kind === 'folder' || (kind === 'key' && !/^(?:description|name|when_to_use)$/.test(label)))
          ? SUGGEST_AGAIN
          : undefined,
    }));
    // An incomplete list is asked for again at each key.
    return isVsCode() && items.length > 0 ? { items, isIncomplete: true } : items;
  });

  connection.onHover(({ textDocument, position }) => {
    if (!isFileUri(textDocument.uri)) return null;
    const file = fileOf(textDocument.uri);
    const hover = hoverAt(workspace.projectOf(file), file, offsetOf(file, position));
    return hover
      ? {
          range: rangeOf(files, file, hover.span),
          contents: { kind: 'markdown', value: hover.markdown },
        }
      : null;
  });

  connection.languages.inlayHint.on(async ({ textDocument, range }, cancellation) => {
    if (!isFileUri(textDocument.uri)) return [];
    // The findings of a keystroke come first, and an editor cancels the request when the next key follows.
    await workspace.typingPaused();
    if (cancellation.isCancellationRequested) return [];
    const file = fileOf(textDocument.uri);
    const lines = linesOfSource(files.source(file));
    const hints = await workspace.inBackground(inlayHintsIn(workspace.projectOf(file), file));
    return hints
      .map(({ offset, ...hint }) => ({
        ...hint,
        position: lines.position(offset),
        paddingLeft: true,
        paddingRight: true,
      }))
      .filter(({ position }) => range.start.line <= position.line && position.line <= range.end.line);
  });

  connection.onDocumentLinks(({ textDocument }) => {
    if (!isFileUri(textDocument.uri)) return [];
    const file = fileOf(textDocument.uri);
    return documentLinks(workspace.projectOf(file), file).map(({ span, target }) => ({
      range: rangeOf(files, file, span),
      target: uriOf(target),
    }));
  });

  function effectOf({ title, changes, asPlan, silences, snippet, tunes }: CodeAction): Partial<LspCodeAction> {
    const named = silences && isVsCode() ? { title: `Silence ${silences.rule}…` } : {};
    if (typeof changes === 'string') return { ...named, disabled: { reason: changes } };
    if (asPlan && isVsCode()) return { command: { title, command: 'skillwright.split', arguments: [asPlan] } };
    if (tunes) return { command: { title, command: 'skillwright.tune', arguments: [{ file: tunes }] } };
    const [first] = changes;
    if (snippet && first?.kind === 'edit' && isVsCode()) {
      const filling: Filling = { uri: uriOf(first.file), range: rangeOf(files, first.file, first.edits[0]!), snippet };
      return { command: { title, command: 'skillwright.insertSnippet', arguments: [filling] } };
    }
    if (silences && isVsCode())
      return { ...named, command: { title, command: 'skillwright.silence', arguments: [silences] } };
    // An empty file is created to be filled.
    const opens = first?.kind === 'create' && first.text === '' && isVsCode();
    const command = opens ? { title, command: 'skillwright.openRow', arguments: [first.file] } : undefined;
    return { edit: workspaceEditOf(files, changes), command };
  }

  connection.onCodeAction((params) => {
    const { textDocument, range } = params;
    const { only } = params.context;
    if (!isFileUri(textDocument.uri)) return [];
    const file = fileOf(textDocument.uri);
    const actions = codeActionsAt(workspace.projectOf(file).primary, file, {
      start: offsetOf(file, range.start),
      end: offsetOf(file, range.end),
    })
      .filter(({ kind }) => !only || only.some((wanted) => kind.startsWith(wanted)))
      .filter(({ changes, onlySelects }) => (changes.length > 0 && !onlySelects) || isVsCode())
      .map((action) => ({
        title: action.title,
        kind: action.kind,
        isPreferred: action.isPreferred,
        diagnostics: action.finding && [diagnosticOf(files, action.finding)],
        ...effectOf(action),
      }));
    return uniqueBy([...stalePathActions(workspace, params), ...actions], ({ kind, title }) => `${kind} ${title}`);
  });

  handle(context, SilenceRequest, (view, params) => ({
    configFile: view.project.config.file,
    edit: workspaceEditOf(files, [silencing(view, params, params.scope)]),
  }));
}
