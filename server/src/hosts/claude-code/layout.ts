import { UserError } from '../../base/errors';
import { MANIFEST_FOLDER } from '../../components/folders';
import { absolute, ancestors } from '../../platform/paths';
import type { Layout } from '../host';
import { levelFolders } from './catalog/levels';
import { HOST, RESERVED_IN_PROJECTS } from './facts';

const COMPONENT_FOLDERS = ['skills', 'commands', 'agents', 'workflows'];

function defaultManagedDir(platform: NodeJS.Platform): string {
  if (platform === 'win32') return 'C:\\Program Files\\ClaudeCode';
  return platform === 'darwin' ? '/Library/Application Support/ClaudeCode' : '/etc/claude-code';
}

export const layout: Layout = {
  skillsFolder: '.claude/skills',
  memoryFile: 'CLAUDE.md',
  levels: ['enterprise', 'personal', 'project'],
  signs: ['.claude', 'CLAUDE.md'],
  manifests: [MANIFEST_FOLDER],
  ownsFolderOf: (file) => /[\\/]\.claude[\\/]/.test(file),

  setUp(path, start) {
    const { system, project, home } = start;
    // `CLAUDE_CONFIG_DIR` applies to the user's real home folder, and not to one that was given with `--home`.
    const chosen = home === absolute(path, project, system.home) ? system.env.CLAUDE_CONFIG_DIR : undefined;
    return {
      ...start,
      configDir: chosen ? absolute(path, project, chosen, system.home) : path.join(home, '.claude'),
      managedDir: start.managedDir ?? defaultManagedDir(system.platform),
      contextWindow: start.contextWindow ?? HOST.largeWindow,
    };
  },

  isEntryPath: (file) => /(?:^|[\\/])SKILL\.md$|[\\/]\.claude[\\/]commands[\\/].*\.md$/.test(file),

  isSubagentPath: (file) => /[\\/]agents[\\/].*\.md$/.test(file),

  projectOf(path, file) {
    const own = ancestors(path, file).find((folder) => path.basename(folder) === '.claude');
    return own && path.dirname(own);
  },

  folderAt(path, setup, level, name) {
    if (level === 'project' && RESERVED_IN_PROJECTS.includes(name.toLowerCase()))
      throw new UserError(`A project cannot have a skill called "${name}". Choose another name.`);
    if (level === 'personal') return path.join(setup.configDir, 'skills', name);
    return path.join(level === 'project' ? setup.project : setup.managedDir, '.claude', 'skills', name);
  },

  watched(files, setup) {
    const { path } = files;
    const levels = levelFolders({ files, setup }).map(({ folder }) => folder);
    return {
      // Not all of ~/.claude: transcripts are written there all the time.
      trees: [
        ...levels.flatMap((folder) => COMPONENT_FOLDERS.map((name) => path.join(folder, name))),
        path.join(setup.configDir, 'plugins'),
        path.join(setup.managedDir, 'managed-settings.d'),
        ...setup.pluginDirs,
      ],
      settings: [...levels, setup.managedDir],
    };
  },
};
