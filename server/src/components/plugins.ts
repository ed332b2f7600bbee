import { byLocale, firstOfEach, unique } from '../base/collections';
import { lazy } from '../base/memo';
import type { Task } from '../base/task';
import { asRecord, asString, asStrings, isRecord, type Values } from '../base/values';
import type { FileStore } from '../platform/file-store';
import { itemsOf, type JsonFile, type JsonPart, partOf, readJsonFile, wholeOf } from '../platform/json-file';
import { isInside } from '../platform/paths';
import {
  type CommandFile,
  type Disk,
  isLinkedBelow,
  MANIFEST_FOLDER,
  type Misplacement,
  misspelledSkillIn,
  readCommandsFolder,
  readSkillsFolder,
  type SkillFile,
  skillFileIn,
  subagentFilesIn,
} from './folders';
import { workflowFilesAt } from './workflows';

/** A command that the manifest itself describes. It has either a file or its text in the manifest. */
export interface DeclaredCommand {
  readonly name: string;
  readonly file?: string;
  readonly content?: string;
  readonly description?: string;
}

export interface PluginSubagent {
  readonly file: string;
  /** It was found in the `agents` folder, and not only through a list. */
  readonly isInFolder: boolean;
}

/** The components of a plugin or a project other than skills and commands. */
export interface OtherComponents {
  /** Each is a map from events to hooks. */
  readonly hooks: readonly JsonPart[];
  /** Each is a map from names to MCP servers. */
  readonly servers: readonly JsonPart[];
  readonly subagentFiles: () => readonly string[];
}

/** What a plugin's folder contains. Whether an agent accepts it is for that agent to say. */
export interface PluginContents extends OtherComponents {
  readonly root: string;
  readonly manifest?: JsonFile;
  /** Its entry in a marketplace, which can name components just as the manifest can. */
  readonly entry?: JsonPart;
  readonly skills: readonly SkillFile[];
  readonly commands: readonly CommandFile[];
  readonly declaredCommands: readonly DeclaredCommand[];
  readonly workflowFiles: readonly string[];
  readonly subagents: () => readonly PluginSubagent[];
  /** The files that `hooks` and `servers` come from, including those that are not valid JSON. */
  readonly hookFiles: readonly JsonFile[];
  readonly serverFiles: readonly JsonFile[];
}

/** The folder of a plugin, with the values of its manifest and of its marketplace entry. */
interface Declaration {
  readonly root: string;
  readonly manifest: Values;
  readonly entry: Values;
}

export const pluginSafeName = (name: string): string => name.replace(/[^\w-]/g, '-');

export const manifestFileOf = ({ path }: FileStore, root: string): string =>
  path.join(root, MANIFEST_FOLDER, 'plugin.json');

export const entriesOf = (marketplace: JsonFile): JsonPart[] =>
  itemsOf(partOf(wholeOf(marketplace), 'plugins')).filter(({ value }) => isRecord(value));

/** The folder of a marketplace entry whose source is a local path. */
export function sourceFolderOf({ path }: FileStore, { json: marketplace, value }: JsonPart): string | undefined {
  const source = asString(asRecord(value).source);
  if (source === undefined) return undefined;
  const base = source.startsWith('.') ? '' : (asString(asRecord(marketplace.values.metadata).pluginRoot) ?? '');
  return path.resolve(marketplace.file, '..', '..', base, source);
}

/** The paths under `key` that exist inside the plugin. */
function declaredPaths(files: FileStore, root: string, values: Values, key: string): string[] {
  return asStrings(values[key])
    .map((written) => files.path.resolve(root, written))
    .filter((path) => isInside(files.path, root, path) && files.kind(path));
}

function commandsAt(files: FileStore, path: string): CommandFile[] {
  if (files.kind(path) === 'file') return [{ name: files.path.basename(path, '.md'), file: path, isSkill: false }];
  return readCommandsFolder(files, path).map((each) => ({ ...each, isLinked: isLinkedBelow(files, path, each.file) }));
}

