import { findNodeAtLocation, parseTree } from 'jsonc-parser';
import { unique } from '../../base/collections';
import { spanAt } from '../../base/span';
import { asRecord, asString, asStrings, isRecord, type Values } from '../../base/values';
import type { Setup } from '../../catalog/model';
import type { FileStore } from '../../platform/file-store';
import { absolute } from '../../platform/paths';
import type { PlainSettings } from '../common/plain-agent/model';
import { foldersUpTo } from '../common/plain-agent/search';
import { readJsonSettings, type SettingsFile } from '../common/plain-agent/settings';
import { matchesPattern, type PermissionSource, skillRulesIn } from './permissions';
import { readOpenCodeSkill } from './reading';

export const SETTINGS_FILES = ['opencode.json', 'opencode.jsonc'];

const ACTIONS: readonly unknown[] = ['allow', 'ask', 'deny'];
const STOPS = 'so OpenCode does not start';

export interface OpenCodeSettings extends PlainSettings {
  /** The absolute folders that `skills.paths` adds. */
  readonly skillFolders: readonly string[];
}

/** The start folder and its parents, up to the git root if there is one. */
export const projectChain = (files: FileStore, { project }: Setup): string[] =>
  foldersUpTo(files, project, files.gitRoot(project));

/** Weakest first. Unlike with the files beside them, an outer `.opencode` beats an inner one. */
const ownFolders = (files: FileStore, setup: Setup): string[] =>
  unique([...projectChain(files, setup), setup.home]).map((folder) => files.path.join(folder, '.opencode'));

/** `skills` may also be the list itself. */
const skillPathsIn = ({ skills }: Values): unknown => (Array.isArray(skills) ? skills : asRecord(skills).paths);

/** The values about skills that OpenCode refuses, each with what it must be. */
function invalidValuesIn(values: Values): { path: string[]; expected: string }[] {
  const paths = skillPathsIn(values);
  const { skill } = asRecord(values.permission);
  const actions = isRecord(skill)
    ? Object.entries(skill).map(([pattern, action]) => ({ path: ['permission', 'skill', pattern], action }))
    : [{ path: ['permission', 'skill'], action: skill }];
  return [
    ...(paths === undefined || Array.isArray(paths) ? [] : [{ path: ['skills', 'paths'], expected: 'a list' }]),
    ...actions
      .filter(({ action }) => action !== undefined && !ACTIONS.includes(action) && !asString(action)?.startsWith('{'))
      .map(({ path }) => ({ path, expected: '"allow", "ask" or "deny"' })),
  ];
}

function readSettings(files: FileStore, file: string): SettingsFile {
  const { values, broken } = readJsonSettings(files, file, true);
  const invalid = invalidValuesIn(values).map(({ path, expected }) => {
    const node = findNodeAtLocation(parseTree(files.source(file).text)!, path);
    const message = `"${path.slice(0, 2).join('.')}" has a value that is not ${expected}, ${STOPS}.`;
    return { file, span: spanAt(node?.offset ?? 0, node?.length ?? 0), message };
  });
  // OpenCode replaces these placeholders before it parses the file, so they can stand where JSON allows no text.
  const hasPlaceholders = /:\s*\{(?:env|file):/.test(files.source(file).text);
  const unparsed = broken.map((problem) => ({ ...problem, message: `The file is not valid JSON, ${STOPS}.` }));
  return { file, values, broken: hasPlaceholders ? [] : [...unparsed, ...invalid] };
}

/** Weakest first. */
function settingsFilesOf(files: FileStore, setup: Setup): SettingsFile[] {
  const { path } = files;
  const { configDir, managedDir } = setup;
  const folders = [configDir, ...projectChain(files, setup).reverse(), ...ownFolders(files, setup), managedDir];
  return unique([
    path.join(configDir, 'config.json'),
    ...folders.flatMap((folder) => SETTINGS_FILES.map((name) => path.join(folder, name))),
  ]).map((file) => readSettings(files, file));
}

/** What the settings and the Markdown files say of the agent that a session starts with. */
function defaultAgentIn(files: FileStore, setup: Setup, all: readonly SettingsFile[]): PermissionSource[] {
  const name = all.map(({ values }) => asString(values.default_agent)).findLast(Boolean) ?? 'build';
  const definitions = [setup.configDir, ...ownFolders(files, setup)].flatMap((folder) =>
    ['agent', 'agents'].map((agents) => files.path.join(folder, agents, `${name}.md`)),
  );
  return [
    ...all.map(({ file, values }) => ({ file, values: asRecord(asRecord(values.agent)[name]) })),
    ...definitions.map((file) => ({ file, values: readOpenCodeSkill(files.source(file)).values })),
  ];
}

function skillFoldersIn(files: FileStore, { project, home, system }: Setup, all: readonly SettingsFile[]): string[] {
  const env: Values = { ...system.env, HOME: home };
  return asStrings(all.map(({ values }) => skillPathsIn(values)).findLast(Array.isArray))
    .map((written) => written.replace(/\{env:(\w+)\}/g, (whole, name: string) => asString(env[name]) ?? whole))
    .map((written) => absolute(files.path, project, written, home));
}

export function openCodeSettings(files: FileStore, setup?: Setup): OpenCodeSettings {
  if (!setup) return { broken: [], disabledIn: () => undefined, skillFolders: [] };
  const all = settingsFilesOf(files, setup);
  const rules = [...skillRulesIn(all), ...skillRulesIn(defaultAgentIn(files, setup, all))];
  return {
    broken: all.flatMap(({ broken }) => broken),
    disabledIn(name) {
      const rule = rules.findLast(({ pattern }) => matchesPattern(pattern, name));
      return rule?.action === 'deny' ? rule.file : undefined;
    },
    skillFolders: skillFoldersIn(files, setup, all),
  };
}
