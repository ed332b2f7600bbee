import { parse, TomlError } from 'smol-toml';
import { unique } from '../../base/collections';
import type { Fix } from '../../base/finding';
import { lineAt } from '../../base/lines';
import { perObject } from '../../base/memo';
import { asList, asNumber, asRecord, isRecord, type Values } from '../../base/values';
import type { Entry, Setup } from '../../catalog/model';
import type { FileStore } from '../../platform/file-store';
import { linesOfSource, type Source } from '../../platform/source';
import type { PlainSettings } from '../common/plain-agent/model';
import { readSimpleYaml } from '../../skill/yaml-reading';
import { parseStrictly } from '../common/plain-agent/reading';
import { foldersUpTo } from '../common/plain-agent/search';
import type { SettingsFile } from '../common/plain-agent/settings';

export interface CodexSettings extends PlainSettings {
  readonly hasDescriptions: boolean;
  readonly hasBundledSkills: boolean;
  readonly contextWindow?: number;
  readonly budgetTokens?: number;
}

function readConfig(files: FileStore, file: string): SettingsFile {
  const source = files.source(file);
  try {
    return { file, values: parse(source.text), broken: [] };
  } catch (error) {
    const start = linesOfSource(source).offset({ line: error instanceof TomlError ? error.line - 1 : 0, character: 0 });
    const message = 'The file is not valid TOML, so its skill settings have no effect.';
    return { file, values: {}, broken: [{ file, span: lineAt(source.text, start), message }] };
  }
}

/** The start folder and its parents in the repository, the outermost first. */
export const projectFoldersOf = (files: FileStore, { project }: Setup): string[] =>
  foldersUpTo(files, project, files.gitRoot(project) ?? project).reverse();

export function codexSettings(files: FileStore, setup?: Setup): CodexSettings {
  const { path } = files;
  const folders = setup
    ? [setup.configDir, ...projectFoldersOf(files, setup).map((each) => path.join(each, '.codex'))]
    : [];
  const configs = unique(folders).map((folder) => readConfig(files, path.join(folder, 'config.toml')));
  const chosen = (...keys: string[]): unknown =>
    configs
      .map(({ values }) => keys.reduce<unknown>((value, key) => asRecord(value)[key], values))
      .findLast((value) => value !== undefined);
  // Only the configuration in the home folder can turn off individual skills.
  const switches = asList(asRecord(configs[0]?.values.skills).config).map(asRecord);
  const hidesAllSkills =
    chosen('skills', 'include_instructions') === false
      ? configs.findLast(({ values }) => 'include_instructions' in asRecord(values.skills))
      : undefined;
  return {
    broken: configs.flatMap(({ broken }) => broken),
    disabledIn(name, file) {
      const isMeant = (each: Values): boolean =>
        each.name === name ||
        (typeof each.path === 'string' && files.realPath(path.resolve(each.path)) === files.realPath(file));
      return switches.findLast(isMeant)?.enabled === false ? configs[0]!.file : hidesAllSkills?.file;
    },
    hasDescriptions: chosen('features', 'omit_skill_descriptions') === false,
    hasBundledSkills: chosen('skills', 'bundled', 'enabled') !== false,
    contextWindow: asNumber(chosen('model_context_window')),
    budgetTokens: asNumber(chosen('skills', 'max_context_tokens')),
  };
}

const POLICY = 'policy:\n  allow_implicit_invocation: false\n';

const policyFileOf = ({ path }: FileStore, { file }: Entry): string =>
  path.join(path.dirname(file), 'agents', 'openai.yaml');

const valuesOf = perObject(({ text }: Source): Values => readSimpleYaml(text) ?? asRecord(parseStrictly(text).value));

export function forbidsImplicitUse(files: FileStore, entry: Entry): boolean {
  if (!entry.baseDir || !files.findIgnoringCase(entry.baseDir, 'agents')) return false;
  const { policy, interface: appearance = {} } = valuesOf(files.source(policyFileOf(files, entry)));
  // Codex ignores the whole file if one field has the wrong type.
  return (appearance === null || isRecord(appearance)) && asRecord(policy).allow_implicit_invocation === false;
}

export function policyGuard(files: FileStore, entry: Entry): { advice: string; fixes: Fix[] } {
  const file = policyFileOf(files, entry);
  const hasPolicy = /^policy\s*:/m.test(files.source(file).text);
  return {
    advice: 'For Codex, set policy.allow_implicit_invocation to false in agents/openai.yaml.',
    fixes: hasPolicy
      ? []
      : [{ title: 'Make the skill manual-only for Codex (agents/openai.yaml)', append: { file, text: POLICY } }],
  };
}
