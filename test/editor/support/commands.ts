// Runs the extension's commands, and answers their dialogs from a script, as a user would by reading the labels.
import assert from 'node:assert/strict';
import { setTimeout as pause } from 'node:timers/promises';
import * as vscode from 'vscode';
import { until } from './until';

interface Dialog {
  readonly kind: 'quick pick' | 'input box' | 'message';
  /** Its title, prompt, placeholder and detail. */
  readonly text: string;
  /** Its items or buttons, without icons. */
  readonly labels: string[];
  /** What an input box said against the typed text. */
  objection?: string;
  /** A list that is really on the screen, to be looked at. */
  readonly list?: vscode.QuickPick<vscode.QuickPickItem>;
}

interface Answer {
  readonly kind: Dialog['kind'];
  /** The labels to choose, or the text to type. None is Escape. */
  readonly values: string[];
  /** Looks at the editor while the dialog is open. */
  readonly meanwhile?: (dialog: Dialog) => unknown;
}

/** Chooses from a quick pick, or presses Apply or Discard in a review of changes. */
export const pick = (...labels: string[]): Answer => ({ kind: 'quick pick', values: labels });
export const enter = (text: string): Answer => ({ kind: 'input box', values: [text] });
export const press = (button: string): Answer => ({ kind: 'message', values: [button] });
export const dismiss = (kind: Dialog['kind']): Answer => ({ kind, values: [] });
export const afterSeeing = (meanwhile: Answer['meanwhile'], answer: Answer): Answer => ({ ...answer, meanwhile });

/** The extension host sends a list's changes to the window in batches, and nothing tells when they have arrived. */
const LIST_UPDATE_MS = 500;

export const commandsRun = new Set<string>();

const labelOf = (item) => (item.label ?? item).replace(/^\u2800*(?:\$\([\w-]+\) )?/, '');
const textOf = (...parts) => parts.filter(Boolean).join('\n');

