import {
  type ClientCapabilities,
  type CodeAction,
  type CodeActionParams,
  type Location,
  type ServerCapabilities,
  SymbolKind,
  type TextDocumentPositionParams,
  type WorkspaceEdit,
} from 'vscode-languageserver/node';
import {
  callNamesOf,
  changesFrom,
  declarationOf,
  declaredIn,
  definitionAt,
  editsForMoves,
  type FileEdit,
  type Move,
  moverOf,
  type Project,
  renameStartAt,
  renameSymbol,
  stalePathFixes,
  symbolAt,
  usesOf,
  type Workspace,
  workspaceSymbols,
} from '../api';
import { matchesGlob } from '../base/glob';
import type { Span } from '../base/span';
import { asRecord, asStrings } from '../base/values';
import { countOf } from '../base/wording';
import { withSlashes } from '../platform/paths';
import { linesOfSource } from '../platform/source';
import { SHOW_REFERENCES } from '../protocol/editing';
import { fileOf, isFileUri, rangeOf, uriOf, workspaceEditOf } from './convert';
import { answering, type RequestContext } from './requests';

export const NAVIGATION_CAPABILITIES: ServerCapabilities = {
  definitionProvider: true,
  referencesProvider: true,
  workspaceSymbolProvider: true,
  codeLensProvider: { resolveProvider: true },
  renameProvider: { prepareProvider: true },
};

export const FILE_OPERATIONS = { willRename: { filters: [{ scheme: 'file', pattern: { glob: '**' } }] } };

/** What the handlers have to know of the editor. */
export interface Client {
  readonly capabilities: ClientCapabilities;
  /** VS Code's own Markdown support is there, whose results must not be doubled. */
  readonly hasMarkdownSupport: boolean;
}

const SYMBOL_KINDS = {
  skill: SymbolKind.Function,
  command: SymbolKind.Function,
  workflow: SymbolKind.Function,
  subagent: SymbolKind.Class,
  file: SymbolKind.File,
  heading: SymbolKind.String,
};

/** All projects, with that of the file first. */
const projectsAround = (workspace: Workspace, own: Project): Project[] => [
  own,
  ...workspace.projects.shown.filter(({ folder, components }) => components && folder !== own.folder),
];

const offsetOf = ({ files }: Workspace, file: string, position: TextDocumentPositionParams['position']): number =>
  linesOfSource(files.source(file)).offset(position);

/** Answers a request about a position, once all changes have been read. */
function atPosition<Result>(
  workspace: Workspace,
  { textDocument, position }: TextDocumentPositionParams,
  answer: (project: Project, file: string, offset: number) => Result | Promise<Result>,
): Promise<Result | null> {
  return answering(async () => {
    if (!isFileUri(textDocument.uri)) return null;
    const file = fileOf(textDocument.uri);
    return answer(await workspace.settledProjectOf(file), file, offsetOf(workspace, file, position));
  });
}

const locationOf = ({ files }: Workspace, file: string, span: Span): Location => ({
  uri: uriOf(file),
  range: rangeOf(files, file, span),
});

export function addNavigation({ connection, workspace }: RequestContext, client: () => Client): void {
  const { files } = workspace;
  connection.onDefinition((params) =>
    atPosition(workspace, params, (project, file, offset) => {
      const found = definitionAt(project, file, offset);
      if (!found) return null;
      const { uri, range } = locationOf(workspace, found.file, found.span);
      if (!client().capabilities.textDocument?.definition?.linkSupport) return [{ uri, range }];
      const originSelectionRange = rangeOf(files, file, found.from);
      return [{ originSelectionRange, targetUri: uri, targetRange: range, targetSelectionRange: range }];
    }),
  );

  connection.onReferences((params) =>
    atPosition(workspace, params, (project, file, offset) => {
      const symbol = symbolAt(project, file, offset);
      if (!symbol) return null;
      // On a link or a heading, VS Code lists the links itself.
      const isOnLink =
        symbol.kind === 'heading' || project.references.referenceAt(file, offset)?.reference.form === 'link';
      const omitsLinks = client().hasMarkdownSupport && isOnLink;
      const uses = usesOf(projectsAround(workspace, project), symbol)
        .filter(({ reference }) => !omitsLinks || reference.form !== 'link')
        .map(({ document, reference }) => locationOf(workspace, document.origin.file, reference));
      const declaration = params.context?.includeDeclaration && !omitsLinks && declarationOf(project, symbol);
      return declaration ? [locationOf(workspace, declaration.file, declaration.span), ...uses] : uses;
    }),
  );

  connection.onWorkspaceSymbol(async ({ query }) =>
    workspaceSymbols(await workspace.settledProjects(), query, !client().hasMarkdownSupport).map((symbol) => ({
      name: symbol.name,
      kind: SYMBOL_KINDS[symbol.kind],
      containerName: symbol.container,
      location: locationOf(workspace, symbol.file, symbol.span),
    })),
  );

  // Lenses are asked for while the author types, so they do not wait for the catalog. They are refreshed after it.
  connection.onCodeLens(({ textDocument: { uri } }) => {
    if (!isFileUri(uri)) return [];
    const project = workspace.projectOf(fileOf(uri));
    const declared = project.components && declaredIn(project, fileOf(uri));
    const place = declared && declarationOf(project, declared);
    return place ? [{ range: rangeOf(files, place.file, place.span), data: uri }] : [];
  });

  connection.onCodeLensResolve(async (lens) => {
    const uri = String(lens.data);
    const project = workspace.projectOf(fileOf(uri));
    const projects = projectsAround(workspace, project);
    const names = callNamesOf(projects, fileOf(uri));
    for (const { references } of projects) await workspace.inBackground(references.prepare(names));
    const declared = declaredIn(project, fileOf(uri));
    const locations = (declared ? usesOf(projects, declared) : []).map(({ document, reference }) =>
      locationOf(workspace, document.origin.file, reference),
    );
    const title = countOf(locations.length, 'reference');
    const command = locations.length > 0 ? SHOW_REFERENCES : '';
    return { ...lens, command: { title, command, arguments: [uri, lens.range.start, locations] } };
  });
}

