import { getOrAdd, unique } from '../base/collections';
import { around } from '../base/lines';
import { perObject } from '../base/memo';
import { type Span, touches } from '../base/span';
import type { Task } from '../base/task';
import type { Entry, Subagent } from '../catalog/model';
import { bareName } from '../catalog/names';
import { anchorOf } from '../markdown/sections';
import type { FileStore } from '../platform/file-store';
import type { Source } from '../platform/source';
import { SKILL_FILE } from '../skill/skill';
import { structureOf } from '../skill/structure';
import { placeOfReference } from './classify';
import {
  type Document,
  isPath,
  isProjectPage,
  type NameReference,
  type Origin,
  type Reference,
  type ResolvedPath,
} from './model';
import { entriesCalled, type NameScope, resolveOnThisMachine, resolveSkill, widestCatalog } from './resolve';

/** What a reference leads to. A tool has no file. */
export interface Target {
  readonly kind: 'file' | NameReference['kind'];
  readonly file?: string;
  /** The anchor of a heading, or the name of a tool. */
  readonly name?: string;
  /** Where a heading is in its file. */
  readonly span?: Span;
  /** Several skills or subagents answer to the name, and this is only the first. */
  readonly isAmbiguous?: boolean;
}

export interface Heading extends Target {
  readonly file: string;
  readonly name: string;
  readonly span: Span;
  readonly title: string;
}

export interface IndexedReference<R extends Reference = Reference> {
  readonly document: Document;
  readonly reference: R;
  readonly target: Target;
}

export type IndexedPath = IndexedReference<ResolvedPath>;
export type IndexedName = IndexedReference<NameReference>;

/** What the index is built from. */
export interface IndexInput {
  readonly files: FileStore;
  /** Every file that can hold references, and that the author may change. */
  allFiles(): readonly string[];
  /** A JSON file can be several documents, such as a manifest and the hooks in it. */
  documentsAt(file: string): readonly Document[];
}

/** A skill's name is searched for twice, as a name and in paths, and again whenever its lens is refreshed. */
const wordsFoundIn = perObject<Source, Map<string, boolean>>(() => new Map());

/**
 * Answers "where does this lead?" and "what points here?" for a whole project. It keeps no table of its own: documents
 * are cached by their text, so the answers always reflect unsaved edits.
 */
export class ReferenceIndex {
  constructor(private readonly input: IndexInput) {}

  get allFiles(): readonly string[] {
    return this.input.allFiles();
  }

  documentsAt(file: string): readonly Document[] {
    return this.input.documentsAt(file);
  }

  /** Reads the files in slices, and parses those that hold one of these names, so that a search does not have to. */
  *prepare(names: readonly string[]): Task<void> {
    const isMentioning = this.mentionTest(names);
    for (const file of this.allFiles) {
      for (const document of isMentioning(file) ? this.documentsAt(file) : []) {
        this.pathsOf(document);
        document.names();
      }
      yield;
    }
  }

  private readonly pathsOf = perObject((document: Document) =>
    document.paths.flatMap((written): IndexedPath[] => {
      const resolution = resolveOnThisMachine(this.input.files, written, document.origin);
      const reference = resolution === written ? written : { ...written, ...resolution };
      return reference.target ? [{ document, reference, target: { kind: 'file', file: reference.target } }] : [];
    }),
  );

  /** The paths in a file that lead somewhere, or that are evidently meant to. */
  pathsIn(file: string): IndexedPath[] {
    return this.documentsAt(file).flatMap(this.pathsOf);
  }

  /** The names in a file that lead somewhere. A word that is only a part of a working path is not among them. */
  namesIn(file: string, isWanted: (reference: NameReference) => boolean): IndexedName[] {
    return this.documentsAt(file).flatMap((document) =>
      document
        .names()
        .filter((reference) => isWanted(reference) && !isPartOfPath(this.input.files, document, reference))
        .flatMap((reference) => {
          const target = this.targetOf(document, reference);
          return target ? [{ document, reference, target }] : [];
        }),
    );
  }

  referenceAt(file: string, offset: number): IndexedReference | undefined {
    const [name] = this.namesIn(file, (reference) => touches(reference, offset));
    return name ?? this.pathsIn(file).find(({ reference }) => touches(reference, offset));
  }

