// `npx skills add DIR --skill '*'`, the installer of the npm package `skills`. It copies skills into any agent's folder.
import { groupBy } from '../../base/collections';
import { asRecord } from '../../base/values';
import type { FileStore } from '../../platform/file-store';
import { readJsonFile } from '../../platform/json-file';
import { childOf, isInside } from '../../platform/paths';
import { type Skill, SKILL_FILE } from '../../skill/skill';
import { hasSkillFile, isSkillFile, whySearchMisses } from '../common/installer/search';
import { byBytes } from '../common/plain-agent/search';
import type { Installation, InstalledSkill, Loss, Route, RouteInput } from '../route';
import { AGENT_FOLDERS, type Place, placesIn } from './places';
import { folderNameFor, problemOf, readSkill } from './reading';

/** It lists the skills that the installer has put into a repository. */
export const LOCK_FILE = 'skills-lock.json';

const UNSEARCHED = ['node_modules', '.git', 'dist', 'build', '__pycache__'];
const WHOLE_TREE_DEPTH = 5;

interface Found {
  readonly file: string;
  readonly isLink: boolean;
}

/** The skills below a folder, by path. The search of the whole tree also enters skills, but takes none in `dist`. */
function skillsBelow(files: FileStore, { folder, depth }: Place, isWholeTree: boolean): Found[] {
  const children = files.list(folder).filter(({ kind }) => kind === 'folder');
  return children
    .sort((a, b) => byBytes(a.name, b.name))
    .flatMap(({ name, isLink = false }) => {
      const child = childOf(files.path, folder, name);
      const isUnsearched = UNSEARCHED.includes(name);
      if (isUnsearched && isWholeTree) return [];
      const own = hasSkillFile(files, child) ? [{ file: childOf(files.path, child, SKILL_FILE), isLink }] : [];
      const goesOn = depth > 1 && !isLink && !isUnsearched && (isWholeTree || own.length === 0);
      return goesOn ? [...own, ...skillsBelow(files, { folder: child, depth: depth - 1 }, isWholeTree)] : own;
    });
}

/** Returns a test for the skills that the installer itself has put into the repository's agent folders. */
function lockTest(files: FileStore, repository: string, lockFile: string): (skill: Skill) => boolean {
  const { path } = files;
  const comparable = (name: string): string => name.toLowerCase().replace(/[\s_]+/g, '-');
  const locked = Object.keys(asRecord(readJsonFile(files, lockFile)?.values.skills)).map(comparable);
  return ({ name, file }) =>
    [name, path.basename(path.dirname(file))].some((each) => locked.includes(comparable(each))) &&
    AGENT_FOLDERS.some((folder) => isInside(path, path.join(repository, folder), file));
}

function install({ files, repository }: RouteInput): Installation {
  const { path } = files;
  const lockFile = path.join(repository, LOCK_FILE);
  const isLocked = lockTest(files, repository, lockFile);
  const byName = new Map<string, Skill>();
  const losses = new Map<string, Loss>();

  function whySkipped(skill: Skill): Loss | undefined {
    const problem = problemOf(skill);
    if (problem) return { kind: 'invalid-skill', skill, problem };
    if (asRecord(skill.values.metadata).internal === true) return { kind: 'internal' };
    if (isLocked(skill)) return { kind: 'locked', file: lockFile };
    const winner = byName.get(skill.name);
    return winner && { kind: 'same-name', file: winner.file };
  }
  function consider({ file, isLink }: Found): void {
    const skill = readSkill(files.source(file));
    const loss: Loss | undefined = isLink ? { kind: 'link' } : whySkipped(skill);
    if (!loss) byName.set(skill.name, skill);
    // If the skill was also found in its real place, the reason there is the one that counts.
    else if (!isLink || !losses.has(files.realPath(file))) losses.set(files.realPath(file), loss);
  }

  const rootSkill = childOf(path, repository, SKILL_FILE);
  if (hasSkillFile(files, repository)) consider({ file: rootSkill, isLink: false });
  const isOneSkill = byName.size > 0;
  const { places, problems } = placesIn(files, repository);
  if (!isOneSkill) places.flatMap((place) => skillsBelow(files, place, false)).forEach(consider);
  if (byName.size === 0) {
    const wholeTree = { folder: repository, depth: WHOLE_TREE_DEPTH };
    skillsBelow(files, wholeTree, true).forEach(consider);
    places.splice(0, places.length, wholeTree);
  }

  // Different names can lead to the same folder, and then the last skill overwrites the others.
  const skills = [...groupBy(byName.values(), folderNameFor)].map(([name, namesakes]): InstalledSkill => {
    const { file } = namesakes.pop()!;
    for (const other of namesakes) losses.set(files.realPath(other.file), { kind: 'same-name', file });
    return { name, file: files.realPath(file), kind: 'skill' };
  });

  function whyMissed(file: string): Loss {
    if (!isSkillFile(files, file)) return { kind: 'command' };
    if (isOneSkill) return { kind: 'inside-skill', file: rootSkill };
    const around = places.filter(({ folder }) => isInside(path, folder, file));
    const [nearest] = around.sort((a, b) => b.folder.length - a.folder.length);
    // Any folder is below the root, so being too deep there says nothing.
    if (!nearest || (nearest.folder === repository && nearest.depth === 1)) return { kind: 'not-searched' };
    const search = { depth: nearest.depth, entersSkills: false, entersHidden: true };
    return whySearchMisses(files, [nearest.folder], search, file) ?? { kind: 'not-searched' };
  }
  const lossOf = (file: string): Loss => losses.get(files.realPath(file)) ?? whyMissed(file);
  return { skills, plugins: [], remotePlugins: [], problems, lossOf };
}

export const skillsCli: Route = { id: 'skills', name: 'npx skills', version: '1.7.4', install };
