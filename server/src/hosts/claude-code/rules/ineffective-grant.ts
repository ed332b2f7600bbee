import type { Fix } from '../../../base/finding';
import { replace, slice } from '../../../base/span';
import { quoted } from '../../../base/wording';
import type { Located } from '../../../components/hooks';
import { defineRule, type Report } from '../../../lint/rule';
import { classify } from '../../../references/classify';
import { itemsOfField } from '../../../references/markdown';
import type { ResolvedPath } from '../../../references/model';
import { patternsFor } from '../../../skill/field-values';
import type { Skill } from '../../../skill/skill';
import type { ClaudePlugin } from '../catalog/model';
import { serverToolName } from '../plugins/entries';
import { variableValues, withVariables } from '../prompt/variables';
import { allowsCommand } from '../shell/permission';
import { ALLOWED_TOOLS_KEY } from '../subagent-dialect';
import { allowing } from './command-not-allowed';
import type { ClaudeContext, SubagentContext } from './context';

const replacing = ({ span, text }: Located, fileText: string, rule: string): Fix[] =>
  slice(fileText, span) === text ? [{ title: `Change to ${rule}`, likely: true, edits: [replace(span, rule)] }] : [];

function reportServerTools(
  skill: Skill,
  rules: readonly Located[],
  plugin: ClaudePlugin | undefined,
  report: Report,
): void {
  const wrong = rules.flatMap((rule) => {
    const meant = serverToolName(rule.text, plugin);
    // An author may list both names, for users who have set up the server by hand.
    return meant && !rules.some(({ text }) => text === meant) ? [{ rule, meant }] : [];
  });
  if (!wrong[0]) return;
  const { rule, meant } = wrong[0];
  const edits = wrong.flatMap((each) => replacing(each.rule, skill.text, each.meant).flatMap((fix) => fix.edits ?? []));
  report(
    rule.span,
    `${quoted(rule.text)} matches no tool, because a plugin's MCP tools include the plugin's name. Write ${meant}.`,
    {
      fixes: [{ title: "Add the plugin's prefix", likely: true, edits }],
    },
  );
}

function reportDeadRule(skill: Skill, rule: Located, all: readonly Located[], report: Report): void {
  const path = /^Write\((?!\*\))(.+)\)$/.exec(rule.text)?.[1];
  if (path && !all.some(({ text }) => text === 'Edit' || text === `Edit(${path})`))
    report(rule.span, `A Write rule with a path matches nothing. Write Edit(${path}), which covers writing too.`, {
      fixes: replacing(rule, skill.text, `Edit(${path})`),
    });

  const listed = /^Bash\((.*\*\s*,.*)\)$/.exec(rule.text)?.[1];
  if (!listed) return;
  const apart = listed
    .split(',')
    .map((pattern) => `Bash(${pattern.trim()})`)
    .join(', ');
  report(rule.span, `The comma-separated commands are read as one, so the rule matches none of them. Write ${apart}.`, {
    fixes: skill.frontmatter?.field('allowed-tools')?.raw.startsWith('- ') ? [] : replacing(rule, skill.text, apart),
  });
}

const sameProgram = (program: string): string => program.replace(/^python[\d.]*$/, 'python').replace(/^bash$/, 'sh');

/** Whether a rule was evidently written for this script. */
function isMeantFor(pattern: string, { path }: ResolvedPath, runner: string): boolean {
  const [name, folder] = path.split('/').reverse();
  const program = /^([\w.]+)(?::\*| \*)$/.exec(pattern)?.[1];
  const isForEquivalent = program !== undefined && program !== runner && sameProgram(program) === sameProgram(runner);
  return isForEquivalent || pattern.includes(name!) || (folder !== undefined && pattern.includes(`${folder}/*`));
}

/** Injected commands have a rule of their own, since they abort instead of asking. */
function reportMissedCommand(
  { skill, entry, catalog, document, files }: ClaudeContext,
  rules: readonly Located[],
  report: Report,
): void {
  if (!catalog) return;
  const grants = rules.flatMap((rule) => patternsFor('Bash', [rule.text]).map((pattern) => ({ rule, pattern })));
  if (grants.length === 0 || grants.some(({ pattern }) => pattern === '')) return;
  const values = variableValues(files.path, catalog.setup, entry);
  for (const reference of document.paths.filter(
    (each) => each.outcome === 'found' && each.form === 'text' && !each.isPattern,
  )) {
    const { runner, command: line } = classify(files, document, reference);
    if (runner === undefined) continue;
    const intended = grants.find(({ pattern }) => isMeantFor(pattern, reference, runner));
    const written = slice(skill.text, reference);
    // The rest of the line may hold placeholders that no shell could read.
    const command =
      intended &&
      line!
        .split(/&&|\|\|?|;/)
        .find((part) => part.includes(written))
        ?.trim()
        .replace(/^\$ /, '');
    if (
      !intended ||
      !command ||
      grants.some(({ pattern }) => allowsCommand(withVariables(pattern, values), withVariables(command, values)))
    )
      continue;
    const at = command.indexOf(written);
    // No rule can be written for a command inside a substitution or after a `<placeholder>`. Text inside `Bash(…)`
    // is itself a rule, and not a command.
    if (/(?:\$|Bash)\(|<\w+>/.test(command.slice(0, at))) continue;
    const head = /^\S*/.exec(command.slice(at))![0];
    const rule = `Bash(${command.slice(0, at)}${head} *)`;
    return report(
      intended.rule.span,
      `"allowed-tools" does not cover ${quoted(command)}, so the user is asked for permission on every run. A ` +
        `rule must match the command as written, so use ${rule}.`,
      {
        fixes: [{ title: `Allow ${rule}`, edits: [allowing(skill, [rule])] }],
      },
    );
  }
}

export const ineffectiveGrant = defineRule<ClaudeContext>({
  id: 'ineffective-grant',
  severity: 'warning',
  target: 'claude-code',
  why:
    'An entry in `allowed-tools` approves nothing, so the user is still asked. For example, a `Bash` rule for ' +
    '`x.sh` does not cover `bash x.sh`, and `Write(path)` never matches.',
  check(context) {
    const { skill, entry, report } = context;
    const rules = itemsOfField(skill, 'allowed-tools');
    reportServerTools(skill, [...rules, ...itemsOfField(skill, 'disallowed-tools')], entry.plugin, report);
    for (const rule of rules) reportDeadRule(skill, rule, rules, report);
    reportMissedCommand(context, rules, report);
  },
});

export const ineffectiveSubagentTools = defineRule<SubagentContext>({
  ...ineffectiveGrant,
  check({ skill, plugin, report }) {
    reportServerTools(skill, itemsOfField(skill, 'tools'), plugin, report);
    const field = skill.frontmatter?.fields().find(({ key }) => ALLOWED_TOOLS_KEY.test(key));
    if (!field || 'tools' in skill.values) return;
    report(
      field.keySpan,
      `"${field.key}" has no effect in a subagent, so this one keeps every tool. Rename the key to "tools".`,
      {
        fixes: [{ title: 'Change to "tools"', likely: true, edits: [replace(field.keySpan, 'tools')] }],
      },
    );
  },
});
