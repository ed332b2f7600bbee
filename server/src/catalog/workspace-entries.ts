import type { FileStore } from '../files/file-store';
import { isInside, relativeWithSlashes } from '../files/paths';
import { describeViolation, violations } from '../schemas/validate';
import { marketplace as marketplaceSchema } from '../schemas/validators.generated.mjs';
import { readSkill } from '../skill/skill';
import type { Task } from '../text/task';
import type { Values } from '../text/values';
import { offeredRoot, offersOf } from './installed-plugins';
import { readJsonFile } from './json-file';
import { commandsOf, type LevelFolder, skillsOf } from './levels';
import type { Entry } from './model';
import type { PluginSource } from './plugin-contents';
import { componentPaths } from './plugin-manifest';
import { openPlugin } from './plugins';
import type { Discovery } from './skill-folders';
import type { WorkspaceScan } from './workspace-scan';

function offeredPlugins(discovery: Discovery, file: string, known: ReadonlySet<string>): PluginSource[] {
  const { files, problems } = discovery;
  const marketplace = readJsonFile(files, file);
  if (!marketplace) return [];
  if (marketplace.error) {
    problems.push(marketplace.errorFinding('broken-plugin', 'Claude Code cannot add this marketplace'));
    return [];
  }
  for (const violation of violations(marketplaceSchema, marketplace.value)) {
    problems.push(marketplace.findingAt('manifest-schema', violation.path, describeViolation(violation)));
  }
  // Where entries share a folder, those that name their skills get them before one that takes all.
  const namesSkills = (offer: Values): number =>
    Number(componentPaths(discovery, offeredRoot(discovery, marketplace, offer) ?? file, offer, 'skills').length > 0);
  return offersOf(marketplace)
    .sort((a, b) => namesSkills(b) - namesSkills(a))
    .flatMap((offer) => {
      const root = offeredRoot(discovery, marketplace, offer);
      return root && !known.has(root) && files.kind(root) === 'folder'
        ? [openPlugin(discovery, root, 'workspace', { offer })]
        : [];
    });
}

/** Plugins that are being written in the workspace, and that the host does not load. */
export function* workspacePlugins(
  discovery: Discovery,
  scan: WorkspaceScan,
  loaded: readonly PluginSource[],
): Task<PluginSource[]> {
  const known = new Set(loaded.map(({ plugin }) => plugin.root));
  const sources: PluginSource[] = [];
  for (const file of [...scan.marketplaceFiles].sort()) {
    sources.push(...offeredPlugins(discovery, file, known));
    yield;
  }
  for (const { plugin } of sources) known.add(plugin.root);
  for (const root of [...scan.pluginRoots].sort()) {
    if (!known.has(root)) sources.push(openPlugin(discovery, root, 'workspace'));
    yield;
  }
  for (const { plugin } of sources) plugin.cause ??= 'not-installed';
  return sources;
}

/** Skills in `.claude` folders below the start folder. The host loads them once a file there is touched. */
export function* nestedEntries(
  discovery: Discovery,
  scan: WorkspaceScan,
  folders: readonly LevelFolder[],
  isTaken: (name: string) => boolean,
): Task<Entry[]> {
  const { files, setup } = discovery;
  const entries: Entry[] = [];
  for (const folder of [...scan.claudeFolders].sort()) {
    if (folders.some((known) => known.folder === folder)) continue;
    for (const command of commandsOf(discovery, { level: 'workspace', folder }))
      entries.push({ ...command, cause: 'not-installed' });
    if (!isInside(files.path, setup.project, folder)) continue;
    const scope = relativeWithSlashes(files.path, setup.project, files.path.dirname(folder));
    for (const entry of yield* skillsOf(discovery, { level: 'project', folder })) {
      const command = !entry.cause && isTaken(entry.command) ? `${scope}:${entry.command}` : entry.command;
      entries.push({ ...entry, command, cause: entry.cause ?? 'nested', causeFile: files.path.dirname(folder) });
    }
  }
  return entries;
}

/** A file that lies in no place that the host reads. */
export function looseEntry(files: FileStore, file: string): Entry {
  const { path } = files;
  const baseDir = path.dirname(file);
  const common = {
    skill: readSkill(files.source(file)),
    file,
    level: 'workspace',
    aliases: [],
    cause: 'not-installed',
  } as const;
  return path.basename(file).toLowerCase() === 'skill.md'
    ? { ...common, kind: 'skill', command: path.basename(baseDir), baseDir }
    : { ...common, kind: 'command', command: path.basename(file, '.md') };
}
