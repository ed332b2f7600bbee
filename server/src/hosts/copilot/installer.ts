// `copilot plugin marketplace add DIR`, and then `copilot plugin install` for each plugin that it lists.
import { groupBy, unique } from '../../base/collections';
import { LIMITS } from '../../base/limits';
import { lazy } from '../../base/memo';
import { asList, asRecord, asString } from '../../base/values';
import type { FileStore } from '../../platform/file-store';
import { itemsOf, type JsonFile, type JsonPart, partOf, wholeOf } from '../../platform/json-file';
import { childOf, isInside } from '../../platform/paths';
import { SKILL_FILE } from '../../skill/skill';
import {
  isInvalidJson,
  jsonFilesAt,
  marketplaceProblems,
  portableManifestOf,
  portableProblems,
} from '../common/installer/manifests';
import {
  ignores,
  type Installer,
  type Offer,
  type OpenedPlugin,
  type PluginEntry,
  type PluginFile,
  refusesMarketplace,
  refusesPlugin,
} from '../common/installer/model';
import { hasSkillFile, isSkillFile, skillsIn, whySearchMisses } from '../common/installer/search';
import { FORMATS } from '../common/manifests/formats';
import type { SearchOptions } from '../common/plain-agent/search';
import type { InstallProblem, Loss } from '../route';
import { copilotName } from './reading';

export const SEARCH: SearchOptions = { depth: LIMITS.folderDepth, entersSkills: false };

const MANIFESTS = ['.plugin/plugin.json', 'plugin.json', '.github/plugin/plugin.json', '.claude-plugin/plugin.json'];
const PORTABLE_VERSIONS = /\/1\.[01]\.0\/plugin\.schema\.json$/;
const REMOTE_SOURCES: readonly unknown[] = ['github', 'url', 'git-subdir'];

/** The Markdown files directly in a folder. */
export const commandFilesIn = (files: FileStore, folder: string): string[] =>
  files
    .list(folder)
    .filter(({ name, kind }) => kind === 'file' && name.endsWith('.md'))
    .map(({ name }) => childOf(files.path, folder, name));

/** The places that a field such as `skills` names. It replaces the usual folder, even if it names nothing valid. */
function placesOf(
  files: FileStore,
  root: string,
  field: JsonPart | undefined,
  usual: string,
): { paths: string[]; declaredBy?: JsonPart; problems: InstallProblem[] } {
  if (field?.value === undefined) return { paths: [childOf(files.path, root, usual)], problems: [] };
  const paths: string[] = [];
  const problems: InstallProblem[] = [];
  if (itemsOf(field).some(({ value }) => typeof value !== 'string'))
    return { paths, declaredBy: field, problems: [ignores('invalid-field', field)] };
  for (const item of itemsOf(field)) {
    const place = files.path.resolve(root, item.value as string);
    if (!isInside(files.path, root, place)) problems.push(ignores('path-outside', item));
    else if (!files.kind(place)) problems.push(ignores('path-missing', item));
    else paths.push(place);
  }
  return { paths, declaredBy: field, problems };
}

const commandsAt = (files: FileStore, place: string): PluginFile[] =>
  (files.kind(place) === 'file' ? [place] : commandFilesIn(files, place)).map((file) => ({
    file,
    kind: 'command',
    folder: files.path.dirname(file),
  }));

