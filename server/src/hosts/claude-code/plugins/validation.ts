import { wordList } from '../../../base/patterns';
import { type Violation, violations } from '../../../base/schemas/validate';
import { plugin as pluginSchema } from '../../../base/schemas/validators.generated.mjs';
import { asString, isRecord, type Values } from '../../../base/values';
import { MANIFEST_FOLDER } from '../../../components/folders';
import { manifestFileOf, type PluginContents } from '../../../components/plugins';
import { itemsOf, type JsonFile, type JsonPart, partOf, readJsonFile } from '../../../platform/json-file';
import { ancestors, isInside } from '../../../platform/paths';
import { realSpelling } from '../../../platform/spelling';
import { isInSubmodule } from '../../../references/supplied-files';
import { misspelledKeys } from '../../common/manifests/misspelled-keys';
import type { Discovery } from '../catalog/model';
import type { SetupProblem } from '../catalog/problems';
import { GUARDING_EVENTS, hookViolations } from '../hook-events';

export const COMPONENT_KEYS = ['skills', 'commands', 'agents', 'hooks', 'outputStyles'];

/** If one of these keys is misspelled, a part of the plugin is silently lost. */
const VITAL_KEYS = [...COMPONENT_KEYS, ...wordList('workflows mcpServers lspServers dependencies userConfig')];

/** Claude Code ignores a wrong value for these keys. A wrong value for any other key drops the plugin. */
const DESCRIPTIVE_KEYS = wordList('author repository homepage license keywords description displayName');

const breaksPlugin = ({ path }: Violation): boolean => !DESCRIPTIVE_KEYS.includes(String(path[0]));

/** The paths in a manifest or a marketplace entry that are missing, outside the plugin, or of the wrong kind. */
export function pathProblems({ files }: Discovery, declaration: JsonPart, root: string): SetupProblem[] {
  const lists = [
    ...[...COMPONENT_KEYS, 'workflows', 'themes'].map((key) => partOf(declaration, key)),
    partOf(partOf(declaration, 'experimental'), 'themes'),
  ];
  return lists.flatMap((list) =>
    itemsOf(list).flatMap((part): SetupProblem[] => {
      if (typeof part.value !== 'string') return [];
      const target = files.path.resolve(root, part.value);
      const kind = files.kind(target);
      if (!isInside(files.path, root, target)) return [{ kind: 'bad-path', part, cause: 'outside' }];
      if (!kind)
        return isInSubmodule(files, part.json.file, target) ? [] : [{ kind: 'bad-path', part, cause: 'missing' }];
      return list.at.at(-1) === 'skills' && kind !== 'folder'
        ? [{ kind: 'bad-path', part, cause: 'not-a-folder' }]
        : [];
    }),
  );
}

/**
 * Other agents read a plugin.json at the root, so it is not misplaced if it names their schema. Nor is it if Claude Code
 * has an entry or a manifest further up, unless it uses `CLAUDE_PLUGIN_ROOT` and so is written for Claude Code.
 */
function strayManifest({ files }: Discovery, { root, entry }: PluginContents): SetupProblem[] {
  const json = readJsonFile(files, files.path.join(root, 'plugin.json'));
  if (!json) return [];
  const schema = asString(json.values.$schema);
  const usesPluginRoot = JSON.stringify(json.values).includes('CLAUDE_PLUGIN_ROOT');
  const hasManifestAbove = ancestors(files.path, root).some((folder) =>
    files.findIgnoringCase(folder, MANIFEST_FOLDER),
  );
  if ((schema && !schema.includes('claude')) || ((entry ?? hasManifestAbove) && !usesPluginRoot)) return [];
  const wanted = manifestFileOf(files, root);
  return [{ kind: 'misplaced-manifest', json, wanted }];
}

/**
 * Whether a key only looks misspelled. If its value is an object and the known key takes none, it is the author's own
 * data, as in `"workflow": { "steps": [] }`.
 */
function isOwnData({ values }: JsonFile, { value: key, suggestion }: Violation): boolean {
  const value = values[String(key)];
  const isRejected = ({ path }: Violation): boolean => path.length === 1 && path[0] === suggestion;
  return isRecord(value) && violations(pluginSchema, { [suggestion!]: value }).some(isRejected);
}

