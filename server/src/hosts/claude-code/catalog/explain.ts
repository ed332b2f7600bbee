import { listOf } from '../../../base/wording';
import type { ShowPath } from '../../../catalog/model';
import { bareName, describeEntry } from '../../../catalog/names';
import { SKILL_FILE } from '../../../skill/skill';
import type { Cause, ClaudeEntry, ClaudeSubagent, SubagentCause } from './model';
import type { WorkflowDefect } from './problems';
import { lacksPluginDescription } from './visibility';

/** What the explanations need of a skill, a command, a workflow or a subagent. */
type Explained = Pick<ClaudeEntry, 'command' | 'skill' | 'plugin' | 'shadowedBy' | 'defect'>;

type ExplainCause = (entry: Explained, causeFile: string, show: ShowPath) => string;

const NEVER = 'Claude Code never loads this file';

const WORKFLOW_DEFECTS: Record<WorkflowDefect, [problem: string, advice: string]> = {
  'no-meta': ['The script has no "export const meta"', 'Start it with "export const meta = { name, description }".'],
  'not-first': ['"export const meta" is not the first statement', 'Only comments may come before it.'],
  syntax: ['"meta" has a syntax error', 'Write it as a plain JavaScript object.'],
  'not-literal': ['"meta" is not a plain literal', 'Write out its values, without "+", "${}", calls or variables.'],
  'no-name': ['"meta" has no "name"', 'Add one, as a string.'],
  'no-description': ['"meta" has no "description"', 'Add one, as a string.'],
  'built-in': ['A built-in command has this name', 'Choose another name.'],
  'too-large': ['The script is larger than 512 KiB', 'Move its data to other files.'],
};

export function explainWorkflowDefect(defect: WorkflowDefect): string {
  const [problem, advice] = WORKFLOW_DEFECTS[defect];
  return `${problem}, so Claude Code silently drops this workflow. ${advice}`;
}

/** Other agents load a plugin's skills but not its commands, so removing a skill that a command shadows harms them. */
const shadowingAdvice = ({ plugin, skill, shadowedBy }: Explained): string =>
  plugin && skill.file.endsWith(SKILL_FILE) && shadowedBy?.kind === 'command'
    ? 'Other agents may still use the skill. To make it available in Claude Code, rename or remove the command.'
    : 'To use both, rename one of them.';

