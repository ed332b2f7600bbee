import type { PlatformPath } from 'node:path';
import { firstOfEach, groupBy } from '../../base/collections';
import { type Edit, replace, slice } from '../../base/span';
import { type Entry, pluginHolding } from '../../catalog/model';
import { bareName, prefixOf } from '../../catalog/names';
import type { FileStore } from '../../platform/file-store';
import { ancestors, isInside, relativeWithSlashes } from '../../platform/paths';
import { classify } from '../../references/classify';
import { replaceAfterRoot } from '../../references/edits';
import { isProjectPage, type NameReference } from '../../references/model';
import { type IndexedPath, isCertain, isChangelog, type Target } from '../../references/reference-index';
import { fixedPartOf } from '../../references/resolve';
import { SKILL_FILE } from '../../skill/skill';
import type { Project } from '../../workspace/project';
import { linkObstacle } from '../changes/guards';
import { inAllProjects, nameFieldOf, namesOf, subagentsOf } from './symbols';

/** A file or a folder that is about to get another path. */
export interface Move {
  readonly from: string;
  readonly to: string;
}

export interface FileEdit {
  readonly file: string;
  readonly edit: Edit;
  /** The text may not mean what is renamed, so the user has to agree. */
  readonly isUncertain?: boolean;
  /** It changes the target of a Markdown link, which an editor may do by itself. */
  readonly isLink?: boolean;
}

/** The edits to one file. */
export interface TextChange {
  readonly kind: 'edit';
  readonly file: string;
  readonly edits: readonly (Edit & Pick<FileEdit, 'isUncertain'>)[];
}

/** Gives the path that a file or a folder has after the moves. */
export type Mover = (file: string) => string;

/** Agents often share a skill through a symbolic link, so what moves may be known under another path too. */
export function moverOf(files: FileStore, moves: readonly Move[]): Mover {
  const { path } = files;
  const isSame = (a: string, b: string): boolean =>
    path.basename(a) === path.basename(b) && files.realPath(path.dirname(a)) === files.realPath(path.dirname(b));
  return (file) => {
    for (const { from, to } of moves) {
      if (isInside(path, from, file)) return to + file.slice(from.length);
      const alias = file.includes(path.basename(from)) && ancestors(path, file).find((each) => isSame(each, from));
      if (alias) return path.resolve(alias, path.relative(from, to)) + file.slice(alias.length);
    }
    return file;
  };
}

/** The folder at which a path starts, once the file that it is written in has moved. */
function startAfter({ files, primary }: Project, { document, reference }: IndexedPath, moved: Mover): string {
  const { path } = files;
  const { file, skillFolder, plugin, project } = document.origin;
  const { form, root, start } = reference;
  const from = reference.from!;
  const folder = path.dirname(moved(file));
  if (root === '' && from === path.dirname(file) && ['link', 'text'].includes(form)) {
    const isImport = document.text[start - 1] === '@';
    if (form === 'link' || isImport || (from !== skillFolder && from !== project)) return folder;
  }
  if (from === skillFolder && form !== 'field' && !(from === plugin?.root && /PLUGIN/.test(root))) {
    if (path.basename(file) === SKILL_FILE) return folder;
    const isSkillFolder = (each: string): boolean =>
      each === moved(from) || primary.knownCatalog?.entryOf(path.join(each, SKILL_FILE)) !== undefined;
    return ancestors(path, folder).find(isSkillFolder) ?? folder;
  }
  if (from !== plugin?.root || isInside(path, moved(from), folder)) return moved(from);
  return pluginHolding(path, primary.knownCatalog?.plugins ?? [], folder)?.root ?? moved(from);
}

/** In `~/.agents/skills/NAME/scripts/x`, only the skill's name and what follows it belong to the repository. */
function installPathAfter(path: PlatformPath, { reference }: IndexedPath, moved: Mover): string | undefined {
  const { from, target } = reference;
  if (!from || !isInside(path, moved(from), moved(target!))) return undefined;
  const below = relativeWithSlashes(path, from, target!).split('/');
  const lead = fixedPartOf(reference).replace(/\/$/, '').split('/').slice(0, -below.length);
  const name = lead.pop();
  const folder = name === path.basename(from) ? path.basename(moved(from)) : name;
  return [...lead, folder, relativeWithSlashes(path, moved(from), moved(target!))].join('/');
}

