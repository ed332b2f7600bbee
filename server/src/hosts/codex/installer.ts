// `codex plugin marketplace add DIR`, and then `codex plugin add` for each plugin that it offers.
import { asList, asRecord, asString, isRecord } from '../../base/values';
import { lazy } from '../../base/memo';
import { isLinkedBelow } from '../../components/folders';
import type { FileStore } from '../../platform/file-store';
import { itemsOf, type JsonFile, type JsonPart, partOf, wholeOf } from '../../platform/json-file';
import { childOf } from '../../platform/paths';
import {
  fieldProblems,
  isInvalidJson,
  jsonFilesAt,
  localSourceOf,
  marketplaceProblems,
  portableManifestOf,
  portableProblems,
} from '../common/installer/manifests';
import {
  ignores,
  type Installer,
  type Offer,
  type OpenedPlugin,
  type PluginFile,
  refusesPlugin,
} from '../common/installer/model';
import { isSkillFile, skillsIn, whySearchMisses } from '../common/installer/search';
import { FORMATS } from '../common/manifests/formats';
import { folderNameOf } from '../common/plain-agent/reading';
import type { SearchOptions } from '../common/plain-agent/search';
import type { InstallProblem, Loss } from '../route';
import { commandsAt, skillNameOfCommand } from './commands';
import { codexName } from './reading';

export const MANIFEST_FOLDERS = ['.codex-plugin', '.claude-plugin', '.cursor-plugin'];
export const SEARCH: SearchOptions = { depth: 6, entersSkills: true, refusesLinkedFile: true };

const PORTABLE_VERSIONS = /\/1\.0\.0\/plugin\.schema\.json$/;
const PLUGIN_NAME = /^[\w.-]+$/;

const climbs = (written: string): boolean => written.split(/[\\/]/).includes('..');

/** The places that a field names. If `skills` has no valid path, the usual folder is taken, but not so for `commands`. */
function placesOf(
  files: FileStore,
  root: string,
  field: JsonPart | undefined,
  usual: 'skills' | 'commands',
): { paths: string[]; declaredBy?: JsonPart; problems: InstallProblem[] } {
  const items = field ? itemsOf(field) : [];
  const paths: string[] = [];
  const problems: InstallProblem[] = [];
  const isText = items.every(({ value }) => typeof value === 'string');
  for (const item of isText ? items : []) {
    const written = item.value as string;
    const place = files.path.resolve(root, written);
    if (climbs(written)) problems.push(ignores('path-outside', item));
    else if (!written.startsWith('./')) problems.push(ignores('path-without-dot', item));
    else if (place !== root) {
      paths.push(place);
      if (!files.kind(place)) problems.push(ignores('path-missing', item));
    }
  }
  if (!isText) problems.push(ignores('invalid-field', field!));
  const isDeclared = paths.length > 0 || (usual === 'commands' && field?.value !== undefined);
  return isDeclared ? { paths, declaredBy: field, problems } : { paths: [childOf(files.path, root, usual)], problems };
}

function manifestProblems(files: FileStore, manifest: JsonFile, isPortable: boolean): InstallProblem[] {
  if (isInvalidJson(files, manifest)) return [refusesPlugin('invalid-json', wholeOf(manifest))];
  return isPortable ? portableProblems(manifest, PORTABLE_VERSIONS) : fieldProblems(FORMATS.codex.plugin, manifest);
}

function entryProblems(entry: JsonPart, manifest: JsonFile | undefined): InstallProblem[] {
  const values = asRecord(entry.value);
  const name = partOf(entry, 'name');
  const installation = partOf(partOf(entry, 'policy'), 'installation');
  const ownName = asString(manifest?.values.name);
  // An entry that says anything about its plugin stands in for a missing manifest.
  const describesPlugin = Object.keys(values).some((key) => !['name', 'source', 'policy'].includes(key));
  return [
    !PLUGIN_NAME.test(asString(name.value) ?? '') && refusesPlugin('invalid-field', name),
    installation.value === 'NOT_AVAILABLE' && refusesPlugin('not-available', installation),
    !manifest && !describesPlugin && refusesPlugin('no-manifest', name),
    Boolean(ownName) && ownName !== name.value && refusesPlugin('name-mismatch', name),
    manifest !== undefined && 'skills' in values && ignores('entry-skills-ignored', partOf(entry, 'skills')),
  ].filter((problem) => problem !== false);
}

/** Codex copies a plugin into a folder named after its version, and calls one without a name after that folder. */
function nameOf({ path }: FileStore, root: string, manifest?: JsonFile, entry?: JsonPart): string {
  if (!manifest || manifest.error) return asString(asRecord(entry?.value).name) ?? path.basename(root);
  return asString(manifest.values.name) || asString(manifest.values.version) || 'local';
}

