// Which view and which catalog a feature should show.
import { UserError } from '../base/errors';
import { type Catalog, hasFolder, installContextsOf, type SkillEntry } from '../catalog/model';
import { AGENTS, FALLBACK_AGENT } from '../hosts';
import type { Agent } from '../hosts/host';
import type { ViewName } from '../protocol/common';
import type { AgentView, Project } from './project';

export const catalogIn = ({ catalog }: AgentView, viewName: ViewName = 'here'): Catalog =>
  viewName === 'here' ? catalog : catalog.asInstalled();

export function skillEntryAt(view: AgentView, file: string): SkillEntry {
  const entry = view.entryOf(file);
  if (!hasFolder(entry)) throw new UserError('This action needs a skill with its own folder, not a command file.');
  return entry;
}

/** Whether the workspace has skills for others, and none that an agent would load in it. */
export const onlyPublishes = ({ catalog }: AgentView): boolean =>
  (catalog.asInstalled().entries.length > 0 || catalog.asInstalled().subagents().length > 0) &&
  !catalog.loaded.some(
    ({ level, file, plugin }) => level === 'project' || plugin?.origin === 'plugin-dir' || catalog.publicationOf(file),
  );

/** A skill that is only written here, for others to install, is shown as they get it, if they do. */
export function viewNameOfFile(view: AgentView, file: string): ViewName {
  const [{ catalog }] = installContextsOf(view.catalog, view.entryOf(file));
  return catalog?.view === 'installed' && view.catalog.asInstalled().entryOf(file) ? 'installed' : 'here';
}

/** The agent that the user has switched this project to. */
export const chosenAgent = ({ given, folder }: Project): Agent | undefined =>
  AGENTS.find(({ id }) => id === given.shownAgents?.[folder]);

/** The view that the tree and the preview start on. */
export function shownView(project: Project): AgentView {
  const chosen = chosenAgent(project);
  return chosen ? project.viewOf(chosen) : automaticView(project);
}

/** The view of the first agent with skills here. */
export function automaticView(project: Project): AgentView {
  const { agents, declared } = project.targets;
  const hasSkills = ({ catalog }: AgentView): number => Number(catalog.loaded.some(({ level }) => level === 'project'));
  const isDeclared = ({ agent }: AgentView): number => Number(declared.includes(agent));
  const views = agents.map((agent) => project.viewOf(agent));
  return views.sort((a, b) => hasSkills(b) - hasSkills(a) || isDeclared(b) - isDeclared(a))[0] ?? project.primary;
}

/**
 * The view in which to show a skill: this one if its agent reads the skill, or else that of the first agent that does.
 */
export function readerOf(view: AgentView, file: string): AgentView {
  const { project } = view;
  const entry = catalogIn(view, viewNameOfFile(view, file)).entryOf(file);
  if (chosenAgent(project) === view.agent || (entry && entry.level !== 'workspace')) return view;
  const readers = project.viewsFor(file);
  return readers.includes(view) ? view : readers[0];
}

/** The view in which the editor shows a file. */
export const editorViewOf = (project: Project, file: string): AgentView =>
  project.isSkillFile(file) ? readerOf(shownView(project), file) : shownView(project);

/** Someone who uses only the fallback agent does not need to be told which agent is meant. */
export const isOnlyAgent = (agents: readonly Agent[]): boolean => agents.every((agent) => agent === FALLBACK_AGENT);
