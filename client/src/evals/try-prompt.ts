import * as vscode from 'vscode';
import {
  AddCaseRequest,
  TryRequest,
  type Expectation,
  type SavedCases,
  type Trial,
} from '../../../server/src/protocol/evals';
import { type SidebarTree, TreesRequest } from '../../../server/src/protocol/tree';
import { askForText, askToPick } from '../ask';
import { saveWithin } from '../changes/unsaved';
import { plainText, requireTrust } from '../commands';
import { chooseFolder, fileOf } from '../folders';
import type { Server } from '../server';
import { inside } from '../sharing/places';
import { sectionsOf } from '../tree/sections';
import { treeAt } from '../tree/trees';
import { evalSettings } from './settings';

type Choice = vscode.QuickPickItem & { file?: string; expect?: Expectation };

const heading = (label: string): Choice => ({ label, kind: vscode.QuickPickItemKind.Separator });

/** One click saves the prompt, whether the right skill fired or not. */
function choicesFor(tree: SidebarTree | undefined, { fired }: Trial): Choice[] {
  const { here, published } = tree ? sectionsOf(tree) : {};
  const loadedFiles = new Set(here?.rows.map(({ file }) => file));
  const skills = [
    ...(here?.rows ?? []).map((row) => ({ ...row, place: row.level === 'workspace' ? 'not installed' : row.level })),
    ...(published?.rows ?? [])
      .filter(({ file }) => !loadedFiles.has(file))
      .map((row) => ({ ...row, place: 'published' })),
  ].filter(({ kind, level }) => kind === 'skill' && level !== 'enterprise');
  const choice = ({ command, place, file, description }: (typeof skills)[number], expect: Expectation): Choice => {
    const hasNamesake = skills.some((other) => other.command === command && other.file !== file);
    return {
      label: plainText(`${command}${hasNamesake ? ` (${place})` : ''} should ${expect === 'loaded' ? '' : 'not '}load`),
      description: plainText(description),
      file,
      expect,
    };
  };
  const hasFired = ({ file }: { file: string }): boolean => fired.some((each) => each.file === file);
  const others = skills.filter((row) => !hasFired(row));
  return [
    heading('Loaded'),
    ...skills.filter(hasFired).flatMap((row) => [choice(row, 'loaded'), choice(row, 'not-loaded')]),
    heading('Did not load'),
    ...others.filter(({ shadowedBy }) => !shadowedBy).map((row) => choice(row, 'loaded')),
    heading('Shadowed, so it cannot load'),
    ...others.filter(({ shadowedBy }) => shadowedBy).map((row) => choice(row, 'loaded')),
  ];
}

function trialOf(server: Server, file: string, prompt: string): Thenable<Trial | undefined> {
  const progress = { location: vscode.ProgressLocation.Notification, title: 'Trying the prompt…', cancellable: true };
  return vscode.window.withProgress(progress, async (_, token) => {
    try {
      const trial = await server.request(TryRequest, { file, prompt, settings: evalSettings(file) }, token);
      return token.isCancellationRequested ? undefined : trial;
    } catch (error) {
      if (token.isCancellationRequested) return undefined;
      throw error;
    }
  });
}

export async function tryPrompt(server: Server): Promise<SavedCases | undefined> {
  const folder = (await requireTrust('Agents can be run')) ? await chooseFolder() : undefined;
  if (folder === undefined) return undefined;
  const prompt = await askForText({
    title: 'Try a Prompt',
    prompt: 'What would a user ask? The prompt runs on your agent, at its usual cost.',
  });
  const trial = prompt?.trim() ? await trialOf(server, folder, prompt) : undefined;
  if (!trial) return undefined;
  if (trial.errors[0]) void vscode.window.showWarningMessage(plainText(`A run failed: ${trial.errors[0]}`));
  const { file, expect } =
    (await askToPick(choicesFor(treeAt(await server.request(TreesRequest), folder), trial), {
      title: plainText(trial.sentence),
      placeHolder: 'Save the prompt as a case, or press Escape',
    })) ?? {};
  if (!file || !expect) return undefined;
  await saveWithin([fileOf(inside(file, '../evals'))]);
  return server.request(AddCaseRequest, { file, turn: 0, prompt: trial.prompt, expect });
}
