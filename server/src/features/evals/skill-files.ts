// Which of the user's files a run gets. Private and generated ones stay out, unless a case names them as fixtures.
import path from 'node:path';
import { UserError } from '../../base/errors';
import type { SkillEntry } from '../../catalog/model';
import { disk } from '../../platform/disk';
import { type FolderFile, readFolder } from '../../platform/folders';
import { isInside, relativeWithSlashes } from '../../platform/paths';
import { isGeneratedName, privacyIn } from '../../platform/private-files';
import { withBomOf } from '../../platform/source';
import type { AgentView } from '../../workspace/project';

/** Hears the path of each private file or folder that is left out. */
export type OnPrivate = (file: string) => void;

const isCases = (name: string): boolean => /(?:^|\/)(?:evals|eval_queries\.json)$/.test(name);

/** Tells whether a path, relative to a skill's or a plugin's folder, is left out. */
function leavingOut(folder: string, onPrivate?: OnPrivate): (name: string) => boolean {
  const privacyOf = privacyIn(folder);
  return (name) => {
    const privacy = privacyOf(name);
    if (privacy === 'private') onPrivate?.(path.join(folder, name));
    return privacy !== undefined;
  };
}

function withUnsavedText({ files }: AgentView, folder: string, saved: readonly FolderFile[]): FolderFile[] {
  return saved.map((file) => {
    const open = files.inEditor(path.join(folder, file.name));
    return open?.encoding === 'utf-8' ? { ...file, content: Buffer.from(withBomOf(open, open.text)) } : file;
  });
}

/** What the agent gets of a skill. The cases stay out, since they hold the answers. */
export function skillFiles(view: AgentView, { baseDir }: SkillEntry, onPrivate?: OnPrivate): FolderFile[] {
  const isLeftOut = leavingOut(baseDir, onPrivate);
  return withUnsavedText(
    view,
    baseDir,
    readFolder(baseDir, (name) => isCases(name) || isLeftOut(name)),
  );
}

/**
 * What the agent gets of the plugin around a skill. The skill itself is staged even if git ignores its whole folder.
 */
export function pluginFiles(
  view: AgentView,
  root: string,
  { baseDir }: SkillEntry,
  onPrivate?: OnPrivate,
): FolderFile[] {
  const own = relativeWithSlashes(path, root, baseDir);
  if (own === '') return [];
  const isLeftOut = leavingOut(root, onPrivate);
  return withUnsavedText(
    view,
    root,
    readFolder(root, (name) => name === own || isCases(name) || isLeftOut(name)),
  );
}

export interface Fixture {
  /** For the folder in which the agent starts. */
  readonly files: readonly FolderFile[];
  /** For the skill's copy, if the fixture is a private part of the skill, such as `../.env`. */
  readonly skillFiles: readonly FolderFile[];
}

/** A folder gives its contents, a file itself. One named by `evals.json` keeps its path from the skill. */
export function readFixture({ baseDir }: SkillEntry, written: string, onPrivate?: OnPrivate): Fixture {
  const place = path.join(baseDir, 'evals', written);
  const realPlace = disk.realPath(place);
  if (!realPlace) throw new UserError(`The fixture ${place} does not exist.`);
  if (!isInside(path, baseDir, place) || !isInside(path, disk.realPath(baseDir) ?? baseDir, realPlace))
    throw new UserError(`The fixture ${written} is outside the skill.`);
  const name = relativeWithSlashes(path, baseDir, place);
  const isPrivate = privacyIn(baseDir)(name) !== undefined;
  const isOfSkill = isPrivate && !name.startsWith('evals/');

  if (disk.status(place)?.kind !== 'folder') {
    const files = readFolder(path.dirname(place), (other) => other !== path.basename(place));
    const atOwnPath = files.map((file) => ({ ...file, name }));
    return {
      files: written.startsWith('../') ? [...files, ...atOwnPath] : files,
      skillFiles: isOfSkill ? atOwnPath : [],
    };
  }
  // Naming a folder names the private files in it only if the folder is private as a whole.
  const isLeftOut = leavingOut(baseDir, onPrivate);
  const files = readFolder(place, (below) =>
    isPrivate ? isGeneratedName(path.basename(below)) : isLeftOut(path.posix.join(name, below)),
  );
  return { files, skillFiles: isOfSkill ? files.map((file) => ({ ...file, name: `${name}/${file.name}` })) : [] };
}
