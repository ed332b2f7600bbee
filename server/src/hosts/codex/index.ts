import { asString } from '../../base/values';
import type { FileStore } from '../../platform/file-store';
import { readJsonFile } from '../../platform/json-file';
import { ancestors, withSlashes } from '../../platform/paths';
import type { Level } from '../../protocol/common';
import { plainAgent } from '../common/plain-agent/agent';
import type { Profile, SkillsFolder } from '../common/plain-agent/model';
import { wrapped } from '../common/plain-agent/prompt';
import { folderNameOf } from '../common/plain-agent/reading';
import { searchFolder } from '../common/plain-agent/search';
import { codexInstaller, MANIFEST_FOLDERS, SEARCH } from './installer';
import { codexListing } from './listing';
import { codexDescription, codexName, codexProblems, readCodexSkill } from './reading';
import { codexSettings, type CodexSettings, forbidsImplicitUse, policyGuard, projectFoldersOf } from './settings';

const NAME = 'Codex';

/** The name of the nearest plugin around a skill. */
function pluginAround(files: FileStore, file: string): string | undefined {
  const { path } = files;
  for (const folder of ancestors(path, path.dirname(files.realPath(file)))) {
    const own = MANIFEST_FOLDERS.find((name) => files.findIgnoringCase(folder, name)?.name === name);
    const manifest = own === undefined ? undefined : readJsonFile(files, path.join(folder, own, 'plugin.json'));
    if (manifest && !manifest.error) return asString(manifest.values.name) || path.basename(folder);
  }
  return undefined;
}

const profile: Profile<CodexSettings> = {
  id: 'codex',
  name: NAME,
  version: '0.177.3',
  homeFolder: '.codex',
  managedDir: '/etc/codex',
  projectFolders: ['.agents/skills', '.codex/skills'],
  homeFolders: ['.agents/skills', '.codex/skills'],
  memoryFile: 'AGENTS.md',
  signs: ['.codex'],
  manifests: ['.codex-plugin', '.agents/plugins'],
  installer: codexInstaller,
  allowsDuplicateNames: true,
  searchLimit: 'it searches only six folders deep, and skips hidden folders',
  onInvalidYaml: { kind: 'repairs-yaml' },
  guardFor: policyGuard,

  read: readCodexSkill,
  problemsOf: codexProblems,
  descriptionOf: codexDescription,
  settingsOf: codexSettings,
  find(files, setup) {
    const { home, managedDir } = setup;
    const at = (level: Level, ...parts: string[]): SkillsFolder => ({
      folder: files.realPath(files.path.join(...parts, 'skills')),
      level,
      source: level,
    });
    const inProject = (name: string): SkillsFolder[] =>
      projectFoldersOf(files, setup).map((folder) => at('project', folder, name));
    const roots = [
      ...inProject('.codex'),
      at('personal', home, '.codex'),
      at('personal', home, '.agents'),
      at('enterprise', managedDir),
      ...inProject('.agents'),
    ];
    // When Codex starts in the home folder, it treats the skills there as personal.
    const personal = roots.filter(({ level }) => level === 'personal').map(({ folder }) => folder);
    return roots
      .filter(({ level, folder }) => level === 'personal' || !personal.includes(folder))
      .flatMap((root) => searchFolder(files, root, SEARCH));
  },
  nameOf(files, skill) {
    const own = codexName(skill) || folderNameOf(files, files.realPath(skill.file));
    const plugin = pluginAround(files, skill.file);
    return plugin ? `${plugin}:${own}` : own;
  },
  isManualOnly: forbidsImplicitUse,
  listingOf: codexListing,
  promptOf: ({ path }, { command, file, skill }) =>
    wrapped(
      NAME,
      `<skill>\n<name>${command}</name>\n<path>${withSlashes(path, file)}</path>\n`,
      skill.text,
      '\n</skill>',
    ),
};

export const codex = plainAgent(profile);
