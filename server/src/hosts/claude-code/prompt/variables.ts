import type { PlatformPath } from 'node:path';
import { replace, spanOfMatch } from '../../../base/span';
import { asRecord, asString } from '../../../base/values';
import { type MarkedText, type MarkingEdit, rewrite } from '../../../catalog/invocation';
import type { Setup } from '../../../catalog/model';
import { pluginSafeName } from '../../../components/plugins';
import { withSlashes } from '../../../platform/paths';
import { looseText } from '../../../skill/field-values';
import { findVariables, type Variable } from '../../common/placeholders';
import type { ClaudeEntry } from '../catalog/model';
import type { ClaudeSettings } from '../catalog/settings';
import { HOST } from '../facts';

export type VariableValues = Partial<Record<Variable, string>>;

const SAMPLE_SESSION_ID = '00000000-0000-4000-8000-000000000000';

/** Paths get forward slashes on Windows too, since they end up in shell commands. */
export function variableValues(
  path: PlatformPath,
  setup: Setup,
  { baseDir, plugin, skill }: ClaudeEntry,
): VariableValues {
  const spell = (folder: string | undefined): string | undefined => folder && withSlashes(path, folder);
  return {
    CLAUDE_SKILL_DIR: spell(baseDir),
    CLAUDE_PROJECT_DIR: spell(setup.project),
    CLAUDE_PLUGIN_ROOT: spell(plugin?.root),
    CLAUDE_PLUGIN_DATA: spell(plugin && path.join(setup.configDir, 'plugins', 'data', pluginSafeName(plugin.id))),
    CLAUDE_SESSION_ID: SAMPLE_SESSION_ID,
    CLAUDE_EFFORT: asString(skill.values.effort) ?? HOST.defaultEffort,
  };
}

export function fillVariables(prompt: MarkedText, values: VariableValues): MarkedText {
  const edits = findVariables(prompt.text).flatMap((variable): MarkingEdit[] => {
    const value = values[variable.name];
    const note =
      variable.name === 'CLAUDE_SESSION_ID'
        ? '${CLAUDE_SESSION_ID}: a sample value, because each session has its own'
        : undefined;
    return value === undefined ? [] : [{ ...replace(variable, value), kind: 'variable', note }];
  });
  return rewrite(prompt, edits);
}

export const withVariables = (text: string, values: VariableValues): string =>
  fillVariables({ text, marks: [] }, values).text;

/** `${user_config.KEY}` becomes what the user has set, or else the default. With neither it stays. */
export function fillOptions(prompt: MarkedText, { plugin }: ClaudeEntry, settings: ClaudeSettings): MarkedText {
  if (!plugin) return prompt;
  const edits = [...prompt.text.matchAll(/\$\{user_config\.(\w+)\}/g)].flatMap((match): MarkingEdit[] => {
    const key = match[1]!;
    const option = asRecord(plugin.options[key]);
    const value =
      option.sensitive === true
        ? `[sensitive option '${key}' not available in skill content]`
        : (settings.optionsOf(plugin.id)[key] ?? option.default);
    return value === undefined ? [] : [{ ...replace(spanOfMatch(match), looseText(value)), kind: 'variable' }];
  });
  return rewrite(prompt, edits);
}
