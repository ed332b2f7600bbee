import { readJsonFile } from '../catalog/json-file';
import type { FileStore } from '../files/file-store';
import type { Policy } from '../lint/policy';
import { RULE_BY_ID } from '../lint/rules';
import { ruleAdvice } from '../lint/rules/index';
import type { Options } from '../protocol';
import { describeViolation, violations } from '../schemas/validate';
import { config as configSchema } from '../schemas/validators.generated.mjs';
import type { Finding } from '../text/finding';
import type { ValuePath } from '../text/json';

const CONFIG_FILE = '.skillwright.json';
export const CONFIG_VERSION = 1;

export type Config = Options & Policy & { readonly evalCommand?: readonly string[] };

export interface LoadedConfig {
  readonly file: string;
  /** The folder that its paths count from. */
  readonly folder: string;
  /** Empty if the file is missing or has errors. */
  readonly values: Config;
  readonly problems: readonly Finding[];
}

function ruleNamesIn({ rules = {}, overrides = [] }: Config): ValuePath[] {
  return [
    ...Object.keys(rules).map((id) => ['rules', id]),
    ...overrides.flatMap((override, index) =>
      Object.keys(override.rules).map((id) => ['overrides', index, 'rules', id]),
    ),
  ];
}

/** The project's configuration, or else that of its git root. */
export function readConfig(files: FileStore, project: string): LoadedConfig {
  const hasOwn = files.source(files.path.join(project, CONFIG_FILE)).failure !== 'missing';
  const root = hasOwn ? undefined : files.gitRoot(project);
  const folder = root && files.kind(files.path.join(root, CONFIG_FILE)) ? root : project;
  const file = files.path.join(folder, CONFIG_FILE);
  const json = readJsonFile(files, file, { acceptsUtf16: true });
  const unusable = (problems: Finding[]): LoadedConfig => ({ file, folder, values: {}, problems });
  if (!json) return unusable([]);
  if (json.error) return unusable([json.errorFinding('invalid-config', 'This configuration is not used')]);
  const faults = violations(configSchema, json.value).map((violation) =>
    json.findingAt(
      'invalid-config',
      violation.path,
      `This configuration is not used. ${describeViolation(violation)}`,
      violation.kind === 'unknown-key' ? 'key' : 'value',
    ),
  );
  if (faults.length > 0) return unusable(faults);

  const values = json.values as Config;
  const problems = ruleNamesIn(values).flatMap((path): Finding[] => {
    const id = String(path.at(-1));
    if (RULE_BY_ID.has(id)) return [];
    const message = `There is no rule "${id}", so this does nothing. ${ruleAdvice(id)}`;
    return [{ ...json.findingAt('invalid-config', path, message, 'key'), severity: 'warning' }];
  });
  return { file, folder, values, problems };
}
