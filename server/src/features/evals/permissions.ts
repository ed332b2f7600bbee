// A case's `allow` is the only source of permissions in a run. This file says what a rule covers, and which rule is
// missing.
import { posix } from 'node:path';
import { unique } from '../../base/collections';
import { matchesGlob } from '../../base/glob';
import { parseJson } from '../../base/json';
import { readScript } from '../../base/shell-script';
import { asList, asRecord, asString, asStrings, type Values } from '../../base/values';
import type { Entry } from '../../catalog/model';
import { isNameOf } from '../../catalog/names';
import { pluginSafeName } from '../../components/plugins';
import { disk } from '../../platform/disk';
import { matchesCommand, patternsFor } from '../../skill/field-values';
import type { Trace } from '../../traces/trace';
import type { RunnableCase } from './plugin-eval/case';

/** The paths of one run, by the variable that stands for each in a rule. The innermost comes first. */
export type RunPaths = readonly (readonly [variable: string, path: string])[];

export const withPaths = (rule: string, paths: RunPaths): string =>
  paths.reduce((text, [variable, path]) => text.replaceAll(variable, () => path), rule);

const withVariables = (rule: string, paths: RunPaths): string =>
  paths.reduce((text, [variable, path]) => text.replaceAll(path, variable), rule);

/** A pattern must match every program of the script, so `Bash(git *)` does not cover `git status; rm x`. */
function coversCommand(rules: readonly string[], command: string): boolean {
  const patterns = patternsFor('Bash', rules);
  if (patterns.includes('') || patterns.includes(command.trim())) return true;
  const { commands, writes, dynamic, grouping, unusual, isBroken } = readScript(command);
  if (isBroken || dynamic || grouping || unusual || writes.length > 0 || commands.length === 0) return false;
  return commands.every(
    ({ words, assignments }) =>
      assignments.length === 0 && patterns.some((pattern) => matchesCommand(pattern, words.join(' '))),
  );
}

const fetchRule = (url: string): string =>
  URL.canParse(url) ? `WebFetch(domain:${new URL(url).hostname})` : 'WebFetch';

/** The rule that a hook needs and `allow` lacks. A hook that only asks the model needs none. */
export function ruleMissingForHook({ type, command, args, url }: Values, allow: readonly string[]): string | undefined {
  if (type === 'prompt') return undefined;
  if (type === 'command' || type === undefined) {
    const line = [...asStrings(command), ...asStrings(args)].join(' ').trim();
    return coversCommand(allow, line) ? undefined : `Bash(${line})`;
  }
  const tool = type === 'http' ? 'WebFetch' : 'Agent';
  const rule = type === 'http' ? fetchRule(asString(url) ?? '') : tool;
  return allow.includes(rule) || allow.includes(tool) ? undefined : rule;
}

/** A plugin's MCP server is started only for a case that allows one of its tools. */
export function ruleMissingForServer(plugin: string, server: string, allow: readonly string[]): string | undefined {
  const rule = `mcp__plugin_${pluginSafeName(plugin)}_${pluginSafeName(server)}`;
  return allow.some((each) => each === rule || each.startsWith(`${rule}__`)) ? undefined : rule;
}

/** A rule names an absolute path with two slashes. */
const asRulePath = (file: string): string => file.replace(/^\//, '//');

/** The agent starts one level below the run's folder, and plugins and skills are at least two levels below it. */
function leavesRun(file: string): boolean {
  const inRun = file.replace(/^\$\{CLAUDE_(?:SKILL_DIR|PLUGIN_ROOT)\}/, 'staged').replace('${CLAUDE_PROJECT_DIR}', '.');
  return /^(?:~?\/|[a-z]:)/i.test(file) || posix.normalize(inRun).startsWith('../..');
}

/** The rule that an `@path` needs if it leads out of the run's folder. */
export function ruleMissingForAttachment(written: string, allow: readonly string[]): string | undefined {
  const file = written.replace(/#.*/, '').replaceAll('\\', '/');
  // An import such as `@/components/button` names no file.
  if (!leavesRun(file) || (file.startsWith('/') && !file.includes('$') && !disk.status(file))) return undefined;
  const wanted = asRulePath(file);
  const covers = (pattern: string): boolean =>
    pattern === '' || pattern === wanted || matchesGlob(asRulePath(posix.normalize(file)), [pattern]);
  return patternsFor('Read', allow).some(covers) ? undefined : `Read(${wanted})`;
}

function ruleForCall(tool: string, input: Values): string {
  const { command, url, skill } = input;
  const file = asString(input.file_path ?? input.notebook_path ?? input.path);
  if (typeof command === 'string') return `${tool}(${command})`;
  if (tool === 'WebFetch') return fetchRule(String(url));
  if (tool === 'Skill') return `Skill(${String(skill)})`;
  if (!file || tool.startsWith('mcp__')) return tool;
  return `${/Write|Edit/.test(tool) ? 'Edit' : 'Read'}(${asRulePath(file)})`;
}

/** The rules that would have allowed the calls which Claude Code lists as refused in its last line. */
export function rulesForRefusedCalls(output: string): string[] {
  const lastLine = output.trimEnd().split('\n').at(-1)!;
  return asList(asRecord(parseJson(lastLine).value).permission_denials)
    .map(asRecord)
    .map(({ tool_name: tool, tool_input: input }) => ruleForCall(String(tool), asRecord(input)));
}

const REFUSED_INJECTION = /^Shell command permission check failed for pattern "\s*(?:!`([^]*?)`|```!([^]*?)```)": /;

/** The rule for the injected command that kept a skill from loading. For a typed skill, the refusal is the answer. */
export function ruleForRefusedInjection(entry: Entry, { tools, answer }: Trace, isTyped: boolean): string | undefined {
  const calls = tools.filter(
    ({ name, input, failed }) => name === 'Skill' && failed && isNameOf(entry, String(input.skill)),
  );
  const replies = [...calls.map(({ output }) => output), ...(isTyped ? [answer] : [])];
  const [, inline, fenced] = replies.map((reply) => REFUSED_INJECTION.exec(reply ?? '')).find(Boolean) ?? [];
  const command = inline ?? fenced;
  return command && `Bash(${command.trim()})`;
}

/** Rules as the case should have them: without this run's paths, and as the skill's own narrow grant where one fits. */
export function suggestedRules(rules: readonly string[], grants: readonly string[], paths: RunPaths): string[] {
  const narrowGrants = grants.filter((grant) => patternsFor('Bash', [grant])[0]);
  return unique(
    rules.map((rule) => {
      const [command] = patternsFor('Bash', [rule]);
      const grant = command && narrowGrants.find((each) => coversCommand([withPaths(each, paths)], command));
      return grant || withVariables(rule, paths);
    }),
  );
}

/** Names the line that the case needs. JSON strings are valid YAML, whatever a command holds. */
export function howToAllow(
  { allow = [], pluginEval }: Pick<RunnableCase, 'allow' | 'pluginEval'>,
  rules: readonly string[],
): string {
  const items = unique([...allow, ...rules]).map((rule) => JSON.stringify(rule));
  return `To allow it, give the case this line: ${pluginEval ? 'allowed_tools' : 'allow'}: [${items.join(', ')}]`;
}
