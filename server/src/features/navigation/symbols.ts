// A symbol is something that can be pointed at: a skill, a command, a workflow, a subagent, a file or a heading. This
// file finds the symbol at the cursor and its uses. `moves.ts` works out what has to change when files move, and
// `rename.ts` builds a rename from both.
// All of them ask `project.references`, and read no text themselves.
import { firstOfEach, unique } from '../../base/collections';
import { type Span, spanAt, touches } from '../../base/span';
import { type Entry, isReadOnly, type Subagent, workflowIn } from '../../catalog/model';
import { bareName } from '../../catalog/names';
import { readWorkflowMeta } from '../../components/workflows';
import { isInside, relativeWithSlashes } from '../../platform/paths';
import { isGeneratedName } from '../../platform/private-files';
import { type IndexedName, type IndexedReference, isCertain, type Target } from '../../references/reference-index';
import { SKILL_FILE } from '../../skill/skill';
import type { Project } from '../../workspace/project';

export interface Place {
  readonly file: string;
  readonly span: Span;
}

export interface NamedSymbol extends Place {
  readonly name: string;
  readonly kind: Entry['kind'] | 'subagent' | 'file' | 'heading';
  /** What it is part of, or where it is installed. */
  readonly container: string;
}

const START = spanAt(0, 0);

/** A search shows no more than this, since the editor asks again with each key. */
const MOST_SYMBOLS = 500;

/** What the agents in use make of a skill, a command or a workflow. They may each call it something else. */
export const entriesAt = ({ viewsInUse }: Project, file: string): Entry[] =>
  viewsInUse.flatMap(({ knownCatalog }) => knownCatalog?.entryOf(file) ?? workflowIn(knownCatalog, file) ?? []);

export const isWorkflow = (project: Project, file: string): boolean => entriesAt(project, file)[0]?.kind === 'workflow';

export const subagentsOf = ({ primary }: Project): readonly Subagent[] => primary.knownCatalog?.subagents() ?? [];

/** The value of a file's `name` field, without its quotes. */
export function nameFieldOf(project: Project, file: string): Span | undefined {
  if (isWorkflow(project, file)) {
    const { values, spans } = readWorkflowMeta(project.files.source(file));
    const literal = typeof values.name === 'string' ? spans.get('name') : undefined;
    return literal && { start: literal.start + 1, end: literal.end - 1 };
  }
  const { frontmatter, name, text } = project.primary.skillAt(file);
  if (!name || !frontmatter?.field('name')) return undefined;
  const value = frontmatter.locate(['name']);
  const start = text.indexOf(name, value.start);
  return start >= 0 && start < value.end ? spanAt(start, name.length) : value;
}

/** The skill, command, workflow or subagent that a file declares. A workflow is called like a skill. */
export function declaredIn(project: Project, file: string): Target | undefined {
  if (project.isSkillFile(file) || isWorkflow(project, file)) return { kind: 'skill', file };
  return subagentsOf(project).some((each) => each.file === file) ? { kind: 'subagent', file } : undefined;
}

/** All of a file's frontmatter stands for what the file declares, and so does its very start. In a workflow only the name does. */
export function declarationAt(project: Project, file: string, offset: number): Target | undefined {
  const declared = declaredIn(project, file);
  if (isWorkflow(project, file)) {
    const name = nameFieldOf(project, file);
    return name && touches(name, offset) ? declared : undefined;
  }
  return declared && offset <= (project.primary.skillAt(file).frontmatter?.close.end ?? 0) ? declared : undefined;
}

function placeOfTarget(project: Project, { kind, file, span }: Target): Place | undefined {
  const { files } = project;
  if (!file) return undefined;
  // An editor cannot open a folder, so a skill's folder leads to its SKILL.md.
  const opened = [file, files.path.join(file, SKILL_FILE)].find((each) => files.kind(each) === 'file');
  const name = kind === 'skill' || kind === 'subagent' ? nameFieldOf(project, file) : undefined;
  return opened ? { file: opened, span: span ?? name ?? START } : undefined;
}

export function definitionAt(project: Project, file: string, offset: number): (Place & { from: Span }) | undefined {
  const found = project.references.referenceAt(file, offset);
  const place = found && placeOfTarget(project, found.target);
  return place && { ...place, from: found.reference };
}

/** Asks each project's index. A file in a workspace folder inside another is read as the inner project reads it. */
export function inAllProjects<T extends IndexedReference>(
  projects: readonly Project[],
  search: (project: Project) => T[],
): T[] {
  const found = projects.flatMap((project) => {
    const { path } = project.files;
    const inner = projects.filter((other) => other !== project && isInside(path, project.folder, other.folder));
    return search(project).filter(({ document }) =>
      inner.every(({ folder }) => !isInside(path, folder, document.origin.file)),
    );
  });
  const realPath = (file: string): string => projects[0]!.files.realPath(file);
  return firstOfEach(found, ({ document, reference }) => `${reference.start} ${realPath(document.origin.file)}`);
}

/** All that a skill, a command or a subagent is called. An installer may use its `name`, whatever its folder is. */
export function callNamesOf(projects: readonly Project[], file: string): string[] {
  const names = projects.flatMap((project) => [
    ...entriesAt(project, file).flatMap(({ command, aliases }) => [command, ...aliases]),
    ...subagentsOf(project).flatMap((each) => (each.file === file ? each.name : [])),
  ]);
  return unique([...names, projects[0]!.primary.skillAt(file).name].filter(Boolean).map(bareName));
}

