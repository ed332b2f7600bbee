import * as vscode from 'vscode';
import {
  AddCaseRequest,
  ComparisonPageRequest,
  ExportRequest,
  InitCasesRequest,
  ReportRequest,
  TurnsRequest,
  type SavedCases,
  type TurnSummary,
} from '../../../server/src/protocol/evals';
import { countOf } from '../../../server/src/protocol/labels';
import { askForText, askForWord, askToPick } from '../ask';
import { saveWithin } from '../changes/unsaved';
import { openFile } from '../columns';
import { addCommand, plainText } from '../commands';
import { fileOf } from '../folders';
import { CLAUDE_CODE } from '../hosts/claude-code';
import { skillFileOf, type SkillTarget } from '../pick-skill';
import type { Server } from '../server';
import { inside } from '../sharing/places';
import { tryPrompt } from './try-prompt';

const KEY_NAMES = [
  'LANGFUSE_PUBLIC_KEY',
  'LANGFUSE_SECRET_KEY',
  'LANGFUSE_BASE_URL',
  'LANGSMITH_API_KEY',
  'LANGSMITH_ENDPOINT',
  'LANGSMITH_PROJECT',
];

async function storedKeys({ secrets }: vscode.ExtensionContext): Promise<Record<string, string | undefined>> {
  return Object.fromEntries(await Promise.all(KEY_NAMES.map(async (name) => [name, await secrets.get(name)] as const)));
}

async function storeKey({ secrets }: vscode.ExtensionContext): Promise<void> {
  const name = await askForWord(KEY_NAMES, "Choose a key to store in VS Code's secret storage");
  const value =
    name &&
    (await askForText({
      prompt: `${name}. Leave it empty to remove it.`,
      password: name.endsWith('_KEY'),
    }));
  if (name && value !== undefined) await (value ? secrets.store(name, value) : secrets.delete(name));
}

async function pickTurn(
  context: vscode.ExtensionContext,
  server: Server,
  file: string,
  source?: string,
): Promise<{ turn: TurnSummary; index: number } | undefined> {
  const turns = await server.request(TurnsRequest, { file, source, keys: await storedKeys(context) });
  const fromFile = { label: '$(file) From a trace file…', index: -1 };
  const fromService = { label: '$(cloud) From Langfuse or LangSmith…', index: -1 };
  const items = turns.map(({ prompt, time, skills, steps }, index) => ({
    label: plainText(prompt?.slice(0, 200) ?? '(prompt not recorded)'),
    description: plainText(prompt?.slice(200, 2000) ?? ''),
    detail: plainText(
      [
        skills.length > 0 ? `loaded ${skills.join(', ')}` : 'loaded no skill',
        countOf(steps.length, 'step'),
        time && new Date(time).toLocaleString(),
      ]
        .filter(Boolean)
        .join(' · '),
    ),
    index,
  }));
  const askRecent =
    turns.length > 0
      ? `Choose a ${CLAUDE_CODE.name} turn from this project. Type to search by prompt, skill or date`
      : `This project has no ${CLAUDE_CODE.name} turns yet`;
  const placeHolder = source ? 'Which turn?' : askRecent;
  const picked = await askToPick([...(source ? [] : [fromFile, fromService]), ...items], {
    placeHolder,
    matchOnDetail: true,
    matchOnDescription: true,
  });
  if (!picked || picked.index >= 0) return picked && { turn: turns[picked.index]!, index: picked.index };
  const other =
    picked === fromFile
      ? (await vscode.window.showOpenDialog({ title: 'Trace file' }))?.map(fileOf)[0]
      : await askForText({
          prompt: "The trace's URL, langfuse:ID or langsmith:ID",
        });
  return other ? pickTurn(context, server, file, other) : undefined;
}

async function addCase(context: vscode.ExtensionContext, server: Server, file: string): Promise<void> {
  const { turn, index = 0 } = (await pickTurn(context, server, file)) ?? {};
  const prompt =
    turn && (turn.prompt ?? (await askForText({ prompt: 'This trace does not record the prompt. What was it?' })));
  if (!turn || !prompt) return;
  type Item = vscode.QuickPickItem & { expect?: 'loaded' | 'not-loaded' };
  const items: Item[] = [
    { label: '$(check) Save: the skill should load', expect: 'loaded' },
    { label: '$(circle-slash) Save: the skill should not load', expect: 'not-loaded' },
    { label: 'What the agent did', kind: vscode.QuickPickItemKind.Separator },
    ...turn.steps.map((step, at) => ({ label: `${at + 1}.`, description: plainText(step) })),
    { label: 'Answer', description: plainText(turn.answer?.slice(0, 200) ?? '(not recorded)') },
  ];
  let picked: Item | undefined;
  do picked = await askToPick(items, { title: plainText(prompt.slice(0, 100)) });
  while (picked && !picked.expect);
  if (picked?.expect) {
    await saveWithin([fileOf(inside(file, '../evals'))]);
    await showCases(server.request(AddCaseRequest, { file, turn: index, prompt, expect: picked.expect }));
  }
}

async function showCases(saving: Promise<SavedCases>): Promise<void> {
  const { file, added, maskedNote } = await saving;
  await vscode.window.showTextDocument(vscode.Uri.file(file));
  if (added === 0) void vscode.window.showInformationMessage('That case already exists.');
  if (maskedNote) void vscode.window.showWarningMessage(plainText(maskedNote));
}

function showPage(title: string, html: string): void {
  vscode.window.createWebviewPanel('skillwright.report', title, vscode.ViewColumn.Active, {
    localResourceRoots: [],
    enableCommandUris: ['skillwright.openLine'],
  }).webview.html = html;
}

export function addEvalCommands(context: vscode.ExtensionContext, server: Server): void {
  const onSkill = (name: string, run: (file: string) => Promise<unknown>): void =>
    addCommand(context, name, async (target: SkillTarget) => {
      const file = await skillFileOf(server, target, 'For which skill?');
      if (!file) return;

      await run(file);
    });
  addCommand(context, 'storeKey', () => storeKey(context));
  addCommand(context, 'openLine', (file: string, line: number) => openFile(file, line));
  onSkill('addCase', (file) => addCase(context, server, file));
  onSkill('initCases', async (file) => {
    await saveWithin([fileOf(inside(file, '../evals'))]);
    await showCases(server.request(InitCasesRequest, { file }));
  });
  onSkill('showReport', async (file) => showPage('Eval report', await server.request(ReportRequest, { file })));
  onSkill('compareRuns', async (file) =>
    showPage('Eval comparison', await server.request(ComparisonPageRequest, { file })),
  );
  addCommand(context, 'try', async () => {
    const saved = await tryPrompt(server);
    if (saved) await showCases(Promise.resolve(saved));
  });
  onSkill('exportCases', async (file) => {
    await saveWithin([fileOf(inside(file, '../evals'))]);
    const picked = await askToPick(
      [
        { label: 'Langfuse', to: 'langfuse' as const },
        { label: 'LangSmith', to: 'langsmith' as const },
      ],
      { placeHolder: 'Send the cases and the newest scores to' },
    );
    if (!picked) return;
    const { cases, scores, dataset, notes } = await server.request(ExportRequest, {
      file,
      to: picked.to,
      keys: await storedKeys(context),
    });
    void vscode.window.showInformationMessage(
      plainText(`Sent ${countOf(cases, 'case')} and ${countOf(scores, 'score')} to ${dataset}. ${notes.join(' ')}`),
    );
  });
}
