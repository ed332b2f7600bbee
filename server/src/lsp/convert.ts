import path from 'node:path';
import { type Diagnostic, DiagnosticSeverity, type Range, type WorkspaceEdit } from 'vscode-languageserver/node';
import { URI } from 'vscode-uri';
import { rulesPage, type Change } from '../api';
import type { Finding } from '../base/finding';
import { lazy } from '../base/memo';
import type { Span } from '../base/span';
import { printable } from '../base/wording';
import type { FileStore } from '../platform/file-store';
import { absolute } from '../platform/paths';
import { linesOfSource } from '../platform/source';

export const fileOf = (uri: string): string => absolute(path, path.sep, URI.parse(uri).fsPath);

/** Clients compare URIs as text, so a document's own spelling is handed back. */
export const openUris = new Map<string, string>();

export const uriOf = (file: string): string => openUris.get(file) ?? URI.file(file).toString();

export const rangeOf = (files: FileStore, file: string, span: Span): Range =>
  linesOfSource(files.source(file)).range(span);

const START: Range = { start: { line: 0, character: 0 }, end: { line: 0, character: 0 } };
const SEVERITIES = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
};
const pageLines = lazy(() => rulesPage().split('\n'));

/** The page of rules ships beside the bundles. */
const ruleLink = (rule: string): string =>
  URI.parse(new URL('../docs/rules.md', import.meta.url).href)
    .with({ fragment: `L${pageLines().indexOf(`## ${rule}`) + 1}` })
    .toString();

export function diagnosticOf(files: FileStore, { file, span, rule, severity, message, related }: Finding): Diagnostic {
  const isDeliberate = severity === 'info' && (rule === 'inactive-skill' || rule === 'disabled-plugin');
  return {
    range: rangeOf(files, file, span),
    severity: isDeliberate ? DiagnosticSeverity.Hint : SEVERITIES[severity],
    source: 'skillwright',
    code: rule,
    codeDescription: { href: ruleLink(rule) },
    message: printable(message),
    relatedInformation: related?.map((each) => ({
      location: { uri: uriOf(each.file), range: START },
      message: printable(each.message),
    })),
  };
}

const UNCERTAIN = {
  label: 'Possible mentions',
  description: 'Select the ones that should change too',
  needsConfirmation: true,
};

export function workspaceEditOf(files: FileStore, changes: readonly Change[]): WorkspaceEdit {
  const textEdits = (change: Change & { kind: 'edit' }): { range: Range; newText: string }[] =>
    change.edits.map((edit) => ({
      range: rangeOf(files, change.file, edit),
      newText: edit.text,
      ...(edit.isUncertain && { annotationId: 'uncertain' }),
    }));
  const asks = changes.some((change) => change.kind === 'edit' && change.edits.some((edit) => edit.isUncertain));
  // The plain form is the one that every client knows.
  if (!asks && changes.every((change) => change.kind === 'edit'))
    return { changes: Object.fromEntries(changes.map((change) => [uriOf(change.file), textEdits(change)])) };
  return {
    ...(asks && { changeAnnotations: { uncertain: UNCERTAIN } }),
    documentChanges: changes.flatMap((change): NonNullable<WorkspaceEdit['documentChanges']> => {
      if (change.kind === 'move') return [{ kind: 'rename', oldUri: uriOf(change.from), newUri: uriOf(change.to) }];
      const textDocument = { uri: uriOf((change.kind === 'edit' && change.movedTo) || change.file), version: null };
      if (change.kind === 'edit') return [{ textDocument, edits: textEdits(change) }];
      return [
        { kind: 'create', uri: textDocument.uri },
        { textDocument, edits: [{ range: START, newText: change.text }] },
      ];
    }),
  };
}

/** Other schemes, such as the `git:` side of a diff, share a file's path but not its text. */
export const isFileUri = (uri: string): boolean => /^file:/i.test(uri);
