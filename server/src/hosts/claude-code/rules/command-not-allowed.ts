import { LIMITS } from '../../../base/limits';
import { lineAt, lineEndOf } from '../../../base/lines';
import { applyEdits, type Edit, insert, replace } from '../../../base/span';
import { asStrings } from '../../../base/values';
import { listOf, quoted } from '../../../base/wording';
import { defineRule } from '../../../lint/rule';
import { hasUsableFrontmatter } from '../../../lint/spans';
import { toolRules } from '../../../skill/field-values';
import type { Skill } from '../../../skill/skill';
import { addField } from '../../../skill/yaml-repair';
import { examplePlace, injectedCommandsOf } from '../../common/injected-commands';
import { findPlaceholders } from '../../common/placeholders';
import { permissionContext, shellIsDisabled } from '../prompt/assembly';
import { variableValues, type VariableValues, withVariables } from '../prompt/variables';
import { decidePermission } from '../shell/permission';
import type { ClaudeContext } from './context';

/** Stands for whatever the user will type. */
const ARGUMENT = 'TYPED_BY_USER';

/** Puts the variables back in place of this machine's paths. */
function withVariableNames(text: string, values: VariableValues): string {
  let result = text;
  for (const name of ['CLAUDE_SKILL_DIR', 'CLAUDE_PLUGIN_DATA', 'CLAUDE_PLUGIN_ROOT', 'CLAUDE_PROJECT_DIR'] as const) {
    if (values[name]) result = result.replaceAll(values[name], `\${${name}}`);
  }
  return result;
}

/**
 * Replaces this machine's paths with variables, and the arguments and the session's ID with wildcards, so that the rule
 * can go into the skill.
 */
function portable(rule: string, values: VariableValues): string {
  const general = rule
    .replaceAll(values.CLAUDE_SESSION_ID!, ARGUMENT)
    .replace(new RegExp(`^(Bash\\(.*?) \\S*${ARGUMENT}.*\\)$`, 's'), '$1 *)')
    .replaceAll(ARGUMENT, '*');
  return withVariableNames(general, values);
}

const yamlText = (text: string): string => (/: | #|["'\n]/.test(text) ? JSON.stringify(text) : text);

export function allowing({ text, frontmatter, values }: Skill, rules: readonly string[]): Edit {
  const field = frontmatter?.field('allowed-tools');
  if (!field) return addField(text, frontmatter, `allowed-tools: ${yamlText(rules.join(', '))}`);
  if (field.raw.startsWith('- ')) {
    const indent = text.slice(lineAt(text, field.valueSpan.start).start, field.valueSpan.start);
    return insert(field.end, rules.map((rule) => `${lineEndOf(text)}${indent}- ${yamlText(rule)}`).join(''));
  }
  if (!field.raw) return insert(field.end, ` ${yamlText(rules.join(', '))}`);
  const span = frontmatter!.locate(['allowed-tools']);
  const known = asStrings(values['allowed-tools']).map((rule) => rule.trim());
  if (field.raw.startsWith('['))
    return replace(span, `[${[...known, ...rules].map((rule) => JSON.stringify(rule)).join(', ')}]`);
  return replace({ start: span.start, end: Math.min(span.end, field.end) }, yamlText([...known, ...rules].join(', ')));
}

export const commandNotAllowed = defineRule<ClaudeContext>({
  id: 'command-not-allowed',
  severity: 'error',
  target: 'claude-code',
  why:
    'Claude Code cannot ask for permission while a skill loads. If an injected command is not read-only, or reads ' +
    'outside the project, the skill fails to load unless a permission rule allows the command.',
  check({ skill, entry, catalog, files, report }) {
    const commands = injectedCommandsOf(skill).slice(0, LIMITS.findingsPerRule);
    if (!catalog || commands.length === 0 || shellIsDisabled(catalog, entry) || skill.values.shell === 'powershell')
      return;
    if (skill.frontmatter && !hasUsableFrontmatter(skill)) return;
    const values = variableValues(files.path, catalog.setup, entry);
    const base = permissionContext(files, catalog, { ...entry, skill });
    // It is not known where this skill will be installed, so assume that it may read its own files.
    const own = entry.cause === 'not-installed' ? [entry.plugin?.root ?? files.path.dirname(entry.file)] : [];
    const context = {
      ...base,
      folders: [...base.folders, ...own],
      allow: [...base.allow, ...catalog.settings.permissions().allowOnceTrusted],
    };

    // A path is replaced before the text is shortened, which could cut it in two.
    const quote = (text: string, length?: number): string =>
      quoted(withVariableNames(text.replaceAll(ARGUMENT, '…'), values), length);

    for (const each of commands.filter((command) => !examplePlace(skill, command))) {
      const placeholders = findPlaceholders(each.command, skill.argumentNames);
      const typed = applyEdits(
        each.command,
        placeholders.map((placeholder) => replace(placeholder, placeholder.kind === 'escape' ? '' : ARGUMENT)),
      );
      const command = withVariables(typed, values);
      const permission = decidePermission(command, context, quote);
      if (permission.outcome !== 'refused' || command.startsWith(ARGUMENT)) continue;

      const rules = permission.rules.map((rule) => portable(rule, values));
      const asRead = toolRules(rules).map((rule) => withVariables(rule, values));
      const works =
        rules.length > 0 &&
        decidePermission(command, { ...context, allow: [...context.allow, ...asRead] }).outcome === 'allowed';
      // With an option in place of a program, the author has written no command at all.
      if (each.command.startsWith('-') && each.form === 'inline') {
        report(
          each,
          `Claude Code treats ${quoted(each.command, 40)} as a command to run, so the skill does not load. Put a ` +
            'backslash before the "!".',
          {
            fixes: [{ title: 'Escape as \\!', edits: [insert(each.start, '\\')] }],
          },
        );
        continue;
      }
      const otherwise = command.includes('${CLAUDE_PLUGIN_')
        ? 'That variable is replaced only in a plugin, so write the path in another way.'
        : 'Move the command into a script and allow that script, or make it a step for the model to run.';
      const advice = works ? `Add ${listOf(rules)} to "allowed-tools".` : otherwise;
      const fixes = works ? [{ title: `Allow ${listOf(rules)}`, edits: [allowing(skill, rules)] }] : [];
      report(each, `${permission.reason} ${advice}`, { fixes });
    }
  },
});
