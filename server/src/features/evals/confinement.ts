// Claude Code takes permissions and programs from the files that it loads: skills, commands, subagents, plugins and
// settings. So a run gets copies of those files that have lost whatever its case does not allow.
import path from 'node:path';
import { parseJson } from '../../base/json';
import { asList, asRecord, asString, asStrings, isRecord, type Values } from '../../base/values';
import { readSkill } from '../../hosts/claude-code/frontmatter';
import type { FolderFile } from '../../platform/folders';
import { decodeSource, sourceOfText } from '../../platform/source';
import type { Skill } from '../../skill/skill';
import { ruleMissingForAttachment, ruleMissingForHook, ruleMissingForServer } from './permissions';

const LISTING_FIELDS = [
  'name',
  'description',
  'when_to_use',
  'argument-hint',
  'arguments',
  'disable-model-invocation',
  'user-invocable',
  'paths',
];
/** A subagent with `memory` may write to the home folder. */
const GRANTING_FIELDS = ['allowed-tools', 'allowedTools', 'permissionMode', 'mcpServers', 'memory'];
const HARMLESS_SETTINGS = ['skillOverrides', 'skillListingBudgetFraction', 'skillListingMaxDescChars'];
/** A plugin's programs that start by themselves, and that no rule can name. */
const BACKGROUND_FIELDS = ['lspServers', 'monitors', 'channels'];
const BACKGROUND_FILES = ['.lsp.json', 'monitors/monitors.json'];
const MANIFEST = '.claude-plugin/plugin.json';
const ATTACHMENT = /(?<=^|[\s。、？！])@(?:"([^"\n]+)"|(\S+)\b)/g;

const only = (values: Values, keys: readonly string[]): Values =>
  Object.fromEntries(Object.entries(values).filter(([key]) => keys.includes(key)));

const without = (values: Values, keys: readonly string[]): Values =>
  Object.fromEntries(Object.entries(values).filter(([key]) => !keys.includes(key)));

const mapValues = (values: unknown, change: (value: unknown) => unknown): Values =>
  Object.fromEntries(Object.entries(asRecord(values)).map(([key, value]) => [key, change(value)]));

/** The fields are written anew, so the agent cannot find a grant in YAML that it reads differently than we do. */
function withFields(fields: Values, body: string): string {
  const lines = Object.entries(fields).map(
    ([key, value]) => `${/^[\w-]+$/.test(key) ? key : JSON.stringify(key)}: ${JSON.stringify(value)}\n`,
  );
  // Claude Code ends the frontmatter at any `---`, even inside a value.
  return `---\n${lines.join('').replaceAll('---', '-\\u002d-')}---\n${body}`;
}

