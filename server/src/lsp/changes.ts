import os from 'node:os';
import path from 'node:path';
import {
  type AgentView,
  applyPlan,
  baselinePlan,
  bundlePlan,
  checkTypedName,
  descriptionPlan,
  distillationPlan,
  driftOf,
  filesToCheck,
  listBackups,
  newSkillPlan,
  pickedSplitPlan,
  type Plan,
  quietingPlan,
  recoverChanges,
  replacesSomething,
  restorePlan,
  reviewOf,
  skillEntryAt,
  splitOutline,
  splitPlan,
  syncPlan,
  transferPlan,
} from '../api';
import { unique } from '../base/collections';
import { UserError } from '../base/errors';
import { perObject } from '../base/memo';
import { absolute } from '../platform/paths';
import {
  ApplyPlanRequest,
  BackupsRequest,
  type Move,
  type PlanParams,
  PlanRequest,
  SplitOutlineRequest,
} from '../protocol/changes';
import { DriftRequest, NameCheckRequest } from '../protocol/sharing';
import { answering, handle, pathOf, type RequestContext } from './requests';

function planFor(view: AgentView, request: PlanParams): Plan | Promise<Plan> {
  switch (request.kind) {
    case 'new':
      return newSkillPlan(view, request.level, request);
    case 'move':
    case 'copy':
      return transferPlan(view, skillEntryAt(view, request.file), request.level, request.kind === 'move');
    case 'bundle': {
      const folders = request.skills.map((file) => path.dirname(pathOf(file)));
      const out = absolute(path, view.project.folder, request.out.trim(), os.homedir());
      return bundlePlan(view, folders, { ...request, out });
    }
    case 'quiet': {
      const entry = view.entryOf(request.file) ?? skillEntryAt(view, request.file);
      return quietingPlan(view, entry, request.how);
    }
    case 'describe':
      return descriptionPlan(view, skillEntryAt(view, request.file), request.description, request.notes);
    case 'sync':
      return syncPlan(view, request.from, [request.to]);
    case 'distill':
      return distillationPlan(view, request.proposals, request.removesMemory);
    case 'split':
      return request.picked ? pickedSplitPlan(view, request.file, request.picked) : splitPlan(view, request.file).plan;
    case 'baseline':
      return baselinePlan(view, filesToCheck(view.project, [view.project.folder])).plan;
    case 'restore':
      return restorePlan(view, request.backup, request.except);
  }
}

/** A folder that is removed, while one of its name is written elsewhere, is moved. Undoing a move is one too. */
function movesOf({ steps }: Plan): Move[] {
  const written = steps.filter(({ tree }) => tree[0]?.kind === 'folder' || tree[0]?.kind === 'link');
  return steps
    .filter(({ tree }) => tree.length === 0)
    .flatMap((removed) => {
      const to = written.find((step) => path.basename(step.path) === path.basename(removed.path))?.path;
      return to ? unique([removed.path, removed.place]).map((from) => ({ from, to })) : [];
    });
}

export function addChanges(context: RequestContext): void {
  let pending: { id: number; plan: Plan } | undefined;

  handle(context, BackupsRequest, (view) => {
    recoverChanges(view);
    return listBackups(view);
  });

  handle(context, SplitOutlineRequest, (view, { file, picked }) => splitOutline(view, file, picked));

  handle(context, PlanRequest, async (view, request) => {
    const plan = await planFor(view, request);
    const id = (pending?.id ?? 0) + 1;
    pending = { id, plan };
    const paths = plan.steps.map((step) => step.path);
    const touches = unique([...paths, ...plan.steps.flatMap(({ source }) => source ?? []), ...plan.stamps.keys()]);
    const moves = movesOf(plan);
    return {
      id,
      command: plan.command,
      notes: plan.notes,
      instructions: plan.instructions,
      paths,
      touches,
      moves,
      replaces: replacesSomething(plan),
      ...reviewOf(plan, view.show),
    };
  });
  context.connection.onRequest(ApplyPlanRequest, ({ id }) =>
    answering(() => {
      if (pending?.id !== id)
        throw new UserError('Another change was planned in the meantime, so nothing was written.');
      const backup = applyPlan(pending.plan);
      context.workspace.diskChanged();
      return { backup };
    }),
  );
}

export function addSharing(context: RequestContext): void {
  // A project is replaced whenever the disk changes, so what is known of its copies lasts as long as it does.
  const knownDrift = perObject((view: AgentView) => driftOf(view, context.isTrusted()));
  handle(context, DriftRequest, knownDrift);
  handle(context, NameCheckRequest, (view, { level, name }) => checkTypedName(view, level, name));
}
