import { asStrings, type Values } from '../../base/values';
import type { MarkedText } from '../../catalog/invocation';
import type { Entry, Setup } from '../../catalog/model';
import type { FileStore } from '../../platform/file-store';
import { absolute } from '../../platform/paths';
import { SKILL_FILE } from '../../skill/skill';
import { plainAgent } from '../common/plain-agent/agent';
import type { FoundFile, SearchResult, PlainSettings, Profile, SkillsFolder } from '../common/plain-agent/model';
import { wrapped } from '../common/plain-agent/prompt';
import { byBytes, foldersUpTo, searchFolder } from '../common/plain-agent/search';
import { readJsonSettings } from '../common/plain-agent/settings';
import { commandFilesIn, copilotInstaller, SEARCH } from './installer';
import { copilotListing } from './listing';
import { copilotDescription, copilotName, copilotProblems, readCopilotSkill } from './reading';
import { chatFoldersIn, chatFoldersOf } from './vscode-chat';

const NAME = 'Copilot CLI';

interface CopilotSettings extends PlainSettings {
  readonly skillDirectories: readonly string[];
}

function settingsOf(files: FileStore, setup?: Setup): CopilotSettings {
  const { file, values, broken } = setup
    ? readJsonSettings(files, files.path.join(setup.configDir, 'settings.json'), true)
    : { file: '', values: {} as Values, broken: [] };
  const disabled = asStrings(values.disabledSkills);
  return {
    broken,
    disabledIn: (name) => (disabled.includes(name) ? file : undefined),
    skillDirectories: asStrings(values.skillDirectories),
  };
}

function find(files: FileStore, setup: Setup, { skillDirectories }: CopilotSettings): SearchResult[] {
  const { path } = files;
  const { project, home } = setup;
  const chain = foldersUpTo(files, project, files.gitRoot(project) ?? home);
  const inProject = (name: string): SkillsFolder[] =>
    chain
      .filter((folder) => folder !== home || !name.startsWith('.claude'))
      .map((folder) => ({
        folder: path.join(folder, name),
        level: 'project',
        source: folder === project ? 'project' : 'inherited',
      }));
  const personal = (folder: string, source: string): SkillsFolder => ({ folder, level: 'personal', source });
  const roots = [
    ...profile.projectFolders.flatMap(inProject),
    ...profile.homeFolders.map((folder) => personal(path.join(home, folder), `user ${folder}`)),
    ...skillDirectories.map((folder) => personal(absolute(path, project, folder, home), 'custom')),
    ...chatFoldersOf(files, setup),
  ];
  const commandsIn = (root: SkillsFolder): FoundFile[] =>
    commandFilesIn(files, root.folder).map((file) => ({ file, root, kind: 'command' }));
  return [
    ...roots.flatMap((root) => searchFolder(files, root, SEARCH)),
    ...inProject('.claude/commands').flatMap(commandsIn),
  ];
}

function promptOf(files: FileStore, { command, file, baseDir, skill }: Entry): MarkedText {
  const { path } = files;
  const related = (baseDir ? files.filesBelow(baseDir, (name) => name === 'node_modules' || name === '.git') : [])
    .filter((name) => name !== SKILL_FILE)
    .sort(byBytes)
    .map((name) => `  - ${path.join(baseDir!, name)}\n`);
  const list = related.length > 0 ? `Related files (use view tool to read):\n${related.join('')}\n` : '';
  const before = `<skill-context name="${command}">\nBase directory for this skill: ${path.dirname(file)}\n\n${list}`;
  return wrapped(NAME, before, skill.body.replaceAll('\r\n', '\n'), '\n</skill-context>');
}

const profile: Profile<CopilotSettings> = {
  id: 'copilot',
  name: NAME,
  version: '1.0.102',
  homeFolder: '.copilot',
  projectFolders: ['.github/skills', '.agents/skills', '.claude/skills'],
  borrowedFolders: ['.claude/skills'],
  homeFolders: ['.copilot/skills', '.agents/skills'],
  memoryFile: 'AGENTS.md',
  signs: ['.github/skills', '.github/copilot-instructions.md', '.github/copilot'],
  hasOtherSign: (files, folder, home) => chatFoldersIn(files, folder, home).length > 0,
  manifests: ['.github/plugin'],
  installer: copilotInstaller,
  extraFields: {
    'argument-hint': { description: 'Shown in the `/` menu after the name. Put it in quotes, as in `"[file]"`.' },
    'user-invocable': { description: 'With `false`, only the model can start the skill.', type: 'boolean' },
    'disable-model-invocation': { description: 'With `true`, only the user can start the skill.', type: 'boolean' },
  },
  searchLimit: 'it skips hidden folders, and the subfolders of a skill',
  onInvalidYaml: { kind: 'finds-no-fields' },

  read: readCopilotSkill,
  problemsOf: copilotProblems,
  descriptionOf: copilotDescription,
  settingsOf,
  find,
  nameOf: (_files, skill, kind) => copilotName(skill, kind),
  isManualOnly: (_files, { skill }) => !skill.modelInvocable,
  listingOf: copilotListing,
  promptOf,
};

export const copilot = plainAgent(profile);
