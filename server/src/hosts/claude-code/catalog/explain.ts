import { listOf } from '../../../base/wording';
import type { ShowPath } from '../../../catalog/model';
import { bareName, describeEntry } from '../../../catalog/names';
import type { Cause, ClaudeEntry } from './model';
import { lacksPluginDescription } from './visibility';

type ExplainCause = (entry: ClaudeEntry, causeFile: string, show: ShowPath) => string;

const NEVER = 'Claude Code never loads this file';

const EXPLANATIONS: Record<Cause, ExplainCause> = {
  shadowed: ({ command, shadowedBy }, _file, show) =>
    `/${command} runs ${describeEntry(shadowedBy!)} ${show(shadowedBy!.file)}, not this one. Rename or remove one of the two.`,
  paths: ({ skill }) =>
    `Absent from the listing and the / menu until the model works on a file that matches ${listOf(skill.paths, 'or')}.`,
  nested: (_entry, folder) => `Loads once the model works on a file in ${folder}/.`,
  'untrusted-project': () => 'Its plugin loads once you have trusted this project in Claude Code.',
  'turned-off': (_entry, file) => `Turned off by "skillOverrides" in ${file}. Remove that entry to get it back.`,
  'plugins-only': (_entry, file) =>
    `Not loaded: "strictPluginOnlyCustomization" in ${file} allows only the skills of plugins and of the enterprise.`,
  'plugin-disabled': ({ plugin }, file) =>
    file
      ? `Its plugin is disabled in ${file}.`
      : `Its plugin is installed, but no "enabledPlugins" setting turns "${plugin?.id}" on.`,
  'plugin-broken': (_entry, file) => `Claude Code drops its whole plugin. See the problem in ${file}.`,
  'plugin-replaced': (_entry, folder) => `The plugin of the same name in ${folder} loads in place of its plugin.`,
  'not-offered': () => 'Its plugin is enabled, but no known marketplace offers it. Install it again.',
  'not-installed': ({ plugin }, _file, show) =>
    plugin
      ? `Its plugin is not installed. To try it: claude --plugin-dir ${show(plugin.root)}`
      : 'It is in no folder that Claude Code reads. To use it, copy it to .claude/skills.',
  'left-out': () => 'The "skills" list of its plugin leaves it out, so nobody who installs the plugin gets it.',
  'install-fails': (_entry, file) => `Its plugin cannot be installed. See the problem in ${file}.`,
  'off-by-default': (_entry, file) =>
    `Its plugin is off until a user turns it on: ${file} has "defaultEnabled": false.`,
  'file-name': () => `${NEVER}: it reads only SKILL.md, spelled exactly so. Rename it.`,
  'loose-file': ({ command }) =>
    `${NEVER}: a skill needs a folder of its own. Move it to ${/^skills?$/i.test(bareName(command)) ? '<name>' : bareName(command)}/SKILL.md.`,
  'too-deep': ({ command, plugin }) =>
    `${NEVER}: it looks only one folder deep. Move the skill to skills/${bareName(command)}${plugin ? ', or name its category folder under "skills" in the manifest' : ''}.`,
  'reserved-folder': () => `${NEVER}: the folder name "synced" is reserved. Rename the folder.`,
  'reserved-name': ({ command }) => `${NEVER}: a project cannot have a skill called "${command}". Rename the folder.`,
  'folder-name': () => `${NEVER}: its folder's name holds <, > or a control character. Rename the folder.`,
  'same-target': (_entry, file) => `This is the same file as ${file}, and Claude Code loads it only under that name.`,
  unreadable: () => `${NEVER}: it cannot be read.`,
  'beside-skills-folder': () =>
    `${NEVER}: a SKILL.md at a plugin's root loads only if the plugin has no other skills. Move it to skills/<name>/.`,
  'in-manifest-folder': () => `${NEVER}: only manifests belong in .claude-plugin. Move skills/ to the plugin's root.`,
};

/** Why an entry is not active, and what to do about it. The tree and the diagnostics both say this. */
export function explainStatus(entry: ClaudeEntry, show: ShowPath): string | undefined {
  return entry.cause && EXPLANATIONS[entry.cause](entry, entry.causeFile ? show(entry.causeFile) : '', show);
}

export function whyUnlisted(entry: ClaudeEntry, show: ShowPath): string {
  if (lacksPluginDescription(entry)) return "A plugin's skill without a description is not listed.";
  if (!entry.skill.modelInvocable) return 'It is manual-only, so the model never sees it.';
  return explainStatus(entry, show) ?? 'A setting hides it from the model.';
}