  /** A link may encode some characters, so only the longest plain part of each name is looked for. */
  private mentionTest(names: readonly string[]): (file: string) => boolean {
    const words = unique(names.map((name) => name.split(/[^a-zA-Z\d.-]/).sort((a, b) => b.length - a.length)[0]!));
    return (file) => {
      const source = this.input.files.source(file);
      return words.some((word) => getOrAdd(wordsFoundIn(source), word, () => source.text.includes(word)));
    };
  }

  /** The files in which one of these names may be written, so that the others need not be parsed. */
  filesMentioning(names: readonly string[]): string[] {
    return this.allFiles.filter(this.mentionTest(names));
  }

  /** The paths that lead to a file or a folder. A skill's folder and its SKILL.md stand for each other. */
  pathsTo(file: string): IndexedPath[] {
    const { path } = this.input.files;
    // From outside its own folder, a path to a SKILL.md has that folder's name in it, which is far rarer.
    const named = path.basename(file) === SKILL_FILE ? path.dirname(file) : file;
    const isMentioning = this.mentionTest([path.basename(named)]);
    const isWanted = (target: string): boolean =>
      [file, named].some((each) => target.endsWith(path.basename(each)) && this.isSameFile(target, each));
    return this.allFiles
      .filter((other) => other.startsWith(named + path.sep) || isMentioning(other))
      .flatMap((other) => this.pathsIn(other))
      .filter(({ target }) => isWanted(target.file!));
  }

  /** The references to a skill, a subagent or a heading, which can go by any of these names. */
  namesOf(wanted: Target, names: readonly string[]): IndexedName[] {
    const bare = names.map(bareName);
    const isAlike = ({ name, kind }: NameReference): boolean =>
      bare.includes(kind === 'heading' ? name.toLowerCase() : bareName(name));
    return this.filesMentioning(bare)
      .flatMap((file) => this.namesIn(file, isAlike))
      .filter(({ target }) => target.kind === wanted.kind && this.isSameFile(target.file, wanted.file));
  }

  private isSameFile(a: string | undefined, b: string | undefined): boolean {
    const { files } = this.input;
    return a === b || (a !== undefined && b !== undefined && files.realPath(a) === files.realPath(b));
  }

  private targetOf(document: Document, reference: NameReference): Target | undefined {
    const { kind, name, form } = reference;
    if (kind === 'tool') return { kind, name };
    if (kind === 'heading') return this.headingOf(document, reference);
    const { catalog } = document.origin;
    if (!catalog) return undefined;
    const scope = { ...document.origin, catalog };
    if (kind === 'subagent') return subagentCalled(scope, name);
    if (kind === 'plugin') return pluginCalled(scope, name);
    const mayBeSubagent = form === 'prefixed' || form === 'mention';
    return skillCalled(this.input.files, scope, name) ?? (mayBeSubagent ? subagentCalled(scope, name) : undefined);
  }

  private headingOf(document: Document, { name, path }: NameReference): Target | undefined {
    const file = path ? document.paths.find(({ start }) => start === path.start)?.target : document.origin.file;
    return file ? this.headingsIn(file).find((heading) => heading.name === name.toLowerCase()) : undefined;
  }

  /** A heading whose title has come before gets a number in its anchor, as on GitHub. */
  headingsIn(file: string): Heading[] {
    const markdown = file.endsWith('.md') ? this.documentsAt(file)[0]?.markdown : undefined;
    const counts = new Map<string, number>();
    return (markdown ? structureOf(markdown).sections : []).map(({ title, heading }) => {
      const anchor = anchorOf(title);
      const earlier = counts.get(anchor) ?? 0;
      counts.set(anchor, earlier + 1);
      return { kind: 'heading', file, name: earlier > 0 ? `${anchor}-${earlier}` : anchor, span: heading, title };
    });
  }
}

function isPartOfPath(files: FileStore, { paths, origin }: Document, { form, start, end }: NameReference): boolean {
  const holder = form === 'mention' ? paths.find((path) => path.start <= start && end <= path.end) : undefined;
  return holder !== undefined && resolveOnThisMachine(files, holder, origin).outcome === 'found';
}

