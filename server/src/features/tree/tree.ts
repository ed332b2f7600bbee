import { firstOfEach, groupBy } from '../../base/collections';
import type { Finding } from '../../base/finding';
import type { Task } from '../../base/task';
import { countOf, displayWidth, shorten } from '../../base/wording';
import type { ListingLine } from '../../catalog/listing';
import { type Catalog, type Entry, hasMarkdownFile, type Subagent } from '../../catalog/model';
import { AGENTS } from '../../hosts';
import type { Agent } from '../../hosts/host';
import { findOverlaps } from '../../lint/descriptions/overlaps';
import { countProblems } from '../../lint/policy';
import { lineNumberAt } from '../../platform/source';
import type { ViewName } from '../../protocol/common';
import { rowsOf } from '../../protocol/labels';
import type { AgentCell, SidebarTree, SkillRow, Tree } from '../../protocol/tree';
import { areRelated } from '../../skill/likeness';
import { costOf, costOfSubagent, currentSkillOf, sameEntryIn, whereUsed } from '../../workspace/cost';
import { filesWithSetupProblems } from '../../workspace/file-kinds';
import { findingsOf } from '../../workspace/findings';
import type { AgentView, Project } from '../../workspace/project';
import { documentFilesOf } from '../../workspace/skill-checks';
import { automaticView, catalogIn, chosenAgent, shownView } from '../../workspace/views';
import { budgetAdviceOf, manualOnlySavings, overflows } from './budget-advice';
import { outheisTree } from './outheis';

const DESCRIPTION_CHARS = 300;

function cellOfStatus({ status, reason }: Pick<SkillRow, 'status' | 'reason'>): AgentCell {
  if (status === 'not-installed') return { state: 'not read' };
  if (status === 'active') return { state: 'loads' };
  return { state: status === 'ignored' ? 'dropped' : status, reason };
}

