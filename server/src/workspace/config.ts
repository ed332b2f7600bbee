import { unique } from '../base/collections';
import { type Violation, violations } from '../base/schemas/validate';
import { config as configSchema } from '../base/schemas/validators.generated.mjs';
import { asRecord, asStrings } from '../base/values';
import type { StartOptions } from '../catalog/model';
import type { Policy } from '../lint/policy';
import type { FileStore } from '../platform/file-store';
import { type JsonFile, readJsonFile } from '../platform/json-file';
import { absolute } from '../platform/paths';
import type { System } from '../platform/system';
import type { Options, Settings } from '../protocol/common';

const CONFIG_FILE = '.skillwright.json';
export const CONFIG_VERSION = 1;

export type Config = Options & Policy & { readonly evalCommand?: readonly string[] };

export interface LoadedConfig {
  readonly file: string;
  /** The folder that its paths are relative to. */
  readonly folder: string;
  /** Absent if there is no such file. */
  readonly json?: JsonFile;
  readonly violations: readonly Violation[];
  readonly isBroken: boolean;
  /** Empty if the file is missing or broken. */
  readonly values: Config;
}

/** The project's configuration, or else that of its git root. */
export function readConfig(files: FileStore, project: string): LoadedConfig {
  const hasOwn = files.source(files.path.join(project, CONFIG_FILE)).failure !== 'missing';
  const root = hasOwn ? undefined : files.gitRoot(project);
  const folder = root && files.kind(files.path.join(root, CONFIG_FILE)) ? root : project;
  const file = files.path.join(folder, CONFIG_FILE);
  const json = readJsonFile(files, file, { acceptsUtf16: true });
  const wrong = json && !json.error ? violations(configSchema, json.value) : [];
  const isBroken = json?.error !== undefined || wrong.length > 0;
  return { file, folder, json, violations: wrong, isBroken, values: json && !isBroken ? json.values : {} };
}

/** Leaves out settings that are unset or of the wrong kind, so that the configuration file or the default applies. */
export function usableSettings(sent: unknown): Settings {
  const wrong = violations(configSchema, asRecord(sent)).flatMap(({ kind, path }) =>
    kind === 'wrong-value' ? [path[0]] : [],
  );
  const isUsable = ([key, value]: [string, unknown]): boolean =>
    Boolean(value) && !wrong.includes(key) && (key !== 'project' || typeof value === 'string');
  return Object.fromEntries(Object.entries(asRecord(sent)).filter(isUsable));
}

/**
 * How the agent would be started in `folder`. `given` options override the configuration, and their paths are relative
 * to the folder.
 */
export function startOf(
  { path }: FileStore,
  system: System,
  folder: string,
  given: Settings,
  config: LoadedConfig,
): StartOptions & { readonly outheisDir?: string } {
  const resolve = (base: string, written: string | undefined): string | undefined =>
    written ? absolute(path, base, written, system.home) : undefined;
  const place = (key: 'home' | 'managedDir' | 'outheisDir'): string | undefined =>
    resolve(folder, given[key]) ?? resolve(config.folder, config.values[key]);
  const places = (key: 'pluginDirs' | 'addDirs'): string[] =>
    unique([
      ...(given[key] ?? []).map((dir) => resolve(folder, dir)),
      ...(config.values[key] ?? []).map((dir) => resolve(config.folder, dir)),
    ]).filter((dir) => dir !== undefined);
  return {
    system,
    project: folder,
    home: place('home') ?? absolute(path, folder, system.home),
    managedDir: place('managedDir'),
    outheisDir: place('outheisDir'),
    pluginDirs: places('pluginDirs'),
    addDirs: places('addDirs'),
    chatSkillFolders: asStrings(given.chatSkillFolders).flatMap((dir) => resolve(folder, dir) ?? []),
    contextWindow: given.contextWindow ?? config.values.contextWindow,
  };
}
