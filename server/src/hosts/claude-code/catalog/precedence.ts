import type { Task } from '../../../base/task';
import { hasMarkdownFile } from '../../../catalog/model';
import type { FileStore } from '../../../platform/file-store';
import { isInside, relativeWithSlashes } from '../../../platform/paths';
import { type Cause, type ClaudeEntry, type Discovery, statusOf } from './model';

function markInactive(entry: ClaudeEntry, cause: Cause, file?: string): void {
  entry.cause = cause;
  entry.causeFile = file;
}

/** Marks the entries that are in the right place but still do not load. */
function* markUnloaded({ files, settings }: Discovery, entries: readonly ClaudeEntry[]): Task<void> {
  const targets = new Map<string, ClaudeEntry>();
  for (const entry of entries) {
    if (entry.cause) continue;
    const { plugin, level, kind, skill } = entry;
    if (plugin?.cause) markInactive(entry, plugin.cause, plugin.causeFile);
    else if (kind === 'workflow' && settings.workflowsOff)
      markInactive(entry, 'workflows-off', settings.workflowsOff.file);
    if (plugin || kind === 'workflow') continue;
    const target = files.realPath(entry.file);
    const first = targets.get(target);
    if (!first) targets.set(target, entry);
    if (first) markInactive(entry, 'same-target', first.file);
    else if (settings.pluginsOnlyFile && (level !== 'enterprise' || kind === 'command'))
      markInactive(entry, 'plugins-only', settings.pluginsOnlyFile);
    else if (kind === 'skill' && skill.paths.length > 0) markInactive(entry, 'paths');
    yield;
  }
}

/** If the name of a skill from `--add-dir` is taken, the skill still loads, with its folder as a prefix. */
function scopeToFolder({ files: { path }, setup }: Discovery, entry: ClaudeEntry, added: string): void {
  const folder = isInside(path, setup.project, added)
    ? relativeWithSlashes(path, setup.project, added)
    : path.basename(added);
  entry.scope = { folder, unscoped: entry.command };
  entry.command = `${folder}:${entry.command}`;
}

/**
 * Claude Code's order: the skills and commands outside plugins, the plugins' workflows, the other workflows, the
 * plugins' commands, and then their skills.
 */
export function inHostOrder(entries: readonly ClaudeEntry[]): ClaudeEntry[] {
  const ownWorkflows = new Set(
    entries.flatMap(({ kind, plugin, command }) => (kind === 'workflow' && !plugin ? command : [])),
  );
  function rank({ kind, plugin, command }: ClaudeEntry): number {
    if (!plugin) return kind === 'workflow' ? 2 : 0;
    // A plugin's workflow is listed before the others, but loses to one of them that has its name.
    if (kind === 'workflow' && !ownWorkflows.has(command)) return 1;
    return kind === 'skill' ? 4 : 3;
  }
  return entries.toSorted((a, b) => rank(a) - rank(b));
}

export interface Precedence {
  readonly loaded: ClaudeEntry[];
  readonly lookUp: (name: string) => ClaudeEntry | undefined;
}

/** Decides each entry's status. `entries` are in Claude Code's order, in which the first entry with a name wins. */
export function* resolvePrecedence(discovery: Discovery, entries: readonly ClaudeEntry[]): Task<Precedence> {
  yield* markUnloaded(discovery, entries);
  const byName = new Map<string, ClaudeEntry>();
  const byAlias = new Map<string, ClaudeEntry>();
  const unscoped: ClaudeEntry[] = [];
  const scoped: ClaudeEntry[] = [];
  for (const entry of entries) {
    if (entry.cause) continue;
    if (entry.addedFrom && entry.kind === 'skill' && byName.has(entry.command))
      scopeToFolder(discovery, entry, entry.addedFrom);
    (entry.scope ? scoped : unscoped).push(entry);

    const winner = byName.get(entry.command);
    if (!winner) byName.set(entry.command, entry);
    for (const alias of entry.scope ? [] : entry.aliases) if (!byAlias.has(alias)) byAlias.set(alias, entry);

    const { overrides } = discovery.settings;
    if (!entry.plugin)
      entry.override = overrides.get(entry.command) ?? (entry.scope && overrides.get(entry.scope.unscoped));
    entry.shadowedBy = winner;
    if (winner) markInactive(entry, 'shadowed');
    else if (entry.override?.mode === 'off') markInactive(entry, 'turned-off', entry.override.file);
  }
  return { loaded: unscoped.concat(scoped), lookUp: (name) => byName.get(name) ?? byAlias.get(name) };
}

/** A file that is reached by several paths is one entry, under the first path. */
export class EntryIndex {
  private readonly byFile = new Map<string, ClaudeEntry>();
  private readonly byTarget = new Map<string, ClaudeEntry>();

  constructor(private readonly files: FileStore) {}

  add(entry: ClaudeEntry): void {
    if (!hasMarkdownFile(entry)) return;
    const target = this.files.realPath(entry.file);
    if (!this.byFile.has(entry.file)) this.byFile.set(entry.file, entry);
    if (!this.byTarget.has(target)) this.byTarget.set(target, entry);
  }

  get(file: string): ClaudeEntry | undefined {
    return this.byFile.get(file) ?? this.byTarget.get(this.files.realPath(file));
  }
}

const isSkipped = (entry: ClaudeEntry): boolean => statusOf(entry) === 'ignored' || entry.cause === 'left-out';

/**
 * One marketplace entry may skip a file that another one publishes, so entries that load must claim their files first.
 */
export const realSkillsFirst = (entries: readonly ClaudeEntry[]): ClaudeEntry[] =>
  entries.toSorted((a, b) => Number(isSkipped(a)) - Number(isSkipped(b)));
