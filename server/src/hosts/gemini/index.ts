import { unique } from '../../base/collections';
import { asRecord, asString, asStrings, type Values } from '../../base/values';
import type { Listing } from '../../catalog/listing';
import type { Setup } from '../../catalog/model';
import type { FileStore } from '../../platform/file-store';
import { readJsonFile } from '../../platform/json-file';
import type { Level } from '../../protocol/common';
import type { Skill } from '../../skill/skill';
import { plainAgent } from '../common/plain-agent/agent';
import { unlimitedListing } from '../common/plain-agent/listing';
import type { SearchResult, PlainEntry, PlainSettings, SkillsFolder } from '../common/plain-agent/model';
import { searchFolder } from '../common/plain-agent/search';
import { readJsonSettings } from '../common/plain-agent/settings';
import { geminiInstaller, MANIFEST, SEARCH } from './installer';
import { geminiPrompt } from './prompt';
import { geminiProblems, readGeminiSkill } from './reading';

const FOLDERS = ['.agents/skills', '.gemini/skills'] as const;

const descriptionOf = ({ values }: Skill): string => asString(values.description) ?? '';

function settingsOf(files: FileStore, setup?: Setup): PlainSettings {
  const folders = unique(setup ? [setup.home, setup.project] : []);
  const all = folders.map((folder) =>
    readJsonSettings(files, files.path.join(folder, '.gemini', 'settings.json'), false),
  );
  const ofSkills = all.map(({ file, values }) => ({ file, skills: asRecord(values.skills) }));
  const globalSwitch = ofSkills.findLast(({ skills }) => 'enabled' in skills);
  const disables = (skills: Values, name: string): boolean =>
    asStrings(skills.disabled).some((each) => each.toLowerCase() === name.toLowerCase());
  return {
    broken: all.flatMap(({ broken }) => broken),
    disabledIn: (name) =>
      (globalSwitch?.skills.enabled === false ? globalSwitch : ofSkills.find(({ skills }) => disables(skills, name)))
        ?.file,
  };
}

function extensionFolders(files: FileStore, { configDir }: Setup): string[] {
  const { path } = files;
  const all = files
    .list(path.join(configDir, 'extensions'))
    .map(({ name }) => path.join(configDir, 'extensions', name));
  return all.filter((folder) => {
    const manifest = readJsonFile(files, path.join(folder, MANIFEST))?.values;
    return manifest?.name && manifest.version;
  });
}

function find(files: FileStore, setup: Setup): SearchResult[] {
  const at = (level: Level, base: string, folder: string): SkillsFolder => ({
    folder: files.path.join(base, folder),
    level,
    source: level,
  });
  return [
    ...(setup.project === setup.home ? [] : FOLDERS.map((folder) => at('project', setup.project, folder))),
    ...FOLDERS.map((folder) => at('personal', setup.home, folder)),
    ...extensionFolders(files, setup).map((extension) => at('plugin', extension, 'skills')),
  ].flatMap((root) => searchFolder(files, root, SEARCH));
}

/** Nothing is escaped, and nothing is cut. */
const listingOf = (entries: readonly PlainEntry[]): Listing =>
  unlimitedListing(entries, ({ skill, file }) => ({ description: descriptionOf(skill), location: file }), [
    {
      title: 'The order changes from run to run',
      text: 'Gemini CLI lists the skills in an order that changes from run to run.',
    },
  ]);

export const gemini = plainAgent({
  id: 'gemini',
  name: 'Gemini CLI',
  version: '0.72.0',
  homeFolder: '.gemini',
  projectFolders: FOLDERS,
  homeFolders: FOLDERS,
  memoryFile: 'GEMINI.md',
  signs: ['.gemini', 'GEMINI.md'],
  manifests: [MANIFEST],
  installer: geminiInstaller,
  searchLimit: 'it searches only one folder deep, and skips hidden folders',
  onInvalidYaml: { kind: 'reads-plain-lines' },
  guardFor: () => ({
    advice:
      'Gemini CLI has no such setting, so say in the description to use the skill only when the user ' +
      'explicitly asks for it.',
  }),

  read: readGeminiSkill,
  problemsOf: geminiProblems,
  descriptionOf,
  settingsOf,
  find,
  nameOf: (_files, { name }) => name.replace(/[:\\/<>*?"|]/g, '-'),
  isManualOnly: () => false,
  listingOf,
  promptOf: geminiPrompt,
});