/** What follows the root of a path after the moves, or undefined if it can stay as it is. */
function pathAfter(project: Project, use: IndexedPath, moved: Mover): string | undefined {
  const { path } = project.files;
  const { from, target, outcome, form } = use.reference;
  if (!from) return undefined;
  const written = fixedPartOf(use.reference);
  const start = startAfter(project, use, moved);
  // A path in prose that leads nowhere names one of the user's files, wherever the text is moved to.
  const isOfUser = outcome === 'missing' && form === 'text' && use.reference.root === '';
  if (isOfUser && (moved(target!) === target || moved(from) !== from)) return undefined;
  const stillLeadsThere = path.resolve(start, use.reference.spelling ?? written) === path.resolve(moved(target!));
  if (stillLeadsThere) return undefined;

  const next =
    outcome === 'install-path'
      ? installPathAfter(path, use, moved)
      : relativeWithSlashes(path, start, moved(target!)) || '.';
  if (next === undefined) return undefined;
  const lead = written.startsWith('./') && !/^\.\.?(?:\/|$)/.test(next) ? './' : '';
  const rest = use.reference.path.slice(written.length);
  const whole = lead + next + (written.endsWith('/') || (rest && !written) ? '/' : '') + rest;
  return whole === use.reference.path ? undefined : whole;
}

export function pathEdit(project: Project, use: IndexedPath, moved: Mover): FileEdit[] {
  const next = pathAfter(project, use, moved);
  if (next === undefined) return [];
  const { document, reference } = use;
  const isUncertain = !isCertain(use);
  // What only looks like a path to a file that stays where it is, is not worth a question.
  if (isUncertain && moved(reference.target!) === reference.target) return [];
  const isCommand = reference.form !== 'link' && classify(project.files, document, reference).runner !== undefined;
  const edit = replaceAfterRoot(document.text, reference, next, isCommand || reference.command !== undefined);
  return [{ file: document.origin.file, edit, isUncertain, isLink: reference.form === 'link' }];
}

