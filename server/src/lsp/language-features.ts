import {
  CompletionItemKind,
  type Connection,
  type Position,
  type ServerCapabilities,
} from 'vscode-languageserver/node';
import { caseCompletions, caseHover } from '../editor/case-help';
import { codeActionsAt, FIX_ALL_KIND } from '../editor/code-actions';
import { completionsAt } from '../editor/completion';
import { hoverAt } from '../editor/hover';
import { documentLinks } from '../editor/links';
import { renameSkill } from '../editor/rename';
import { linesOfSource } from '../files/source';
import type { Project } from '../project/project';
import type { Service } from '../service';
import { readSkill, type Skill } from '../skill/skill';
import { spanAt, touches } from '../text/span';
import { diagnosticOf, fileOf, rangeOf, uriOf, workspaceEditOf } from './convert';
import { answering } from './requests';

export const LANGUAGE_CAPABILITIES: ServerCapabilities = {
  completionProvider: { triggerCharacters: [...' $({/'] },
  hoverProvider: true,
  documentLinkProvider: {},
  codeActionProvider: { codeActionKinds: ['quickfix', 'refactor.extract', FIX_ALL_KIND] },
  renameProvider: { prepareProvider: true },
};

const { Property, Value, File, Folder, Variable } = CompletionItemKind;
const ITEM_KINDS = { key: Property, value: Value, file: File, folder: Folder, variable: Variable };
const SUGGEST_AGAIN = { title: 'Suggest', command: 'editor.action.triggerSuggest' };

export function addLanguageFeatures(connection: Connection, service: Service, isVsCode: () => boolean): void {
  const { files } = service;
  const offsetOf = (file: string, position: Position): number => linesOfSource(files.source(file)).offset(position);
  const skillAt = (uri: string): { project: Project; skill: Skill; file: string } | undefined => {
    const file = fileOf(uri);
    const project = service.projectOf(file);
    return project.holdsSkill(file) ? { project, skill: readSkill(files.source(file)), file } : undefined;
  };

  connection.onCompletion(({ textDocument, position }) => {
    const at = skillAt(textDocument.uri);
    const file = fileOf(textDocument.uri);
    const found = at
      ? completionsAt(at.project, at.skill, offsetOf(file, position))
      : caseCompletions(files.source(file), offsetOf(file, position));
    return found.map(({ label, kind, span, text = label, documentation }, index) => ({
      label,
      kind: ITEM_KINDS[kind],
      documentation,
      sortText: String(index).padStart(4, '0'),
      textEdit: { range: rangeOf(files, file, span), newText: text },
      command:
        isVsCode() && (kind === 'folder' || (kind === 'key' && !/^(?:description|name|when_to_use)$/.test(label)))
          ? SUGGEST_AGAIN
          : undefined,
    }));
  });

  connection.onHover(({ textDocument, position }) => {
    const at = skillAt(textDocument.uri);
    const file = fileOf(textDocument.uri);
    const hover = at
      ? hoverAt(at.project, at.skill, offsetOf(file, position))
      : caseHover(files.source(file), offsetOf(file, position));
    return hover
      ? {
          range: rangeOf(files, file, hover.span),
          contents: { kind: 'markdown', value: hover.markdown },
        }
      : null;
  });

  connection.onDocumentLinks(({ textDocument }) => {
    const at = skillAt(textDocument.uri);
    return at
      ? documentLinks(files, at.skill).map(({ span, target }) => ({
          range: rangeOf(files, at.file, span),
          target: uriOf(target),
        }))
      : [];
  });

  connection.onCodeAction(({ textDocument, range, context: { only } }) => {
    const file = fileOf(textDocument.uri);
    return codeActionsAt(service.projectOf(file), file, {
      start: offsetOf(file, range.start),
      end: offsetOf(file, range.end),
    })
      .filter(({ kind }) => !only || only.some((wanted) => kind.startsWith(wanted)))
      .map(({ title, kind, changes, finding, isPreferred }) => ({
        title,
        kind,
        isPreferred,
        diagnostics: finding && [diagnosticOf(files, finding)],
        ...(typeof changes === 'string'
          ? { disabled: { reason: changes } }
          : { edit: workspaceEditOf(files, changes) }),
      }));
  });

  // In the body, renaming is left to the editor's own Markdown support.
  connection.onPrepareRename(({ textDocument, position }) => {
    const at = skillAt(textDocument.uri);
    const frontmatter = at?.skill.frontmatter;
    const offset = offsetOf(fileOf(textDocument.uri), position);
    if (!frontmatter || offset > frontmatter.close.end) return null;
    const name = frontmatter.locate(['name']);
    return {
      range: rangeOf(files, at.file, touches(name, offset) ? name : spanAt(offset, 0)),
      placeholder: files.path.basename(files.path.dirname(at.file)),
    };
  });

  connection.onRenameRequest(({ textDocument, newName }) =>
    answering(async () => {
      const file = fileOf(textDocument.uri);
      const { project } = await service.settledProjectOf(file);
      return project.holdsSkill(file) ? workspaceEditOf(files, renameSkill(project, file, newName.trim())) : null;
    }),
  );
}
