import { groupBy, unique } from '../base/collections';
import { lazy, perParse } from '../base/memo';
import { type Catalog, type Entry, hasMarkdownFile, isReadOnly, pluginHolding } from '../catalog/model';
import { type Components, NO_COMPONENTS } from '../components/components';
import type { WorkspaceScan } from '../components/scan';
import { AGENTS } from '../hosts';
import type { Agent } from '../hosts/host';
import type { FileStore } from '../platform/file-store';
import { GitIgnores } from '../platform/git-ignores';
import { readJsonFile, wholeOf } from '../platform/json-file';
import { ancestors } from '../platform/paths';
import { isGeneratedName } from '../platform/private-files';
import { jsonDocument, markdownDocument, originOf } from '../references/documents';
import { configReferences, declarationReferences, type JsonReferences } from '../references/json';
import { pathsInRule, rulesOf } from '../references/markdown';
import type { Document, Origin, PathDialect } from '../references/model';
import { type IndexInput, ReferenceIndex } from '../references/reference-index';
import { SKILL_FILE } from '../skill/skill';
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
  readonly viewsInUse: readonly IndexedView[];
  viewsFor(file: string): readonly IndexedView[];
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
    .filter((entry) => !isReadOnly(entry) && hasMarkdownFile(entry))
    .flatMap(({ file, baseDir }) => [file, ...(baseDir ? markdownBelow(baseDir) : [])]);
}

/** Manifests, marketplaces, and skillwright's own configuration and baseline. */
function jsonDocumentsOf({ files, components = NO_COMPONENTS, config, baseline, primary }: IndexedProject): Document[] {
  const documentOf = (file: string, written: JsonReferences): Document =>
    jsonDocument(files, { file, role: 'json', catalog: primary.knownCatalog }, written, primary.agent.paths);
  const plugins = [...components.marketplaces.flatMap((each) => each.plugins), ...components.unlistedPlugins];
  const ofPlugins = plugins.flatMap(({ root, manifest, entry }) =>
    [manifest && wholeOf(manifest), entry].flatMap((part) =>
      part ? documentOf(part.json.file, declarationReferences(files.path, part, root)) : [],
    ),
  );
  const own = [config.file, baseline.file].flatMap((file) => readJsonFile(files, file) ?? []);
  return [...ofPlugins, ...own.map((json) => documentOf(json.file, configReferences(json, config.folder)))];
}

/** The hidden folders in which agents keep settings, commands and manifests. */
const AGENT_FOLDERS = new Set(
  AGENTS.flatMap(({ layout }) => [...layout.signs, ...layout.manifests, layout.skillsFolder])
    .map((place) => place.split('/')[0]!)
    .filter((name) => name.startsWith('.')),
);

/** Settings and manifests that are outside those folders, such as `opencode.json`. */
const AGENT_FILES = new Set(AGENTS.flatMap(({ layout }) => [...layout.signs, ...layout.manifests]));

const isAgentFolder = (name: string): boolean => AGENT_FOLDERS.has(name) || /^\..+-plugin$/.test(name);

/** Configuration that no host reads field by field, such as Codex's `agents/openai.yaml`. It is searched as text. */
function isAgentConfiguration({ path }: FileStore, file: string): boolean {
  if (!/\.(?:jsonc?|toml|ya?ml)$/.test(file)) return false;
  const [name = '', ...folders] = file.split(path.sep).slice(-3).reverse();
  return folders.some(isAgentFolder) || folders[0] === 'agents' || name === '.mcp.json' || AGENT_FILES.has(name);
}

/** The scanned files that are worth reading. An ignored folder holds build output or a copy, unless it is an agent's. */
function otherFilesOf(files: FileStore, { otherFiles }: WorkspaceScan): string[] {
  const ignores = new GitIgnores(files);
  const wanted = otherFiles.filter((file) => file.endsWith('.md') || isAgentConfiguration(files, file));
  return [...groupBy(wanted, (file) => files.path.dirname(file))]
    .filter(([folder]) => isAgentFolder(files.path.basename(folder)) || !ignores.isIgnored(folder, true))
    .flatMap(([, inFolder]) => inFolder);
}

/** Of the paths of one file, the one under which it is open in the editor, or else its real one. */
function preferredPath(files: FileStore, real: string, paths: readonly string[]): string {
  const ordered = paths.includes(real) ? [real, ...paths] : paths;
  return (paths.length > 1 && ordered.find((file) => files.inEditor(file))) || ordered[0]!;
}