function open(files: FileStore, root: string, entry?: JsonPart, ofSource: InstallProblem[] = []): OpenedPlugin {
  const portable = portableManifestOf(files, root);
  const vendorPaths = MANIFEST_FOLDERS.map((folder) => `${folder}/plugin.json`);
  const manifest = portable ?? jsonFilesAt(files, root, vendorPaths)[0];
  // No field of a portable manifest moves its skills, and it has no commands.
  const declaration = manifest ? wholeOf(manifest) : entry;
  const fieldOf = (key: string): JsonPart | undefined =>
    portable ? undefined : declaration && partOf(declaration, key);
  const skills = placesOf(files, root, fieldOf('skills'), 'skills');
  const commands = placesOf(files, root, fieldOf('commands'), 'commands');
  const search = portable ? { ...SEARCH, depth: 1 } : SEARCH;

  const unlessLinked = (found: PluginFile): PluginFile =>
    isLinkedBelow(files, root, found.file) ? { ...found, loss: { kind: 'link' } } : found;
  function whyMissed(file: string): Loss {
    const isSkill = isSkillFile(files, file);
    if (isSkill && files.path.dirname(file) === root) return { kind: 'at-plugin-root' };
    if (!isSkill && portable) return { kind: 'command' };
    const part = (isSkill ? skills : commands).declaredBy;
    const inSearch = isSkill ? whySearchMisses(files, skills.paths, search, file) : undefined;
    return inSearch ?? (part ? { kind: 'not-declared', part } : { kind: 'not-searched' });
  }
  return {
    name: nameOf(files, root, manifest, entry),
    root,
    entry,
    manifest,
    problems: [
      ...ofSource,
      ...(manifest ? manifestProblems(files, manifest, manifest === portable) : []),
      ...(entry ? entryProblems(entry, manifest) : []),
      ...skills.problems,
      ...commands.problems,
    ],
    contents: lazy(() =>
      [...skillsIn(files, skills.paths, search), ...(portable ? [] : commandsAt(files, commands.paths))].map(
        unlessLinked,
      ),
    ),
    whyMissed,
  };
}

/** The folder that an entry means, even if Codex does not take it, so that its skills can be given the reason. */
function sourceOf(
  files: FileStore,
  repository: string,
  source: JsonPart,
): { root: string; problems: InstallProblem[] } {
  const written = asString(source.value) ?? '';
  const root = files.path.resolve(repository, written);
  const pluginRoot = asString(asRecord(source.json.values.metadata).pluginRoot) ?? '';
  const belowPluginRoot = files.path.resolve(repository, pluginRoot, written);
  const exists = files.kind(root) === 'folder';
  if (!exists && files.kind(belowPluginRoot) === 'folder')
    return { root: belowPluginRoot, problems: [refusesPlugin('plugin-root-ignored', source)] };
  if (climbs(written)) return { root, problems: [refusesPlugin('source-outside', source)] };
  if (!/^\.(?:\/|$)/.test(written)) return { root, problems: [refusesPlugin('source-without-dot', source)] };
  return { root, problems: exists ? [] : [refusesPlugin('source-missing', source)] };
}

function offerOf(files: FileStore, repository: string, marketplace: JsonFile): Offer {
  const problems = marketplaceProblems(files, FORMATS.codex.marketplace, marketplace);
  const plugins: OpenedPlugin[] = [];
  const remotePlugins: string[] = [];
  const names = asList(marketplace.values.plugins).map((entry) => asRecord(entry).name);
  for (const [index, entry] of itemsOf(partOf(wholeOf(marketplace), 'plugins')).entries()) {
    const source = localSourceOf(entry);
    if (!source) {
      if (isRecord(asRecord(entry.value).source)) remotePlugins.push(String(names[index]));
      continue;
    }
    const { root, problems: ofSource } = sourceOf(files, repository, source);
    if (names.indexOf(names[index]) < index) ofSource.push(refusesPlugin('duplicate-entry', partOf(entry, 'name')));
    if (files.kind(root) === 'folder') plugins.push(open(files, root, entry, ofSource));
    else problems.push(...ofSource);
  }
  return { marketplace, plugins, remotePlugins, problems };
}

export const codexInstaller: Installer = {
  startFiles: ['.agents/plugins', '.claude-plugin', '.cursor-plugin'].map((folder) => `${folder}/marketplace.json`),
  offerOf,
  open,
  namesOf: (files, found) =>
    found.map(({ file, kind, skill, plugin, folder }) => {
      const own =
        kind === 'command' ? skillNameOfCommand(files, folder, file) : codexName(skill) || folderNameOf(files, file);
      return `${plugin.name}:${own}`;
    }),
};
