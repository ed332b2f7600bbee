import { byLocale, groupBy } from '../base/collections';
import { LIMITS } from '../base/limits';
import type { Task } from '../base/task';
import type { FileStore } from '../platform/file-store';
import { targetOfLinkAsText } from '../platform/links-as-text';
import type { FolderEntry } from '../platform/file-system';
import { childOf } from '../platform/paths';
import { ignoresLetterCase } from '../platform/system';
import { openingFenceEnd, scanFields } from '../skill/frontmatter';
import { SKILL_FILE } from '../skill/skill';

/** The files, and the platform that decides whether letter case counts in their names. */
export interface Disk {
  readonly files: FileStore;
  readonly platform: NodeJS.Platform;
}

/** Why a file that was meant as a skill is not in the place of one. */
export type Misplacement =
  | 'file-name'
  | 'loose-file'
  | 'too-deep'
  | 'unreadable'
  | 'link-as-text'
  | 'beside-skills-folder'
  | 'in-manifest-folder'
  /** The plugin lists its skills, and this one is not among them. */
  | 'left-out';

/** A file that is a skill, or was meant to be one. */
export interface SkillFile {
  /** The name of its folder, or of the file if it has no folder. */
  readonly name: string;
  readonly file: string;
  readonly misplacement?: Misplacement;
  /**
   * It is a whole plugin or repository, or a path that a manifest names, so its `name` field comes before its folder's
   * name.
   */
  readonly isNamedByField?: boolean;
}

const NOT_A_SKILL = /^(?:readme|licen[cs]e|changelog|contributing|notice|claude|agents|index|todo|security)\b|^[._]/i;
/** Markdown with a description in such a folder is a subagent or a prompt, not a misnamed skill. */
const OTHER_COMPONENTS = /^(?:(?:sub-?)?agents|commands|prompts|references?|rules|templates|docs|_?shared)$/i;
const NEARLY_SKILL_FILE = /^\s*skills?\s*(?:\.(?:md|markdown|txt))*\s*$/i;
const CATEGORY_DEPTH = 4;
const MOST_LOOSE_SKILLS = 5;

export const MANIFEST_FOLDER = '.claude-plugin';

export const isPluginRoot = (files: FileStore, folder: string): boolean =>
  files.list(folder).some(({ name }) => name === MANIFEST_FOLDER) &&
  files.kind(files.path.join(folder, MANIFEST_FOLDER, 'plugin.json')) !== undefined;

/** Whether a file's frontmatter sets a field. This goes by lines, since agents disagree on broken YAML. */
export function hasField(files: FileStore, file: string, key: string): boolean {
  const { text } = files.source(file);
  const start = openingFenceEnd(text);
  const end = start === undefined ? -1 : text.indexOf('---', start);
  return end >= 0 && scanFields(text, { start: start!, end }).some((field) => field.key === key && field.raw !== '');
}

/** The file that an agent gets when it opens `SKILL.md` in this folder. */
export function skillFileIn({ files, platform }: Disk, folder: string): string | undefined {
  const entry = files.findIgnoringCase(folder, SKILL_FILE);
  const opens = entry && (entry.name === SKILL_FILE || ignoresLetterCase(platform));
  return opens && entry.kind !== 'folder' ? childOf(files.path, folder, entry.name) : undefined;
}

/** A file such as `skill.md` that has a description, in a folder without a real `SKILL.md`. */
export function misspelledSkillIn(disk: Disk, folder: string): string | undefined {
  const { files } = disk;
  if (skillFileIn(disk, folder)) return undefined;
  return files
    .list(folder)
    .filter(({ name, kind }) => kind === 'file' && NEARLY_SKILL_FILE.test(name))
    .map(({ name }) => childOf(files.path, folder, name))
    .find((file) => hasField(files, file, 'description'));
}

/** Inside a skills folder, weaker evidence is enough: any similar name, or the only file with a description. */
function misnamedFileIn(files: FileStore, folder: string): string | undefined {
  const names = files.list(folder).flatMap(({ name, kind }) => (kind === 'file' ? [name] : []));
  const hasDescription = (name: string): boolean =>
    name.endsWith('.md') && hasField(files, childOf(files.path, folder, name), 'description');
  const meant =
    names.find((name) => NEARLY_SKILL_FILE.test(name)) ??
    (names.length <= 3 && !OTHER_COMPONENTS.test(files.path.basename(folder)) ? names.find(hasDescription) : undefined);
  return meant && childOf(files.path, folder, meant);
}

/**
 * Without a description, a file may be a page for people. That is likely if its name is in capitals, such as
 * `CATALOG.md`, if it is one of many, or if the skills next to it show that its author knows how to lay one out.
 */
function isLooseSkill(files: FileStore, file: string, name: string): boolean {
  if (!/\.md$/i.test(name) || NOT_A_SKILL.test(name)) return false;
  if (name === SKILL_FILE || hasField(files, file, 'description')) return true;
  const folder = files.path.dirname(file);
  const isSkillFolder = ({ name: child, kind }: FolderEntry): boolean =>
    kind === 'folder' && files.findIgnoringCase(childOf(files.path, folder, child), SKILL_FILE) !== undefined;
  const neighbors = files.list(folder);
  return !/^[A-Z\d_-]+\.md$/.test(name) && neighbors.length <= MOST_LOOSE_SKILLS && !neighbors.some(isSkillFolder);
}

