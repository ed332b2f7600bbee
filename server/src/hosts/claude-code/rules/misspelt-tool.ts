import { replace, spanAt } from '../../../base/span';
import { nearMiss } from '../../../base/wording';
import { defineRule, type Report } from '../../../lint/rule';
import { toolRules } from '../../../skill/field-values';
import type { Field } from '../../../skill/frontmatter';
import { isKnownTool, TOOLS } from '../facts';
import type { ClaudeContext } from './context';

const toolNameOf = (rule: string): string => rule.split('(', 1)[0]!;

/** A list with a name such as `ask_user` was written for another agent, which needs its own spelling of `read` too. */
function isOtherAgentsTool(rule: string): boolean {
  const name = toolNameOf(rule);
  return /^[a-z]/.test(name) && !isKnownTool(name) && !nearMiss(name, TOOLS);
}

/** As in `python3, bash, ssh`. To correct `bash` there would approve every command. */
const isListOfPrograms = (rules: readonly string[]): boolean =>
  rules.every((rule) => !/^(?:read|write|edit|grep|glob)$/i.test(rule) && /^[a-z][\w.-]*$/.test(rule));

/** An unquoted `${…}` makes a list in brackets invalid, and Claude Code then reads it as text. */
function reportBrackets({ raw, valueSpan }: Field, report: Report): void {
  const edits = [replace(valueSpan, raw.slice(1, -1))];
  report(
    valueSpan,
    'YAML does not read this as a list, so the brackets become part of the entries, which then do nothing. Remove the ' +
      'brackets, or put each entry in quotes.',
    { fixes: /^\[[^"'\n]*\]$/.test(raw) ? [{ title: 'Remove the brackets', likely: true, edits }] : [] },
  );
}

/** A name that resembles no known tool is not reported, because it may be a new tool. */
export const misspeltTool = defineRule<Pick<ClaudeContext, 'skill'> & { readonly toolKeys?: readonly string[] }>({
  id: 'misspelt-tool',
  severity: 'warning',
  target: 'claude-code',
  why: 'Tool names are case-sensitive, and a permission rule for a misspelled tool matches nothing.',
  check({ skill, toolKeys = ['allowed-tools', 'disallowed-tools'], report }) {
    for (const key of toolKeys) {
      let searchFrom = 0;
      const rules = toolRules(skill.values[key]);
      for (const rule of rules) {
        const field = skill.frontmatter!.field(key);
        const name = toolNameOf(rule);
        const at = field?.raw.indexOf(name, searchFrom) ?? -1;
        if (!field || at < 0) continue;
        searchFrom = at + rule.length;
        if (!name && /\bBash\s+$/.test(field.raw.slice(0, field.raw.indexOf(rule)))) {
          report(
            spanAt(field.valueSpan.start + field.raw.indexOf(rule), rule.length),
            'The space before "(" makes this rule cover every Bash command. Remove the space.',
          );
        }
        if (name && rule.includes('(') && !field.raw.includes(')', at)) {
          const span = spanAt(field.valueSpan.start + at, name.length + 1);
          report(span, 'The "(" is never closed, so everything after it becomes part of this rule. Add ")".');
        }
        if (/^["']/.test(name) && isKnownTool(name.slice(1))) {
          const span = spanAt(field.valueSpan.start + at, rule.length);
          report(span, "The quotes are read as part of the tool's name, so this entry does nothing. Remove them.");
          continue;
        }
        if (name.startsWith('[') && isKnownTool(name.slice(1))) {
          reportBrackets(field, report);
          break;
        }
        const meant = isKnownTool(name) ? undefined : nearMiss(name, TOOLS);
        if (!meant) continue;
        const span = spanAt(field.valueSpan.start + at, name.length);
        const isForOtherAgent = rules.some(isOtherAgentsTool);
        const isDeliberate = name.includes('_') || isListOfPrograms(rules);
        const note = isForOtherAgent ? ' The list has further names that Claude Code does not know.' : '';
        report(span, `There is no tool "${name}", so this entry does nothing. Did you mean "${meant}"?${note}`, {
          severity: isForOtherAgent && isDeliberate ? 'info' : undefined,
          fixes: [{ title: `Change to "${meant}"`, likely: !isForOtherAgent, edits: [replace(span, meant)] }],
        });
      }
    }
  },
});
