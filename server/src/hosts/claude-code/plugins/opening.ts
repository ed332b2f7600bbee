import { unique } from '../../../base/collections';
import { asRecord, asString } from '../../../base/values';
import type { PluginContents } from '../../../components/plugins';
import { itemsOf, type JsonPart, partOf, wholeOf } from '../../../platform/json-file';
import { fileOfProblem, type SetupProblem } from '../catalog/problems';
import type { Cause, ClaudePlugin, Discovery } from '../catalog/model';
import type { Installation } from './installed';
import {
  COMPONENT_KEYS,
  hookProblems,
  hookFileProblems,
  manifestProblems,
  misplacedParts,
  pathProblems,
} from './validation';

const MARKETPLACE_OF_ORIGIN = {
  'plugin-dir': 'inline',
  'skills-folder': 'skills-dir',
  workspace: 'workspace',
  installed: '',
};

/** A plugin that has been validated. */
export interface OpenedPlugin {
  readonly plugin: ClaudePlugin;
  /** Its manifest, unless that is invalid, and its marketplace entry. */
  readonly declarations: readonly JsonPart[];
  /** The files in which Claude Code reports an error. */
  readonly errorFiles: readonly string[];
}

/** Notes why a plugin does not load. The first cause stays. */
export function stopPlugin(plugin: ClaudePlugin, cause: Cause, file?: string): void {
  if (plugin.cause) return;
  plugin.cause = cause;
  plugin.causeFile = file;
}

const dropsPlugin = (problem: SetupProblem): boolean =>
  problem.kind === 'strict-conflict' ||
  (problem.kind === 'not-json' && problem.role === 'manifest') ||
  ('loss' in problem && problem.loss === 'plugin');

/** Whether the host shows an error for it. */
const isReported = (problem: SetupProblem): boolean =>
  'loss' in problem ? problem.loss !== 'value' : problem.kind !== 'misplaced-manifest';

/** Validates a plugin as Claude Code does, and notes what is wrong with it. */
export function openPlugin(
  discovery: Discovery,
  contents: PluginContents,
  origin: ClaudePlugin['origin'],
  known: Partial<Installation> = {},
): OpenedPlugin {
  const { root, manifest: json, entry } = contents;
  const problems = manifestProblems(discovery, contents);
  const manifest = json?.values ?? {};
  const offer = asRecord(entry?.value);
  const isSound = !problems.some(dropsPlugin);
  const declarations = [json && isSound ? wholeOf(json) : undefined, entry].filter((each) => each !== undefined);

  if (json && isSound) problems.push(...pathProblems(discovery, wholeOf(json), root));
  if (isSound) problems.push(...contents.hookFiles.flatMap(hookFileProblems), ...contents.hooks.flatMap(hookProblems));
  if (json && offer.strict === false && COMPONENT_KEYS.some((key) => key in offer))
    problems.push({ kind: 'strict-conflict', json });
  for (const servers of contents.serverFiles.filter(({ error }) => error))
    discovery.problems.push({ kind: 'not-json', json: servers, role: 'servers' });
  discovery.problems.push(...problems, ...misplacedParts(discovery, root, { manifest, offer }));

  const named = isSound ? asString(manifest.name) : undefined;
  const name = named ?? asString(offer.name) ?? known.id?.split('@')[0] ?? discovery.files.path.basename(root);
  const errorFiles = unique(problems.filter(isReported).map(fileOfProblem));
  const plugin: ClaudePlugin = {
    name,
    id: known.id ?? `${name}@${MARKETPLACE_OF_ORIGIN[origin]}`,
    root,
    origin,
    manifestFile: json?.file,
    version: asString(manifest.version) ?? known.version,
    offered: known.offered,
    hasErrors: errorFiles.length > 0,
    options: asRecord(manifest.userConfig),
    contents,
  };
  const fatal = problems.find(dropsPlugin);
  if (fatal) stopPlugin(plugin, 'plugin-broken', fileOfProblem(fatal));
  return { plugin, declarations, errorFiles };
}

/** The dependencies of a plugin that are not there. `name@marketplace` is asked for in its two parts. */
export function dependencyProblems(
  { declarations }: OpenedPlugin,
  isThere: (name: string, marketplace?: string) => boolean,
): SetupProblem[] {
  return declarations
    .flatMap((declaration) => itemsOf(partOf(declaration, 'dependencies')))
    .flatMap((part): SetupProblem[] => {
      const { name, marketplace } = asRecord(part.value);
      const [dependency, from = asString(marketplace)] = (asString(part.value) ?? asString(name) ?? '').split('@');
      return !dependency || isThere(dependency, from) ? [] : [{ kind: 'missing-dependency', part, dependency }];
    });
}
