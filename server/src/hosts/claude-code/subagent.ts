// How Claude Code reads one subagent file. It is strict outside plugins, where it silently drops a file with a defect.
// In a plugin it loads nearly any file, and fills in what is missing. `catalog/subagents.ts` decides which of them win.
import { asString, asStrings, type Values } from '../../base/values';
import { looseText, scalarText } from '../../skill/field-values';
import type { Skill } from '../../skill/skill';
import { pluginLine, pluginProse } from './escaping';
import { hookViolations } from './hook-events';

/** What is wrong with a subagent's file. A value that is not text counts as missing where Claude Code ignores it. */
export type SubagentDefect =
  'no-frontmatter' | 'invalid-yaml' | 'no-name' | 'invalid-name' | 'no-description' | 'invalid-hooks';

export interface SubagentDefinition {
  readonly name: string;
  readonly description: string;
  readonly tools: string;
  /** Outside a plugin, any of these drops the file. In a plugin only `invalid-name` does. */
  readonly defects: readonly SubagentDefect[];
}

export interface SubagentTools {
  /** Undefined for all tools. If it is empty, the subagent gets none, although the model is told that it has all. */
  readonly allowed?: readonly string[];
  readonly disallowed: readonly string[];
}

/** Commas and spaces outside parentheses separate tools. Line breaks and tabs do not. */
const TOOL = /(?:\([^)]*\)?|[^ ,(])+/g;
const MEMORY_SCOPES: readonly unknown[] = ['user', 'project', 'local'];
const MEMORY_TOOLS = ['Write', 'Edit', 'Read'];

/** Undefined if the key is absent, or if it has a `*`. */
function toolList(value: unknown): string[] | undefined {
  const tools = asStrings(value)
    .flatMap((text) => text.match(TOOL) ?? [])
    .map((tool) => tool.trim())
    .filter(Boolean);
  return value === undefined || tools.includes('*') ? undefined : tools;
}

export function subagentTools(values: Values): SubagentTools {
  const listed = toolList(values.tools);
  const forMemory = MEMORY_SCOPES.includes(values.memory) ? MEMORY_TOOLS : [];
  return {
    allowed: listed?.concat(forMemory.filter((tool) => !listed.includes(tool))),
    disallowed: toolList(values.disallowedTools) ?? [],
  };
}

function toolsText(values: Values): string {
  const { allowed = [], disallowed } = subagentTools(values);
  if (allowed.length > 0) return allowed.filter((tool) => !disallowed.includes(tool)).join(', ') || 'None';
  return disallowed.length > 0 ? `All tools except ${disallowed.join(', ')}` : 'All tools';
}

/** Without readable frontmatter every field is missing, so that is the only defect worth naming. */
function defectsOf({ frontmatter }: Skill, ofFields: readonly (SubagentDefect | false)[]): SubagentDefect[] {
  if (!frontmatter) return ['no-frontmatter'];
  return frontmatter.outcome === 'dropped' ? ['invalid-yaml'] : ofFields.filter((defect) => defect !== false);
}

/** A subagent outside plugins. `fileName` has no extension, and stands in for the name of a file that is dropped. */
export function readSubagent(skill: Skill, fileName: string): SubagentDefinition {
  const { values } = skill;
  const name = asString(values.name) ?? '';
  const description = asString(values.description) ?? '';
  return {
    name: name || fileName,
    description: description.replaceAll('\\n', '\n'),
    tools: toolsText(values),
    defects: defectsOf(skill, [
      !name && 'no-name',
      /^-|:/.test(name.normalize('NFKC')) && 'invalid-name',
      !description && 'no-description',
      Boolean(values.hooks) && hookViolations(values.hooks).some(({ isFatal }) => isFatal) && 'invalid-hooks',
    ]),
  };
}

/** `folders` are those between the plugin's `agents` folder and the file. */
export function readPluginSubagent(
  skill: Skill,
  fileName: string,
  plugin: string,
  folders: readonly string[],
): SubagentDefinition {
  const { values } = skill;
  const name = looseText(values.name);
  const description = [values.description, values.when_to_use, values['when-to-use']]
    .map((value) => scalarText(value).trim())
    .find(Boolean);
  return {
    name: [plugin, ...folders, name || fileName].join(':'),
    description: pluginProse(description ?? `Agent from ${plugin} plugin`),
    tools: pluginLine(toolsText(values)),
    defects: defectsOf(skill, [
      !name && 'no-name',
      pluginLine(name) !== name && 'invalid-name',
      !description && 'no-description',
    ]),
  };
}
