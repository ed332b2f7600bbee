import type { PlatformPath } from 'node:path';
import type { Entry } from '../catalog/model';
import { pluginSafeName } from '../catalog/plugin-contents';
import { withSlashes } from '../files/paths';
import { HOST, type Variable } from '../hosts/claude-code';
import type { HostSetup } from '../hosts/system';
import { findVariables } from '../skill/placeholders';
import { replace } from '../text/span';
import { asString } from '../text/values';
import { type MarkedText, type MarkingEdit, rewrite } from './marked-text';

export type VariableValues = Partial<Record<Variable, string>>;

const SAMPLE_SESSION_ID = '00000000-0000-4000-8000-000000000000';

/** Paths get forward slashes on Windows too, since they end up in shell commands. */
export function variableValues(
  path: PlatformPath,
  setup: HostSetup,
  { baseDir, plugin, skill }: Entry,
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
      variable.name === 'CLAUDE_SESSION_ID' ? '${CLAUDE_SESSION_ID}: a sample, as each session has its own' : undefined;
    return value === undefined ? [] : [{ ...replace(variable, value), kind: 'variable', note }];
  });
  return rewrite(prompt, edits);
}

export const withVariables = (text: string, values: VariableValues): string =>
  fillVariables({ text, marks: [] }, values).text;
