import { UserError } from '../../base/errors';
import { replace, slice, type Span, spanAt, touches } from '../../base/span';
import { bareName, requireSkillName } from '../../catalog/names';
import { ancestors, isInside } from '../../platform/paths';
import { isPath, type ResolvedPath } from '../../references/model';
import type { Target } from '../../references/reference-index';
import { fixedPartOf } from '../../references/resolve';
import { SKILL_FILE } from '../../skill/skill';
import type { Project } from '../../workspace/project';
import { linkObstacle } from '../changes/guards';
import {
  editsForMoves,
  type FileEdit,
  type Move,
  nameByPath,
  nameEdits,
  nameFieldEdit,
  nameOfSubagent,
  pathEdits,
} from './moves';
import { declarationAt, entriesAt, isWorkflow, nameFieldOf, subagentsOf } from './symbols';

export interface RenameStart {
  readonly target: Target;
  /** What the editor highlights. */
  readonly span: Span;
  /** The present name. */
  readonly name: string;
}

export interface Rename {
  readonly move?: Move;
  readonly edits: readonly FileEdit[];
}

/** In a path, a rename applies to the file or the folder whose name the cursor is on. */
function startInPath(project: Project, text: string, reference: ResolvedPath, offset: number): RenameStart | undefined {
  const { files } = project;
  const written = slice(text, reference);
  const segments = written.split('/');
  const index = written.slice(0, offset - reference.start).split('/').length - 1;
  const start = reference.start + segments.slice(0, index).join('/').length + Number(index > 0);
  const openEnd = reference.path.slice(fixedPartOf(reference).replace(/\/$/, '').length).split('/').length - 1;
  const isOwnName = index >= segments.length - reference.path.split('/').length && !/^\.*$/.test(segments[index]!);
  const levelsUp = isOwnName ? Math.max(0, segments.length - 1 - openEnd - index) : 0;
  const file = ancestors(files.path, reference.target!)[levelsUp];
  if (!file || !files.kind(file)) return undefined;

  const span = isOwnName ? spanAt(start, segments[index]!.length) : reference;
  const skillFile = [file, files.path.join(file, SKILL_FILE)].find(
    (each) => files.path.basename(each) === SKILL_FILE && project.isSkillFile(each) && files.kind(each),
  );
  return skillFile
    ? { target: { kind: 'skill', file: skillFile }, span, name: files.path.basename(files.path.dirname(skillFile)) }
    : { target: { kind: 'file', file }, span, name: files.path.basename(file) };
}

/** What a rename at this offset is about. Headings are left to the editor's own Markdown support. */
export function renameStartAt(project: Project, file: string, offset: number): RenameStart | undefined {
  const use = project.references.referenceAt(file, offset);
  if (use && isPath(use.reference)) return startInPath(project, use.document.text, use.reference, offset);
  if (use && !isPath(use.reference) && ['skill', 'subagent'].includes(use.target.kind)) {
    const name = bareName(use.reference.name);
    const span = spanAt(use.reference.end - name.length, name.length);
    return { target: use.target, span: touches(span, offset) ? span : use.reference, name };
  }
  const target = declarationAt(project, file, offset);
  if (!target) return undefined;
  const field = nameFieldOf(project, file);
  if (field && touches(field, offset))
    return { target, span: field, name: slice(project.files.source(file).text, field) };
  const subagent = subagentsOf(project).find((each) => each.file === file);
  const name = subagent?.name ?? nameByPath(project.files.path, project.primary.entryOf(file), file);
  return { target, span: spanAt(offset, 0), name: bareName(name) };
}

function requireOwnFile({ files, primary }: Project, file: string): void {
  const installed = primary.knownCatalog?.plugins.filter(({ origin }) => origin === 'installed') ?? [];
  const folders = [primary.setup.managedDir, ...installed.map(({ root }) => root)];
  if (folders.some((folder) => isInside(files.path, folder, file)))
    throw new UserError(
      `${primary.show(file)} belongs to the enterprise or to an installed plugin. Rename it at its source.`,
    );
}

function moveTo({ files, primary }: Project, from: string, name: string): Move | undefined {
  const to = files.path.resolve(from, '..', name);
  if (to === from) return undefined;
  // Where letter case does not matter, the file itself answers to a name that differs only in that.
  const isTaken = files.list(files.path.dirname(to)).some((other) => other.name === files.path.basename(to));
  if (isTaken || (files.kind(to) && to.toLowerCase() !== from.toLowerCase()))
    throw new UserError(`${primary.show(to)} already exists. Choose another name.`);
  const obstacle = linkObstacle(primary, to);
  if (obstacle) throw new UserError(obstacle);
  return { from, to };
}

/** An editor's edit cannot point a symbolic link elsewhere. */
function requireNoLinkTo(project: Project, folder: string): void {
  const { files, components, primary } = project;
  const ownPlace = (each: string): string =>
    files.path.join(files.realPath(files.path.dirname(each)), files.path.basename(each));
  const link = [...(components?.scan.skillFiles ?? [])]
    .map((file) => files.path.dirname(file))
    .find((other) => files.realPath(other) === ownPlace(folder) && ownPlace(other) !== ownPlace(folder));
  if (link)
    throw new UserError(
      `${primary.show(link)} is a link to this skill, which a rename would break. Remove the link, rename the skill, and link it again.`,
    );
}