function open(files: FileStore, root: string, entry?: JsonPart): OpenedPlugin {
  const portable = portableManifestOf(files, root);
  const candidates = portable ? [portable] : jsonFilesAt(files, root, MANIFESTS);
  // It passes over a manifest that it cannot parse, and tries the next.
  const manifest = candidates.find((json) => !isInvalidJson(files, json));
  const passedOver = candidates.slice(0, manifest && candidates.indexOf(manifest));
  const fieldOf = (key: string): JsonPart | undefined =>
    manifest && !portable ? partOf(wholeOf(manifest), key) : undefined;
  const skills = placesOf(files, root, fieldOf('skills'), 'skills');
  const commands = placesOf(files, root, fieldOf('commands'), 'commands');

  function contents(): PluginFile[] {
    const found = skillsIn(files, skills.paths, SEARCH);
    if (portable) return found;
    if (found.length === 0 && !skills.declaredBy && hasSkillFile(files, root))
      found.push({ file: childOf(files.path, root, SKILL_FILE), kind: 'skill', folder: root });
    return [...found, ...commands.paths.flatMap((place) => commandsAt(files, place))];
  }
  function whyMissed(file: string): Loss {
    const isSkill = isSkillFile(files, file);
    if (!isSkill && portable) return { kind: 'command' };
    const part = (isSkill ? skills : commands).declaredBy;
    const inSearch = isSkill ? whySearchMisses(files, skills.paths, SEARCH, file) : undefined;
    if (inSearch || part) return inSearch ?? { kind: 'not-declared', part: part! };
    if (isSkill) return { kind: files.path.dirname(file) === root ? 'at-plugin-root' : 'not-searched' };
    const folder = commands.paths.find((each) => isInside(files.path, each, file));
    return folder ? { kind: 'too-deep', folder, depth: 0 } : { kind: 'not-searched' };
  }
  const entrySkills = entry && partOf(entry, 'skills');
  return {
    name: asString(asRecord(entry?.value).name) ?? asString(manifest?.values.name) ?? files.path.basename(root),
    root,
    entry,
    manifest,
    problems: [
      ...passedOver.map((json) => ignores('invalid-json', wholeOf(json))),
      ...(portable ? portableProblems(portable, PORTABLE_VERSIONS) : []),
      ...(entrySkills?.value === undefined ? [] : [ignores('entry-skills-ignored', entrySkills)]),
      ...skills.problems,
      ...commands.problems,
    ],
    contents: lazy(contents),
    whyMissed,
  };
}

function offerOf(files: FileStore, repository: string, marketplace: JsonFile): Offer {
  const problems = marketplaceProblems(files, FORMATS.copilot.marketplace, marketplace);
  const pluginRoot = asString(asRecord(marketplace.values.metadata).pluginRoot) ?? '';
  const names = asList(marketplace.values.plugins).map((entry) => asRecord(entry).name);
  const plugins: OpenedPlugin[] = [];
  const remotePlugins: string[] = [];
  for (const [index, entry] of itemsOf(partOf(wholeOf(marketplace), 'plugins')).entries()) {
    if (names.indexOf(names[index]) < index)
      problems.push(refusesMarketplace('duplicate-entry', partOf(entry, 'name')));
    const source = partOf(entry, 'source');
    if (typeof source.value !== 'string') {
      if (REMOTE_SOURCES.includes(asRecord(source.value).source)) remotePlugins.push(String(names[index]));
      continue;
    }
    const root = files.path.resolve(repository, pluginRoot, source.value);
    if (!isInside(files.path, repository, root)) problems.push(refusesPlugin('source-outside', source));
    else if (files.kind(root) === 'folder') plugins.push(open(files, root, entry));
    else problems.push(refusesPlugin('source-missing', source));
  }
  return { marketplace, plugins, remotePlugins, problems };
}

/** A skill gets its plugin's name as a prefix only if another plugin has a skill of the same name. */
function namesOf(_files: FileStore, entries: readonly PluginEntry[]): string[] {
  // In a plugin, a command's `name` counts as a skill's does.
  const ownNameOf = ({ skill, kind }: PluginEntry): string => copilotName(skill, skill.name ? 'skill' : kind);
  const skills = groupBy(
    entries.filter(({ kind }) => kind === 'skill'),
    ownNameOf,
  );
  return entries.map((entry) => {
    const name = ownNameOf(entry);
    const isShared = entry.kind === 'skill' && unique(skills.get(name)!.map(({ plugin }) => plugin)).length > 1;
    return isShared ? `${entry.plugin.name}:${name}` : name;
  });
}

export const copilotInstaller: Installer = {
  startFiles: ['', '.plugin/', '.github/plugin/', '.claude-plugin/'].map((folder) => `${folder}marketplace.json`),
  offerOf,
  open,
  namesOf,
  loadsSharedFileOnce: true,
};
