import * as vscode from 'vscode';
import { countOf } from '../../../server/src/protocol/labels';
import type { EditorPreview, PreviewNote, PreviewParams } from '../../../server/src/protocol/preview';
import { openCommand, plainText } from '../commands';

/** A row of lenses cannot wrap. This much fits into half of a small window. */
const ROW_CHARS = 50;
/** What an icon and the bar between two lenses take. */
const LENS_CHARS = 6;

const cut = (text: string, length: number): string => (text.length > length ? `${text.slice(0, length - 1)}…` : text);

/** A plugin's name goes before any of the skill's own does. */
const fittedSubject = (subject: string, length: number): string =>
  cut(subject.length > length ? subject.replace(/^\/[^:]+:/, '…:') : subject, length);

/** VS Code drops a plain space after an icon. */
const titled = (iconId: string, text: string): string => `$(${iconId})\u2800${plainText(text)}`;

function controlsOf(uri: vscode.Uri, { mode, args }: PreviewParams, preview: EditorPreview): vscode.Command[] {
  const control = (title: string, name: string, tooltip: string): vscode.Command => ({
    title,
    command: `skillwright.${name}`,
    tooltip,
    arguments: [uri],
  });
  if (mode === 'agent') return [];
  if (mode === 'listing')
    return [control(titled('arrow-swap', 'On invocation'), 'switchPreview', 'Show the prompt of a skill')];
  const mayRun = preview.commands.length > 0 && !preview.refusal;
  return [
    control(titled('edit', args ? cut(args, 14) : 'Arguments…'), 'setArguments', 'Set the arguments'),
    control(titled('arrow-swap', 'At start-up'), 'switchPreview', 'Show the listing of all skills'),
    ...(mayRun
      ? [control(titled('play', 'Run…'), 'runCommands', `Run ${countOf(preview.commands.length, 'injected command')}`)]
      : []),
  ];
}

function noteCommand({ title, text, isWarning, file }: PreviewNote): vscode.Command {
  const action = file ? openCommand(file) : { command: 'skillwright.showNote', arguments: [text] };
  return { ...action, title: titled(isWarning ? 'warning' : 'info', title), tooltip: text };
}

/** As many notes a row as fit, the warnings first. */
function noteRows({ notes, refusal }: EditorPreview): vscode.Command[][] {
  const warnings = notes.filter(({ isWarning }) => isWarning);
  const refused =
    refusal && warnings.length === 0 ? [{ title: 'Injected commands cannot be run here', text: refusal }] : [];
  const rows: vscode.Command[][] = [];
  let room = 0;
  for (const note of [...warnings, ...refused, ...notes.filter(({ isWarning }) => !isWarning)]) {
    const width = note.title.length + LENS_CHARS;
    if (width > room) {
      rows.push([]);
      room = ROW_CHARS + LENS_CHARS;
    }
    rows.at(-1)!.push(noteCommand(note));
    room -= width;
  }
  return rows;
}

/** What is shown, the controls and the notes, each row above one of the first lines. */
export function lensesOf(
  document: vscode.TextDocument,
  params: PreviewParams,
  preview: EditorPreview,
): vscode.CodeLens[] {
  if (!preview.subject) return [];
  const size = `${preview.hostName ? ` · ${preview.hostName}` : ''} · ~${countOf(preview.tokens, 'token')}`;
  const heading = {
    title: plainText(fittedSubject(preview.subject, ROW_CHARS - size.length) + size),
    command: preview.hostName ? 'skillwright.switchAgent' : '',
    arguments: [document.uri],
    tooltip: preview.hostName && 'Switch agent',
  };
  const rows = [[heading], controlsOf(document.uri, params, preview), ...noteRows(preview)].filter(
    (row) => row.length > 0,
  );
  return rows.flatMap((row, index) => {
    const line = Math.min(index, document.lineCount - 1);
    return row.map((command) => new vscode.CodeLens(new vscode.Range(line, 0, line, 0), command));
  });
}
