import { unique } from '../../../base/collections';
import { perObject } from '../../../base/memo';
import { unicodePattern } from '../../../base/patterns';
import type { Catalog } from '../../../catalog/model';
import type { SkillRow } from '../../../protocol/tree';
import { BUILT_IN_AGENTS, BUILT_IN_COMMANDS, BUNDLED_SKILLS } from '../facts';
import type { ClaudeCatalog, ClaudeEntry, ClaudePlugin } from './model';

export const isBuiltIn = ({ settings }: ClaudeCatalog, name: string): boolean =>
  BUILT_IN_COMMANDS.includes(name) || (settings.hasBundledSkills && BUNDLED_SKILLS.includes(name));

/** Claude Code lists a plugin's skill only if it has a description. It does not fall back on the body. */
export const lacksPluginDescription = ({ plugin, skill, declared }: ClaudeEntry): boolean =>
  plugin !== undefined && !skill.description && !skill.whenToUse && !declared?.description;

export function modelCanInvoke(entry: ClaudeEntry): boolean {
  const mode = entry.override?.mode;
  return (
    entry.skill.modelInvocable && mode !== 'off' && mode !== 'user-invocable-only' && !lacksPluginDescription(entry)
  );
}

function userCanInvoke(entry: ClaudeEntry): boolean {
  return entry.skill.userInvocable && entry.override?.mode !== 'off' && !/\s/.test(entry.command);
}

const plainWord = unicodePattern(String.raw`^[\p{L}\p{M}\p{N}_.:-]+$`, 'u');

/** The alias that the listing shows: a plain word that really leads to this entry. */
export function listedAlias(catalog: ClaudeCatalog, entry: ClaudeEntry): string | undefined {
  const [alias] = entry.aliases;
  if (!alias || !plainWord().test(alias) || (entry.plugin && !alias.includes(':'))) return undefined;
  return catalog.lookUp(alias) === entry && !isBuiltIn(catalog, alias) ? alias : undefined;
}

/** What the user can type after `/`, without aliases and built-ins. */
export const typeableCommands = ({ loaded }: ClaudeCatalog): string[] =>
  unique(loaded.filter((entry) => !entry.cause && userCanInvoke(entry)).map(({ command }) => command)).sort();

const failsToInstall = ({ hasErrors, cause }: ClaudePlugin): boolean => hasErrors || cause === 'install-fails';

/** The host says nothing about installed plugins when it starts. */
const failsToLoad = ({ hasErrors, origin, cause }: ClaudePlugin): boolean =>
  hasErrors && cause !== 'plugin-disabled' && (origin === 'plugin-dir' || origin === 'skills-folder');

/** The plugins that the host reports as failed. */
export const brokenPlugins = ({ plugins, view }: ClaudeCatalog): string[] =>
  plugins.filter(view === 'installed' ? failsToInstall : failsToLoad).map(({ name }) => name);

/**
 * Claude Code removes hidden entries first and duplicate names second, so a shadowed skill's description is listed if
 * the winner is hidden.
 */
export function listedEntries(loaded: readonly ClaudeEntry[]): ClaudeEntry[] {
  const visible = new Map<string, ClaudeEntry>();
  for (const entry of loaded)
    if (modelCanInvoke(entry) && !visible.has(entry.command)) visible.set(entry.command, entry);
  return [...visible.values()];
}

export function invokedBy(entry: ClaudeEntry): SkillRow['invokedBy'] {
  // The status already shows that a skill is turned off, so this says who could start it if it were on.
  const unswitched = entry.cause === 'turned-off' ? { ...entry, override: undefined } : entry;
  if (userCanInvoke(unswitched)) return modelCanInvoke(unswitched) ? 'both' : 'user';
  return modelCanInvoke(unswitched) ? 'model' : 'nobody';
}

export const competitorsAmong = (loaded: readonly ClaudeEntry[]): ClaudeEntry[] =>
  listedEntries(loaded).filter(
    ({ kind, cause, scope, override }) => kind !== 'workflow' && !cause && !scope && override?.mode !== 'name-only',
  );

/** The subagents that a skill can name. */
export const agentNames = perObject((catalog: Catalog): string[] =>
  unique([...BUILT_IN_AGENTS, ...catalog.subagents().map(({ name }) => name)]),
);
