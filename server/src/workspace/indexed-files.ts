import { groupBy, unique } from '../base/collections';
import { lazy } from '../base/memo';
import { type Catalog, type Entry, isReadOnly } from '../catalog/model';
import { type Components, NO_COMPONENTS } from '../components/components';
import { AGENTS } from '../hosts';
import type { Agent } from '../hosts/host';
import type { FileStore } from '../platform/file-store';
import { readJsonFile, wholeOf } from '../platform/json-file';
import { isGeneratedName } from '../platform/private-files';
import { jsonDocument, markdownDocument, originOf } from '../references/documents';
import { configReferences, declarationReferences, type JsonReferences } from '../references/json';
import type { Document, Origin } from '../references/model';
import { ReferenceIndex } from '../references/reference-index';
import type { Baseline } from './baseline';
import type { LoadedConfig } from './config';

/** What the index needs of an agent's view. */
interface IndexedView {
  readonly agent: Agent;
  readonly knownCatalog: Catalog | undefined;
  entryOf(file: string): Entry;
  ownerOf(file: string): Entry | undefined;
}

/** What it needs of a project. */
interface IndexedProject {
  readonly files: FileStore;
  readonly folder: string;
  readonly components?: Components;
  readonly config: LoadedConfig;
  readonly baseline: Baseline;
  readonly primary: IndexedView;
  isSkillFile(file: string): boolean;
}

/** The Markdown files of all skills and commands that the author may change. */
function skillFilesOf(files: FileStore, catalog: Catalog | undefined): string[] {
  const markdownBelow = (folder: string): string[] =>
    files
      .filesBelow(folder, (name) => name.startsWith('.') || isGeneratedName(name))
      .filter((name) => name.endsWith('.md'))
      .map((name) => files.path.join(folder, name));
  return (catalog?.entries ?? [])
    .filter((entry) => !isReadOnly(entry) && !entry.declared?.isInline)
    .flatMap(({ file, baseDir }) => (baseDir ? markdownBelow(baseDir) : [file]));
}

/** Manifests, marketplaces, and skillwright's own configuration and baseline. */
function jsonDocumentsOf({ files, components = NO_COMPONENTS, config, baseline, primary }: IndexedProject): Document[] {
  const documentOf = (file: string, written: JsonReferences): Document =>
    jsonDocument(files, { file, role: 'json', catalog: primary.knownCatalog }, written, primary.agent.paths);
  const plugins = [...components.marketplaces.flatMap((each) => each.plugins), ...components.unlistedPlugins];
  const ofPlugins = plugins.flatMap(({ root, manifest, entry }) =>
    [manifest && wholeOf(manifest), entry].flatMap((part) =>
      part ? documentOf(part.json.file, declarationReferences(part, root)) : [],
    ),
  );
  const own = [config.file, baseline.file].flatMap((file) => readJsonFile(files, file) ?? []);
  return [...ofPlugins, ...own.map((json) => documentOf(json.file, configReferences(json, config.folder)))];
}

/** Gathers the files that hold references: skills with their documents, instruction files, subagents and JSON. */
export function indexOf(project: IndexedProject): ReferenceIndex {
  const { files, folder, primary: view } = project;
  const { agent, knownCatalog: catalog } = view;
  const instructionFiles = unique(AGENTS.map(({ layout }) => files.path.join(folder, layout.memoryFile)));
  // A snapshot is replaced when one of these files changes, so their references can be collected once.
  const others = lazy(() =>
    groupBy(
      [...(catalog ? agent.documentsOf(files, catalog) : []), ...jsonDocumentsOf(project)],
      ({ origin }) => origin.file,
    ),
  );

  /**
   * Paths are resolved in the author's checkout, which the editor can open. Names are resolved in what users install.
   */
  function inSkill(file: string, entry: Entry, role: Origin['role']): Document {
    const installed = catalog?.publicationOf(entry.file)?.marketplaceCatalog();
    const origin = { ...originOf({ entry, catalog }), file, role, catalog: installed ?? catalog };
    return markdownDocument(files, agent.read(files.source(file)), origin, agent.paths, entry.skill);
  }

  const documentsAt = files.memoize((file: string): readonly Document[] => {
    if (project.isSkillFile(file)) return [inSkill(file, view.entryOf(file), 'skill')];
    const owner = view.ownerOf(file);
    if (owner) return [inSkill(file, owner, 'document')];
    if (!instructionFiles.includes(file)) return others().get(file) ?? [];
    const origin: Origin = { file, role: 'document', project: folder, catalog };
    return [markdownDocument(files, agent.read(files.source(file)), origin, agent.paths)];
  });
  const allFiles = lazy(() => unique([...skillFilesOf(files, catalog), ...instructionFiles, ...others().keys()]));
  return new ReferenceIndex({ files, allFiles, documentsAt });
}
