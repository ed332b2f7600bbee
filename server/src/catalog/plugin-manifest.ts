import { isInside } from '../files/paths';
import { describeViolation, type Violation, violations } from '../schemas/validate';
import { plugin as pluginSchema } from '../schemas/validators.generated.mjs';
import type { Finding } from '../text/finding';
import { replace } from '../text/span';
import { asStrings, type Values } from '../text/values';
import { type JsonFile, readJsonFile } from './json-file';
import type { Discovery } from './skill-folders';

export interface Manifest {
  readonly json?: JsonFile;
  readonly values: Values;
  /** The host drops the whole plugin. */
  readonly isFatal: boolean;
  /** The host loads the plugin, or part of it, and reports an error. */
  readonly hasErrors: boolean;
}

export const COMPONENT_KEYS = ['skills', 'commands', 'agents', 'hooks', 'outputStyles'];
const FATAL_KEYS = [...COMPONENT_KEYS, 'mcpServers', 'name', 'version'];
const RULE = 'broken-plugin';

const isFatal = ({ path }: Violation): boolean => path.length === 0 || FATAL_KEYS.includes(String(path[0]));

function findingOf(json: JsonFile, violation: Violation): Finding {
  if (!isFatal(violation)) return json.findingAt('manifest-schema', violation.path, describeViolation(violation));
  const finding = json.findingAt(
    RULE,
    violation.path,
    `Claude Code drops the whole plugin. ${describeViolation(violation)}`,
  );
  const { value, path } = violation;
  if (typeof value !== 'string' || !COMPONENT_KEYS.includes(String(path[0])) || !/^\w/.test(value)) return finding;
  return {
    ...finding,
    fixes: [{ title: `Change to "./${value}"`, edits: [replace(finding.span, JSON.stringify(`./${value}`))] }],
  };
}

function pathFaults({ files }: Discovery, json: JsonFile, root: string): Finding[] {
  return COMPONENT_KEYS.flatMap((key) =>
    [json.values[key]].flat().flatMap((written, index) => {
      if (typeof written !== 'string') return [];
      const target = files.path.resolve(root, written);
      const kind = files.kind(target);
      let fault: string | undefined;
      if (!isInside(files.path, root, target)) fault = 'leaves the plugin';
      else if (!kind) fault = 'does not exist';
      else if (key === 'skills' && kind !== 'folder') fault = "is a file; name the skill's folder";
      const message = `Claude Code reports an error and loads the plugin without this: "${written}" ${fault}.`;
      return fault ? [json.findingAt(RULE, [key, index], message)] : [];
    }),
  );
}

function misplacedManifest({ files }: Discovery, root: string, wanted: string): Finding[] {
  const stray = readJsonFile(files, files.path.join(root, 'plugin.json'));
  if (!stray) return [];
  const message =
    `Claude Code ignores a plugin.json at the plugin's root and names the plugin after its folder, ` +
    `"${files.path.basename(root)}". Move the file to .claude-plugin/plugin.json.`;
  const fixes = [{ title: 'Move to .claude-plugin/plugin.json', move: { from: stray.file, to: wanted } }];
  return [{ ...stray.findingAt('misplaced-manifest', ['name'], message, 'key'), fixes }];
}

function brokenHooks({ files }: Discovery, root: string): Finding[] {
  const hooks = readJsonFile(files, files.path.join(root, 'hooks', 'hooks.json'));
  return hooks?.error
    ? [hooks.errorFinding(RULE, 'Claude Code reports an error and loads the plugin without its hooks')]
    : [];
}

/** Reads a plugin's manifest, if it has one, and reports what is wrong with it. */
export function readManifest(discovery: Discovery, root: string): Manifest {
  const file = discovery.files.path.join(root, '.claude-plugin', 'plugin.json');
  const json = readJsonFile(discovery.files, file);
  const findings: Finding[] = [];
  if (!json) findings.push(...misplacedManifest(discovery, root, file));
  else if (json.error) findings.push(json.errorFinding(RULE, 'Claude Code drops the whole plugin'));
  else findings.push(...violations(pluginSchema, json.value).map((violation) => findingOf(json, violation)));

  const isBroken = (): boolean => findings.some(({ rule }) => rule === RULE);
  const dropped = isBroken();
  if (!dropped) findings.push(...(json ? pathFaults(discovery, json, root) : []), ...brokenHooks(discovery, root));
  discovery.problems.push(...findings);
  return { json, values: json?.values ?? {}, isFatal: dropped, hasErrors: isBroken() };
}

/** The paths under `key` that exist inside the plugin. */
export function componentPaths({ files }: Discovery, root: string, values: Values, key: string): string[] {
  return asStrings(values[key])
    .map((written) => files.path.resolve(root, written))
    .filter((path) => isInside(files.path, root, path) && files.kind(path));
}
