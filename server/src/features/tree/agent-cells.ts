import { groupBy } from '../../base/collections';
import { countOf } from '../../base/wording';
import type { Catalog, Entry } from '../../catalog/model';
import type { ViewName } from '../../protocol/common';
import type { AgentCell } from '../../protocol/tree';
import { areRelated } from '../../skill/likeness';
import type { AgentView, Project } from '../../workspace/project';
import { catalogIn } from '../../workspace/views';

function cellOf(view: AgentView, catalog: Catalog, entry: Entry | undefined): AgentCell {
  const { agent, show } = view;
  if (!entry) return { state: 'not read' };
  const { status, reason } = agent.availabilityOf(entry, show);
  if (status === 'not-installed') return { state: 'not read' };
  if (status === 'ignored') return { state: 'dropped', reason };
  if (status !== 'active') return { state: status, reason };
  const listing = agent.listing(catalog);
  const line = listing.lineOf.get(entry);
  if (!line) return { state: 'not listed', reason: agent.whyUnlisted(entry, show) };
  if (line.isDropped)
    return { state: line.text ? 'name only' : 'not listed', reason: `${agent.name}'s listing has no room for it.` };
  if (line.isNameOnly) return { state: 'name only' };
  const reasonForCut = `${agent.name} keeps ${countOf(line.description.length, 'character')} of the description.`;
  return line.isCut ? { state: 'cut', reason: reasonForCut } : { state: 'loads' };
}

/** Tells for a skill what each agent in use makes of it, or of the copy that is kept for that agent. */
export function agentCells(project: Project, viewName: ViewName): (entry: Entry) => Record<string, AgentCell> {
  const folderNameOf = ({ baseDir, file }: Entry): string => project.files.path.basename(baseDir ?? file);
  const columns = project.targets.agents.map((agent) => {
    const view = project.viewOf(agent);
    const catalog = catalogIn(view, viewName);
    const read = catalog.entries.filter(({ level, shadowedBy }) => level !== 'workspace' && !shadowedBy);
    return { view, catalog, namesakes: groupBy(read, folderNameOf) };
  });
  return (entry) =>
    Object.fromEntries(
      columns.map(({ view, catalog, namesakes }) => {
        const own = catalog.entryOf(entry.file);
        const isCopy = (other: Entry): boolean =>
          other.level === 'project' &&
          [entry.level, own?.level].some((level) => level === 'project' || level === 'workspace') &&
          areRelated(other.skill, entry.skill);
        const isPassedOver = !own || own.level === 'workspace' || own.shadowedBy !== undefined;
        const copy = isPassedOver ? namesakes.get(folderNameOf(entry))?.find(isCopy) : undefined;
        return [view.agent.id, cellOf(view, catalog, copy ?? own)];
      }),
    );
}
