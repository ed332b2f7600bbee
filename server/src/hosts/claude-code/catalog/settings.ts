import { unique } from '../../../base/collections';
import { LIMITS } from '../../../base/limits';
import { lazy } from '../../../base/memo';
import { violations } from '../../../base/schemas/validate';
import { claudeSettings } from '../../../base/schemas/validators.generated.mjs';
import { asNumber, asRecord, asStrings, isRecord, type Values } from '../../../base/values';
import type { Setup } from '../../../catalog/model';
import type { FileStore } from '../../../platform/file-store';
import { type JsonFile, type JsonPart, partOf, readJsonFile, wholeOf } from '../../../platform/json-file';
import { absolute, ancestors } from '../../../platform/paths';
import { isTrue, patternsFor, scalarText } from '../../../skill/field-values';
import type { SetupProblem } from './problems';

export interface Override {
  readonly mode: 'on' | 'name-only' | 'user-invocable-only' | 'off';
  readonly file: string;
}

interface Permissions {
  readonly allow: readonly string[];
  /** Rules of the project's shared settings, which count only once the user has trusted the project. */
  readonly allowOnceTrusted: readonly string[];
  /** Both `deny` and `ask` rules, because the user cannot be asked while a skill loads. */
  readonly block: readonly string[];
  readonly extraFolders: readonly string[];
  readonly mode?: string;
}

export interface ClaudeSettings {
  readonly overrides: ReadonlyMap<string, Override>;
  readonly enabledPlugins: ReadonlyMap<string, { readonly enabled: boolean; readonly from: JsonFile }>;
  /** The managed file that allows only plugins' and the enterprise's skills. */
  readonly pluginsOnlyFile?: string;
  /** The same for subagents. */
  readonly pluginSubagentsOnlyFile?: string;
  /** The subagents that `permissions.deny` hides, each with the file that does so. An empty name stands for all. */
  readonly deniedSubagents: ReadonlyMap<string, string>;
  /** Set if workflows are turned off. Without a file, the environment does that. */
  readonly workflowsOff?: { readonly file?: string };
  readonly shellDisabled: boolean;
  readonly hasBundledSkills: boolean;
  readonly budgetChars?: number;
  readonly budgetFraction?: number;
  readonly maxDescriptionChars?: number;
  /** The `hooks` of each settings file. */
  readonly hooks: readonly JsonPart[];
  /** What the user has set a plugin's `userConfig` to. */
  optionsOf(pluginId: string): Values;
  permissions(): Permissions;
  isProjectTrusted(): boolean;
  skillUsage(): Values;
}

type Layer = JsonFile & { readonly scope: 'user' | 'shared' | 'local' | 'managed' };

function settingsFiles(files: FileStore, { configDir, project, managedDir }: Setup): [Layer['scope'], string][] {
  const { path } = files;
  const dropIns = path.join(managedDir, 'managed-settings.d');
  const dropInNames = files
    .list(dropIns)
    .map(({ name }) => name)
    .filter((name) => /^[^.].*\.json$/.test(name));
  const managed = [
    path.join(managedDir, 'managed-settings.json'),
    ...dropInNames.sort().map((name) => path.join(dropIns, name)),
  ];
  const local = unique([project, files.gitRoot(project) ?? project]).map((dir) =>
    path.join(dir, '.claude', 'settings.local.json'),
  );
  return [
    ['user', path.join(configDir, 'settings.json')],
    ['shared', path.join(project, '.claude', 'settings.json')],
    ...local.map((file): [Layer['scope'], string] => ['local', file]),
    ...managed.map((file): [Layer['scope'], string] => ['managed', file]),
  ];
}

/** The problems for which Claude Code ignores a settings file. In a managed file it ignores only the wrong keys. */
function problemsOf(json: Layer, isBlank: boolean): SetupProblem[] {
  if (json.error) return isBlank ? [] : [{ kind: 'not-json', json, role: 'settings' }];
  const isManaged = json.scope === 'managed';
  return violations(claudeSettings, json.value).map((violation) => ({
    kind: 'wrong-setting',
    json,
    violation,
    isManaged,
  }));
}

function permissionsOf(layers: readonly Layer[], isTrusted: boolean, resolve: (folder: string) => string): Permissions {
  const collect = (from: readonly Layer[], key: string): string[] =>
    from.flatMap(({ values }) => asStrings(asRecord(values.permissions)[key]));
  const inForce = layers.filter(({ scope }) => isTrusted || scope !== 'shared');
  return {
    allow: collect(inForce, 'allow'),
    allowOnceTrusted: collect(
      layers.filter((layer) => !inForce.includes(layer)),
      'allow',
    ),
    block: [...collect(layers, 'deny'), ...collect(layers, 'ask')],
    extraFolders: collect(inForce, 'additionalDirectories').map(resolve),
    mode: collect(inForce, 'defaultMode').at(-1),
  };
}

function subagentsDeniedBy({ values, file }: Layer): [name: string, file: string][] {
  const rules = asStrings(asRecord(values.permissions).deny);
  return [...patternsFor('Agent', rules), ...patternsFor('Task', rules)].map((name) => [name, file]);
}

