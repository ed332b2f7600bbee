// Which view and which catalog a feature should show.
import { UserError } from '../base/errors';
import { type Catalog, type Entry, hasFolder, installContextsOf, type SkillEntry } from '../catalog/model';
import { AGENTS, FALLBACK_AGENT } from '../hosts';
import type { Agent } from '../hosts/host';
import type { ViewName } from '../protocol/common';
import type { AgentView, Project } from './project';

export const catalogIn = ({ catalog }: AgentView, viewName: ViewName = 'here'): Catalog =>
  viewName === 'here' ? catalog : catalog.asInstalled();

/** The entry with the text as it is now, which may be ahead of the catalog. */
export const currentEntry = (view: AgentView, file: string): Entry => ({
  ...view.entryOf(file),
  skill: view.skillAt(file),
});

export function skillEntryAt(view: AgentView, file: string): SkillEntry {
  const entry = view.entryOf(file);
  if (!hasFolder(entry)) throw new UserError('This needs a skill with a folder of its own, not a command file.');
  return entry;
}

/** Whether the workspace has skills for others, and none that an agent would load in it. */
export const onlyPublishes = ({ catalog }: AgentView): boolean =>
  catalog.asInstalled().entries.length > 0 &&
  !catalog.loaded.some(
    ({ level, file, plugin }) => level === 'project' || plugin?.origin === 'plugin-dir' || catalog.publicationOf(file),
  );

/** A skill that is only written here, for others to install, is shown as they get it. */
export const viewNameOfFile = (view: AgentView, file: string): ViewName =>
  installContextsOf(view.catalog, view.entryOf(file))[0].catalog?.view ?? 'here';

/**
 * The view that the tree and the preview start on: the one that the user has switched to, or else that of the first
 * agent with skills here.
 */
export function shownView(project: Project): AgentView {
  const wanted = AGENTS.find(({ id }) => id === project.given.shownAgent);
  if (wanted) return project.viewOf(wanted);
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
  const readers = project.viewsFor(file);
  return project.given.shownAgent === view.agent.id || readers.includes(view) ? view : readers[0];
}

/** Someone who uses only the fallback agent does not need to be told which agent is meant. */
export const isOnlyAgent = (agents: readonly Agent[]): boolean => agents.every((agent) => agent === FALLBACK_AGENT);
