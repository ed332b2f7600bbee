import { runInjectedCommand } from '../node/processes';
import { assemble, withCommandsRun } from '../prompt/invocation';
import type { Preview, PreviewParams, Tree } from '../protocol';

import { UserError } from '../text/values';
import { agentPreview } from '../views/outheis';
import { costOf, currentEntry, invocationPreview, listingPreview } from '../views/preview';
import { treeOf } from '../views/tree';
import { handle, pathOf, type RequestContext, requireTrust } from './requests';

async function preview(context: RequestContext, { mode, args = '', run, ...params }: PreviewParams): Promise<Preview> {
  const { service } = context;
  const file = pathOf(params.file);
  const { project, catalog } = await service.settledProjectOf(file);
  if (mode === 'agent') return agentPreview(project, params.agent ?? '');
  if (mode === 'listing')
    return listingPreview(project, catalog, project.holdsSkill(file) ? project.entryOf(file) : undefined);
  const entry = currentEntry(project, file);
  if (entry.skill.source.failure) throw new UserError(`${project.show(file)} is gone, or cannot be read as a skill.`);
  const invocation = assemble(service.files, catalog, entry, args);
  const shown = invocationPreview(project, invocation);
  if (!run) return shown;

  requireTrust(context);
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
      if (project.catalog) trees.push(await service.inBackground(treeOf(project, project.catalog)));
    return trees;
  });
  handle(context, 'skillwright/cost', async (params) => {
    const file = pathOf(params.file);
    const { project, catalog } = await service.settledProjectOf(file);
    return project.holdsSkill(file) ? costOf(project, catalog, file) : null;
  });
}
