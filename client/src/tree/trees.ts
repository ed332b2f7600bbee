import { isDeepStrictEqual } from 'node:util';
import * as vscode from 'vscode';
import type { Move } from '../../../server/src/protocol/changes';
import { DriftRequest } from '../../../server/src/protocol/sharing';
import { TreesRequest, type SidebarTree } from '../../../server/src/protocol/tree';
import type { Usage } from '../../../server/src/protocol/usage';
import { isWithin } from '../folders';
import type { Server } from '../server';
import { withDrift } from './drift-marks';
import { movesBetween } from './moves';
import { countUsage, withUsage } from './usage-marks';

/** The tree of a project, or of the workspace folder that it is started for. */
export const treeAt = (trees: readonly SidebarTree[], place: string): SidebarTree | undefined =>
  trees.find(({ project }) => project === place) ??
  trees.find(({ project }) => isWithin(place, project)) ??
  trees.find(({ project }) => isWithin(project, place)) ??
  trees[0];

/** The server's trees, kept current for the sidebar and the overview. */
export class Trees {
  private readonly changed = new vscode.EventEmitter<SidebarTree[]>();
  /** Most edits change no row, and then this stays silent: a redraw would close the tooltips. */
  readonly onDidChange = this.changed.event;
  private readonly moved = new vscode.EventEmitter<Move[]>();
  /** Skill files have a new path, whichever program has moved them. */
  readonly onDidMoveSkills = this.moved.event;
  private newest?: Promise<SidebarTree[]>;
  private readonly usage = new Map<string, Usage | undefined>();
  private isLoading = false;
  private isStale = false;

  constructor(
    context: vscode.ExtensionContext,
    private readonly server: Server,
  ) {
    context.subscriptions.push(
      this.changed,
      this.moved,
      server.onDidChange(() => void this.reload()),
    );
  }

  current(): Promise<SidebarTree[]> {
    return (this.newest ??= this.load());
  }

  /** Counts anew. The server reads only the transcripts that have changed. */
  async recount(project: string): Promise<Usage> {
    this.usage.set(project, this.usage.get(project));
    const usage = await countUsage(this.server, project);
    this.usage.set(project, usage);
    if (usage.sessions > 0) void this.reload();
    return usage;
  }

  /** The rows do not wait for it. */
  recountLater(project: string): void {
    this.recount(project).catch((error: unknown) =>
      this.server.client.warn('Usage could not be counted.', error, false),
    );
  }

  private async load(): Promise<SidebarTree[]> {
    const plain = await this.server.request(TreesRequest);
    const trees = await Promise.all(
      plain.map(async (tree) => withDrift(tree, await this.server.request(DriftRequest, { file: tree.project }))),
    );
    for (const { project } of trees) if (!this.usage.has(project)) this.recountLater(project);
    return trees.map((tree) => withUsage(tree, this.usage.get(tree.project)));
  }

  /** One request at a time, however fast the changes come. The old rows stay until the new ones are there. */
  private async reload(): Promise<void> {
    this.isStale = this.isLoading;
    if (this.isLoading) return;
    this.isLoading = true;
    try {
      const trees = await this.load();
      const shown = await this.newest?.catch(() => undefined);
      this.newest = Promise.resolve(trees);
      if (!isDeepStrictEqual(shown, trees)) this.changed.fire(trees);
      const moves = movesBetween(shown ?? [], trees);
      if (moves.length > 0) this.moved.fire(moves);
    } catch (error) {
      this.server.client.warn('The tree could not be loaded.', error, false);
    }
    this.isLoading = false;
    if (this.isStale) await this.reload();
  }
}
