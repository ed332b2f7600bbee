import type { Finding } from '../../base/finding';
import type { Task } from '../../base/task';
import { displayWidth } from '../../base/width';
import { shorten } from '../../base/wording';
import type { ListingLine } from '../../catalog/listing';
import type { Catalog, Entry } from '../../catalog/model';
import { AGENTS } from '../../hosts';
import { findOverlaps } from '../../lint/descriptions/overlaps';
import { countProblems } from '../../lint/policy';
import { lineNumberAt } from '../../platform/source';
import { estimateTokens } from '../../prose/tokens';
import type { ViewName } from '../../protocol/common';
import type { SidebarTree, SkillRow, Tree } from '../../protocol/tree';
import { bodyTokens } from '../../skill/sizes';
import { filesWithSetupProblems } from '../../workspace/file-kinds';
import { findingsOf } from '../../workspace/findings';
import type { AgentView, Project } from '../../workspace/project';
import { documentFilesOf } from '../../workspace/skill-checks';
import { catalogIn, shownView } from '../../workspace/views';
import { agentCells } from './agent-cells';
import { outheisTree } from './outheis';

function listedAs(line: ListingLine | undefined): SkillRow['listed'] {
  if (!line) return 'no';
  if (line.isDropped) return 'dropped';
  return line.isNameOnly ? 'name-only' : 'full';
}

/** Those in a skill's file and in its documents. */
function* findingsInSkill(view: AgentView, { file }: Entry): Task<Finding[]> {
  const findings: Finding[] = [];
  for (const each of [file, ...(yield* documentFilesOf(view, view.entryOf(file)))]) {
    findings.push(...findingsOf(view.project, each));
    yield;
  }
  return findings;
}

function* rowOf(view: AgentView, catalog: Catalog, entry: Entry): Task<SkillRow> {
  const { agent } = view;
  const { tokenizer } = view.lintOptions;
  const { command, level, kind, file } = entry;
  const isInline = entry.declared?.isInline;
  const skill = isInline ? entry.skill : view.skillAt(file);
  const findings = isInline ? [] : yield* findingsInSkill(view, entry);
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
    description: shorten(agent.descriptionOf(skill), 300),
    invokedBy,
    listed: listedAs(line),
    listingChars: line?.fullWidth ?? 0,
    droppedChars: line?.isDropped ? line.fullWidth - displayWidth(line.text) : 0,
    tokens: { listing: estimateTokens(agent.lineFor(catalog, entry), tokenizer), body: bodyTokens(skill, tokenizer) },
    problems: countProblems(findings),
  };
}

export function* treeOf(view: AgentView, viewName: ViewName = 'here'): Task<Tree> {
  const { agent } = view;
  const catalog = catalogIn(view, viewName);
  const { agents } = view.project.targets;
  const cellsOf = agents.length > 1 ? agentCells(view.project, viewName) : undefined;
  // The rows and the summary would otherwise look for them without a pause.
  yield* findOverlaps(catalog);
  const skills: SkillRow[] = [];
  for (const entry of catalog.entries) {
    skills.push({ ...(yield* rowOf(view, catalog, entry)), agents: cellsOf?.(entry) });
    yield;
  }
  const fileProblems = filesWithSetupProblems(view.project)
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
    ...agent.summaryOf(catalog),
    budget: agent.listing(catalog).budget,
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
    published: published.skills.length > 0 ? published : undefined,
  };
}
