import { type AgentView, costOf, previewInEditor, readerOf, runInEditor, shownView } from '../api';
import { runInjectedCommand } from '../platform/injected-command';
import { CostRequest, PreviewRequest } from '../protocol/preview';
import { handle, type RequestContext, requireTrust } from './requests';

export function addPreview(context: RequestContext): void {
  const viewFor = (view: AgentView, file: string): AgentView =>
    view.project.isSkillFile(file) ? readerOf(shownView(view.project), file) : shownView(view.project);
  handle(context, PreviewRequest, (main, params) => {
    const view = viewFor(main, params.file);
    if (!params.run || params.mode !== 'invocation') return previewInEditor(view, params);
    requireTrust(context);
    return runInEditor(view, params, runInjectedCommand);
  });
  handle(context, CostRequest, (view, { file }) =>
    view.project.isSkillFile(file) ? costOf(viewFor(view, file), file) : null,
  );
}