function workflowsOffBy(layers: readonly Layer[], env: Values): ClaudeSettings['workflowsOff'] {
  const strongest = layers.findLast(({ values }) => 'disableWorkflows' in values);
  if (strongest?.values.disableWorkflows === true) return { file: strongest.file };
  return isTrue(env.CLAUDE_CODE_DISABLE_WORKFLOWS) ? {} : undefined;
}

/** The files that apply, weakest first. */
function readLayers(files: FileStore, setup: Setup, problems: SetupProblem[]): Layer[] {
  const candidates = settingsFiles(files, setup);
  return candidates.flatMap(([scope, file], index): Layer[] => {
    const isRepeat = candidates.findIndex(([, other]) => other === file) < index;
    const json = isRepeat ? undefined : readJsonFile(files, file, { acceptsUtf16: true });
    if (!json) return [];
    const layer = { ...json, scope };
    const source = files.source(file);
    const own = problemsOf(layer, !source.failure && !source.text.trim());
    problems.push(...own);
    return own.length > 0 && scope !== 'managed' ? [] : [layer];
  });
}

function readState(files: FileStore, setup: Setup): Values {
  const { path } = files;
  const isMoved = setup.configDir !== path.join(setup.home, '.claude');
  const isNamed = Boolean(setup.system.env.CLAUDE_CONFIG_DIR) && setup.home === setup.system.home;
  const stateFile = path.join(isMoved || isNamed ? setup.configDir : setup.home, '.claude.json');
  return readJsonFile(files, stateFile, { maxBytes: LIMITS.stateFileBytes })?.values ?? {};
}

function settingsFrom(
  { path }: FileStore,
  setup: Setup,
  layers: readonly Layer[],
  state: () => Values,
): ClaudeSettings {
  const overrides = new Map<string, Override>();
  const enabledPlugins = new Map<string, { enabled: boolean; from: JsonFile }>();
  let env: Record<string, unknown> = { ...setup.system.env };
  for (const layer of layers) {
    for (const [name, mode] of Object.entries(asRecord(layer.values.skillOverrides))) {
      overrides.set(name, { mode: mode as Override['mode'], file: layer.file });
    }
    for (const [id, value] of Object.entries(asRecord(layer.values.enabledPlugins))) {
      enabledPlugins.set(id, { enabled: Boolean(value), from: layer });
    }
    env = { ...env, ...asRecord(layer.values.env) };
  }
  const last = (key: string): unknown => layers.findLast(({ values }) => key in values)?.values[key];
  const fileThatLocks = (kind: string): string | undefined =>
    layers.findLast(
      ({ scope, values: { strictPluginOnlyCustomization: lock } }) =>
        scope === 'managed' && (lock === true || asStrings(lock).includes(kind)),
    )?.file;

  const isProjectTrusted = lazy(() =>
    ancestors(path, setup.project).some((folder) => {
      const projects = asRecord(state().projects);
      const record = projects[folder] ?? projects[folder.replaceAll('\\', '/')];
      return isRecord(record) && record.hasTrustDialogAccepted === true;
    }),
  );

  return {
    overrides,
    enabledPlugins,
    pluginsOnlyFile: fileThatLocks('skills'),
    pluginSubagentsOnlyFile: fileThatLocks('agents'),
    deniedSubagents: new Map(layers.flatMap(subagentsDeniedBy)),
    workflowsOff: workflowsOffBy(layers, env),
    shellDisabled: layers.some(({ values }) => values.disableSkillShellExecution === true),
    hasBundledSkills: !isTrue(env.CLAUDE_CODE_DISABLE_BUNDLED_SKILLS) && last('disableBundledSkills') !== true,
    budgetChars: Number(scalarText(env.SLASH_COMMAND_TOOL_CHAR_BUDGET)) || undefined,
    budgetFraction: asNumber(last('skillListingBudgetFraction')),
    maxDescriptionChars: asNumber(last('skillListingMaxDescChars')),
    hooks: layers.filter(({ values }) => 'hooks' in values).map((layer) => partOf(wholeOf(layer), 'hooks')),
    optionsOf: (id) =>
      Object.fromEntries(
        layers.flatMap(({ values }) => Object.entries(asRecord(asRecord(asRecord(values.pluginConfigs)[id]).options))),
      ),
    permissions: lazy(() =>
      permissionsOf(layers, isProjectTrusted(), (folder) => absolute(path, setup.project, folder, setup.home)),
    ),
    isProjectTrusted,
    skillUsage: () => asRecord(state().skillUsage),
  };
}

export const readSettings = (files: FileStore, setup: Setup, problems: SetupProblem[]): ClaudeSettings =>
  settingsFrom(
    files,
    setup,
    readLayers(files, setup, problems),
    lazy(() => readState(files, setup)),
  );

/** The settings of a new user, with no settings files and no usage history. */
export const defaultSettings = (files: FileStore, setup: Setup): ClaudeSettings =>
  settingsFrom(files, setup, [], () => ({}));
