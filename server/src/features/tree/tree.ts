import type { Finding } from '../../base/finding';
import type { Task } from '../../base/task';
import { displayWidth } from '../../base/width';
import { shorten } from '../../base/wording';
import type { ListingLine } from '../../catalog/listing';
import type { Catalog, Entry } from '../../catalog/model';
import { AGENTS, DEFAULT_AGENT } from '../../hosts';
import { findOverlaps } from '../../lint/descriptions/overlaps';
import { countProblems } from '../../lint/problems';
import { lineNumberAt } from '../../platform/source';
import { estimateTokens } from '../../prose/tokens';
import type { ViewName } from '../../protocol/common';
import type { SidebarTree, SkillRow, Tree } from '../../protocol/tree';
import { bodyTokens } from '../../skill/sizes';
import { catalogIn, shownView, type LoadedProject } from '../../workspace/project';
import { documentFilesOf } from '../../workspace/references';
import { agentCells } from './agent-cells';
import { outheisTree } from './outheis';

function listedAs(line: ListingLine | undefined): SkillRow['listed'] {
  if (!line) return 'no';
  if (line.isDropped) return 'dropped';
  return line.isNameOnly ? 'name-only' : 'full';
}

/** Those in a skill's file and in its documents. */
function* findingsOf(project: LoadedProject, { file }: Entry): Task<Finding[]> {
  const findings: Finding[] = [];
  for (const each of [file, ...(yield* documentFilesOf(project, project.entryOf(file)))]) {
    findings.push(...project.findings(each));
    yield;
  }
  return findings;
}

function* rowOf(project: LoadedProject, catalog: Catalog, entry: Entry): Task<SkillRow> {
  const { agent } = project;
  const { tokenizer } = project.lintOptions;
  const { command, level, kind, file } = entry;
  const isInline = entry.declared?.isInline;
  const skill = isInline ? entry.skill : project.skillAt(file);
  const findings = isInline ? [] : yield* findingsOf(project, entry);
  const line = agent.listing(catalog).lineOf.get(entry);
  const { status, reason, invokedBy } = agent.standingOf(entry, project.show);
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

export function* treeOf(project: LoadedProject, view: ViewName = 'here'): Task<Tree> {
  const { agent } = project;
  const catalog = catalogIn(project, view);
  const { agents } = project.targets;
  const cellsOf = agents.length > 1 ? agentCells(project, view) : undefined;
  // The rows and the summary would otherwise look for them without a pause.
  yield* findOverlaps(catalog);
  const skills: SkillRow[] = [];
  for (const entry of catalog.entries) {
    skills.push({ ...(yield* rowOf(project, catalog, entry)), agents: cellsOf?.(entry) });
    yield;
  }
  const fileProblems = project
    .faultySetupFiles()
    .flatMap((file) => project.findings(file))
    .filter(({ severity }) => severity !== 'info')
    .map(({ file, span, severity, message }) => ({
      file,
      line: lineNumberAt(project.files.source(file), span.start),
      severity,
      message,
    }));
  return {
    project: project.folder,
    hostVersion: agent.version,
    agents: cellsOf && agents.map(({ id, name }) => ({ id, name })),
    skills,
    ...agent.summaryOf(catalog),
    budget: agent.listing(catalog).budget,
    fileProblems,
    outheis: project.outheis && view === 'here' ? outheisTree(project, project.outheis) : undefined,
  };
}

export function* sidebarTreeOf(project: LoadedProject): Task<SidebarTree> {
  const view = shownView(project);
  const here = yield* treeOf(view);
  const published = yield* treeOf(view, 'installed');
  const allAgents = AGENTS.map(({ id, name }) => ({ id, name }));
  return {
    ...here,
    hostId: view.agent.id,
    hostName: view.agent.name,
    // The setting is meant for the project's own agent and the default one. Others keep their usual window.
    followsWindowSetting:
      here.budget.contextWindow !== undefined &&
      !here.budget.isConfigured &&
      [project.agent, DEFAULT_AGENT].includes(view.agent),
    allAgents,
    published: published.skills.length > 0 ? published : undefined,
  };
}