function scriptedWindow(script: Answer[], shown: { dialogs: Dialog[]; messages: string[]; errors: string[] }) {
  async function ask(dialog: Dialog) {
    shown.dialogs.push(dialog);
    const answer = script.shift();
    assert.ok(answer?.kind === dialog.kind, `The script has no answer to ${JSON.stringify(dialog)}.`);
    await answer.meanwhile?.(dialog);
    return answer.values;
  }

  async function choose(kind: Dialog['kind'], text: string, items) {
    const labels = items.map(labelOf);
    const wanted = await ask({ kind, text, labels });
    return wanted.map((label) => {
      assert.ok(labels.includes(label), `"${label}" is not among ${JSON.stringify(labels)}.`);
      return items[labels.indexOf(label)];
    });
  }

  async function showQuickPick(items, { title, placeHolder, canPickMany }: vscode.QuickPickOptions = {}) {
    const chosen = await choose('quick pick', textOf(title, placeHolder), await items);
    return canPickMany && chosen.length > 0 ? chosen : chosen[0];
  }

  /** A text that the box refuses cannot be entered, so the user gives up. */
  async function showInputBox({ title, prompt, validateInput }: vscode.InputBoxOptions = {}) {
    const dialog: Dialog = { kind: 'input box', text: textOf(title, prompt), labels: [] };
    const [typed] = await ask(dialog);
    const objection = typed === undefined ? undefined : await validateInput?.(typed);
    if (!objection) return typed;
    const { Error } = vscode.InputBoxValidationSeverity;
    const { message, severity } = typeof objection === 'string' ? { message: objection, severity: Error } : objection;
    dialog.objection = message;
    return severity === Error ? undefined : typed;
  }

  /** Only a message with buttons takes an answer. */
  async function showMessage(list: string[], message: string, rest) {
    list.push(message);
    const buttons = rest.filter((each) => typeof each === 'string');
    if (buttons.length === 0) return undefined;
    const [pressed] = await choose('message', textOf(message, rest[0].detail), buttons);
    return pressed;
  }

  /** Nobody awaits these answers, so a failure is recorded, and `giveUp` lets the command end. */
  const answerLater = (answer: () => Promise<unknown>, giveUp: () => unknown) =>
    void answer().catch((error) => {
      shown.errors.push(error.stack);
      giveUp();
    });

  /** The list is the real one. It is ticked as the script says, and then accepted. */
  const { createQuickPick: createRealList } = vscode.window;
  function createQuickPick() {
    const list = createRealList();
    const show = list.show.bind(list);
    async function answer() {
      const wanted = await ask({ kind: 'quick pick', text: list.title!, labels: list.items.map(labelOf), list });
      if (wanted.length === 0) return list.hide();
      list.selectedItems = list.items.filter((item) => wanted.includes(labelOf(item)));
      await pause(LIST_UPDATE_MS);
      await vscode.commands.executeCommand('quickInput.accept');
    }
    list.show = () => {
      show();
      answerLater(answer, () => list.hide());
    };
    return list;
  }

  const pressInReview = (button: string) =>
    vscode.commands.executeCommand(`skillwright.${button.toLowerCase()}Changes`);
  const reviews = vscode.window.tabGroups.onDidChangeTabs(({ opened }) => {
    const tab = opened.find(({ label }) => label.startsWith('Review: '));
    if (!tab) return;
    async function answer() {
      await until(
        () => vscode.workspace.textDocuments.some(({ uri }) => uri.scheme === 'skillwright-changes'),
        'a diff',
      );
      const [button] = await choose('quick pick', tab!.label, ['Apply', 'Discard']);
      if (!button) return vscode.commands.executeCommand('workbench.action.closeActiveEditor');
      commandsRun.add(`skillwright.${button.toLowerCase()}Changes`);
      return pressInReview(button);
    }
    answerLater(answer, () => pressInReview('Discard'));
  });

  return {
    reviews,
    createQuickPick,
    showQuickPick,
    showInputBox,
    showInformationMessage: (message, ...rest) => showMessage(shown.messages, message, rest),
    showWarningMessage: (message, ...rest) => showMessage(shown.messages, message, rest),
    showErrorMessage: (message, ...rest) => showMessage(shown.errors, message, rest),
  };
}

/**
 * Runs a command, `on` a row of the tree or a URI if one is given, and returns what it showed. It fails unless the command
 * takes exactly these `answers`, and on any error message but the expected `refusal`.
 */
export async function runCommand(
  command: string,
  { on, answers = [], refusal }: { on?: unknown; answers?: Answer[]; refusal?: RegExp } = {},
) {
  const script = [...answers];
  const shown = { dialogs: [] as Dialog[], messages: [] as string[], errors: [] as string[] };
  const pages: vscode.WebviewPanel[] = [];
  const real = {};
  const { reviews, ...dialogs } = scriptedWindow(script, shown);
  const replacements = {
    ...dialogs,
    // The page really opens, but its content can be read only from the panel.
    createWebviewPanel(...args) {
      const panel = real.createWebviewPanel(...args);
      pages.push(panel);
      return panel;
    },
  };
  for (const name of Object.keys(replacements)) real[name] = vscode.window[name];

  commandsRun.add(command);
  Object.assign(vscode.window, replacements);
  try {
    await vscode.commands.executeCommand(command, ...(on ? [on] : []));
  } finally {
    Object.assign(vscode.window, real);
    reviews.dispose();
  }

  if (refusal) assert.match(shown.errors.join('\n'), refusal);
  else assert.equal(shown.errors.length, 0, `${command} failed: ${shown.errors.join('\n')}`);
  assert.equal(script.length, 0, `${command} never asked for ${JSON.stringify(script)}.`);
  return { dialogs: shown.dialogs, message: shown.messages.join('\n'), html: pages[0]?.webview.html };
}
