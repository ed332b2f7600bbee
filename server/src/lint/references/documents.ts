import { perObject } from '../../base/memo';
import type { Task } from '../../base/task';
import type { Entry } from '../../catalog/model';
import type { FileStore } from '../../platform/file-store';
import { placeOf, relativeWithSlashes } from '../../platform/paths';
import { GENERATED_FOLDERS } from '../../platform/private-files';
import { isText } from '../../platform/source';
import { SKILL_FILE } from '../../skill/file-name';
import { markdownReferencesOf } from '../../skill/references';
import type { Skill } from '../../skill/skill';
import type { Dialect } from '../dialect';
import type { Placing } from '../placings';
import { type PathDialect, type Places, placesOf } from './places';
import { type Resolved, resolveReference } from './resolve';

/** A skill's own file, or a Markdown file in its folder that it leads the model to. */
export interface Document {
  readonly skill: Skill;
  readonly places: Places;
  readonly references: readonly Resolved[];
}

/** All that a skill leads to. */
export interface Reach {
  /** The skill's own file comes first. */
  readonly documents: readonly Document[];
  readonly files: ReadonlySet<string>;
}

const MOST_DOCUMENTS = 500;

/** Their paths are meant for what the model makes from them, or for people. */
const NOT_INSTRUCTIONS =
  /(?:^|\/)(?:assets|templates?|examples?|samples?|evals?|tests?)\/|template|example|(?:^|\/)(?:readme|changelog|licen[cs]e|contributing|sources\.|spec\.)[^/]*$/i;

const resolvedIn = perObject<Entry, WeakMap<Skill, Document>>(() => new WeakMap());

function documentOf(files: FileStore, entry: Entry, skill: Skill, places: Places, paths: PathDialect): Document {
  const known = resolvedIn(entry);
  if (!known.has(skill)) {
    const written = places.role === 'skill' ? paths.referencesOf(skill) : markdownReferencesOf(skill);
    known.set(skill, {
      skill,
      places,
      references: written.map((reference) => resolveReference(files, reference, places, paths)),
    });
  }
  return known.get(skill)!;
}

export const ownDocument = (files: FileStore, skill: Skill, placing: Placing, { paths }: Dialect): Document =>
  documentOf(files, placing.entry, skill, placesOf(files, placing), paths);

/** Tells the files below `folder` that the references name. A folder stands for all in it, and a bare name for any file of that name. */
function namedBy({ path }: FileStore, folder: string, references: readonly Resolved[]): (file: string) => boolean {
  const names = new Set(references.map((reference) => path.basename(reference.path)));
  const targets = new Set(references.map(({ target }) => target));
  const isTargeted = (place: string): boolean =>
    place.length > folder.length && (targets.has(place) || isTargeted(place.slice(0, place.lastIndexOf(path.sep))));
  return (file) => names.has(file.slice(file.lastIndexOf(path.sep) + 1)) || isTargeted(file);
}

function* follow(files: FileStore, first: Document, entry: Entry, dialect: Dialect): Task<Reach> {
  const { path } = files;
  const { baseDir } = entry;
  const documents = [first];
  const reached = new Set<string>();
  if (!baseDir) return { documents, files: reached };
  let unreached = files
    .filesBelow(baseDir, (name) => name.startsWith('.') || GENERATED_FOLDERS.has(name))
    .map((file) => placeOf(path, baseDir, file))
    .filter((file) => file !== entry.file);

  for (const { references } of documents) {
    if (unreached.length === 0) break;
    for (const file of unreached.filter(namedBy(files, baseDir, references))) {
      reached.add(file);
      if (!file.endsWith('.md') || documents.length >= MOST_DOCUMENTS) continue;
      const folder = path.dirname(file);
      const isOfInnerSkill = folder !== baseDir && files.spelling(folder, SKILL_FILE) !== undefined;
      if (isOfInnerSkill) continue;
      const places: Places = { ...first.places, file, role: 'document' };
      documents.push(documentOf(files, entry, dialect.read(files.source(file)), places, dialect.paths));
      yield;
    }
    unreached = unreached.filter((file) => !reached.has(file));
  }
  return { documents, files: reached };
}

const reaches = new WeakMap<Document, Reach>();

/** Follows the references from a skill through its documents, once for as long as none of them changes. */
export function* findReach(files: FileStore, skill: Skill, placing: Placing, dialect: Dialect): Task<Reach> {
  const first = ownDocument(files, skill, placing, dialect);
  const isCurrent = (document: Document): boolean =>
    document === first || document.skill.source === files.source(document.places.file);
  if (!reaches.get(first)?.documents.every(isCurrent))
    reaches.set(first, yield* follow(files, first, placing.entry, dialect));
  return reaches.get(first)!;
}

/** Whether the model takes a document's paths for its own to follow. */
export const givesInstructions = ({ path }: FileStore, { places, skill }: Document): boolean =>
  isText(skill.source) && !NOT_INSTRUCTIONS.test(relativeWithSlashes(path, places.skillFolder!, places.file));