/** A file is one command. The usual folder names it first, then its own path in a list, and then a listed folder. */
function commandFilesOf(files: FileStore, { root, manifest, entry }: Declaration): CommandFile[] {
  const usual = manifest.commands === undefined ? commandsAt(files, files.path.join(root, 'commands')) : [];
  const paths = [manifest, entry].flatMap((values) => declaredPaths(files, root, values, 'commands'));
  const listed = paths.flatMap((path) =>
    commandsAt(files, path).filter(({ file }) => file === path || !paths.includes(file)),
  );
  return firstOfEach([...usual, ...listed], ({ file }) => file);
}

function declaredCommandsOf({ path }: FileStore, { root, manifest }: Declaration): DeclaredCommand[] {
  return Object.entries(asRecord(manifest.commands)).map(([name, value]) => {
    const { source, content, description } = asRecord(value);
    const written = asString(source);
    const file = written ? path.resolve(root, written) : undefined;
    return { name, file, content: asString(content), description: asString(description) };
  });
}

/** Only the manifest can name other places for workflows. */
function workflowFilesOf(files: FileStore, { root, manifest }: Declaration): string[] {
  const paths =
    manifest.workflows === undefined
      ? [files.path.join(root, 'workflows')]
      : declaredPaths(files, root, manifest, 'workflows');
  return unique(paths.flatMap((path) => workflowFilesAt(files, path)));
}

/** The manifest's list of subagents replaces the `agents` folder, and that of a marketplace entry adds to it. */
function subagentsOf(files: FileStore, { root, manifest, entry }: Declaration): PluginSubagent[] {
  // A folder in the list breaks the plugin, which is reported once. Its subagents are checked as if that were fixed.
  const readsFolder = manifest.agents === undefined || asStrings(manifest.agents).some((path) => !path.endsWith('.md'));
  const inFolder = readsFolder ? subagentFilesIn(files, root) : [];
  const listed = [manifest, entry].flatMap((values) => declaredPaths(files, root, values, 'agents'));
  return unique([...inFolder, ...listed.filter((file) => file.endsWith('.md'))]).map((file) => ({
    file,
    isInFolder: inFolder.includes(file),
  }));
}

/** A path is one skill if it contains a `SKILL.md`, and a folder of skills otherwise. */
function* skillsAt(disk: Disk, root: string, path: string): Task<SkillFile[]> {
  const name = disk.files.path.basename(path);
  const file = skillFileIn(disk, path);
  if (file) return [{ name, file, isNamedByField: true }];
  const misspelled = name === 'skills' ? undefined : misspelledSkillIn(disk, path);
  // A plugin's root and a skill's folder are full of other files, which are not misplaced skills.
  const found = (yield* readSkillsFolder(disk, path)).filter(
    ({ misplacement }) => !misplacement || (path !== root && !misspelled),
  );
  if (misspelled) found.push({ name, file: misspelled, misplacement: 'file-name' });
  return found.sort((a, b) => byLocale(pluginSafeName(a.name), pluginSafeName(b.name)));
}