const nameTaken = ({ primary }: Project, file: string, name: string): UserError =>
  new UserError(`${primary.show(file)} already has the name "${name}". Choose another name.`);

function renameEntry(projects: readonly Project[], project: Project, file: string, name: string): Rename {
  const { path } = project.files;
  const entry = entriesAt(project, file)[0] ?? project.primary.entryOf(file);
  const { baseDir, plugin, level } = entry;
  if (entry.declared) throw new UserError("This command is named in its plugin's manifest. Rename it there.");
  // The folder of a repository that is one skill cannot move, and users clone it under any name.
  const isRepository = baseDir === project.folder;
  if (isRepository && !nameFieldOf(project, file))
    throw new UserError('The skill takes its name from the project\'s folder. Add a "name" field, and rename that.');
  const old = { own: nameByPath(path, entry, file), plugin: plugin?.name };
  const next = { ...old, own: old.own.slice(0, -bareName(old.own).length) + name };
  const fileName = baseDir ? name : `${name}.md`;
  const move = isRepository ? undefined : moveTo(project, baseDir ?? file, fileName);
  const command = plugin ? `${plugin.name}:${next.own}` : next.own;
  const rival = project.primary.knownCatalog?.lookUp(command);
  if (rival?.command === command && rival.level === level && rival.file !== entry.file)
    throw nameTaken(project, rival.file, command);
  if (move && baseDir) requireNoLinkTo(project, baseDir);
  const edits = [
    ...nameFieldEdit(project, file, name),
    ...nameEdits(projects, { kind: 'skill', file }, old, next, true),
    ...(move ? pathEdits(projects, [move]) : []),
  ];
  return { move, edits };
}

/** A workflow is named by the `name` in its `meta`, whatever its file is called. */
function renameWorkflow(projects: readonly Project[], project: Project, file: string, name: string): Rename {
  const { skill, plugin } = entriesAt(project, file)[0]!;
  const field = nameFieldOf(project, file);
  if (!field) throw new UserError(`${project.primary.show(file)} has no name that can be read. Fix its "meta" first.`);
  const command = plugin ? `${plugin.name}:${name}` : name;
  const rival = project.primary.catalog.entries.find((each) => each.command === command && each.file !== file);
  if (rival) throw nameTaken(project, rival.file, command);
  const old = { own: skill.name, plugin: plugin?.name };
  const uses = nameEdits(projects, { kind: 'skill', file }, old, { ...old, own: name }, true);
  return { edits: [{ file, edit: replace(field, name) }, ...uses] };
}

/** A subagent is named by its `name` field. Only without one does its file have to be renamed. */
function renameSubagent(projects: readonly Project[], project: Project, file: string, name: string): Rename {
  const subagents = subagentsOf(project);
  const old = nameOfSubagent(subagents.find((each) => each.file === file)!.name);
  const wanted = old.plugin ? `${old.plugin}:${name}` : name;
  const rival = subagents.find((each) => each.name === wanted && each.file !== file);
  if (rival) throw nameTaken(project, rival.file, wanted);
  if (!nameFieldOf(project, file)) return renameFile(projects, project, file, `${name}.md`);
  const uses = nameEdits(projects, { kind: 'subagent', file }, old, { ...old, own: name }, true);
  return { edits: [...nameFieldEdit(project, file, name), ...uses] };
}

/** The name may lead into another folder. Without an extension it keeps the old one. */
function renameFile(projects: readonly Project[], project: Project, file: string, name: string): Rename {
  const { files, primary } = project;
  const { path } = files;
  if (/^$|^[/~]|[<>:"|?*\\\p{Cc}]|(?:^|\/)\.*$/u.test(name))
    throw new UserError(`"${name}" is not a valid file name on every system. Choose another name.`);
  if ([project.folder, primary.setup.configDir].some((root) => isInside(path, file, root)))
    throw new UserError(
      `${primary.show(file)} contains the whole project or your personal skills, so it cannot be renamed here.`,
    );
  const extension = files.kind(file) === 'file' && !path.extname(name) ? path.extname(file) : '';
  const move = moveTo(project, file, name + extension);
  if (move && isInside(path, file, move.to)) throw new UserError(`${primary.show(file)} cannot be moved into itself.`);
  return { move, edits: move ? editsForMoves(projects, [move]) : [] };
}

/** Renames a symbol together with all that points at it. The first of `projects` is the one that the user is in. */
export function renameSymbol(projects: readonly Project[], { kind, file }: Target, name: string): Rename {
  const [project] = projects as [Project];
  requireOwnFile(project, file!);
  if (kind === 'file') return renameFile(projects, project, file!, name);
  requireSkillName(name);
  if (isWorkflow(project, file!)) return renameWorkflow(projects, project, file!, name);
  return (kind === 'subagent' ? renameSubagent : renameEntry)(projects, project, file!, name);
}