/** The agents whose instructions a file holds. */
const agentsInstructedBy = ({ path }: FileStore, file: string): Agent[] =>
  AGENTS.filter(({ layout }) => layout.memoryFile === path.basename(file).replace(/\.(?:local|override)\./, '.'));

/** The documents hold parse results, so they are released with those. */
const caches = perParse<IndexedProject, Partial<Pick<IndexInput, 'documentsAt'>>>(() => ({}));

/** Gathers the files that hold references: skills with their documents, subagents, JSON, and all other Markdown. */
export function indexOf(project: IndexedProject): ReferenceIndex {
  const { files, folder, components = NO_COMPONENTS, primary: view } = project;
  const { agent, knownCatalog: catalog } = view;
  const dialect: PathDialect = {
    ...agent.paths,
    pathsOf: (skill) => [...rulesOf(skill).flatMap(pathsInRule), ...agent.paths.pathsOf(skill)],
  };
  // A snapshot is replaced when one of these files changes, so their references can be collected once.
  const others = lazy(() =>
    groupBy(
      [...(catalog ? agent.documentsOf(files, catalog) : []), ...jsonDocumentsOf(project)],
      ({ origin }) => origin.file,
    ),
  );

  /** Two agents may each have a skill of one name, so a name is looked up for the agent that reads the file. */
  const catalogFor = (readers: readonly IndexedView[]): Catalog | undefined =>
    readers.includes(view) ? catalog : (readers[0]?.knownCatalog ?? catalog);

  /**
   * Paths are resolved in the author's checkout, which the editor can open. Names are resolved in what users install.
   */
  function inSkill(file: string, entry: Entry, role: Origin['role']): Document {
    const installed = catalog?.publicationOf(entry.file)?.marketplaceCatalog();
    const names = installed ?? catalogFor(project.viewsFor(entry.file));
    const origin = { ...originOf({ entry, catalog }), file, role, catalog: names };
    return markdownDocument(files, agent.read(files.source(file)), origin, dialect, entry.skill);
  }

  function outsideSkills(file: string): Document {
    const agents = agentsInstructedBy(files, file);
    const plugin = catalog && pluginHolding(files.path, catalog.plugins, file);
    // The paths in an agent's configuration start beside its hidden folder.
    const hidden = ancestors(files.path, file).find((each) => isAgentFolder(files.path.basename(each)));
    const reads = ({ agent: each }: IndexedView): boolean =>
      agents.includes(each) || (hidden !== undefined && each.layout.signs.includes(files.path.basename(hidden)));
    const origin: Origin = {
      file,
      role: agents.length > 0 ? 'document' : 'other',
      project: hidden && !file.endsWith('.md') ? files.path.dirname(hidden) : folder,
      home: catalog?.setup.home,
      plugin,
      catalog: catalogFor(project.viewsInUse.filter(reads)),
    };
    return markdownDocument(files, agent.read(files.source(file)), origin, dialect);
  }

  function readDocumentsAt(file: string): readonly Document[] {
    if (project.isSkillFile(file)) return [inSkill(file, view.entryOf(file), 'skill')];
    const known = others().get(file);
    // A subagent is read again, with the paths in its `tools`.
    if (known)
      return known.map((each) => (each.markdown ? markdownDocument(files, each.markdown, each.origin, dialect) : each));
    const isMarkdown = file.endsWith('.md');
    if (!isMarkdown && !isAgentConfiguration(files, file)) return [];
    const owner = view.ownerOf(isMarkdown ? file : files.path.join(file, '..', SKILL_FILE));
    return [owner ? inSkill(file, owner, isMarkdown ? 'document' : 'other') : outsideSkills(file)];
  }
  const documentsAt = (file: string): readonly Document[] =>
    (caches(project).documentsAt ??= files.memoize(readDocumentsAt))(file);

  const byRealPath = lazy(() => {
    const skillFiles = unique(project.viewsInUse.flatMap(({ knownCatalog }) => skillFilesOf(files, knownCatalog)));
    const instructionFiles = AGENTS.map(({ layout }) => files.path.join(folder, layout.memoryFile));
    const personal = (catalog?.subagents() ?? []).filter(({ name }) => !name.includes(':')).map(({ file }) => file);
    const scanned = otherFilesOf(files, components.scan);
    const all = unique([...skillFiles, ...instructionFiles, ...others().keys(), ...personal, ...scanned]);
    return [...groupBy(all, (file) => files.realPath(file))];
  });
  const allFiles = (): string[] => byRealPath().map(([real, paths]) => preferredPath(files, real, paths));
  return new ReferenceIndex({ files, allFiles, documentsAt });
}
