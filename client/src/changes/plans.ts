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
import { updateStoredContext } from '../palette';
import type { Server } from '../server';
import { followMoves, tabsToMove } from './moved-tabs';
import { Reviews } from './review';
import { saveWithin } from './unsaved';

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

export interface AppliedPlan extends PlanSummary {
  /** Absent if nothing had to change. */
  readonly backup?: string;
}

/** Shows what a command would change, asks, and has the server write it. */
export class Plans {
  private readonly reviews: Reviews;

  constructor(
    context: vscode.ExtensionContext,
    private readonly server: Server,
  ) {
    this.reviews = new Reviews(context);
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
    if (items.length === 0) throw new Error('There is no backup, because skillwright has not changed any files yet.');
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

  /** Applies a plan, after a review if `needsReview` says so. Returns nothing if the user has discarded it. */
  async apply(request: PlanParams, needsReview: (plan: PlanSummary) => boolean): Promise<AppliedPlan | undefined> {
    const plan = await this.plan(request);
    const { id, notes, paths, replaces, files, otherChanges, touches, moves } = plan;
    if (paths.length === 0)
      return void vscode.window.showInformationMessage(plainText(notes.join(' ') || 'There is nothing to change.'));
    const changesSomething = replaces || files.length > 0 || otherChanges !== '';
    if (changesSomething && needsReview(plan) && !(await this.reviews.approves(plan))) return undefined;
    // If anything was typed meanwhile, the server now sees that the plan is out of date.
    await saveWithin(touches);
    const movingTabs = tabsToMove(moves);
    const { backup } = await this.server.request(ApplyPlanRequest, { id });
    updateStoredContext(this.server);
    await followMoves(moves, movingTabs);
    return { ...plan, backup };
  }

  /** Returns the paths that were written. A plan that replaces nothing is not reviewed, unless `always`. */
  async carryOut(
    request: PlanParams,
    always = false,
    report: (plan: PlanSummary) => unknown = notifyDone,
  ): Promise<readonly string[] | undefined> {
    const applied = await this.apply(request, ({ replaces }) => replaces || always);
    if (!applied) return undefined;
    const wayBack = applied.replaces ? ['To undo this, run "Skillwright: Restore replaced files".'] : [];
    await report({ ...applied, notes: [...applied.notes, ...wayBack] });
    return applied.paths;
  }
}
