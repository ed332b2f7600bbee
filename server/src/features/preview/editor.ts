import { UserError } from '../../base/errors';
import type { Entry } from '../../catalog/model';
import type { CommandRunner } from '../../platform/shells';
import type { ViewName } from '../../protocol/common';
import type { EditorPreview, LineRun, Preview, PreviewNote, PreviewParams } from '../../protocol/preview';
import type { AgentView } from '../../workspace/project';
import { isOnlyAgent, onlyPublishes, viewNameOfFile } from '../../workspace/views';
import { invocationPreview, previewWithOutput, readableEntry } from './invocation';
import { startUpPreview } from './listing';
import { agentPreview } from './outheis';

const DIFF_TIMEOUT_MS = 100;

/** Lines in which something was filled in are paired by their order. */
async function lineRuns(source: string, prompt: string): Promise<LineRun[]> {
  const { diffArrays } = await import('diff');
  const linesOf = (text: string): string[] => text.split(/\r\n?|\n/);
  const runs: LineRun[] = [];
  let [inFile, inPrompt, replaced] = [0, 0, 0];
  for (const { added, removed, count } of diffArrays(linesOf(source), linesOf(prompt), { timeout: DIFF_TIMEOUT_MS }) ??
    []) {
    if (added && replaced > 0) runs.push({ inFile: inFile - replaced, inPrompt, count: Math.min(replaced, count) });
    if (!added && !removed) runs.push({ inFile, inPrompt, count });
    replaced = removed ? count : 0;
    inFile += added ? 0 : count;
    inPrompt += removed ? 0 : count;
  }
  return runs;
}

async function placed(preview: Preview, { command, skill }: Entry): Promise<EditorPreview> {
  // The frontmatter is not in the prompt, nor is what the agent puts before the body in the file.
  const lineCount = (text: string): number => text.split(/\r\n?|\n/).length - 1;
  const headerEnd = preview.marks.find(({ kind, start }) => kind === 'added' && start === 0)?.end;
  const bodyAt = headerEnd === undefined ? 0 : headerEnd + 1;
  const runs = await lineRuns(skill.body, preview.text.slice(bodyAt));
  const lines = runs.map(({ inFile, inPrompt, count }) => ({
    inFile: inFile + lineCount(skill.text.slice(0, skill.bodyStart)),
    inPrompt: inPrompt + lineCount(preview.text.slice(0, bodyAt)),
    count,
  }));
  return { ...preview, subject: `/${command}`, lines };
}

const AS_INSTALLED: PreviewNote = {
  title: 'As your users get it once installed',
  text: 'Users get this when they install only this repository.',
};

const inView = (preview: Preview, viewName: ViewName): Preview =>
  viewName === 'installed' ? { ...preview, notes: [...preview.notes, AS_INSTALLED] } : preview;

function usualView(view: AgentView, file: string): ViewName {
  if (view.project.isSkillFile(file)) return viewNameOfFile(view, file);
  return onlyPublishes(view) ? 'installed' : 'here';
}

/** A preview with what an editor shows around it. Nothing is run. */
export async function previewInEditor(view: AgentView, params: PreviewParams): Promise<EditorPreview> {
  return withAgent(view, params, await previewOfSubject(view, params));
}

function withAgent({ agent, project }: AgentView, { mode }: PreviewParams, preview: EditorPreview): EditorPreview {
  const namesAgent = mode !== 'agent' && !isOnlyAgent([agent, ...project.targets.agents]);
  return { ...preview, project: project.folder, hostName: namesAgent ? agent.name : undefined };
}

async function previewOfSubject(view: AgentView, params: PreviewParams): Promise<EditorPreview> {
  const { file, mode, agent = '', args = '', view: viewName = usualView(view, file) } = params;
  if (mode === 'agent') return { ...agentPreview(view, agent), subject: `${agent} agent`, lines: [] };
  if (mode === 'listing') {
    const subject = `Listing in ${view.files.path.basename(view.project.folder)}`;
    return { ...inView(startUpPreview(view, { file, view: viewName }), viewName), subject, lines: [] };
  }
  // The tab of a deleted skill stays open, so its text can still be read.
  if (!view.files.kind(file)) throw new UserError(`${view.show(file)} was deleted or moved.`);
  const entry = readableEntry(view, file, viewName);
  const preview = invocationPreview(view, entry, args, viewName);
  // Whichever view is shown, commands run in this project.
  const { commands, refusal } = viewName === 'here' ? preview : invocationPreview(view, entry, args);
  return placed({ ...inView(preview, viewName), commands, refusal: preview.refusal ?? refusal }, entry);
}

export async function runInEditor(view: AgentView, params: PreviewParams, run: CommandRunner): Promise<EditorPreview> {
  const { file, args = '', run: seen } = params;
  const entry = readableEntry(view, file, viewNameOfFile(view, file));
  const result = await previewWithOutput(view, entry, args, run, seen);
  if ('refused' in result) throw new UserError(result.message);
  return withAgent(view, params, await placed(result, entry));
}
