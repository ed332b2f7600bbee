import type { Task } from '../../../base/task';
import { asRecord } from '../../../base/values';
import type { CommandFile } from '../../../components/folders';
import { type DeclaredCommand, pluginSafeName } from '../../../components/plugins';
import type { FileStore } from '../../../platform/file-store';
import { sourceOfText } from '../../../platform/source';
import type { Skill } from '../../../skill/skill';
import { withoutTextLinks } from '../catalog/levels';
import type { ClaudeEntry, ClaudePlugin, Discovery } from '../catalog/model';
import { workflowEntry } from '../catalog/workflows';
import { readSkill } from '../frontmatter';

export const isOnByDefault = ({ contents: { manifest, entry } }: ClaudePlugin): boolean =>
  (asRecord(entry?.value).defaultEnabled ?? manifest?.values.defaultEnabled) !== false;

const withoutPrefix = (prefix: string, name: string): string =>
  name.startsWith(`${prefix}:`) ? name.slice(prefix.length + 1) : name;

function entryOf(
  plugin: ClaudePlugin,
  kind: ClaudeEntry['kind'],
  name: string,
  skill: Skill,
  rest: Partial<ClaudeEntry> = {},
): ClaudeEntry {
  const command = `${plugin.name}:${name}`;
  // The `name` field replaces only the last part, so a command's alias keeps its subfolders.
  const prefix = command.slice(0, command.lastIndexOf(':'));
  const wanted = skill.name ? [`${prefix}:${withoutPrefix(prefix, skill.name)}`] : [];
  if (skill.name && !skill.name.includes(':')) wanted.push(skill.name);
  const aliases = wanted.filter((alias) => alias !== command);
  // Copies of the entry set these later. Declaring them here lets all copies share one hidden class in V8.
  const status = { cause: undefined, causeFile: undefined, shadowedBy: undefined };
  return { skill, file: skill.file, level: 'plugin', kind, command, aliases, plugin, ...status, ...rest };
}

function declaredCommand(files: FileStore, plugin: ClaudePlugin, command: DeclaredCommand): ClaudeEntry[] {
  const { name, file, content, description } = command;
  const source = file
    ? files.source(file)
    : content !== undefined && sourceOfText(plugin.manifestFile ?? plugin.root, content);
  if (!source || source.failure) return [];
  return [entryOf(plugin, 'command', name, readSkill(source), { declared: { description, isInline: !file } })];
}

/** A linked command is skipped. If it leads to another command of the plugin, only its second name is lost. */
function skippedLink(files: FileStore, commands: readonly CommandFile[], file: string): Partial<ClaudeEntry> {
  const target = commands.find((other) => !other.isLinked && files.realPath(other.file) === files.realPath(file));
  return target ? { cause: 'same-target', causeFile: target.file } : { cause: 'linked' };
}

export function* pluginEntries(discovery: Discovery, plugin: ClaudePlugin): Task<ClaudeEntry[]> {
  const { files } = discovery;
  const { commands, declaredCommands, skills, workflowFiles } = plugin.contents;
  const entries = [
    ...workflowFiles.map((file) => workflowEntry(discovery, file, 'plugin', plugin)),
    ...commands.map(({ name, file, isLinked }) =>
      entryOf(
        plugin,
        'command',
        name,
        readSkill(files.source(file)),
        isLinked ? skippedLink(files, commands, file) : {},
      ),
    ),
    ...declaredCommands.flatMap((command) => declaredCommand(files, plugin, command)),
  ];
  for (const { name, file, misplacement, isNamedByField } of withoutTextLinks(discovery, skills)) {
    const skill = readSkill(files.source(file));
    const ownName = pluginSafeName((isNamedByField && withoutPrefix(plugin.name, skill.name.trim())) || name);
    entries.push(entryOf(plugin, 'skill', ownName, skill, { baseDir: files.path.dirname(file), cause: misplacement }));
    yield;
  }
  return entries;
}

/** If `tool` is a wrong name for a tool of the plugin's own MCP server, returns the right name. */
export function serverToolName(tool: string, plugin: ClaudePlugin | undefined): string | undefined {
  const [, written, rest = ''] = /^mcp__(.+?)(__.*)?$/.exec(tool) ?? [];
  if (!plugin || !written) return undefined;
  const servers = plugin.contents.servers.flatMap(({ value }) => Object.keys(asRecord(value))).map(pluginSafeName);
  const realName = (server: string): string => `plugin_${pluginSafeName(plugin.name)}_${server}`;
  if (servers.some((server) => realName(server) === written)) return undefined;
  const loosely = (name: string): string => name.toLowerCase().replaceAll('-', '_');
  const meant = servers.find((server) =>
    [server, realName(server), `${plugin.name}_${server}`, `plugin_${server}`].map(loosely).includes(loosely(written)),
  );
  return meant && `mcp__${realName(meant)}${rest}`;
}
