import { firstOfEach, groupBy, sum } from '../../base/collections';
import { type Catalog, type Entry, isReadOnly } from '../../catalog/model';
import { FALLBACK_AGENT, PLUGIN_FORMAT } from '../../hosts';
import { disk } from '../../platform/disk';
import type { Quieting, SkillUsage, UncountedSkill, Usage } from '../../protocol/usage';
import { allTranscripts, subagentLogsOf } from '../../traces/transcripts';
import { type SessionUses, type SkillUse, usesIn } from '../../traces/uses';
import { costOf } from '../../workspace/cost';
import type { AgentView, Project } from '../../workspace/project';
import { UsageAttribution } from './usage-attribution';

export interface UsageOptions {
  readonly onProgress?: (percent: number) => void;
  readonly signal?: AbortSignal;
  /** What earlier counts found, so that only changed transcripts are read again. */
  readonly known?: Map<string, SessionUses & { readonly stamp: string }>;
}

async function readAll(files: readonly string[], { onProgress, signal, known }: UsageOptions): Promise<SessionUses[]> {
  const logs = files.map((file) => {
    const { size = 0, modified } = disk.status(file) ?? {};
    return { file, size, stamp: `${size} ${modified}` };
  });
  const total = sum(logs.filter(({ file, stamp }) => known?.get(file)?.stamp !== stamp).map(({ size }) => size));
  const percentOf = (bytes: number): number => Math.min(100, Math.floor((100 * bytes) / total));
  let read = 0;
  function onRead(bytes: number): void {
    if (percentOf(read + bytes) > percentOf(read)) onProgress?.(percentOf(read + bytes));
    read += bytes;
  }
  const all: SessionUses[] = [];
  for (const { file, stamp } of logs) {
    signal?.throwIfAborted();
    const earlier = known?.get(file);
    // The agent deletes old transcripts at any time.
    const found =
      earlier?.stamp === stamp ? earlier : await usesIn(file, onRead).catch(() => ({ uses: [], times: [] }));
    known?.set(file, { ...found, stamp });
    all.push(found);
  }
  return all;
}

const inTimeOrder = (times: readonly (string | undefined)[]): string[] =>
  times.filter((time): time is string => time !== undefined && !isNaN(Date.parse(time))).sort();

/** Settings cannot reach a plugin's skills, and somebody else's files are not edited. */
export const quietingsOf = (entry: Entry): Quieting[] => [
  ...(isReadOnly(entry) || entry.declared || !entry.skill.userInvocable ? [] : ['manual-only' as const]),
  ...(entry.plugin || entry.level === 'workspace' ? [] : ['name-only' as const]),
];

function usageOfEntry(view: AgentView, catalog: Catalog, entry: Entry, uses: readonly SkillUse[]): SkillUsage {
  const line = view.agent.listing(catalog).lineOf.get(entry);
  const { plugin } = entry;
  const byModel = uses.filter(({ by }) => by === 'model').length;
  return {
    command: entry.command,
    file: entry.file,
    byModel,
    byUser: uses.length - byModel,
    lastUsed: inTimeOrder(uses.map(({ time }) => time)).at(-1) ?? null,
    listingTokens: costOf({ view, catalog, entry }).listing,
    offers: line && !line.isNameOnly && byModel === 0 ? quietingsOf(entry) : [],
    plugin:
      plugin?.origin === 'installed'
        ? { name: plugin.name, disableCommand: PLUGIN_FORMAT.disableCommand(plugin) }
        : undefined,
  };
}

const isIdle = ({ byModel, listingTokens }: SkillUsage): boolean => byModel === 0 && listingTokens > 0;

const idleFirst = (a: SkillUsage, b: SkillUsage): number =>
  Number(isIdle(b)) - Number(isIdle(a)) ||
  a.byModel + a.byUser - (b.byModel + b.byUser) ||
  b.listingTokens - a.listingTokens ||
  a.command.localeCompare(b.command);

/** Only one agent's transcripts can be read, whichever the project is for. */
export const countedViewOf = (project: Project): AgentView => project.viewOf(FALLBACK_AGENT);

function uncountedSkills(others: readonly AgentView[], counted: readonly SkillUsage[]): UncountedSkill[] {
  const countedFiles = new Set(counted.map(({ file }) => file));
  const loaded = others.flatMap(({ agent, catalog }) =>
    catalog.loaded
      .filter(({ file, shadowedBy }) => !shadowedBy && !countedFiles.has(file))
      .map(({ command, file }) => ({ command, file, agent: agent.name })),
  );
  return firstOfEach(loaded, ({ file }) => file);
}

/** Counts, in the sessions of all projects, the uses of the skills that load here or that the workspace publishes. */
export async function usageOf({ project }: AgentView, options: UsageOptions = {}): Promise<Usage> {
  const view = countedViewOf(project);
  const others = project.targets.agents.filter((agent) => agent !== view.agent).map((agent) => project.viewOf(agent));
  const transcripts = allTranscripts(view.setup.configDir);
  const sessions = await readAll([...transcripts, ...transcripts.flatMap(subagentLogsOf)], options);
  const attribution = new UsageAttribution(view);
  const uses = firstOfEach(
    sessions.flatMap(({ uses: own, folder }) => own.map((use) => ({ ...use, folder }))),
    (use) => use.id ?? use,
  );
  const usesByFile = groupBy(uses, (use) => attribution.fileOf(use, use.folder));
  const projectSessions = sessions
    .slice(0, transcripts.length)
    .filter(({ folder }) => attribution.isInProject(folder)).length;
  const catalogs = [view.catalog, view.catalog.asInstalled()];
  // Runs of workflows are not read from the transcripts, so they would all look unused.
  const entries = catalogs.flatMap((catalog) =>
    catalog.loaded
      .filter(({ kind, shadowedBy }) => kind !== 'workflow' && !shadowedBy)
      .map((entry) => ({ catalog, entry })),
  );
  const skills = firstOfEach(entries, ({ entry }) => entry.command).map(({ catalog, entry }) => {
    const usage = usageOfEntry(view, catalog, entry, usesByFile.get(entry.file) ?? []);
    // Without a session that could have loaded it, a skill is not known to be idle.
    const chances = entry.level === 'project' ? projectSessions : transcripts.length;
    return chances > 0 ? usage : { ...usage, offers: [] };
  });
  const times = inTimeOrder(sessions.flatMap((session) => session.times));
  return {
    agent: view.agent.name,
    otherAgents: others.map(({ agent }) => agent.name),
    skills: skills.sort(idleFirst),
    uncounted: uncountedSkills(others, skills),
    sessions: transcripts.length,
    projectSessions,
    from: times[0] ?? null,
    to: times.at(-1) ?? null,
  };
}