/** A skill may call its script by the bare name, from which no path leads to it. So may the text of a link. */
function bareNameEdits({ files, references }: Project, { from, to }: Move): FileEdit[] {
  const { path } = files;
  const [old, name] = [path.basename(from), path.basename(to)];
  if (old === name || old === SKILL_FILE || isProjectPage(old)) return [];
  return references.filesMentioning([old]).flatMap((file) => {
    const all = references.pathsIn(file);
    return all.flatMap(({ document: { origin, text }, reference }, index) => {
      if (reference.path !== old || reference.form !== 'text' || reference.outcome !== 'missing') return [];
      const link = all[index + 1]?.reference;
      const isLinkText = link?.target === from && /^[`*]*\]\(<?$/.test(text.slice(reference.end, link.start));
      const isOwn = origin.skillFolder !== undefined && isInside(path, origin.skillFolder, from);
      return isLinkText || isOwn ? [{ file, edit: replace(reference, name), isUncertain: !isLinkText }] : [];
    });
  });
}

export function pathEdits(projects: readonly Project[], moves: readonly Move[]): FileEdit[] {
  const [project] = projects as [Project];
  const { path } = project.files;
  const moved = moverOf(project.files, moves);
  const uses = inAllProjects(projects, ({ references }) => {
    const mentioning = new Set(references.filesMentioning(moves.map(({ from }) => path.basename(from))));
    return references.allFiles
      .filter((file) => mentioning.has(file) || moved(file) !== file)
      .flatMap((file) => references.pathsIn(file));
  });
  return [
    ...uses.flatMap((use) => pathEdit(project, use, moved)),
    ...moves.flatMap((move) => bareNameEdits(project, move)),
  ];
}

/** A name without its plugin's prefix, and that plugin. */
export interface Name {
  readonly own: string;
  readonly plugin?: string;
}

/** A use keeps its form: with its plugin's prefix, or by the last part of the name alone. */
function nameAfter({ name }: NameReference, old: Name, next: Name): string {
  const prefix = old.plugin && name.startsWith(`${old.plugin}:`) ? `${old.plugin}:` : '';
  const own = name.slice(prefix.length) === old.own || !old.own.includes(':') ? next.own : bareName(next.own);
  if (prefix) return next.plugin ? `${next.plugin}:${own}` : own;
  // A nested skill is called by its folder and its name.
  return name !== old.own && name.endsWith(`:${old.own}`) ? name.slice(0, -old.own.length) + own : own;
}

/** Edits the uses of a name. Unless `includesAliases` is set, those under another of its names stay. */
export function nameEdits(
  projects: readonly Project[],
  target: Target,
  old: Name,
  next: Name,
  includesAliases: boolean,
): FileEdit[] {
  const isInWorkspace = (file: string): boolean =>
    projects.some(({ files, folder }) => isInside(files.path, folder, file));
  return namesOf(projects, target).flatMap((use) => {
    const { document, reference } = use;
    if (isChangelog(document)) return [];
    const isAlias = bareName(reference.name) !== bareName(old.own);
    const name = nameAfter(
      reference,
      old,
      isAlias && !includesAliases ? { ...next, own: bareName(reference.name) } : next,
    );
    // The span of a value that is written with escapes is the whole field.
    if (name === reference.name || slice(document.text, reference) !== reference.name) return [];
    // A personal skill also serves other projects, in which the name means something else.
    const isUncertain = !isCertain(use) || (isInWorkspace(target.file!) && !isInWorkspace(document.origin.file));
    return [{ file: document.origin.file, edit: replace(reference, name), isUncertain }];
  });
}

/** Sets the `name` field, if there is one. YAML would take some names for a number or a boolean. */
export function nameFieldEdit(project: Project, file: string, name: string): FileEdit[] {
  const span = nameFieldOf(project, file);
  const { text } = project.files.source(file);
  if (!span || slice(text, span) === name) return [];
  const needsQuotes = /^(?:true|false|null)$/i.test(name) || !Number.isNaN(Number(name));
  return [{ file, edit: replace(span, needsQuotes && !/["']/.test(text.charAt(span.start - 1)) ? `"${name}"` : name) }];
}

/** The part of an entry's name that comes from its path, as it would be at `file`. */
export function nameByPath(path: PlatformPath, entry: Entry, file: string, moved: Mover = (same) => same): string {
  if (entry.baseDir) return path.basename(path.dirname(file));
  // A command in a subfolder has that folder in its name, as in `git:commit`.
  const depth = entry.command.split(':').length - Number(entry.plugin !== undefined);
  const commands = moved(ancestors(path, entry.file)[depth]!);
  const below = isInside(path, commands, file) ? relativeWithSlashes(path, commands, file) : path.basename(file);
  return below.replace(/\.md$/, '').replaceAll('/', ':');
}

/** A skill is named after its folder, and a command after its file. Both, and subagents, also after their plugin. */
function renamedByMoves(projects: readonly Project[], project: Project, moved: Mover): FileEdit[] {
  const { path } = project.files;
  const plugins = (project.primary.knownCatalog?.plugins ?? []).map((each) => ({ ...each, root: moved(each.root) }));
  const pluginAfter = (file: string, old: string | undefined): string | undefined =>
    old &&
    (plugins.some(({ name, root }) => name === old && isInside(path, root, moved(file)))
      ? old
      : pluginHolding(path, plugins, moved(file))?.name);
  const all = project.viewsInUse.flatMap(({ knownCatalog }) => knownCatalog?.entries ?? []);
  const entries = firstOfEach(all, ({ file }) => file).filter(
    ({ file, declared }) =>
      moved(file) !== file && !declared && moved(file).endsWith(file.endsWith(SKILL_FILE) ? SKILL_FILE : '.md'),
  );

  const ofEntries = entries.flatMap((entry) => {
    const { file, baseDir, plugin } = entry;
    const old = { own: nameByPath(path, entry, file), plugin: plugin?.name };
    // A skill that is a whole plugin or repository goes by its `name`, whatever the folder is called.
    const keepsName =
      entry.skill.name !== '' && baseDir !== undefined && [plugin?.root, project.folder].includes(baseDir);
    const next = {
      own: keepsName ? old.own : nameByPath(path, entry, moved(file), moved),
      plugin: pluginAfter(file, old.plugin),
    };
    if (old.own === next.own && old.plugin === next.plugin) return [];
    const hasSameField = project.primary.skillAt(file).name === bareName(old.own);
    return [
      ...(hasSameField ? nameFieldEdit(project, file, bareName(next.own)) : []),
      ...nameEdits(projects, { kind: 'skill', file }, old, next, false),
    ];
  });
  const ofSubagents = subagentsOf(project).flatMap(({ name, file }) => {
    if (moved(file) === file) return [];
    const old = nameOfSubagent(name);
    const own = nameFieldOf(project, file) ? old.own : path.basename(moved(file), '.md');
    return nameEdits(projects, { kind: 'subagent', file }, old, { own, plugin: pluginAfter(file, old.plugin) }, false);
  });
  return [...ofEntries, ...ofSubagents];
}

export const nameOfSubagent = (name: string): Name => ({ own: bareName(name), plugin: prefixOf(name) });

/** Everything that has to follow when files or folders move. */
export function editsForMoves(projects: readonly Project[], moves: readonly Move[]): FileEdit[] {
  const moved = moverOf(projects[0]!.files, moves);
  return [...pathEdits(projects, moves), ...projects.flatMap((project) => renamedByMoves(projects, project, moved))];
}

/** Groups edits by file. Of two that overlap, the certain one is kept. A link must not lead an edit out of the project. */
export function changesFrom({ primary }: Project, edits: readonly FileEdit[]): TextChange[] {
  return [...groupBy(edits, ({ file }) => file)]
    .filter(([file]) => linkObstacle(primary, file) === undefined)
    .map(([file, own]) => {
      const kept: FileEdit[] = [];
      for (const each of own.toSorted((a, b) => Number(a.isUncertain ?? false) - Number(b.isUncertain ?? false)))
        if (kept.every(({ edit }) => edit.end <= each.edit.start || each.edit.end <= edit.start)) kept.push(each);
      return { kind: 'edit', file, edits: kept.map(({ edit, isUncertain }) => ({ ...edit, isUncertain })) };
    });
}
