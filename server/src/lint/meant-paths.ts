// Finds the file that a broken path was probably meant to lead to.
import { groupBy } from '../base/collections';
import { isOnlyNearMiss, nearMiss } from '../base/wording';
import { isTestData } from '../components/samples';
import type { FileStore } from '../platform/file-store';
import { ancestors, isInside, relativeWithSlashes } from '../platform/paths';
import { type Origin, pathTextOf, type ResolvedPath } from '../references/model';
import { skillsWithPath } from '../references/resolve';
import type { ReferenceContext } from './context';
import { filesNamed, missingFileOf } from './missing-files';

/** The file that the path would lead to with another number of `../`. */
function fileAtOtherLevel(files: FileStore, origin: Origin, { from, path }: ResolvedPath): string | undefined {
  const top = origin.publication?.repository ?? origin.plugin?.root ?? origin.project ?? origin.skillFolder;
  if (!from || !top) return undefined;
  // A path that climbs and names a folder is distinctive enough to be looked for further away.
  const rest = /^(?:\.\.\/)+([^./].*\/.+)/.exec(path)?.[1];
  const further = rest ? ancestors(files.path, from).map((folder) => files.path.join(folder, rest)) : [];
  return [`../${path}`, path.replace(/^\.\.\//, ''), ...further]
    .map((each) => files.path.resolve(from, each))
    .find((file) => isInside(files.path, top, file) && files.kind(file) === (path.endsWith('/') ? 'folder' : 'file'));
}

/** Any folder may have a file of such a name. */
const COMMON_NAME = /^(?:readme|index)\./i;

/** The skill's files of this name. If some of them match more of the path than its name, the others are left out. */
function namesakesOf(files: FileStore, origin: Origin, reference: ResolvedPath, name: string): string[] {
  const all = filesNamed(files, origin, name);
  const atOtherLevel = fileAtOtherLevel(files, origin, reference);
  if (atOtherLevel) return all.filter((each) => files.path.join(origin.skillFolder!, each) === atOtherLevel);
  const ending = reference.path
    .split('/')
    .filter((segment) => !/^\.+$/.test(segment))
    .slice(-2)
    .join('/');
  const inSameFolder = all.filter((each) => `/${each}`.endsWith(`/${ending}`));
  return inSameFolder.length > 0 || COMMON_NAME.test(name) ? inSameFolder : all;
}

/** The path that was probably meant: that of the skill's only file of this name, or one with a typo or a prefix in the name. */
export function meantPath(
  { files, document }: ReferenceContext,
  reference: ResolvedPath,
): { path?: string; hasMoved: boolean; isLikely: boolean } | undefined {
  const { path } = files;
  const { root, form } = reference;
  const { skillFolder, file } = document.origin;
  const missing = missingFileOf(files, document, reference)!;
  const name = path.basename(missing);
  const namesakes = namesakesOf(files, document.origin, reference, name);
  // A deeper file of the same name is usually a copy, such as the source of a generated one.
  const byDepth = groupBy(namesakes, (each) => each.split('/').length);
  const [only, another] = byDepth.get(Math.min(...byDepth.keys())) ?? [];
  const isThisFile = only !== undefined && path.join(skillFolder!, only) === file;
  if (only && !another && !isThisFile && (root === '' || root.includes('SKILL')) && form !== 'hook') {
    // Test data is not worth suggesting, unless the path itself is meant to lead there.
    const isTest = (each: string): boolean => isTestData(path, skillFolder!, path.resolve(skillFolder!, each));
    if (isTest(only) && !isTest(missing)) return { hasMoved: true, isLikely: false };
    const isRelativeLink = form === 'link' && root === '';
    const moved = isRelativeLink ? relativeWithSlashes(path, path.dirname(file), path.join(skillFolder!, only)) : only;
    return { path: pathTextOf({ root, path: moved }), hasMoved: true, isLikely: true };
  }
  const withName = (other: string): string => pathTextOf(reference).replace(/[^/]*\/?$/, () => other);
  const folder = path.dirname(missing);
  const neighbors = files
    .list(folder)
    .map((each) => each.name)
    .filter((each) => path.join(folder, each) !== file);
  const meant = neighbors.find((each) => each === `${name}.md`) ?? nearMiss(name, neighbors);
  if (!meant) {
    const [renamed, other] = neighbors.filter((each) => each.endsWith(`-${name}`));
    return renamed && !other ? { path: withName(renamed), hasMoved: false, isLikely: false } : undefined;
  }
  const isLikely = meant === `${name}.md` || isOnlyNearMiss(name, meant, neighbors);
  return { path: withName(meant), hasMoved: false, isLikely };
}

/** Where a missing file does exist: further up or down, or at the same path in one other skill of the plugin. */
export function fileElsewhere({ files, document }: ReferenceContext, reference: ResolvedPath): string | undefined {
  const { path } = files;
  const { skillFolder, plugin, catalog } = document.origin;
  const missing = missingFileOf(files, document, reference)!;
  const nearby = fileAtOtherLevel(files, document.origin, reference);
  if (nearby) return nearby;
  if (!plugin || !catalog || !skillFolder || !isInside(path, skillFolder, missing)) return undefined;
  const inSkill = path.relative(skillFolder, missing);
  const inOtherSkills = skillsWithPath(files, catalog, inSkill.split(path.sep))
    .filter((entry) => entry.plugin?.root === plugin.root)
    .map(({ baseDir }) => path.join(baseDir, inSkill))
    .filter((file) => files.kind(file) === 'file');
  return inOtherSkills.length === 1 ? inOtherSkills[0] : undefined;
}
