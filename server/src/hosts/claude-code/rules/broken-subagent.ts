import { lineEndOf } from '../../../base/lines';
import { insert, replace } from '../../../base/span';
import { asRecord } from '../../../base/values';
import { quoted } from '../../../base/wording';
import { frontmatterFixes } from '../../../lint/descriptions/fixes';
import { defineRule, type Report } from '../../../lint/rule';
import { fenceErrorOf } from '../../../lint/rules/frontmatter-not-read';
import { hasUsableFrontmatter, identitySpan, valueSpan } from '../../../lint/spans';
import { looseText } from '../../../skill/field-values';
import type { SubagentContext } from './context';

const DROPPED = 'Claude Code drops this subagent';

/** A page for people, or a part that subagents share: `README.md`, `_common.md` or `agent-template.md`. */
const OTHER_PAGE = /^(?:_|[A-Z\d_.-]+$|(?:readme|index)$)|template$/;

/** A folder below `agents` that holds what subagents read. */
const SUPPORT_FOLDER =
  /(?:^|[\\/])(?:_[^\\/]*|references?|resources|shared|common|rules|docs|templates|examples|prompts)(?:[\\/]|$)/;

function isOtherPage({ skill, files, plugin }: SubagentContext): boolean {
  const { dir, name } = files.path.parse(skill.file);
  const below = dir.replace(/^.*[\\/]agents(?=[\\/]|$)/, '');
  // Outside a plugin, a file in a subfolder without any of a subagent's fields is ignored, as its author wants.
  const isFragment = !plugin && below !== '' && !['description', 'tools', 'model'].some((key) => key in skill.values);
  return OTHER_PAGE.test(name) || SUPPORT_FOLDER.test(below) || isFragment;
}

/** A plugin's skills may read a file in `agents` as a prompt, and then it needs no description. */
function isPromptFile({ skill, plugin, catalog, files }: SubagentContext): boolean {
  const path = `agents/${files.path.basename(skill.file)}`;
  return (
    plugin !== undefined &&
    !skill.description &&
    catalog.entries.some((entry) => entry.plugin?.root === plugin.root && entry.skill.body.includes(path))
  );
}

function reportNoFrontmatter({ skill, subagent, plugin, files }: SubagentContext, report: Report): void {
  const effect = plugin
    ? `lists it as a subagent with every tool, described only as ${quoted(subagent.description)}`
    : 'does not load it as a subagent';
  report(
    identitySpan(skill),
    `The file has no frontmatter, so Claude Code ${effect}. Add a "name" and a "description".`,
    {
      severity: 'warning',
      fixes: frontmatterFixes(skill, files.path.parse(skill.file).name),
    },
  );
}

export const brokenSubagent = defineRule<SubagentContext>({
  id: 'broken-subagent',
  severity: 'error',
  target: 'claude-code',
  why:
    'Outside a plugin, Claude Code silently drops a subagent without a `name` or a `description`. In a ' +
    'plugin, it loads every Markdown file in `agents/`, but the model has no reason to choose one without a ' +
    'description.',
  check(context) {
    const { skill, subagent, plugin, files, dialect, report } = context;
    const { frontmatter, values, text } = skill;
    if (fenceErrorOf(skill)) return;
    if ((isOtherPage(context) && !('name' in values)) || isPromptFile(context)) {
      const message = 'Claude Code lists this file as a subagent. If it is not one, move it out of agents/.';
      return plugin && report(identitySpan(skill), message, { severity: 'info' });
    }
    if (!frontmatter) reportNoFrontmatter(context, report);
    if (!hasUsableFrontmatter(skill)) return;
    const fileName = files.path.parse(skill.file).name;
    // A misspelled key and a value of the wrong kind are reported by their own rules.
    const lacks = (key: 'name' | 'description'): boolean =>
      subagent.defects.includes(`no-${key}`) &&
      !dialect.schema.violationsIn(skill).some(({ path, suggestion }) => path[0] === key || suggestion === key);

    if (lacks('name') && !plugin) {
      const edit = insert(frontmatter!.yaml.start, `name: ${fileName}${lineEndOf(text)}`);
      const canAdd = !('name' in values) && /^[a-z][\w-]*$/i.test(fileName);
      report(
        identitySpan(skill),
        `${DROPPED}, because it has no "name". The file name is not used instead. Add a "name".`,
        {
          fixes: canAdd ? [{ title: `Add "name: ${fileName}"`, likely: true, edits: [edit] }] : undefined,
        },
      );
    }
    if (subagent.defects.includes('invalid-name'))
      report(
        valueSpan(skill, 'name'),
        `${DROPPED}, because its name ${quoted(looseText(values.name))} ${plugin ? 'contains a special character' : 'contains ":" or starts with "-"'}. Rename it.`,
      );
    if (lacks('description')) {
      const standIn = frontmatter!.fields().find(({ key }) => /^when[-_]?to[-_]?use$/i.test(key));
      const otherwise = asRecord(values.metadata).description
        ? 'Move the one under "metadata" to the top level.'
        : 'Add one that says what it does and when to use it.';
      const advice = standIn ? `Rename "${standIn.key}" to "description".` : otherwise;
      const effect = plugin ? `the model sees only ${quoted(subagent.description)}` : 'Claude Code drops it';
      report(identitySpan(skill), `The subagent has no "description", so ${effect}. ${advice}`, {
        severity: plugin && 'warning',
        fixes:
          standIn && !('description' in values)
            ? [{ title: 'Change to "description"', edits: [replace(standIn.keySpan, 'description')] }]
            : undefined,
      });
    }
  },
});