function skillsInCategory(disk: Disk, folder: string, depth: number): SkillFile[] {
  const { files } = disk;
  return files.list(folder).flatMap(({ name, kind, isLink }): SkillFile[] => {
    if (kind !== 'folder' || name.startsWith('.') || name === 'node_modules') return [];
    const child = childOf(files.path, folder, name);
    const file = skillFileIn(disk, child);
    if (file) return [{ name, file, misplacement: 'too-deep' }];
    return depth < CATEGORY_DEPTH && !isLink ? skillsInCategory(disk, child, depth + 1) : [];
  });
}

function skillsInChild(disk: Disk, folder: string, name: string): SkillFile[] {
  const { files } = disk;
  const file = skillFileIn(disk, folder);
  if (file) {
    const { failure } = files.source(file);
    if (failure === 'missing') return []; // a broken link, or deleted since the folder was listed
    return [{ name, file, misplacement: failure && failure !== 'too-large' ? 'unreadable' : undefined }];
  }
  // `synced` holds the agent's own copies of the skills of the user's online account.
  if (isPluginRoot(files, folder) || name.toLowerCase() === 'synced') return [];
  const nested = skillsInCategory(disk, folder, 1);
  const misnamed = nested.length === 0 && misnamedFileIn(files, folder);
  return misnamed ? [{ name, file: misnamed, misplacement: 'file-name' }] : nested;
}

/** The skills in a folder such as `skills/`, and the files there that only look like skills. */
export function* readSkillsFolder(disk: Disk, folder: string): Task<SkillFile[]> {
  const { files } = disk;
  const found: SkillFile[] = [];
  for (const { name, kind } of files.list(folder).toSorted((a, b) => byLocale(a.name, b.name))) {
    const child = childOf(files.path, folder, name);
    if (kind === 'folder') found.push(...skillsInChild(disk, child, name));
    else if (kind === 'file' && isLooseSkill(files, child, name))
      found.push({ name: name.slice(0, -3), file: child, misplacement: 'loose-file' });
    else if (kind === 'file' && targetOfLinkAsText(files, child))
      found.push({ name, file: child, misplacement: 'link-as-text' });
    yield;
  }
  return found;
}

export interface CommandFile {
  readonly name: string;
  readonly file: string;
  /** A `SKILL.md` among commands is named after its folder, and hides the files beside it. */
  readonly isSkill: boolean;
  /** Set for a plugin's command that is reached through a symbolic link in its commands folder. */
  readonly isLinked?: boolean;
}

/** Whether there is a symbolic link on the way from a folder down to a file. The folder itself may be one. */
export const isLinkedBelow = (files: FileStore, folder: string, file: string): boolean =>
  files.realPath(file) !== files.path.join(files.realPath(folder), files.path.relative(folder, file));

/** The files below a folder, each as the segments of its path. Links are followed. */
function pathsBelow(files: FileStore, folder: string, seen = new Set<string>(), segments: string[] = []): string[][] {
  const entries = files.list(folder);
  const real = entries.length > 0 && files.realPath(folder);
  if (!real || seen.has(real) || segments.length > LIMITS.folderDepth) return [];
  seen.add(real);
  return entries.flatMap(({ name, kind }) => {
    if (kind === 'file') return [[...segments, name]];
    const enters = kind === 'folder' && name !== 'node_modules' && name !== '.git';
    return enters ? pathsBelow(files, files.path.join(folder, name), seen, [...segments, name]) : [];
  });
}

/** The commands in a folder such as `commands/`, sorted by path, and then each folder's files together. */
export function readCommandsFolder(files: FileStore, folder: string): CommandFile[] {
  const paths = pathsBelow(files, folder)
    .filter((segments) => segments.at(-1)!.endsWith('.md'))
    .sort((a, b) => byLocale(a.join('/'), b.join('/')));
  return [...groupBy(paths, (segments) => segments.slice(0, -1).join(':'))].flatMap(
    ([prefix, siblings]): CommandFile[] => {
      const skill = siblings.find((segments) => segments.at(-1)!.toLowerCase() === 'skill.md');
      if (skill)
        return [
          { name: prefix || files.path.basename(folder), file: files.path.join(folder, ...skill), isSkill: true },
        ];
      return siblings.map((segments) => ({
        name: segments.join(':').slice(0, -3),
        file: files.path.join(folder, ...segments),
        isSkill: false,
      }));
    },
  );
}

/** The subagents of a plugin, or of an agent's folder in a project. */
export function subagentFilesIn(files: FileStore, folder: string): string[] {
  const agents = files.path.join(folder, 'agents');
  return pathsBelow(files, agents)
    .filter((segments) => /\.md$/i.test(segments.at(-1)!))
    .map((segments) => files.path.join(agents, ...segments))
    .sort();
}
