import { byLocale } from '../../base/collections';
import { LIMITS } from '../../base/limits';
import { asString } from '../../base/values';
import type { Listing } from '../../catalog/listing';
import type { Setup } from '../../catalog/model';
import type { FileStore } from '../../platform/file-store';
import { isInside } from '../../platform/paths';
import type { Level } from '../../protocol/common';
import type { Skill } from '../../skill/skill';
import { plainAgent } from '../common/plain-agent/agent';
import { escapeXml, unlimitedListing } from '../common/plain-agent/listing';
import type { SearchResult, PlainEntry } from '../common/plain-agent/model';
import { searchFolder } from '../common/plain-agent/search';
import { commandInvocation, dynamicPartsOf } from './command';
import { openCodeProblems, readOpenCodeSkill } from './reading';
import { openCodeSettings, type OpenCodeSettings, projectChain, SETTINGS_FILES } from './settings';

const BORROWED_FOLDERS = ['.agents/skills', '.claude/skills'];
const PROJECT_FOLDERS = ['.opencode/skills', '.opencode/skill', ...BORROWED_FOLDERS] as const;
const HOME_FOLDERS = ['.config/opencode/skills', '.config/opencode/skill', ...PROJECT_FOLDERS] as const;

const descriptionOf = ({ values }: Skill): string => asString(values.description) ?? '';

function find(files: FileStore, setup: Setup, { skillFolders }: OpenCodeSettings): SearchResult[] {
  const { path } = files;
  const search = (folder: string, level: Level, entersHidden = false): SearchResult[] =>
    searchFolder(
      files,
      { folder, level, source: level },
      { depth: LIMITS.folderDepth, entersSkills: true, entersHidden, skips: ['.git'] },
    );
  const below = (base: string, folders: readonly string[], level: Level): SearchResult[] =>
    folders.flatMap((folder) => search(path.join(base, folder), level, BORROWED_FOLDERS.includes(folder)));
  return [
    ...projectChain(files, setup)
      .filter((base) => base !== setup.home)
      .flatMap((base) => below(base, PROJECT_FOLDERS, 'project')),
    ...below(setup.home, HOME_FOLDERS, 'personal'),
    ...skillFolders.flatMap((folder) => search(folder, isInside(path, setup.project, folder) ? 'project' : 'personal')),
  ];
}

const listingOf = (entries: readonly PlainEntry[]): Listing =>
  unlimitedListing(
    entries.toSorted((a, b) => byLocale(a.command, b.command)),
    ({ skill, file }) => ({ description: descriptionOf(skill), location: escapeXml(file) }),
  );

export const opencode = plainAgent({
  id: 'opencode',
  name: 'OpenCode',
  version: '1.19.5',
  homeFolder: '.config/opencode',
  managedDir: '/etc/opencode',
  projectFolders: PROJECT_FOLDERS,
  borrowedFolders: BORROWED_FOLDERS,
  homeFolders: HOME_FOLDERS,
  memoryFile: 'AGENTS.md',
  signs: ['.opencode', ...SETTINGS_FILES],
  manifests: [],
  picksNamesakeByChance: true,
  searchLimit: 'it skips hidden folders inside .opencode',
  onInvalidYaml: { kind: 'repairs-yaml' },
  guardFor: () => ({
    advice:
      'For OpenCode, set the skill to "deny" under "permission.skill" in opencode.json. The user can still run ' +
      'its command.',
  }),
  templating: { dynamicParts: dynamicPartsOf },
  settingsFolders: ({ path }, { home, managedDir }) => [path.join(home, '.opencode'), managedDir],

  read: readOpenCodeSkill,
  problemsOf: openCodeProblems,
  descriptionOf,
  settingsOf: openCodeSettings,
  find,
  nameOf: (_files, { values }) => asString(values.name) ?? '',
  // A skill without a description is not listed, but its command works.
  isManualOnly: (_files, { skill }) => typeof skill.values.description !== 'string',
  listingOf,
  commandOf: commandInvocation,
});
