import { getOrAdd } from '../base/collections';
import { perParse } from '../base/memo';
import { anyOf } from '../base/patterns';
import type { Task } from '../base/task';
import type { Entry, InstallContext } from '../catalog/model';
import type { FileStore } from '../platform/file-store';
import { placeOf } from '../platform/paths';
import { GENERATED_FOLDERS } from '../platform/private-files';
import { isText, type Source } from '../platform/source';
import { type Skill, SKILL_FILE } from '../skill/skill';
import type { JsonReferences } from './json';
import { markdownNamesOf, markdownPathsOf } from './markdown';
import type { Document, Origin, PathDialect, ResolvedPath } from './model';
import { resolvePath } from './resolve';

/** Everything that a skill leads the model to. */
export interface ReachableFiles {
  /** The skill's own file comes first. */
  readonly documents: readonly Document[];
  readonly files: ReadonlySet<string>;
}

/** What is needed of a host to follow a skill's references. */
export interface DocumentReader {
  readonly paths: PathDialect;
  read(source: Source): Skill;
}

const MOST_DOCUMENTS = 500;

export function originOf({ entry, catalog, publication }: InstallContext): Origin {
  const here = catalog?.view === 'here' ? catalog.setup : undefined;
  return {
    file: entry.file,
    role: 'skill',
    skillFolder: entry.baseDir,
    plugin: entry.plugin,
    project: here?.project,
    home: here?.home,
    publication: here ? undefined : publication,
    catalog,
  };
}

export function markdownDocument(
  files: FileStore,
  markdown: Skill,
  origin: Origin,
  dialect: PathDialect,
  owner?: Skill,
): Document {
  const written = origin.role === 'skill' ? dialect.pathsOf(markdown) : markdownPathsOf(markdown);
  const paths = written.map((reference) => resolvePath(files, reference, origin, dialect));
  return { origin, text: markdown.text, markdown, paths, names: () => markdownNamesOf(markdown), owner };
}

export function jsonDocument(
  files: FileStore,
  origin: Origin,
  written: JsonReferences,
  dialect: PathDialect,
): Document {
  const paths = written.paths.map((reference) => resolvePath(files, reference, origin, dialect));
  return { origin, text: files.source(origin.file).text, paths, names: () => written.names };
}

// An entry lives as long as its catalog, and a parsed skill as long as its text, so neither can be outdated.
const documentsByEntry = perParse<Entry, WeakMap<Skill, Document>>(() => new WeakMap());

const cachedDocument = (entry: Entry, markdown: Skill, make: () => Document): Document =>
  getOrAdd(documentsByEntry(entry), markdown, make);

/** A skill's own file. `skill` is its present text, which may be newer than the catalog. */
export const skillDocument = (
  files: FileStore,
  skill: Skill,
  context: InstallContext,
  { paths }: DocumentReader,
): Document => cachedDocument(context.entry, skill, () => markdownDocument(files, skill, originOf(context), paths));

/** Any other Markdown file in a skill's folder. */
function documentOfSkill(files: FileStore, file: string, context: InstallContext, reader: DocumentReader): Document {
  const { entry } = context;
  const markdown = reader.read(files.source(file));
  return cachedDocument(entry, markdown, () =>
    markdownDocument(files, markdown, { ...originOf(context), file, role: 'document' }, reader.paths, entry.skill),
  );
}

/**
 * Tests whether the paths name a file below `folder`. A folder names all files in it, and a bare name any file of that
 * name.
 */
function namedBy({ path }: FileStore, folder: string, paths: readonly ResolvedPath[]): (file: string) => boolean {
  const names = new Set(paths.map((reference) => path.basename(reference.path)));
  const targets = new Set(paths.map(({ target }) => target));
  const isTargeted = (place: string): boolean =>
    place.length > folder.length && (targets.has(place) || isTargeted(place.slice(0, place.lastIndexOf(path.sep))));
  return (file) => names.has(file.slice(file.lastIndexOf(path.sep) + 1)) || isTargeted(file);
}

function* follow(
  files: FileStore,
  first: Document,
  context: InstallContext,
  reader: DocumentReader,
): Task<ReachableFiles> {
  const { path } = files;
  const { baseDir, file: skillFile } = context.entry;
  const documents = [first];
  const reached = new Set<string>();
  if (!baseDir) return { documents, files: reached };
  let unreached = files
    .filesBelow(baseDir, (name) => name.startsWith('.') || GENERATED_FOLDERS.has(name))
    .map((file) => placeOf(path, baseDir, file))
    .filter((file) => file !== skillFile);

  for (const { paths } of documents) {
    if (unreached.length === 0) break;
    for (const file of unreached.filter(namedBy(files, baseDir, paths))) {
      reached.add(file);
      if (!file.endsWith('.md') || documents.length >= MOST_DOCUMENTS) continue;
      const folder = path.dirname(file);
      const isOfInnerSkill = folder !== baseDir && files.findIgnoringCase(folder, SKILL_FILE) !== undefined;
      if (isOfInnerSkill) continue;
      documents.push(documentOfSkill(files, file, context, reader));
      yield;
    }
    unreached = unreached.filter((file) => !reached.has(file));
  }
  return { documents, files: reached };
}

const reachableFrom = perParse<Document, { files?: ReachableFiles }>(() => ({}));

/** Follows the paths from a skill through its documents. The result is kept for as long as none of them changes. */
export function* findReachableFiles(
  files: FileStore,
  skill: Skill,
  context: InstallContext,
  reader: DocumentReader,
): Task<ReachableFiles> {
  const first = skillDocument(files, skill, context, reader);
  const isCurrent = (document: Document): boolean =>
    document === first || document.markdown?.source === files.source(document.origin.file);
  const known = reachableFrom(first);
  if (!known.files?.documents.every(isCurrent)) known.files = yield* follow(files, first, context, reader);
  return known.files;
}

/** The paths in these files are meant for what the model makes from them, or for people. */
const NOT_INSTRUCTIONS = anyOf(
  [
    /(?:^|\/)(?:assets|templates?|examples?|samples?|evals?|tests?)\//,
    /^\/(?:agents|commands)\//, // these are components of their own if the skill's folder is a plugin
    /template|example/,
    /(?:^|\/)(?:readme|changelog|licen[cs]e|contributing|sources\.|spec\.)[^/]*$/,
  ],
  'i',
);

/** The skill's own file, and those of its documents whose paths the model is meant to follow. */
export const instructionsAmong = perParse(({ documents }: ReachableFiles): Document[] =>
  documents.filter(({ origin: { role, file, skillFolder = '' }, markdown }) => {
    const name = file.slice(skillFolder.length).replaceAll('\\', '/');
    return role === 'skill' || (isText(markdown!.source) && !NOT_INSTRUCTIONS.test(name));
  }),
);
