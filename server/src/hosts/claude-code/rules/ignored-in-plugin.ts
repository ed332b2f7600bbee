import { asList, asRecord, type Values } from '../../../base/values';
import { hooksOfSkill } from '../../../components/hooks';
import { defineRule } from '../../../lint/rule';
import { hasUsableFrontmatter } from '../../../lint/spans';
import type { Skill } from '../../../skill/skill';
import { subagentTools } from '../subagent';
import { IGNORED_IN_PLUGINS } from '../subagent-dialect';
import type { SubagentContext } from './context';

const ADVICE: Partial<Record<string, string>> = {
  hooks:
    "If the hooks may run for the whole session, move them to the plugin's hooks/hooks.json. There, Stop becomes SubagentStop.",
  permissionMode: 'To restrict the subagent, use "tools" or "disallowedTools".',
  mcpServers: "Define the servers in the plugin's .mcp.json.",
};

/** The modes that take permissions away. If any other mode is ignored, the user is just asked as usual. */
const RESTRICTIVE_MODES: readonly unknown[] = ['plan', 'dontAsk'];

function canEditFiles(values: Values): boolean {
  const { allowed, disallowed } = subagentTools(values);
  return ['Write', 'Edit'].some((tool) => (allowed?.includes(tool) ?? true) && !disallowed.includes(tool));
}

/** Whether all of a subagent's hooks just print or log a line. */
function hasOnlyEchoHooks(skill: Skill): boolean {
  const handlers = hooksOfSkill(skill).flatMap((group) => group.handlers);
  return handlers.length > 0 && handlers.every(({ runs }) => /^echo [^{|&;]*$/.test(runs?.command.text ?? ''));
}

function isHarmless(key: string, skill: Skill): boolean {
  const { values } = skill;
  const value = values[key];
  if (key === 'permissionMode') return !RESTRICTIVE_MODES.includes(value) || !canEditFiles(values);
  if (key === 'hooks' && hasOnlyEchoHooks(skill)) return true;
  // A subagent gets the servers of the session anyway, so a list of their names changes nothing.
  const definitions = Array.isArray(value) ? asList(value).map(asRecord) : [asRecord(value)];
  return definitions.every((each) => Object.keys(each).length === 0);
}

export const ignoredInPlugin = defineRule<SubagentContext>({
  id: 'ignored-in-plugin',
  severity: 'warning',
  target: 'claude-code',
  why: "For security, Claude Code ignores `hooks`, `mcpServers` and `permissionMode` in a plugin's subagent. They work in `.claude/agents`.",
  check({ skill, plugin, report }) {
    if (!plugin || !hasUsableFrontmatter(skill)) return;
    for (const { key, keySpan } of skill.frontmatter!.fields()) {
      if (!IGNORED_IN_PLUGINS.includes(key)) continue;
      const harmless = isHarmless(key, skill);
      report(keySpan, `Claude Code ignores "${key}" in a plugin's subagent. ${harmless ? 'Remove it.' : ADVICE[key]}`, {
        severity: harmless ? 'info' : undefined,
      });
    }
  },
});
