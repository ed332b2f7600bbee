import path from 'node:path';
import * as vscode from 'vscode';
import { countOf } from '../../../server/src/protocol/labels';
import {
  DRAFT_LABELS,
  type DraftCase,
  ReviewDraftsRequest,
  type TuneParams,
  TuneRequest,
  TuningEstimateRequest,
  type TuningGoal,
  type TuningOutcome,
  TuningProgressNotification,
} from '../../../server/src/protocol/tune';
import { askForText, askToPick, askToPickMany } from '../ask';
import type { Plans } from '../changes/plans';
import { saveWithin } from '../changes/unsaved';
import { addCommand, plainText, requireTrust } from '../commands';
import { skillFileOf, type SkillTarget } from '../pick-skill';
import type { Server } from '../server';
import { evalSettings } from './settings';

const TITLE = 'Tune description';

async function askForGoal(present: string): Promise<TuningGoal | undefined> {
  const improve = { label: 'Improve it', detail: 'Your agent proposes descriptions from the prompts that fail.' };
  const shorten = {
    label: 'Shorten it…',
    detail: 'Your agent proposes shorter descriptions. One is chosen if it works just as well.',
  };
  const own = { label: 'Test my own wording…', detail: 'It is compared with the current description.' };
  const picked = await askToPick([improve, shorten, own], { title: TITLE });
  if (picked === shorten) {
    const limit = await askForText({
      title: TITLE,
      prompt: `What is the maximum length, in characters? The description has ${present.length} now.`,
      validateInput: (text) => (/^\s*[1-9]\d*\s*$/.test(text) ? undefined : 'Type a whole number above 0.'),
    });
    return limit ? { maxChars: Number(limit) } : undefined;
  }
  if (picked === own) {
    const text = await askForText({ title: TITLE, prompt: 'The description to test', value: present });
    return text?.trim() ? { candidates: [text] } : undefined;
  }
  return picked && {};
}

async function reviewDrafts(drafts: readonly DraftCase[]): Promise<DraftCase[] | null> {
  const items = drafts.map((draft) => ({
    label: plainText(draft.prompt),
    detail: DRAFT_LABELS[draft.kind],
    picked: true,
    draft,
  }));
  const kept = await askToPickMany(items, {
    title: 'Review the drafted cases',
    placeHolder: 'Deselect the wrong ones. The others will be saved.',
  });
  return kept?.map(({ draft }) => draft) ?? null;
}

/** Returns nothing if the user has cancelled. */
function runTuning(server: Server, params: TuneParams): Thenable<TuningOutcome | undefined> {
  const options = { location: vscode.ProgressLocation.Notification, title: 'Tuning', cancellable: true };
  return vscode.window.withProgress(options, async (progress, token) => {
    let isDismissed = false;
    const listeners = vscode.Disposable.from(
      server.client.onNotification(TuningProgressNotification, ({ message }) => progress.report({ message })),
      server.client.onRequest(ReviewDraftsRequest, async ({ drafts }) => {
        const kept = await reviewDrafts(drafts);
        isDismissed = kept === null;
        return kept;
      }),
    );
    try {
      return await server.request(TuneRequest, params, token);
    } catch (error) {
      if (token.isCancellationRequested || isDismissed) return undefined;
      throw error;
    } finally {
      listeners.dispose();
    }
  });
}

async function tune(server: Server, file: string): Promise<TuningOutcome | undefined> {
  await saveWithin([path.dirname(file)]);
  const settings = evalSettings(file);
  const { description } = await server.request(TuningEstimateRequest, { file, settings });
  const goal = await askForGoal(description);
  if (!goal) return undefined;
  const params = { file, settings, ...goal };
  const { estimate: detail } = await server.request(TuningEstimateRequest, params);
  if (!(await vscode.window.showInformationMessage('Run your agent?', { modal: true, detail }, 'Start'))) return;
  return runTuning(server, params);
}

async function showOutcome(plans: Plans, file: string, { best, report, savedCases }: TuningOutcome): Promise<void> {
  const saved = savedCases ? [`Added ${countOf(savedCases.added, 'case')} to evals/cases.yaml.`] : [];
  const notes = [...report, ...saved];
  if (best === undefined)
    return void vscode.window.showInformationMessage('The description was not changed.', {
      modal: true,
      detail: notes.join('\n'),
    });
  await plans.carryOut(
    { kind: 'describe', file, description: best, notes },
    true,
    () =>
      void vscode.window.showInformationMessage(
        'The new description was written. To undo this, run "Skillwright: Restore replaced files".',
      ),
  );
}

export function addTune(context: vscode.ExtensionContext, server: Server, plans: Plans): void {
  // The server's questions and progress do not say which tuning they belong to.
  let isRunning = false;
  addCommand(context, 'tune', async (target: SkillTarget) => {
    if (isRunning) throw new Error('A description is already being tuned. Wait for it to finish, or cancel it.');
    const file = (await requireTrust('Agents can be run')) && (await skillFileOf(server, target, 'Tune which skill?'));
    if (!file) return;
    isRunning = true;
    const outcome = await tune(server, file).finally(() => (isRunning = false));
    if (outcome) await showOutcome(plans, file, outcome);
  });
}
