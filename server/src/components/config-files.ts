// The files, other than skills, in which any vendor's agent finds permissions, hooks and servers.
import { parse as parseJsonc } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { firstOfEach } from '../base/collections';
import type { ValuePath } from '../base/json';
import { anyOf } from '../base/patterns';
import { asRecord, asString, asStrings, isRecord } from '../base/values';
import type { FileStore } from '../platform/file-store';
import { type JsonFile, type JsonPart, readJsonFile } from '../platform/json-file';
import { capabilitiesAs, capabilitiesIn, type Capability, declaredIn, isFileName } from './capabilities';
import { manifestsAt } from './manifests';

const CONFIG_FILE = anyOf([
  /\/(?:plugin|marketplace|gemini-extension|hooks|monitors|\.?mcp|\.lsp|mcp-config)\.json$/,
  /\/\.(?:claude|gemini|github\/copilot)\/settings(?:\.local)?\.json$/,
  /\/\.github\/hooks\/[^/]+\.json$/,
  /\/opencode\.jsonc?$/,
  /\/\.codex\/(?:config|agents\/[^/]+)\.toml$/,
  /\/commands\/.+\.toml$/,
]);

const OTHER_VENDORS_MARKDOWN = /\/\.(?:github|gemini|cursor|opencode)\/(?:agents?|commands?|prompts)\/.+\.md$/;
const ALLOWS_COMMENTS = /\/\.(?:vscode|gemini)\/[^/]+$|\/opencode\.jsonc?$/;

const withSlashes = (file: string): string => file.replaceAll('\\', '/');

export const isConfigFile = (file: string): boolean => CONFIG_FILE.test(withSlashes(file));

/** A subagent or a command of an agent whose catalog does not list such files. */
export const isUncatalogedPrompt = (file: string): boolean => OTHER_VENDORS_MARKDOWN.test(withSlashes(file));

/** The key of a manifest that names such a file, and the places where the file is read without being named. */
const COMPONENT_FILES = {
  hooks: ['hooks/hooks.json', 'hooks.json'],
  mcpServers: ['.mcp.json', 'mcp.json'],
  lspServers: ['.lsp.json'],
  monitors: ['monitors/monitors.json'],
};

export interface ConfigFile {
  readonly file: string;
  /** What it holds, if its content is not wrapped in a key that says so. */
  readonly holds?: string;
}

/** A plugin for any vendor. */
export interface PluginFolder {
  readonly name: string;
  readonly root: string;
  readonly manifests: readonly JsonFile[];
  /** Its entry in a marketplace. */
  readonly entry?: JsonPart;
}

export function pluginFolderAt(files: FileStore, root: string, entry?: JsonPart): PluginFolder {
  const ofVendors = manifestsAt(files, root).flatMap(({ kind, json }) => (kind === 'plugin' ? json : []));
  // Copilot CLI also takes a `plugin.json` that declares no format.
  const plain = readJsonFile(files, files.path.join(root, 'plugin.json'));
  const manifests = firstOfEach([...ofVendors, ...(plain ? [plain] : [])], ({ file }) => file);
  const names = [asRecord(entry?.value), ...manifests.map(({ values }) => values)].map(({ name }) => asString(name));
  return { name: names.find(Boolean) ?? files.path.basename(root), root, manifests, entry };
}

/** The files that a plugin's configuration can be in. They need not exist. */
export function configFilesOfPlugin(files: FileStore, { root, manifests, entry }: PluginFolder): ConfigFile[] {
  const declarations = [...manifests.map(({ values }) => values), asRecord(entry?.value)].flatMap((values) => [
    values,
    asRecord(values.experimental),
  ]);
  const components = Object.entries(COMPONENT_FILES).flatMap(([holds, usual]) =>
    [...usual, ...declarations.flatMap((values) => asStrings(values[holds])).filter(isFileName)].map((place) => ({
      file: files.path.resolve(root, place),
      holds,
    })),
  );
  return [...manifests.map(({ file }) => ({ file })), { file: files.path.join(root, 'settings.json') }, ...components];
}

function capabilitiesOfToml(text: string): Capability[] {
  let value: Record<string, unknown>;
  try {
    value = parseToml(text);
  } catch {
    return []; // the agent cannot read it either
  }
  const offsetOf = (path: ValuePath): number =>
    Math.max(0, text.indexOf(path.findLast((key) => typeof key === 'string') ?? ''));
  // Gemini CLI runs `!{…}` in the prompt of a command.
  const injected = [...(asString(value.prompt) ?? '').matchAll(/!\{((?:[^{}]|\{\{?[^{}]*\}\}?)*)\}/g)].map(
    ([written, command]): Capability => ({
      kind: 'injected-command',
      name: '',
      value: command!.trim(),
      offset: () => offsetOf([written]),
    }),
  );
  return [...capabilitiesIn(declaredIn(value, offsetOf)), ...injected];
}

export function capabilitiesOfConfig(files: FileStore, { file, holds }: ConfigFile): Capability[] {
  const { text } = files.source(file);
  if (file.endsWith('.toml')) return capabilitiesOfToml(text);
  const json = readJsonFile(files, file, { acceptsUtf16: true });
  if (!json) return [];
  const value: unknown = ALLOWS_COMMENTS.test(withSlashes(file)) ? parseJsonc(text) : json.value;
  const declared = declaredIn(value, (path) => json.locate(path).start);
  const key = holds ?? (/mcp\.json$/.test(file) ? 'mcpServers' : undefined);
  const isWrapped = isRecord(value) && [key, 'servers'].some((each) => each !== undefined && each in value);
  // In a manifest, `skills` only says where the skills are.
  return key && !isWrapped ? capabilitiesAs(key, declared) : capabilitiesIn(declared, ['skills']);
}
