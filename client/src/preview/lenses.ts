import * as vscode from 'vscode';
import { counted } from '../../../server/src/labels';
import type { Preview, PreviewNote, PreviewParams } from '../../../server/src/protocol';
import { openCommand, plainText } from '../commands';

/** The controls above the prompt, the warnings under them, and the other notes at its end. */
export function lensesOf(document: vscode.TextDocument, { mode, args }: PreviewParams, preview: Preview): vscode.CodeLens[] {
  const last = document.lineCount - 1;
  const lens = (line: number, title: string, command = '', tooltip?: string): vscode.CodeLens =>
    new vscode.CodeLens(new vscode.Range(Math.min(line, last), 0, Math.min(line, last), 0), { title, command: command && `skillwright.${command}`, tooltip, arguments: [document.uri] });
  const noteLens = (line: number, { text, isWarning, file }: PreviewNote): vscode.CodeLens => {
    const { range } = lens(line, '');
    const action = file ? openCommand(file) : { command: 'skillwright.showNote', arguments: [text] };
    return new vscode.CodeLens(range, { ...action, title: `$(${isWarning ? 'warning' : 'info'}) ${plainText(text)}`, tooltip: text });
  };

  const controls = [lens(0, `~${counted(preview.tokens, 'token')}`)];
  if (mode === 'listing') controls.push(lens(0, '$(arrow-swap) On invocation', 'switchPreview', 'Show the prompt of a skill'));
  if (mode === 'invocation') {
    controls.push(lens(0, args ? `$(edit) ${plainText(args.length > 24 ? `${args.slice(0, 23)}…` : args)}` : '$(edit) Arguments…', 'setArguments', 'Set the arguments'));
    controls.push(lens(0, '$(arrow-swap) At start-up', 'switchPreview', 'Show the listing of all skills'));
  }
  if (preview.commands.length > 0) controls.push(lens(0, `$(play) Run ${preview.hasRun ? 'again' : counted(preview.commands.length, 'command')}…`, 'runCommands'));

  // A row of lenses cannot wrap, so each note gets a row of its own.
  const top = preview.notes.filter(({ isWarning }) => isWarning === true || mode === 'listing');
  const bottom = preview.notes.filter((note) => !top.includes(note));
  return [...controls, ...top.map((note, index) => noteLens(index + 1, note)), ...bottom.map((note, index) => noteLens(Math.min(top.length + 1 + index, last), note))];
}