/** The places that name a skill, a command or a subagent, certain or not. */
export const namesOf = (projects: readonly Project[], target: Target): IndexedName[] =>
  inAllProjects(projects, ({ references }) => references.namesOf(target, callNamesOf(projects, target.file!)));

/** The places that certainly point at a symbol. The first of `projects` is the one that the user is in. */
export function usesOf(projects: readonly Project[], target: Target): IndexedReference[] {
  const { kind, file, name = '' } = target;
  if (!file) return [];
  const pathsTo = (place: string): IndexedReference[] =>
    inAllProjects(projects, ({ references }) => references.pathsTo(place));
  if (kind === 'file') return pathsTo(file).filter(isCertain);
  if (kind === 'heading' || kind === 'plugin') {
    const pluginNames = projects.flatMap(({ primary }) => primary.knownCatalog?.plugins ?? []).map(({ id }) => id);
    const names = kind === 'heading' ? [name] : pluginNames.flatMap((id) => [id, id.split('@')[0]!]);
    return inAllProjects(projects, ({ references }) => references.namesOf(target, names)).filter(isCertain);
  }
  // Neither skillwright's own configuration nor a link back from one of the skill's documents uses the skill.
  const own = projects.flatMap(({ config, baseline }) => [config.file, baseline.file]);
  const paths = pathsTo(file).filter(
    ({ document: { origin, owner } }) => !own.includes(origin.file) && owner?.file !== file,
  );
  return [...namesOf(projects, target), ...paths].filter(isCertain);
}

/** The symbol that is named or declared at an offset. A file that holds no references, such as a script, is one. */
export function symbolAt(project: Project, file: string, offset: number): Target | undefined {
  const { references } = project;
  if (isWorkflow(project, file)) return declarationAt(project, file, offset);
  if (references.documentsAt(file).length === 0) return { kind: 'file', file };
  const target = references.referenceAt(file, offset)?.target;
  if (target?.file) return target;
  return declarationAt(project, file, offset) ?? references.headingsIn(file).find(({ span }) => touches(span, offset));
}

export function declarationOf(project: Project, target: Target): Place | undefined {
  return target.kind === 'file' ? undefined : placeOfTarget(project, target);
}

/** Whether the letters of the query come in this order in the name, as editors match symbols. */
function matches(query: string, name: string): boolean {
  const letters = name.toLowerCase();
  let at = 0;
  return [...query].every((letter) => (at = letters.indexOf(letter, at) + 1) > 0);
}

function* symbolsIn(
  project: Project,
  isWanted: (name: string) => boolean,
  hasHeadings: boolean,
): Iterable<NamedSymbol> {
  const { files, references, primary, viewsInUse } = project;
  const all = viewsInUse.flatMap(({ knownCatalog }) => knownCatalog?.entries ?? []);
  const entries = firstOfEach(all, ({ file }) => files.realPath(file)).filter(({ declared }) => !declared?.isInline);
  const declaration = (file: string): Place => ({ file, span: nameFieldOf(project, file) ?? START });
  for (const { command, kind, level, file } of entries)
    if (isWanted(command)) yield { name: command, kind, container: level, ...declaration(file) };
  for (const { name, file } of subagentsOf(project))
    if (isWanted(name)) yield { name, kind: 'subagent', container: 'subagent', ...declaration(file) };

  const isHidden = (name: string): boolean => name.startsWith('.') || isGeneratedName(name);
  for (const { baseDir, command } of entries.filter((entry) => !isReadOnly(entry))) {
    for (const below of baseDir ? files.filesBelow(baseDir, isHidden) : []) {
      const name = files.path.basename(below);
      if (name !== SKILL_FILE && isWanted(name))
        yield { name, kind: 'file', container: bareName(command), file: files.path.join(baseDir!, below), span: START };
    }
  }
  for (const file of hasHeadings ? references.allFiles : []) {
    if (references.documentsAt(file)[0]?.origin.role === 'other') continue;
    const container = relativeWithSlashes(files.path, primary.setup.project, file);
    for (const { title, span } of references.headingsIn(file))
      if (title && isWanted(title)) yield { name: title, kind: 'heading', container, file, span };
  }
}

/** Skills, commands and subagents come first, then the files of skills, and then headings. */
export function workspaceSymbols(projects: readonly Project[], query: string, hasHeadings: boolean): NamedSymbol[] {
  const letters = query.toLowerCase().replace(/^\/|\s/g, '');
  // A long heading holds almost any letters in order, so it has to hold the query as a whole.
  const isWanted = (name: string): boolean =>
    /\s/.test(name) ? name.toLowerCase().replace(/\s/g, '').includes(letters) : matches(letters, name);
  const found: NamedSymbol[] = [];
  for (const project of projects) {
    for (const symbol of symbolsIn(project, isWanted, hasHeadings)) if (found.push(symbol) >= MOST_SYMBOLS) break;
  }
  return firstOfEach(found, ({ kind, file, span }) => `${kind} ${span.start} ${file}`);
}
