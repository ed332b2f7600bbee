import schema from '../../../../../schemas/claude-code-skill.schema.json';
import { uniqueBy } from '../../../base/collections';
import { nearMiss } from '../../../base/wording';
import type { Located } from '../../../components/hooks';
import { defineRule, type Report } from '../../../lint/rule';
import type { ClaudePlugin } from '../catalog/model';
import { isKnownTool, TOOLS } from '../facts';
import { serverToolName } from '../plugins/entries';
import { changeTo } from './broken-plugin';
import type { HookContext } from './context';

const EVENTS = Object.keys(schema.properties.hooks.properties);
const TOOL_EVENTS = ['PreToolUse', 'PostToolUse', 'PostToolUseFailure', 'PermissionRequest', 'PermissionDenied'];

/**
 * `Bash(git *)`, or an expression such as `tool == "Bash"`. Brackets that only group names are a regular expression.
 */
const LOOKS_AT_INPUT = /(?:^|\|)(?:[A-Z]\w+)\((?![A-Z]\w*(?:\|[A-Z]\w*)*\)|\?)|==|\btool_input\b|^[A-Z]\w+:\S/;

function meantTool(name: string, plugin: ClaudePlugin | undefined): string | undefined {
  if (name.startsWith('mcp__')) return serverToolName(name, plugin);
  return /^\w+$/.test(name) && !isKnownTool(name) ? nearMiss(name, TOOLS) : undefined;
}

function reportMatcher(matcher: Located, plugin: ClaudePlugin | undefined, report: Report): void {
  if (LOOKS_AT_INPUT.test(matcher.text))
    return report(
      matcher.span,
      'This hook never runs: a matcher sees only the name of the tool. Match the name, and give the hook an "if" such as "Bash(git commit *)".',
    );
  const names = matcher.text.split('|');
  // A matcher may list the spellings of several agents.
  const corrected = names
    .map((name) => meantTool(name, plugin) ?? name)
    .map((meant, index) => (names.includes(meant) ? names[index]! : meant));
  const wrong = names.find((name, index) => name !== corrected[index]);
  if (!wrong) return;
  const meant = corrected.join('|');
  report(matcher.span, `This hook never runs for "${wrong}", as no tool is called that. Write "${meant}".`, {
    fixes: changeTo(matcher.span, meant),
  });
}

export const deadMatcher = defineRule<HookContext>({
  id: 'dead-matcher',
  severity: 'warning',
  target: 'claude-code',
  why: "A hook's matcher sees only the tool's name, in its letter case. A rule such as `Bash(git *)` never matches there; it belongs in the hook's `if`.",
  check({ hookGroups, plugin, document, report }) {
    for (const { event, matcher } of hookGroups)
      if (matcher && TOOL_EVENTS.includes(event.text)) reportMatcher(matcher, plugin, report);

    // The schema of a skill's frontmatter knows its events.
    for (const { event } of document.origin.role === 'json' ? uniqueBy(hookGroups, (group) => group.event.text) : []) {
      const meant = EVENTS.includes(event.text) ? undefined : nearMiss(event.text, EVENTS);
      if (meant)
        report(event.span, `These hooks never run, as no event is called "${event.text}". Did you mean "${meant}"?`, {
          fixes: changeTo(event.span, meant),
        });
    }
  },
});