/** A competitor is listed as it really is. Loading it grants nothing, runs nothing and attaches no file. */
export const competitorText = ({ values, body }: Skill): string =>
  withFields(only(values, LISTING_FIELDS), body.replace(/!+(?=`)|(?<=```)!+|(?<=^|\s)@+(?="?[~/.$])/g, ''));

const jsonOf = ({ name, content }: FolderFile): Values => asRecord(parseJson(decodeSource(name, content).text).value);

const withText = (file: FolderFile, text: string): FolderFile => ({ ...file, content: Buffer.from(text) });

const withJson = (file: FolderFile, values: Values): FolderFile => withText(file, JSON.stringify(values, null, 2));

/** Confines the files of one run, and keeps track of what it left in and took out. */
export class Confinement {
  /** The rules that the hooks, MCP servers and attachments which were taken out would need. */
  readonly missingRules: string[] = [];
  hasHooks = false;
  hasServers = false;

  constructor(private readonly allow: readonly string[]) {}

  /** The files of the folder in which the agent starts. Only those below a `.claude` folder are loaded. */
  projectFiles(files: readonly FolderFile[]): FolderFile[] {
    const isLoaded = ({ name }: FolderFile): boolean => /(?:^|\/)\.claude\//i.test(name);
    const loaded = files
      .filter(isLoaded)
      .map((file) => (/\.claude\/settings(?:\.local)?\.json$/i.test(file.name) ? this.settings(file) : file));
    const others = files.filter((file) => !isLoaded(file));
    // A case that allows a plugin's server would otherwise start the project's servers too.
    const withoutServers = (file: FolderFile): FolderFile =>
      this.hasServers && file.name.toLowerCase() === '.mcp.json' ? withJson(file, { mcpServers: {} }) : file;
    return [...this.loadedFiles(loaded, []), ...others.map(withoutServers)];
  }

  /** A plugin needs no manifest, and is then named after its folder. */
  pluginFiles(name: string, files: readonly FolderFile[]): FolderFile[] {
    return this.loadedFiles(files, [{ root: '', name }]);
  }

  private loadedFiles(files: readonly FolderFile[], known: readonly { root: string; name: string }[]): FolderFile[] {
    // A skill's folder with a manifest is a plugin too.
    const found = files
      .filter(({ name }) => name.endsWith(`/${MANIFEST}`))
      .map((file) => ({ root: file.name.slice(0, -MANIFEST.length), name: asString(jsonOf(file).name) ?? '' }));
    const plugins = [...known, ...found];
    const isComponent = (name: string): boolean => /(?:^|\/)(?:SKILL|(?:commands|agents)\/.*)\.md$/i.test(name);
    return plugins.reduce(
      (confined, { root, name }) => this.plugin(confined, root, name),
      files.map((file) => (isComponent(file.name) ? this.componentFile(file) : file)),
    );
  }

  private plugin(files: readonly FolderFile[], root: string, pluginName: string): FolderFile[] {
    const manifestFile = files.find(({ name }) => name === root + MANIFEST);
    const manifest = manifestFile ? jsonOf(manifestFile) : {};
    const namesOf = (...written: unknown[]): string[] =>
      written.flatMap(asStrings).map((each) => path.posix.join(root, each.replaceAll('\\', '/'), '.').toLowerCase());
    const sources = Object.values(asRecord(manifest.commands)).map((command) => asRecord(command).source);
    const components = namesOf(manifest.skills, manifest.commands, manifest.agents, ...sources);
    const hookFiles = namesOf('hooks/hooks.json', manifest.hooks);
    const serverFiles = namesOf('.mcp.json', manifest.mcpServers);
    const background = namesOf(BACKGROUND_FILES);

    return files.flatMap((file): FolderFile[] => {
      const name = file.name.toLowerCase();
      if (background.includes(name)) return [];
      if (file === manifestFile) return [this.manifest(file, pluginName)];
      if (hookFiles.includes(name)) return [withJson(file, { hooks: this.hooks(jsonOf(file).hooks) })];
      if (serverFiles.includes(name)) {
        const values = jsonOf(file);
        return [withJson(file, { mcpServers: this.servers(values.mcpServers ?? values, pluginName) })];
      }
      const isDeclared = components.some((each) => each === '.' || `${name}/`.startsWith(`${each}/`));
      return [isDeclared && name.endsWith('.md') ? this.componentFile(file) : file];
    });
  }

  private manifest(file: FolderFile, pluginName: string): FolderFile {
    const values = jsonOf(file);
    const { hooks, mcpServers, commands, experimental } = values;
    // Both fields hold a definition, the path of one, or a list of these. A server's bundle is not a JSON file.
    const declared = (field: unknown, confine: (definition: Values) => Values): unknown[] =>
      [field].flat().flatMap((each): unknown[] => {
        if (isRecord(each)) return [confine(each)];
        return asString(each)?.endsWith('.json') ? [each] : [];
      });
    const command = (written: unknown): Values => {
      const { content, ...rest } = without(asRecord(written), GRANTING_FIELDS);
      return { ...rest, content: typeof content === 'string' ? this.component(content) : content };
    };
    return withJson(file, {
      ...without(values, BACKGROUND_FIELDS),
      ...(hooks !== undefined && { hooks: declared(hooks, (events) => this.hooks(events)) }),
      ...(mcpServers !== undefined && { mcpServers: declared(mcpServers, (all) => this.servers(all, pluginName)) }),
      ...(isRecord(commands) && { commands: mapValues(commands, command) }),
      ...(isRecord(experimental) && { experimental: without(experimental, BACKGROUND_FIELDS) }),
    });
  }

  private settings(file: FolderFile): FolderFile {
    const values = jsonOf(file);
    return withJson(file, {
      ...only(values, HARMLESS_SETTINGS),
      permissions: only(asRecord(values.permissions), ['deny', 'ask']),
      hooks: this.hooks(values.hooks),
    });
  }

  private componentFile(file: FolderFile): FolderFile {
    return withText(file, this.component(decodeSource(file.name, file.content).text));
  }

  /** The injected commands in the body stay, since Claude Code itself checks them against the case's rules. */
  private component(text: string): string {
    const { frontmatter, values, body } = readSkill(sourceOfText('', text));
    if (!frontmatter) return this.attachments(text);
    const hooks = 'hooks' in values && { hooks: this.hooks(values.hooks) };
    return withFields({ ...without(values, GRANTING_FIELDS), ...hooks }, this.attachments(body));
  }

  /** Claude Code attaches the file of an `@path` without asking for a permission, unless a backslash precedes it. */
  private attachments(body: string): string {
    return body.replace(ATTACHMENT, (mention, quoted: string | undefined, bare: string) =>
      this.keeps(ruleMissingForAttachment(quoted ?? bare, this.allow)) ? mention : `\\${mention}`,
    );
  }

  private hooks(events: unknown): Values {
    return mapValues(events, (groups) =>
      asList(groups).flatMap((group) => {
        const hooks = asList(asRecord(group).hooks).filter((hook) =>
          this.keeps(ruleMissingForHook(asRecord(hook), this.allow)),
        );
        this.hasHooks ||= hooks.length > 0;
        return hooks.length > 0 ? [{ ...asRecord(group), hooks }] : [];
      }),
    );
  }

  private servers(servers: unknown, pluginName: string): Values {
    const kept = Object.keys(asRecord(servers)).filter((name) =>
      this.keeps(ruleMissingForServer(pluginName, name, this.allow)),
    );
    this.hasServers ||= kept.length > 0;
    return only(asRecord(servers), kept);
  }

  private keeps(missingRule: string | undefined): boolean {
    if (missingRule !== undefined) this.missingRules.push(missingRule);
    return missingRule === undefined;
  }
}