const EXPLANATIONS: Record<Cause, ExplainCause> = {
  shadowed: (entry, _file, show) =>
    `/${entry.command} runs ${describeEntry(entry.shadowedBy!)} ${show(entry.shadowedBy!.file)} instead of this one. ${shadowingAdvice(entry)}`,
  paths: ({ skill }) =>
    'The skill is hidden from the listing and the / menu until the model works on a file that matches ' +
    `${listOf(skill.paths, 'or')}.`,
  nested: (_entry, folder) => `The skill loads once the model works on a file in ${folder}/.`,
  'untrusted-project': () => 'The plugin loads once you have trusted this project in Claude Code.',
  'turned-off': (_entry, file) =>
    `The skill is turned off by "skillOverrides" in ${file}. Remove that entry to turn it on.`,
  'workflows-off': (_entry, file) =>
    `Workflows are turned off by ${file ? `"disableWorkflows" in ${file}` : 'CLAUDE_CODE_DISABLE_WORKFLOWS'}.`,
  'broken-workflow': ({ defect }) => explainWorkflowDefect(defect!),
  'dependency-missing': (_entry, file) =>
    `The plugin does not load, because a plugin that it depends on is not installed with it. See ${file}.`,
  'plugins-only': (_entry, file) =>
    `"strictPluginOnlyCustomization" in ${file} blocks everything that does not come from a plugin or the ` +
    'enterprise level.',
  'plugin-disabled': ({ plugin }, file) =>
    file
      ? `The plugin is disabled in ${file}.`
      : `The plugin "${plugin?.id}" is installed, but no "enabledPlugins" setting turns it on.`,
  'plugin-broken': (_entry, file) => `Claude Code drops the whole plugin because of an error in ${file}.`,
  'plugin-replaced': (_entry, folder) => `Claude Code loads the plugin in ${folder} instead, which has the same name.`,
  'not-offered': () => 'The plugin is enabled, but no known marketplace offers it. Install it again.',
  'not-installed': ({ plugin }, _file, show) =>
    plugin
      ? `Its plugin is not installed. To try it: claude --plugin-dir ${show(plugin.root)}`
      : 'It is in no folder that Claude Code reads. To use it, copy it to .claude/skills.',
  'left-out': () => `The plugin's "skills" list leaves this skill out, so Claude Code does not install it.`,
  'install-fails': (_entry, file) => `Its plugin cannot be installed. See the problem in ${file}.`,
  'off-by-default': (_entry, file) =>
    `The plugin is off until a user turns it on, because ${file} has "defaultEnabled": false.`,
  'file-name': () => `${NEVER}: the name must be exactly SKILL.md. Rename it.`,
  'loose-file': ({ command }) =>
    `${NEVER}: a skill needs a folder of its own. Move it to ${/^skills?$/i.test(bareName(command)) ? '<name>' : bareName(command)}/SKILL.md.`,
  'too-deep': ({ command, plugin }) =>
    `${NEVER}: the skill is nested too deeply. Move the skill to skills/${bareName(command)}${plugin ? ', or name its category folder under "skills" in the manifest' : ''}.`,
  'reserved-folder': () => `${NEVER}: the folder name "synced" is reserved. Rename the folder.`,
  'reserved-name': ({ command }) => `${NEVER}: a project cannot have a skill called "${command}". Rename the folder.`,
  'folder-name': () => `${NEVER}: the folder's name contains <, > or a control character. Rename the folder.`,
  'same-target': (_entry, file) => `The file is the same as ${file}, and Claude Code loads it only under that name.`,
  linked: () => `${NEVER}: a plugin's commands and subagents cannot be symbolic links. Use a copy instead.`,
  unreadable: () => `${NEVER}: it cannot be read.`,
  'beside-skills-folder': ({ plugin }) =>
    plugin?.contents.manifest?.values.skills === undefined
      ? `${NEVER}: a SKILL.md at a plugin's root loads only if the plugin has no other skills. Move it to skills/<name>/.`
      : `${NEVER}: the manifest has a "skills" list, which does not name the plugin's root. Add "./" to that list.`,
  'in-manifest-folder': () => `${NEVER}: only manifests belong in .claude-plugin. Move skills/ to the plugin's root.`,
};

/** Why an entry is not active, and what to do about it. The tree and the diagnostics both say this. */
export function explainStatus(entry: ClaudeEntry, show: ShowPath): string | undefined {
  return entry.cause && EXPLANATIONS[entry.cause](entry, entry.causeFile ? show(entry.causeFile) : '', show);
}

const SUBAGENT_EXPLANATIONS: Record<SubagentCause, (causeFile: string) => string> = {
  denied: (file) => `Hidden by "permissions.deny" in ${file}.`,
  extension: () => `${NEVER}: its name must end in lowercase ".md".`,
  'no-frontmatter': () => `${NEVER}: it does not start with frontmatter.`,
  'invalid-yaml': () => `${NEVER}: its frontmatter is not valid YAML.`,
  'no-name': () => `${NEVER}: its "name" is missing or is not text.`,
  'invalid-name': () => `${NEVER}: its "name" contains a character that is not allowed.`,
  'no-description': () => `${NEVER}: its "description" is missing or is not text.`,
  'invalid-hooks': () => `${NEVER}: its "hooks" are malformed.`,
};

const isSubagentCause = (cause: string): cause is SubagentCause => cause in SUBAGENT_EXPLANATIONS;

export function explainSubagent(subagent: ClaudeSubagent, show: ShowPath): string | undefined {
  const { name, skill, plugin, cause, shadowedBy } = subagent;
  const causeFile = subagent.causeFile ? show(subagent.causeFile) : '';
  if (shadowedBy)
    return (
      `The ${shadowedBy.level} subagent ${show(shadowedBy.file)} has the same name, so it loads instead of ` +
      'this one.'
    );
  if (!cause) return undefined;
  if (isSubagentCause(cause)) return SUBAGENT_EXPLANATIONS[cause](causeFile);
  return EXPLANATIONS[cause]({ command: name, skill, plugin }, causeFile, show);
}

export function whyUnlisted(entry: ClaudeEntry, show: ShowPath): string {
  if (lacksPluginDescription(entry))
    return "The skill has no description, and a plugin's skill needs one to be listed.";
  if (!entry.skill.modelInvocable) return 'The skill is manual-only, so the model never sees it.';
  return explainStatus(entry, show) ?? 'A setting hides the skill from the model.';
}
