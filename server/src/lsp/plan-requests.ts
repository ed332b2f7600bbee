import path from 'node:path';
import { distillationPlan, proposalsFrom } from '../node/distillation';
import { applyPlan, diffOfPlan, type Plan, replacesSomething, restorePlan } from '../node/plans';
import { bundlePlan } from '../node/sharing/bundle';
import { copiesIn, syncPlan } from '../node/sharing/drift';
import { newSkillPlan, transferPlan } from '../node/sharing/place';
import { stalePlugins } from '../node/sharing/stale-plugins';
import { transcriptsOf } from '../node/trace-files';
import type { Project } from '../project/project';
import type { Drift, PlanRequest } from '../protocol';
import { folderAt, outlookAt } from '../sharing/placement';
import { runInSlices, runNow } from '../text/task';
import { messageOf, UserError } from '../text/values';
import { handle, pathOf, type RequestContext, skillAt } from './requests';

const RECENT_SESSIONS = 50;

async function planFor(context: RequestContext, request: PlanRequest): Promise<[Project, Plan]> {
  const { project, catalog } = await context.service.settledProjectOf(pathOf(request.file));
  switch (request.kind) {
    case 'new':
      return [project, newSkillPlan(project, catalog, request.level, request)];
    case 'move':
    case 'copy':
      return [
        project,
        transferPlan(
          project,
          catalog,
          (await skillAt(context, request.file)).entry,
          request.level,
          request.kind === 'move',
        ),
      ];
    case 'bundle':
      return [
        project,
        bundlePlan(
          project,
          request.skills.map((file) => path.dirname(pathOf(file))),
          { ...request, out: pathOf(request.out) },
        ),
      ];
    case 'sync':
      return [project, syncPlan(project, runNow(copiesIn(project, catalog)), request.from, [request.to])];
    case 'distill':
      return [project, distillationPlan(project, request.proposals, request.removesMemory)];
    case 'restore':
      return [project, restorePlan(project.setup.home)];
  }
}

/** Commands that write do so in two steps: the client gets a plan to show, and then asks for it to be applied. */
export function addPlanRequests(context: RequestContext): void {
  const { service } = context;
  let pending: { id: number; project: Project; plan: Plan } | undefined;
  // A project is replaced whenever the disk changes, so what is known of its copies lasts as long as it does.
  const drifts = new WeakMap<Project, Promise<Drift>>();

  handle(context, 'skillwright/plan', async (request) => {
    const [project, plan] = await planFor(context, request);
    pending = { id: (pending?.id ?? 0) + 1, project, plan };
    return {
      id: pending.id,
      notes: plan.notes,
      paths: plan.steps.map((step) => step.path),
      replaces: replacesSomething(plan),
      diff: diffOfPlan(plan),
    };
  });
  handle(context, 'skillwright/applyPlan', ({ id }) => {
    if (pending?.id !== id) throw new UserError('Another change was planned in the meantime, so nothing was written.');
    const backup = applyPlan(pending.plan, pending.project.setup.home);
    service.diskChanged();
    return Promise.resolve({ backup });
  });
  handle(context, 'skillwright/outlook', async ({ file, level, name }) => {
    const { project, catalog } = await service.settledProjectOf(pathOf(file));
    try {
      return {
        ...outlookAt(project, catalog, level, name),
        exists: service.files.kind(folderAt(project, level, name)) !== undefined,
      };
    } catch (error) {
      return { text: messageOf(error), isConflict: true, isRefused: true };
    }
  });
  handle(context, 'skillwright/drift', async ({ file }) => {
    const { project, catalog } = await service.settledProjectOf(pathOf(file));
    const find = async (): Promise<Drift> => ({
      groups: await runInSlices(copiesIn(project, catalog)),
      plugins: await stalePlugins(project, catalog, context.isTrusted()),
    });
    if (!drifts.has(project)) drifts.set(project, find());
    return drifts.get(project)!;
  });
  handle(context, 'skillwright/proposals', async ({ file }) => {
    const { project, catalog } = await service.settledProjectOf(pathOf(file));
    return proposalsFrom(
      project,
      catalog,
      undefined,
      transcriptsOf(project.setup.configDir, project.folder).slice(0, RECENT_SESSIONS),
    );
  });
}
