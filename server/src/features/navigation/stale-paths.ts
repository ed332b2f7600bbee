import { countOf } from '../../base/wording';
import { type Span } from '../../base/span';
import { ancestors, isInside } from '../../platform/paths';
import { isGeneratedName } from '../../platform/private-files';
import { hasExtension } from '../../references/model';
import { type IndexedPath, isCertain } from '../../references/reference-index';
import type { Project } from '../../workspace/project';
import { type FileEdit, type Move, moverOf, pathEdit, pathEdits } from './moves';

/** With more candidates than this, none of them is likely. */
const MOST_CANDIDATES = 3;

export interface PathFix {
  readonly title: string;
  readonly edits: readonly FileEdit[];
}

/** The folders beside a missing one that hold the rest of the path. */
function renamedFolders({ files }: Project, folder: string, missing: string): Move[] {
  const { path } = files;
  const parent = path.dirname(folder);
  return files
    .list(parent)
    .map(({ name }) => ({ from: folder, to: path.join(parent, name) }))
    .filter(({ to }) => files.kind(to) === 'folder' && files.kind(to + missing.slice(folder.length)));
}

/** The files of the same name elsewhere in the skill or the plugin, or else those beside it that nothing points at. */
function renamedFiles({ files, references, primary }: Project, { document }: IndexedPath, missing: string): Move[] {
  const { path } = files;
  const { skillFolder, plugin } = document.origin;
  const owner = primary.ownerOf(path.join(missing, '..', 'any.md'))?.baseDir;
  const top = [owner, skillFolder, plugin?.root].find((each) => each && isInside(path, each, missing));
  const below = top ? files.filesBelow(top, isGeneratedName).map((name) => path.join(top, name)) : [];
  const namesakes = below.filter((file) => path.basename(file) === path.basename(missing));
  const unused = (): string[] =>
    files
      .list(path.dirname(missing))
      .map(({ name }) => path.join(missing, '..', name))
      .filter((file) => path.extname(file) === path.extname(missing) && !primary.project.isSkillFile(file))
      .filter((file) => file !== document.origin.file && references.pathsTo(file).length === 0);
  return (namesakes.length > 0 ? namesakes : unused()).map((to) => ({ from: missing, to }));
}

/** What may have been renamed outside the editor, to judge by the files that are there now. */
function likelyMoves(project: Project, use: IndexedPath): Move[] {
  const { files } = project;
  const missing = use.reference.target!;
  const outermost = ancestors(files.path, missing).findLast((each) => !files.kind(each));
  if (!outermost) return [];
  const folders = outermost === missing ? [] : renamedFolders(project, outermost, missing);
  if (folders.length > 1) {
    // All skills have a SKILL.md, but the renamed one is the one that nothing points at yet.
    const unused = folders.filter(
      ({ to }) => project.references.pathsTo(to + missing.slice(outermost.length)).length === 0,
    );
    return unused.length > 0 ? unused : folders;
  }
  return folders.length > 0 ? folders : renamedFiles(project, use, missing);
}

/** For a path that leads nowhere: a fix for this path, and one for all paths that the same rename has left behind. */
export function stalePathFixes(projects: readonly Project[], file: string, { start, end }: Span): PathFix[] {
  const [project] = projects as [Project];
  const use = project.references
    .pathsIn(file)
    .find(({ reference }) => reference.start <= end && start <= reference.end);
  if (use?.reference.outcome !== 'missing' || use.reference.isPattern || !isCertain(use)) return [];
  const { reference } = use;
  // A bare name in prose is more often one of the user's files.
  if (
    reference.form === 'text' &&
    reference.root === '' &&
    !(reference.path.includes('/') && hasExtension(reference.path))
  )
    return [];

  const moves = likelyMoves(project, use);
  return (moves.length > MOST_CANDIDATES ? [] : moves).flatMap((move) => {
    const [own] = pathEdit(project, use, moverOf(project.files, [move]));
    if (!own) return [];
    const name = own.edit.start === reference.start ? own.edit.text : project.primary.show(move.to);
    const all = pathEdits(projects, [move]).filter(({ isUncertain }) => !isUncertain);
    const forAll = { title: `Change ${countOf(all.length, 'path')} to ${project.primary.show(move.to)}`, edits: all };
    return [{ title: `Change to ${name}`, edits: [own] }, ...(all.length > 1 ? [forAll] : [])];
  });
}
