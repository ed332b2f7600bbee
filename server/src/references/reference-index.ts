import type { Span } from '../base/span';
import { anchorOf } from '../markdown/sections';
import type { FileStore } from '../platform/file-store';
import { isInside } from '../platform/paths';
import { structureOf } from '../skill/structure';
import { type Document, isPath, type NameReference, type Reference, type ResolvedPath } from './model';
import { type NameScope, resolveSkill, widestCatalog } from './resolve';

/** What a reference leads to. A tool has no file. */
export interface Target {
  readonly kind: 'file' | NameReference['kind'];
  readonly file?: string;
  /** The anchor of a heading, or the name of a tool. */
  readonly name?: string;
  /** Where a heading is in its file. */
  readonly span?: Span;
}

export interface IndexedReference {
  readonly document: Document;
  readonly reference: Reference;
  readonly target: Target;
}

/** What the index is built from. */
export interface IndexInput {
  readonly files: FileStore;
  /** Every file that can hold references, and that the author may change. */
  allFiles(): readonly string[];
  /** A JSON file can be several documents, such as a manifest and the hooks in it. */
  documentsAt(file: string): readonly Document[];
}

/**
 * Answers "where does this lead?" and "what points here?" for a whole project. It keeps no table of its own: documents
 * are cached by their text, so the answers always reflect unsaved edits.
 */
export class ReferenceIndex {
  constructor(private readonly input: IndexInput) {}

  pathsIn(file: string): ResolvedPath[] {
    return this.input.documentsAt(file).flatMap(({ paths }) => paths);
  }

  /** The references in a file that lead somewhere, or that are evidently meant to. */
  referencesIn(file: string): IndexedReference[] {
    return this.input.documentsAt(file).flatMap((document) =>
      [...document.paths, ...document.names()].flatMap((reference) => {
        const target = this.targetOf(document, reference);
        return target ? [{ document, reference, target }] : [];
      }),
    );
  }

  /**
   * The references to a target. Those to a folder include the ones to anything inside it. `word` is a piece of text
   * that every wanted reference contains, so that most files need not be parsed.
   */
  referencesTo(wanted: Target, word = ''): IndexedReference[] {
    const { files } = this.input;
    const isSameFile = (file: string | undefined): boolean => {
      if (file === undefined || wanted.file === undefined) return file === wanted.file;
      return wanted.kind === 'file' ? isInside(files.path, wanted.file, file) : file === wanted.file;
    };
    return this.input
      .allFiles()
      .filter((file) => files.source(file).text.includes(word))
      .flatMap((file) => this.referencesIn(file))
      .filter(({ target }) => target.kind === wanted.kind && target.name === wanted.name && isSameFile(target.file));
  }

  private targetOf(document: Document, reference: Reference): Target | undefined {
    if (isPath(reference)) return reference.target ? { kind: 'file', file: reference.target } : undefined;
    const { kind, name } = reference;
    if (kind === 'tool') return { kind, name };
    if (kind === 'heading') return this.headingOf(document, reference);
    const { catalog } = document.origin;
    const file = catalog && fileOfName({ ...document.origin, catalog }, reference);
    return file ? { kind, file } : undefined;
  }

  private headingOf(document: Document, { name, path }: NameReference): Target | undefined {
    const file = path ? document.paths.find(({ start }) => start === path.start)?.target : document.origin.file;
    const markdown = file && this.input.documentsAt(file)[0]?.markdown;
    const section = markdown && structureOf(markdown).sections.find(({ title }) => anchorOf(title) === name);
    return section ? { kind: 'heading', file, name, span: section.heading } : undefined;
  }
}

function fileOfName(scope: NameScope, { kind, name }: NameReference): string | undefined {
  if (kind === 'skill') return resolveSkill(scope, name)?.file;
  const catalog = widestCatalog(scope);
  if (kind === 'subagent') return catalog.subagents().find((subagent) => subagent.name === name)?.file;
  const plugin = catalog.plugins.find((each) => each.name === name.split('@')[0]);
  return plugin && (plugin.manifestFile ?? plugin.root);
}
