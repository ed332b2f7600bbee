import { groupBy, uniqueBy } from '../../../base/collections';
import { nearMiss, quoted, sameProblemIn } from '../../../base/wording';
import type { HookGroup, Located } from '../../../components/hooks';
import { defineRule, type Report } from '../../../lint/rule';
import type { ClaudePlugin } from '../catalog/model';
import { isKnownTool, TOOLS } from '../facts';
import { EVENTS, TOOL_EVENTS } from '../hook-events';
import { serverToolName } from '../plugins/entries';
import { changeTo } from './broken-plugin';
import type { HookContext } from './context';

/**
 * `Bash(git *)`, or an expression such as `tool == "Bash"`. Brackets that only group names are a regular expression.
 */
const LOOKS_AT_INPUT = /(?:^|\|)(?:[A-Z]\w+)\((?![A-Z]\w*(?:\|[A-Z]\w*)*\)|\?)|==|\btool_input\b|^[A-Z]\w+:\S/;

/** A matcher of only these characters is a list of whole names. Any other is a regular expression, and matches a part. */
const PLAIN_NAMES = /^[\w|, -]+$/;

/** `mcp__server` or `mcp__server__`, without a tool. */
const SERVER_ONLY = /^mcp__(?:(?!__)[\w-])*(?:__)?$/;

function meantTool(name: string, isPlain: boolean, plugin: ClaudePlugin | undefined): string | undefined {
  if (name.startsWith('mcp__')) {
    const tool = serverToolName(name, plugin) ?? name;
    return isPlain && SERVER_ONLY.test(tool) ? `${tool.replace(/__$/, '')}__.*` : tool;
  }
  return /^\w+$/.test(name) && !isKnownTool(name) ? nearMiss(name, TOOLS) : undefined;
}

function reportMatcher(matcher: Located, plugin: ClaudePlugin | undefined, report: Report): void {
  if (LOOKS_AT_INPUT.test(matcher.text))
    return report(
      matcher.span,
      'A matcher sees only the tool\'s name, so this hook never runs. Match the name, and add an "if" to the ' +
        'hook, such as "Bash(git commit *)".',
    );
  const isPlain = PLAIN_NAMES.test(matcher.text);
  const names = matcher.text.split(isPlain ? / *[|,] */ : '|');
  // A matcher may list the spellings of several agents.
  const corrected = names
    .map((name) => meantTool(name, isPlain, plugin) ?? name)
    .map((meant, index) => (names.includes(meant) ? names[index]! : meant));
  const wrong = names.find((name, index) => name !== corrected[index]);
  if (!wrong) return;
  const meant = corrected.join('|');
  report(matcher.span, `There is no tool "${wrong}", so this hook never runs for it. Write "${meant}".`, {
    fixes: changeTo(matcher.span, meant),
  });
}

/** `Write|Edit(*.ts)`, or several rules in a row, as in `Write(*.ts), Edit(*.ts)`. */
const SEVERAL_RULES = /^[\w-]+ *[|,]|\)(?: *(?:\|\|?|,|&&|or|OR) *| +)[A-Z]\w+(?:\(|$)/;

/** `Bash(npm *|yarn *)` or `Edit(*.ts|*.js)`. A bar between spaces may be meant as a pipe. */
const SEVERAL_PATTERNS = /^Bash\(.*\*\|[\w*]|^(?:Read|Write|Edit)\(.*\|/;

/** Why an `if` never holds. */
function problemWithCondition(event: string, { text }: Located): string | undefined {
  if (!TOOL_EVENTS.includes(event))
    return EVENTS.includes(event)
      ? `"if" tests a tool call, but ${event} is not a tool event. Remove "if".`
      : undefined;
  if (SEVERAL_RULES.test(text) || SEVERAL_PATTERNS.test(text))
    return '"if" takes a single permission rule. Write one hook for each alternative.';
  return /^[^(]*[=!]=/.test(text)
    ? '"if" takes a permission rule such as "Bash(git commit *)", not an expression.'
    : undefined;
}

function reportConditions(groups: readonly HookGroup[], report: Report): void {
  const dead = groups.flatMap(({ event, handlers }) =>
    handlers.flatMap(({ condition }) => {
      const problem = condition?.text && problemWithCondition(event.text, condition);
      return problem ? [{ span: condition.span, problem }] : [];
    }),
  );
  for (const [problem, same] of groupBy(dead, (each) => each.problem))
    report(same[0]!.span, `The hook never runs: ${problem}${sameProblemIn(same, 'hook')}`);

  const misplaced = groups.flatMap(({ condition }) => condition ?? []);
  if (misplaced[0])
    report(
      misplaced[0].span,
      `"if" is ignored next to "matcher", so these hooks are not limited to ${quoted(misplaced[0].text)}. Move ` +
        `it into each hook.${sameProblemIn(misplaced, 'condition')}`,
    );
}

export const deadMatcher = defineRule<HookContext>({
  id: 'dead-matcher',
  severity: 'warning',
  target: 'claude-code',
  why:
    "A hook's matcher must match a tool's whole name, including its letter case. A permission rule such as " +
    "`Bash(git *)` belongs in the hook's `if`.",
  check({ hookGroups, plugin, document, report }) {
    for (const { event, matcher } of hookGroups)
      if (matcher && TOOL_EVENTS.includes(event.text)) reportMatcher(matcher, plugin, report);
    reportConditions(hookGroups, report);

    // The schema of a skill's frontmatter knows its events.
    for (const { event } of document.origin.role === 'json' ? uniqueBy(hookGroups, (group) => group.event.text) : []) {
      const meant = EVENTS.includes(event.text) ? undefined : nearMiss(event.text, EVENTS);
      if (meant)
        report(
          event.span,
          `There is no hook event "${event.text}", so these hooks never run. Did you mean "${meant}"?`,
          {
            fixes: changeTo(event.span, meant),
          },
        );
    }
  },
});