/** A name without a prefix means a skill of the same plugin, or one in the next folder, before any other. */
function skillCalled({ path }: FileStore, scope: Origin & NameScope, name: string): Target | undefined {
  const { plugin, skillFolder, catalog } = scope;
  const isNeighbor = ({ baseDir = '' }: Entry): boolean => path.dirname(baseDir) === path.dirname(skillFolder!);
  const neighbor = skillFolder ? entriesCalled(catalog, name).find(isNeighbor) : undefined;
  const own = (plugin && resolveSkill(scope, `${plugin.name}:${name}`)) ?? neighbor;
  const entry = own ?? resolveSkill(scope, name);
  if (!entry) return undefined;
  const rivals = entriesCalled(widestCatalog(scope), name).filter(({ file }) => file !== entry.file);
  const isExact = own !== undefined || (entry.command === name && scope.catalog.lookUp(name) === entry);
  return { kind: 'skill', file: entry.file, isAmbiguous: !isExact && rivals.length > 0 };
}

function subagentCalled(scope: NameScope, name: string): Target | undefined {
  const all = widestCatalog(scope).subagents();
  const named = (wanted: string): Subagent | undefined => all.find((subagent) => subagent.name === wanted);
  const exact = (scope.plugin && named(`${scope.plugin.name}:${name}`)) ?? named(name);
  const [first, second] = exact ? [exact] : all.filter((subagent) => bareName(subagent.name) === name);
  return first && { kind: 'subagent', file: first.file, isAmbiguous: second !== undefined };
}

function pluginCalled(scope: NameScope, name: string): Target | undefined {
  const plugin = widestCatalog(scope).plugins.find((each) => each.name === name.split('@')[0]);
  return plugin && { kind: 'plugin', file: plugin.manifestFile ?? plugin.root };
}

/** `/name` may also be a route or a folder, and `$name` a variable. */
function isCall({ text, markdown }: Document, reference: NameReference): boolean {
  const { before, after } = around(text, reference, 40);
  const isRoute =
    /\b(?:GET|POST|PUT|PATCH|DELETE|[Ee]ndpoint|[Rr]oute|cd|ls):? [`"']?\/$/.test(before) ||
    /^(?:\?\w|[`"']? (?:endpoint|route|page|path|folder|directory|variable)\b)/.test(after);
  if (isRoute) return false;
  if (reference.start < markdown!.bodyStart) return true;
  const place = placeOfReference(markdown!, reference);
  if (place === 'prose') return true;
  // In code, a call is the first thing on its line or in its span. A name with a plugin's prefix is one anywhere.
  return reference.name.includes(':') || /(?:^[\s>]*|`)[/$]$|(?:claude|codex|gemini)\b.* ["']?[/$]$/.test(before);
}

/** A bare file name such as `README.md` may mean any file of that name, and a link in code is only a sample. */
function isMeantPath({ text, markdown, origin }: Document, reference: ResolvedPath): boolean {
  const { form, root, path, from, start } = reference;
  if (form === 'link') return placeOfReference(markdown!, reference) === 'link';
  // Behind a variable such as `$OUT`, a name may only happen to be that of one of the skill's files.
  if (reference.outcome === 'unreplaced') return /skill|plugin|base|root|repo/i.test(root);
  if (form !== 'text' || root !== '' || path.includes('/') || text[start - 1] === '@' || !markdown) return true;
  const isBeside = from === origin.skillFolder || origin.file.slice(0, origin.file.search(/[\\/][^\\/]*$/)) === from;
  return isBeside && path !== SKILL_FILE && !isProjectPage(path);
}

/** A changelog tells what something was called at the time. */
export const isChangelog = ({ origin }: Document): boolean => /CHANGELOG[^\\/]*$/i.test(origin.file);

/** Whether a reference surely means its target, so that a rename may change it without asking. */
export function isCertain({ document, reference, target }: IndexedReference): boolean {
  if (isPath(reference)) return isMeantPath(document, reference);
  if (target.isAmbiguous || reference.form === 'mention') return false;
  if (reference.form === 'link') return placeOfReference(document.markdown!, reference) === 'link';
  if (isChangelog(document)) return false;
  return reference.form !== 'slash' || isCall(document, reference);
}
