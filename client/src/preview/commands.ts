import * as vscode from 'vscode';
import { CostRequest, PreviewRequest, type PreviewParams } from '../../../server/src/protocol/preview';
import { askForText } from '../ask';
import { PREVIEW_SCHEME, sourceColumn } from '../columns';
import { addCommand, plainText, requireTrust } from '../commands';
import { chooseFolder, currentFile, fileOf } from '../folders';
import { agentOf, skillFileOf, type SkillTarget } from '../pick-skill';
import type { Server } from '../server';
import type { TreeNode } from '../tree/items';
import type { Trees } from '../tree/trees';
import { showCursorInPreviews } from './cursor';
import { decoratePreviews } from './decorations';
import { PreviewDocuments } from './documents';
import { lensesOf } from './lenses';
import { keepPreviewsOverReload } from './restoring';
import { PreviewTabs } from './tabs';

interface Previews {
  readonly server: Server;
  readonly documents: PreviewDocuments;
  readonly tabs: PreviewTabs;
}

async function previewSkill({ server, tabs }: Previews, target: SkillTarget): Promise<void> {
  const outheis = await agentOf(server, target);
  if (outheis) return outheis.agent ? tabs.open({ ...outheis, mode: 'agent' }) : undefined;
  const file = await skillFileOf(server, target, 'Preview the prompt of which skill?');
  if (!file) return;
  const source = vscode.Uri.file(file);
  const isVisible = vscode.window.visibleTextEditors.some(
    ({ document }) => document.uri.toString() === source.toString(),
  );
  if (!isVisible) await vscode.window.showTextDocument(source, { viewColumn: sourceColumn() });
  // A skill that is both loaded and published has two rows, each with its own prompt.
  const isPublishedRow = target !== undefined && 'view' in target && target.view === 'installed';
  await tabs.open({ file: fileOf(source), mode: 'invocation', view: isPublishedRow ? 'installed' : undefined });
}

/** That of the row that was clicked, or else that of the open skill's project. */
async function previewListing({ server, tabs }: Previews, row?: Pick<TreeNode, 'file' | 'view'>): Promise<void> {
  const open = currentFile();
  const isSkill = !row?.file && open && (await server.request(CostRequest, { file: open }));
  const file = row?.file ?? (isSkill ? open : await chooseFolder());
  if (file !== undefined) await tabs.open({ file, mode: 'listing', view: row?.view });
}

async function switchMode(
  { server, tabs }: Previews,
  uri: vscode.Uri,
  { file, mode, view }: PreviewParams,
): Promise<void> {
  if (mode === 'invocation') return tabs.replace(uri, { file, mode: 'listing', view });
  const skill = await skillFileOf(server, vscode.Uri.file(file), 'Preview the prompt of which skill?');
  if (skill) await tabs.replace(uri, { file: skill, mode: 'invocation', view: skill === file ? view : undefined });
}

/** The preview follows each key. Escape brings the earlier arguments back. */
async function askForArguments(
  { documents }: Previews,
  uri: vscode.Uri,
  { file, args = '' }: PreviewParams,
): Promise<void> {
  const use = (typed: string): undefined => void documents.setArguments(file, typed);
  const typed = await askForText({
    title: 'Arguments',
    prompt: 'What you would type after the name of the skill',
    value: args,
    placeHolder: documents.previewOf(uri)?.argumentHint,
    validateInput: use,
  });
  use(typed ?? args);
}

async function runCommands({ server, documents }: Previews, uri: vscode.Uri, params: PreviewParams): Promise<void> {
  const { commands, text, refusal } = await server.request(PreviewRequest, params);
  if (commands.length === 0) throw new Error('This prompt has no injected commands.');
  if (refusal) throw new Error(refusal);
  if (!(await requireTrust('Injected commands can be run'))) return;
  const detail = `${commands.join('\n\n')}\n\nThey run in the project's folder, for at most 10 seconds each.`;
  if (await vscode.window.showWarningMessage('Run these commands on this machine?', { modal: true, detail }, 'Run'))
    documents.showOutput(uri, text, await server.request(PreviewRequest, { ...params, run: commands }));
}

const setLock =
  (isLocked: boolean) =>
  ({ documents, tabs }: Previews, uri: vscode.Uri): Promise<void> =>
    tabs.replace(uri, documents.subjectOf(uri)!, isLocked);

/** The commands that are about one preview. */
const ON_PREVIEW = {
  switchPreview: switchMode,
  setArguments: askForArguments,
  runCommands,
  lockPreview: setLock(true),
  unlockPreview: setLock(false),
};

export function addPreviews(context: vscode.ExtensionContext, server: Server, trees: Trees): PreviewDocuments {
  const documents = new PreviewDocuments(context, server);
  const previews = { server, documents, tabs: new PreviewTabs(context, server, trees, documents) };
  decoratePreviews(context, documents);
  showCursorInPreviews(context, documents);
  void keepPreviewsOverReload(context);
  context.subscriptions.push(
    vscode.languages.registerCodeLensProvider(
      { scheme: PREVIEW_SCHEME },
      {
        onDidChangeCodeLenses: documents.onDidLoad,
        provideCodeLenses(document) {
          const [params, preview] = [documents.paramsOf(document.uri), documents.previewOf(document.uri)];
          return params && preview ? lensesOf(document, params, preview) : [];
        },
      },
    ),
  );

  addCommand(context, 'preview', (target: SkillTarget) => previewSkill(previews, target));
  addCommand(context, 'previewListing', (row?: TreeNode) => previewListing(previews, row));
  addCommand(context, 'showNote', (text: string) => void vscode.window.showInformationMessage(plainText(text)));
  for (const [name, run] of Object.entries(ON_PREVIEW)) {
    addCommand(context, name, (clicked?: vscode.Uri) => {
      const { activeTextEditor, visibleTextEditors } = vscode.window;
      const shown = [activeTextEditor, ...visibleTextEditors].map((editor) => editor?.document.uri);
      const uri = [clicked, ...shown].find((each) => each?.scheme === PREVIEW_SCHEME);
      const params = uri && documents.paramsOf(uri);
      return params && run(previews, uri, params);
    });
  }
  return documents;
}
