import path from 'node:path';
import * as vscode from 'vscode';
import {
  ApplyPlanRequest,
  BackupsRequest,
  PlanRequest,
  type PlanParams,
  type PlanSummary,
} from '../../../server/src/protocol/changes';
import { askToPick } from '../ask';
import { addCommand, plainText } from '../commands';
import { chooseFolder } from '../folders';
import type { Server } from '../server';
import { followMoves, tabsToMove } from './moved-tabs';
import { saveWithin } from './unsaved';

const SCHEME = 'skillwright-changes';

/** The skills that a request names. */
function foldersOf(request: PlanParams): string[] {
  if (request.kind === 'move' || request.kind === 'copy' || request.kind === 'split')
    return [path.dirname(request.file)];
  if (request.kind === 'bundle') return request.skills.map((file) => path.dirname(file));
  return request.kind === 'sync' ? [request.from, request.to] : [];
}

function notifyDone({ notes }: PlanSummary): void {
  void vscode.window.showInformationMessage(plainText(['Done.', ...notes].join(' ')));
}

/** Shows what a command would change, asks, and has the server write it. */
export class Plans {
  private diff = '';

  constructor(
    context: vscode.ExtensionContext,
    private readonly server: Server,
  ) {
    context.subscriptions.push(
      vscode.workspace.registerTextDocumentContentProvider(SCHEME, { provideTextDocumentContent: () => this.diff }),
    );
    addCommand(context, 'restore', () => this.restore());
  }

  private async restore(): Promise<void> {
    const file = await chooseFolder();
    if (file === undefined) return;
    const items = (await this.server.request(BackupsRequest, { file })).map(({ folder, time, command, places }) => ({
      label: plainText(command),
      description: new Date(time).toLocaleString(),
      detail: plainText(places.map((place) => vscode.workspace.asRelativePath(place)).join(', ')),
      folder,
    }));
    if (items.length === 0) throw new Error('There is no backup, as nothing has been changed yet.');
    const options = { title: 'Undo which change?', matchOnDetail: true };
    const picked = await askToPick(items, options);
    if (picked) await this.carryOut({ kind: 'restore', file, backup: picked.folder }, true);
  }

  /** Plans are made from the files on disk, so what is unsaved in them is saved first. */
  private async plan(request: PlanParams): Promise<PlanSummary> {
    await saveWithin(foldersOf(request));
    const plan = await this.server.request(PlanRequest, request);
    return (await saveWithin(plan.touches)) ? this.server.request(PlanRequest, request) : plan;
  }

  /** Returns the paths that were written. A plan that replaces nothing is not asked about, unless `always`. */
  async carryOut(
    request: PlanParams,
    always = false,
    report: (plan: PlanSummary) => unknown = notifyDone,
  ): Promise<readonly string[] | undefined> {
    const plan = await this.plan(request);
    const { id, notes, paths, touches, moves, replaces, diff } = plan;
    if (paths.length === 0 && !always)
      return void vscode.window.showInformationMessage(plainText(notes.join(' ') || 'There is nothing to change.'));
    if (replaces || always) {
      this.diff = diff;
      const uri = vscode.Uri.from({ scheme: SCHEME, path: '/Planned changes.diff', query: String(Date.now()) });
      // As a preview tab it would push out the skill that was opened by a click.
      await vscode.window.showTextDocument(uri, { preview: false });
      // Not modal, so that the difference can be scrolled.
      const apply = { label: '$(check) Apply', detail: plainText(notes.join(' ')) };
      const answer = await askToPick([apply, { label: '$(close) Cancel' }], {
        title: 'Make the changes that are shown?',
      });
      const tabs = vscode.window.tabGroups.all
        .flatMap((group) => group.tabs)
        .filter(({ input }) => input instanceof vscode.TabInputText && input.uri.scheme === SCHEME);
      await vscode.window.tabGroups.close(tabs);
      if (answer !== apply) return undefined;
    }
    // If anything was typed meanwhile, the server now sees that the plan is out of date.
    await saveWithin(touches);
    const movingTabs = tabsToMove(moves);
    await this.server.request(ApplyPlanRequest, { id });
    await followMoves(moves, movingTabs);
    const undo = replaces ? ['"Skillwright: Restore replaced files" brings back the earlier state.'] : [];
    await report({ ...plan, notes: [...notes, ...undo] });
    return paths;
  }
}
