import {
  costSummaryOf,
  editorViewOf,
  hasAnyCases,
  hasAnyResults,
  hasBackups,
  installsOf,
  previewInEditor,
  proposalsFrom,
  publishesAnything,
  runInEditor,
  sidebarTreeOf,
  usageOf,
  type UsageOptions,
} from '../api';
import { runInjectedCommand } from '../platform/shells';
import { ProposalsRequest } from '../protocol/distill';
import { type Installs, InstallsRequest } from '../protocol/installs';
import { StoredDataRequest } from '../protocol/palette';
import { CostRequest, PreviewRequest } from '../protocol/preview';
import { type SidebarTree, TreesRequest } from '../protocol/tree';
import { UsageProgressNotification, UsageRequest } from '../protocol/usage';
import { handle, type RequestContext, requireTrust } from './requests';

export function addPreview(context: RequestContext): void {
  handle(context, PreviewRequest, (main, params) => {
    const view = editorViewOf(main.project, params.file);
    if (!params.run || params.mode !== 'invocation') return previewInEditor(view, params);
    requireTrust(context);
    return runInEditor(view, params, runInjectedCommand);
  });
  handle(context, CostRequest, ({ project }, { file }) =>
    project.isSkillFile(file) ? costSummaryOf(editorViewOf(project, file), file) : null,
  );
}

export function addTree({ connection, workspace }: RequestContext): void {
  connection.onRequest(TreesRequest, async () => {
    const trees: SidebarTree[] = [];
    for (const project of await workspace.settledProjects())
      trees.push(await workspace.inBackground(sidebarTreeOf(project)));
    return trees;
  });
  connection.onRequest(InstallsRequest, async () => {
    const tables: Installs[] = [];
    for (const project of (await workspace.settledProjects()).filter(publishesAnything))
      tables.push(await workspace.inBackground(installsOf(project)));
    return tables;
  });
}

export function addStoredData({ connection, workspace }: RequestContext): void {
  connection.onRequest(StoredDataRequest, async () => {
    const views = (await workspace.settledProjects()).map(({ primary }) => primary);
    return {
      hasCases: views.some(hasAnyCases),
      hasResults: views.some(hasAnyResults),
      hasBaseline: views.some(({ files, project }) => files.kind(project.baseline.file) === 'file'),
      hasBackups: views.some(hasBackups),
    };
  });
}

export function addUsage(context: RequestContext): void {
  const known: UsageOptions['known'] = new Map();
  const onProgress = (percent: number): void =>
    void context.connection.sendNotification(UsageProgressNotification, { percent });
  handle(context, UsageRequest, (view, _params, signal) => usageOf(view, { known, onProgress, signal }));
}

const RECENT_SESSIONS = 50;

export function addDistill(context: RequestContext): void {
  handle(context, ProposalsRequest, (view) => proposalsFrom(view, undefined, RECENT_SESSIONS));
}