export function addRename({ connection, workspace }: RequestContext, client: () => Client): void {
  const { files } = workspace;
  /** The move of the last rename, until the editor announces it. */
  let offered: Move | undefined;

  /** Whether VS Code is set to update Markdown links itself after this move. */
  async function editorUpdatesLinks({ from, to }: Move): Promise<boolean> {
    if (!client().hasMarkdownSupport) return false;
    const section = 'markdown.updateLinksOnFileMove';
    const setting = asRecord(await connection.workspace.getConfiguration({ scopeUri: uriOf(to), section }));
    if (setting.enabled !== 'always' && setting.enabled !== 'prompt') return false;
    // In this setting a wildcard does not match a hidden folder, which is where most skills are.
    const place = withSlashes(files.path, to);
    const globs = asStrings(setting.include).filter((glob) => !place.includes('/.') || /(?:^|\/)\./.test(glob));
    const isIncluded = matchesGlob(place.replace(/^\//, ''), globs);
    return isIncluded || (files.kind(from) === 'folder' && setting.enableForDirectories === true);
  }

  /** An uncertain edit is sent only to an editor that asks before it makes it. */
  async function editsToSend(edits: readonly FileEdit[], moves: readonly Move[]): Promise<FileEdit[]> {
    const canAsk = client().capabilities.workspace?.workspaceEdit?.changeAnnotationSupport !== undefined;
    const omitsLinks = moves.length > 0 && (await Promise.all(moves.map(editorUpdatesLinks))).every(Boolean);
    return edits.filter(({ isUncertain, isLink }) => (canAsk || !isUncertain) && !(omitsLinks && isLink));
  }

  connection.onPrepareRename((params) =>
    atPosition(workspace, params, (project, file, offset) => {
      const start = renameStartAt(project, file, offset);
      return start ? { range: rangeOf(files, file, start.span), placeholder: start.name } : null;
    }),
  );

  connection.onRenameRequest((params) =>
    atPosition(workspace, params, async (project, file, offset): Promise<WorkspaceEdit | null> => {
      const start = renameStartAt(project, file, offset);
      if (!start) return null;
      const { move, edits } = renameSymbol(projectsAround(workspace, project), start.target, params.newName.trim());
      const changes = changesFrom(project, await editsToSend(edits, move ? [move] : []));
      if (!move) return workspaceEditOf(files, changes);

      // All texts change after the move. VS Code can undo them only as one batch, and saves them at their new places.
      const moved = moverOf(files, [move]);
      offered = move;
      return workspaceEditOf(files, [
        { kind: 'move', ...move },
        ...changes.map((change) => ({ ...change, movedTo: moved(change.file) })),
      ]);
    }),
  );

  /** An editor also announces the move that is part of a rename, which has its edits already. */
  function isPartOfRename({ from, to }: Move): boolean {
    const isOffered = offered?.from === from && offered.to === to;
    offered = undefined;
    return isOffered;
  }

  connection.workspace.onWillRenameFiles(async (params) => {
    const moves = params.files
      .filter(({ oldUri, newUri }) => isFileUri(oldUri) && isFileUri(newUri))
      .map(({ oldUri, newUri }) => ({ from: fileOf(oldUri), to: fileOf(newUri) }))
      .filter((move) => !isPartOfRename(move));
    if (!moves[0]) return null;
    const project = await workspace.settledProjectOf(moves[0].from);
    const edits = await editsToSend(editsForMoves(projectsAround(workspace, project), moves), moves);
    return edits.length > 0 ? workspaceEditOf(files, changesFrom(project, edits)) : null;
  });
}

/** The quick fixes for a path that a rename outside the editor has left behind. */
export function stalePathActions(
  workspace: Workspace,
  { textDocument, range, context }: CodeActionParams,
): CodeAction[] {
  const file = fileOf(textDocument.uri);
  const project = workspace.projectOf(file);
  if (!project.components || context.only?.includes('quickfix') === false) return [];
  const span = { start: offsetOf(workspace, file, range.start), end: offsetOf(workspace, file, range.end) };
  return stalePathFixes(projectsAround(workspace, project), file, span).map(({ title, edits }) => ({
    title,
    kind: 'quickfix',
    diagnostics: context.diagnostics.filter(({ code }) => code === 'broken-link'),
    edit: workspaceEditOf(workspace.files, changesFrom(project, edits)),
  }));
}