function* skillFilesOf(disk: Disk, { root, manifest, entry }: Declaration, readsRoot: boolean): Task<SkillFile[]> {
  const { files } = disk;
  const standard = files.path.join(root, 'skills');
  const ofEntry = declaredPaths(files, root, entry, 'skills');
  // Plugins that share their marketplace's root folder get only the skills that their entry names.
  const isPicked = ofEntry.length > 0 && /^\.\/?$/.test(asString(entry.source) ?? '');
  const paths = unique([
    ...(isPicked ? [] : [standard]),
    ...declaredPaths(files, root, manifest, 'skills'),
    ...ofEntry,
  ]);
  const isOneSkill = !files.kind(standard) && manifest.skills === undefined && ofEntry.length === 0;

  const places: [string, Misplacement?][] = paths.map((path) => [path]);
  if (readsRoot && skillFileIn(disk, root)) places.push([root, isOneSkill ? undefined : 'beside-skills-folder']);
  places.push([files.path.join(root, MANIFEST_FOLDER, 'skills'), 'in-manifest-folder']);

  // Where a list picks skills from below skills/, the unlisted ones are drafts rather than mistakes.
  const picksFromStandard = paths.some((path) => path !== standard && isInside(files.path, standard, path));
  const byTarget = new Map<string, SkillFile>();
  for (const [path, ofPlace] of places) {
    for (const found of yield* skillsAt(disk, root, path)) {
      const isDraft = found.misplacement === 'too-deep' && picksFromStandard;
      const misplacement = isDraft ? 'left-out' : (found.misplacement ?? ofPlace);
      const target = files.realPath(found.file);
      const known = byTarget.get(target);
      if (known && (misplacement || !known.misplacement)) continue;
      byTarget.delete(target);
      byTarget.set(target, { ...found, misplacement });
    }
  }
  const misspelled = isOneSkill && readsRoot ? misspelledSkillIn(disk, root) : undefined;
  const atRoot: SkillFile[] = misspelled
    ? [{ name: files.path.basename(root), file: misspelled, misplacement: 'file-name' }]
    : [];
  return [...byTarget.values(), ...atRoot];
}

/** The usual file, and those that the manifest or the entry names. */
function jsonFilesOf(files: FileStore, root: string, usual: string, declared: readonly JsonPart[]): JsonFile[] {
  const written = declared.flatMap(({ value }) => asStrings(value)).filter((path) => path.endsWith('.json'));
  const paths = unique([usual, ...written].map((path) => files.path.resolve(root, path)));
  return paths.filter((file) => isInside(files.path, root, file)).flatMap((file) => readJsonFile(files, file) ?? []);
}

/** An MCP file may hold its servers under "mcpServers" or at the top. */
const serversIn = (json: JsonFile): JsonPart =>
  'mcpServers' in json.values ? partOf(wholeOf(json), 'mcpServers') : wholeOf(json);

/** Without `readsRoot`, a `SKILL.md` at the root is left out, since the caller loads it as an ordinary skill. */
export function* readPlugin(disk: Disk, root: string, entry?: JsonPart, readsRoot = true): Task<PluginContents> {
  const { files } = disk;
  const manifest = readJsonFile(files, manifestFileOf(files, root));
  const declaration = { root, manifest: manifest?.values ?? {}, entry: asRecord(entry?.value) };
  const declared = (key: string): JsonPart[] =>
    [manifest && wholeOf(manifest), entry].flatMap((each) => (each ? itemsOf(partOf(each, key)) : []));
  const inline = (key: string): JsonPart[] => declared(key).filter(({ value }) => isRecord(value));
  const hookFiles = jsonFilesOf(files, root, 'hooks/hooks.json', declared('hooks'));
  const serverFiles = jsonFilesOf(files, root, '.mcp.json', declared('mcpServers'));
  const subagents = lazy(() => subagentsOf(files, declaration));
  return {
    root,
    manifest,
    entry,
    skills: yield* skillFilesOf(disk, declaration, readsRoot),
    commands: commandFilesOf(files, declaration),
    declaredCommands: declaredCommandsOf(files, declaration),
    workflowFiles: workflowFilesOf(files, declaration),
    hookFiles,
    serverFiles,
    hooks: [
      ...inline('hooks'),
      ...hookFiles.filter(({ values }) => 'hooks' in values).map((json) => partOf(wholeOf(json), 'hooks')),
    ],
    servers: [...inline('mcpServers'), ...serverFiles.filter(({ error }) => !error).map(serversIn)],
    subagents,
    subagentFiles: () => subagents().map(({ file }) => file),
  };
}
