import type { FileStore } from '../../../platform/file-store';
import { ancestors, isInside, relativeWithSlashes } from '../../../platform/paths';
import { SKILL_FILE } from '../../../skill/skill';
import type { Loss } from '../../route';
import { type SearchOptions, searchFolder } from '../plain-agent/search';
import type { PluginFile } from './model';

export const isSkillFile = ({ path }: FileStore, file: string): boolean =>
  path.basename(file).toUpperCase() === SKILL_FILE.toUpperCase();

export function hasSkillFile(files: FileStore, folder: string): boolean {
  const entry = files.findIgnoringCase(folder, SKILL_FILE);
  return entry?.name === SKILL_FILE && entry.kind === 'file';
}

/**
 * The skills that an agent's own search finds in folders of a plugin. If a search stops at its limit, the folder itself
 * stands for the skills that were not reached.
 */
export const skillsIn = (files: FileStore, folders: readonly string[], search: SearchOptions): PluginFile[] =>
  folders.flatMap((folder) =>
    searchFolder(files, { folder, level: 'plugin', source: 'plugin' }, search).map((found): PluginFile => {
      if ('unfinishedFolder' in found)
        return { file: folder, kind: 'skill', folder, loss: { kind: 'unfinished-search', folder } };
      const { file } = found;
      return {
        file,
        kind: 'skill',
        folder,
        loss: files.path.basename(file) === SKILL_FILE ? undefined : { kind: 'file-name' },
      };
    }),
  );

/** Why a search of these folders does not find a skill. Undefined if the skill is in none of them. */
export function whySearchMisses(
  files: FileStore,
  folders: readonly string[],
  { depth, entersSkills, entersHidden }: SearchOptions & { readonly entersHidden?: boolean },
  file: string,
): Loss | undefined {
  const { path } = files;
  const own = path.dirname(file);
  const folder = ancestors(path, own).find((each) => folders.includes(each));
  if (folder === undefined) return undefined;
  if (path.basename(file) !== SKILL_FILE) return { kind: 'file-name' };
  const segments = relativeWithSlashes(path, folder, own).split('/');
  if (!entersHidden && segments.some((name) => name.startsWith('.'))) return { kind: 'hidden-folder' };
  const outer = ancestors(path, path.dirname(own)).findLast(
    (each) => isInside(path, folder, each) && hasSkillFile(files, each),
  );
  if (outer && !entersSkills) return { kind: 'inside-skill', file: path.join(outer, SKILL_FILE) };
  return segments.length > depth ? { kind: 'too-deep', folder, depth } : { kind: 'not-searched' };
}