function schemaProblems(json: JsonFile): SetupProblem[] {
  if (json.error) return [{ kind: 'not-json', json, role: 'manifest' }];
  const misspelled = misspelledKeys(json, VITAL_KEYS).filter((each) => !isOwnData(json, each));
  return [...violations(pluginSchema, json.value), ...misspelled].map((violation) => {
    const loss = breaksPlugin(violation) && !misspelled.includes(violation) ? 'plugin' : 'value';
    return { kind: 'wrong-manifest', json, violation, loss };
  });
}

/** Without a real manifest, an install validates a plugin.json at the root, although nothing reads that file later. */
export function rootManifestProblems(
  { files }: Discovery,
  { root, manifest }: PluginContents,
  entry: JsonPart,
): SetupProblem[] {
  const json = manifest ? undefined : readJsonFile(files, files.path.join(root, 'plugin.json'));
  if (!json) return [];
  const violation = json.error ? undefined : violations(pluginSchema, json.value).find(breaksPlugin);
  return json.error || violation
    ? [{ kind: 'invalid-root-manifest', part: partOf(entry, 'source'), causeFile: json.file, violation }]
    : [];
}

/** What is wrong with the form of a plugin's manifest, or with its place. */
export function manifestProblems(discovery: Discovery, contents: PluginContents): SetupProblem[] {
  return contents.manifest ? schemaProblems(contents.manifest) : strayManifest(discovery, contents);
}

export function hookProblems(events: JsonPart): SetupProblem[] {
  return hookViolations(events.value).map(({ violation, isFatal }) => {
    const path = [...events.at, ...violation.path];
    return {
      kind: 'wrong-hooks',
      json: events.json,
      violation: { ...violation, path },
      loss: isFatal ? 'plugin' : 'value',
    };
  });
}

/** A file of hooks must be valid JSON, and hold its events under "hooks". */
export function hookFileProblems(json: JsonFile): SetupProblem[] {
  if (json.error) return [{ kind: 'not-json', json, role: 'hooks' }];
  if ('hooks' in json.values || 'modules' in json.values) return [];
  const violation = { kind: 'missing-key', path: ['hooks'], value: undefined, expected: 'the map of events' } as const;
  const loss = GUARDING_EVENTS.some((event) => event in json.values) ? 'plugin' : 'entry';
  return [{ kind: 'wrong-hooks', json, violation, loss }];
}

const PART_FOLDERS = ['skills', 'commands', 'agents', 'hooks'];

/**
 * Files that are often misplaced, each with its right place. Other agents keep files of these names at a plugin's root,
 * so one counts only if it uses `CLAUDE_PLUGIN_ROOT`.
 */
const STRAY_FILES = {
  'hooks.json': 'hooks/hooks.json',
  '.claude-plugin/hooks.json': 'hooks/hooks.json',
  'mcp.json': '.mcp.json',
  '.claude-plugin/.mcp.json': '.mcp.json',
};

/** The parts of a plugin that are where Claude Code does not look, or whose names have the wrong letter case. */
export function misplacedParts({ files }: Discovery, root: string, declared: Values): SetupProblem[] {
  const place = (path: string): string => files.path.join(root, path);
  const moves: [from: string, to: string][] = [];
  for (const wanted of [...PART_FOLDERS, 'hooks/hooks.json', '.claude-plugin/plugin.json']) {
    const spelled = realSpelling(files, root, wanted);
    if (spelled && files.path.basename(spelled) !== files.path.basename(wanted)) moves.push([spelled, wanted]);
  }
  // Each skill in .claude-plugin/skills gets a finding of its own.
  for (const folder of PART_FOLDERS.slice(1))
    if (files.findIgnoringCase(place('.claude-plugin'), folder)) moves.push([`.claude-plugin/${folder}`, folder]);
  for (const [stray, wanted] of Object.entries(STRAY_FILES)) {
    const isForHost =
      realSpelling(files, root, stray) && files.source(place(stray)).text.includes('CLAUDE_PLUGIN_ROOT');
    // A manifest that has strayed into `hooks/` makes that folder look like a plugin, although its file is in place.
    const isInPlace = files.path.join(files.path.dirname(root), wanted) === place(stray);
    if (isForHost && !isInPlace && !files.kind(place(wanted))) moves.push([stray, wanted]);
  }
  const isDeclared = (path: string): boolean => JSON.stringify(declared).includes(`./${path}`);
  return moves
    .filter(([from]) => !isDeclared(from))
    .map(([from, to]) => {
      const [first] = files.filesBelow(place(from));
      return { kind: 'misplaced-part', file: first ? place(`${from}/${first}`) : place(from), from, to, root };
    });
}
