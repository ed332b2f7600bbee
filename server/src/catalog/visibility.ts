import { BUILT_IN_COMMANDS, BUNDLED_SKILLS } from '../hosts/claude-code';
import { unicodePattern } from '../text/patterns';
import { unique } from '../text/values';
import type { Catalog, Entry } from './model';

export const isBuiltIn = ({ settings }: Catalog, name: string): boolean =>
  BUILT_IN_COMMANDS.includes(name) || (settings.hasBundledSkills && BUNDLED_SKILLS.includes(name));

/** A plugin's skill gets no stand-in description: without one of its own it is not listed. */
export const lacksPluginDescription = ({ plugin, skill, declared }: Entry): boolean =>
  plugin !== undefined && !skill.description && !skill.whenToUse && !declared?.description;

export function modelCanInvoke(entry: Entry): boolean {
  const mode = entry.override?.mode;
  return (
    entry.skill.modelInvocable && mode !== 'off' && mode !== 'user-invocable-only' && !lacksPluginDescription(entry)
  );
}

export function userCanInvoke(entry: Entry): boolean {
  return entry.skill.userInvocable && entry.override?.mode !== 'off' && !/\s/.test(entry.command);
}

const plainWord = unicodePattern(String.raw`^[\p{L}\p{M}\p{N}_.:-]+$`, 'u');

/** The alias that the listing shows: a plain word that really leads to this entry. */
export function listedAlias(catalog: Catalog, entry: Entry): string | undefined {
  const [alias] = entry.aliases;
  if (!alias || !plainWord().test(alias) || (entry.plugin && !alias.includes(':'))) return undefined;
  return catalog.lookUp(alias) === entry && !isBuiltIn(catalog, alias) ? alias : undefined;
}

/** What the user can type after `/`, without aliases and built-ins. */
export const typeableCommands = ({ loaded }: Catalog): string[] =>
  unique(loaded.filter((entry) => !entry.cause && userCanInvoke(entry)).map(({ command }) => command)).sort();

/** The plugins that the host reports as failed. It says nothing about installed ones. */
export const brokenPlugins = ({ plugins }: Catalog): string[] =>
  plugins
    .filter(
      ({ hasErrors, origin, cause }) =>
        hasErrors && cause !== 'plugin-disabled' && (origin === 'plugin-dir' || origin === 'skills-folder'),
    )
    .map(({ name }) => name);
