// VS Code's chat runs on Copilot CLI's runtime, and gives it the folders that `chat.agentSkillsLocations` adds.
// Copilot CLI in a terminal does not read them.
//
// The chat's older local agent is not modeled. As recorded with VS Code 1.151, it also reads `~/.claude/skills`, searches
// one folder deep, and names skills by their folder. It does not list a skill that has no description or has a byte order
// mark. It cuts descriptions at 1,024 characters, and removes everything between `<` and `>`. It accepts invalid YAML, and
// has no listing budget by default.
import { unique } from '../../base/collections';
import { asRecord } from '../../base/values';
import type { Setup } from '../../catalog/model';
import type { FileStore } from '../../platform/file-store';
import { absolute, isInside } from '../../platform/paths';
import type { SkillsFolder } from '../common/plain-agent/model';
import { readJsonSettings } from '../common/plain-agent/settings';

/** The folders that a workspace folder's own settings add. */
export function chatFoldersIn(files: FileStore, folder: string, home: string): string[] {
  const { values } = readJsonSettings(files, files.path.join(folder, '.vscode', 'settings.json'), true);
  return Object.entries(asRecord(values['chat.agentSkillsLocations']))
    .filter(([location, isOn]) => location && isOn === true)
    .map(([location]) => absolute(files.path, folder, location, home));
}

export function chatFoldersOf(files: FileStore, { project, home, chatSkillFolders }: Setup): SkillsFolder[] {
  const top = files.gitRoot(project) ?? project;
  const inFiles = unique([project, top]).flatMap((folder) => chatFoldersIn(files, folder, home));
  return unique([...inFiles, ...chatSkillFolders]).map((folder) => ({
    folder,
    level: isInside(files.path, top, folder) ? 'project' : 'personal',
    source: 'custom',
  }));
}
