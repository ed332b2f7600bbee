import path from 'node:path';
import { isLink } from '../../platform/disk';
import { contentHash, readFolder, type FolderFile } from '../../platform/folders';
import { isGeneratedName } from '../../platform/private-files';

/** The files of a run's folder, before and after the agent worked in it. */
export interface RunFolder {
  readonly before: readonly FolderFile[];
  readonly after: readonly FolderFile[];
}

/** Links are not followed. */
export const filesIn = (cwd: string): FolderFile[] =>
  readFolder(cwd, (name) => name === '.claude' || isGeneratedName(path.basename(name)) || isLink(path.join(cwd, name)));

/** The files that configure an agent which starts in this folder. */
export const agentFilesIn = (cwd: string): FolderFile[] =>
  readFolder(cwd, (name) => !/^\.(?:claude(?:\/|$)|mcp\.json$)/.test(name));

export function changedFiles(before: readonly FolderFile[], after: readonly FolderFile[]): string[] {
  const hashes = new Map(before.map((file) => [file.name, contentHash(file)]));
  return after.filter((file) => hashes.get(file.name) !== contentHash(file)).map(({ name }) => name);
}