function cellOf(view: AgentView, catalog: Catalog, entry: Entry | undefined): AgentCell {
  const { agent, show } = view;
  if (!entry) return { state: 'not read' };
  const availability = agent.availabilityOf(entry, show);
  if (availability.status !== 'active') return cellOfStatus(availability);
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
function agentCells(project: Project, viewName: ViewName): (entry: Entry) => Record<string, AgentCell> {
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
        const own = sameEntryIn(catalog, entry);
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

function listedAs(line: ListingLine | undefined): SkillRow['listed'] {
  if (!line) return 'no';
  if (line.isDropped) return 'dropped';
  return line.isNameOnly ? 'name-only' : 'full';
}

/** Those in an entry's file and in its documents. */
function* findingsIn(view: AgentView, entry: Entry): Task<Finding[]> {
  const { file, kind } = entry;
  if (!hasMarkdownFile(entry)) return kind === 'workflow' ? findingsOf(view.project, file) : [];
  const findings: Finding[] = [];
  const documents = yield* documentFilesOf(view, view.entryOf(file));
  // The documents of a skill inside this one count for that skill.
  for (const each of [file, ...documents.filter((document) => view.ownerOf(document)?.file === file)]) {
    findings.push(...findingsOf(view.project, each));
    yield;
  }
  return findings;
}

function* rowOf(view: AgentView, catalog: Catalog, entry: Entry): Task<SkillRow> {
  const { agent } = view;
  const { command, level, kind, file } = entry;
  const skill = currentSkillOf(view, entry);
  const findings = yield* findingsIn(view, entry);
  const line = agent.listing(catalog).lineOf.get(entry);
  const { status, reason, invokedBy } = agent.availabilityOf(entry, view.show);
  return {
    command,
    level,
    kind,
    file,
    status,
    shadowedBy: entry.shadowedBy?.file,
    reason,
    plugin: entry.plugin?.name,
    description: shorten(agent.descriptionOf(skill), DESCRIPTION_CHARS),
    invokedBy,
    listed: listedAs(line),
    listingChars: line?.fullWidth ?? 0,
    droppedChars: line?.isDropped ? line.fullWidth - displayWidth(line.text) : 0,
    tokens: costOf(whereUsed(view, entry, catalog.view)),
    problems: countProblems(findings),
  };
}

function subagentRow(view: AgentView, subagent: Subagent): SkillRow {
  const { name, level, file, status, shadowedBy, plugin, description } = subagent;
  const { agents } = view.project.targets;
  const reason = view.agent.subagents?.explain(subagent, view.show);
  const cellFor = (agent: Agent): AgentCell =>
    agent === view.agent ? cellOfStatus({ status, reason }) : { state: 'not read' };
  return {
    command: name,
    level,
    kind: 'subagent',
    file,
    status,
    shadowedBy: shadowedBy?.file,
    reason,
    plugin: plugin?.name,
    description: shorten(description, DESCRIPTION_CHARS),
    invokedBy: 'model',
    listed: status === 'active' ? 'full' : 'no',
    // The list of subagents has no budget.
    listingChars: 0,
    droppedChars: 0,
    tokens: costOfSubagent(view, subagent),
    problems: countProblems(findingsOf(view.project, file)),
    agents: agents.length > 1 ? Object.fromEntries(agents.map((agent) => [agent.id, cellFor(agent)])) : undefined,
  };
}

/** Several plugins of a marketplace may share a folder. Unless they load, each of its files is shown once. */
const shownSubagents = (catalog: Catalog): Subagent[] =>
  firstOfEach(catalog.subagents(), (subagent) => (subagent.status === 'not-installed' ? subagent.file : subagent));

export function* treeOf(view: AgentView, viewName: ViewName = 'here'): Task<Tree> {
  const { agent } = view;
  const catalog = catalogIn(view, viewName);
  const { agents } = view.project.targets;
  const cellsOf = agents.length > 1 ? agentCells(view.project, viewName) : undefined;
  // The rows and the summary would otherwise look for them without a pause.
  yield* findOverlaps(catalog);
  const savings = overflows(agent.listing(catalog)) ? yield* manualOnlySavings(view, catalog) : undefined;
  const skills: SkillRow[] = [];
  for (const entry of catalog.entries) {
    skills.push({
      ...(yield* rowOf(view, catalog, entry)),
      manualOnlySaves: savings?.get(entry),
      agents: cellsOf?.(entry),
    });
    view.project.release(entry.baseDir);
    yield;
  }
  const subagents: SkillRow[] = [];
  for (const subagent of shownSubagents(catalog)) {
    subagents.push(subagentRow(view, subagent));
    yield;
  }
  // The problems of a subagent or a workflow are counted in its own row.
  const withRow = new Set([...subagents, ...skills.filter(({ kind }) => kind === 'workflow')].map(({ file }) => file));
  const fileProblems = filesWithSetupProblems(view.project)
    .filter((file) => !withRow.has(file))
    .flatMap((file) => findingsOf(view.project, file))
    .filter(({ severity }) => severity !== 'info')
    .map(({ file, span, severity, message }) => ({
      file,
      line: lineNumberAt(view.files.source(file), span.start),
      severity,
      message,
    }));
  return {
    project: view.project.folder,
    hostVersion: agent.version,
    agents: cellsOf && agents.map(({ id, name }) => ({ id, name })),
    skills,
    subagents,
    ...agent.summaryOf(catalog),
    budget: agent.listing(catalog).budget,
    advice: savings && (yield* budgetAdviceOf(view, catalog, savings)),
    fileProblems,
    outheis: view.project.outheis && viewName === 'here' ? outheisTree(view, view.project.outheis) : undefined,
  };
}

export function* sidebarTreeOf(project: Project): Task<SidebarTree> {
  const view = shownView(project);
  const here = yield* treeOf(view);
  const published = yield* treeOf(view, 'installed');
  const allAgents = AGENTS.map(({ id, name }) => ({ id, name }));
  return {
    ...here,
    hostId: view.agent.id,
    hostName: view.agent.name,
    followsWindowSetting:
      here.budget.contextWindow !== undefined && !here.budget.isConfigured && view.takesContextWindow,
    allAgents,
    isAgentChosen: chosenAgent(project) !== undefined,
    automaticAgentName: automaticView(project).agent.name,
    published: rowsOf(published).length > 0 ? published : undefined,
  };
}
