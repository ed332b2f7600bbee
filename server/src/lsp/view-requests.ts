import path from 'node:path';
import type { Connection } from 'vscode-languageserver/node';
import { absolute } from '../files/paths';
import { runInjectedCommand } from '../node/processes';
import { assemble, withCommandsRun } from '../prompt/invocation';
import type { Preview, PreviewParams, Requests, Tree } from '../protocol';
import type { Service } from '../service';
import { runInSlices } from '../text/task';
import { UserError } from '../text/values';
import { costOf, currentEntry, invocationPreview, listingPreview } from '../views/preview';
import { treeOf } from '../views/tree';
import { answering } from './language-features';

/** What the handlers of skillwright's own requests work with. */
export interface RequestContext {
  readonly connection: Connection;
  readonly service: Service;
  /** Throws unless the user has trusted the workspace. Whatever runs a program calls it first. */
  readonly requireTrust: () => void;
}

export function handle<Method extends keyof Requests>(
  { connection }: RequestContext,
  method: Method,
  handler: (params: Requests[Method][0], signal: AbortSignal) => Promise<Requests[Method][1]>,
): void {
  connection.onRequest(method as string, (params: Requests[Method][0], token) => {
    const cancellation = new AbortController();
    (token as { onCancellationRequested(listener: () => void): unknown }).onCancellationRequested(() =>
      cancellation.abort(),
    );
    return answering(() => handler(params, cancellation.signal));
  });
}

/** VS Code spells a drive letter in lower case. */
export const pathOf = (file: string): string => absolute(path, path.sep, file);

async function preview(
  { service, requireTrust }: RequestContext,
  { mode, args = '', run, ...params }: PreviewParams,
): Promise<Preview> {
  const file = pathOf(params.file);
  const { project, catalog } = await service.settledProjectOf(file);
  if (mode === 'listing')
    return listingPreview(project, catalog, project.holdsSkill(file) ? project.entryOf(file) : undefined);
  const entry = currentEntry(project, file);
  if (entry.skill.source.failure) throw new UserError(`${project.show(file)} is gone, or cannot be read as a skill.`);
  const invocation = assemble(service.files, catalog, entry, args);
  const shown = invocationPreview(project, invocation);
  if (!run) return shown;

  requireTrust();
  if (JSON.stringify(run) !== JSON.stringify(shown.commands))
    throw new UserError('The commands have changed since you saw them, so none was run.');
  const result = await withCommandsRun(invocation, project.folder, runInjectedCommand);
  if ('refused' in result) throw new UserError(result.message);
  return invocationPreview(project, invocation, result);
}

export function addViewRequests(context: RequestContext): void {
  const { service } = context;
  handle(context, 'skillwright/preview', (params) => preview(context, params));
  handle(context, 'skillwright/trees', async () => {
    await service.settled();
    const trees: Tree[] = [];
    for (const project of service.projects)
      if (project.catalog) trees.push(await runInSlices(treeOf(project, project.catalog)));
    return trees;
  });
  handle(context, 'skillwright/cost', async (params) => {
    const file = pathOf(params.file);
    const { project, catalog } = await service.settledProjectOf(file);
    return project.holdsSkill(file) ? costOf(project, catalog, file) : null;
  });
}
