// A `Project` is an immutable snapshot of one folder: its configuration, its components and its index of references.
// An `AgentView` is that project as one agent sees it. After a change that affects them, both are replaced.
import { getOrAdd, unique } from '../base/collections';
import { forgetParses } from '../base/memo';
import { runNow, sharedTask, type Task } from '../base/task';
import type { Catalog, CatalogInput, Entry, Setup, ShowPath, StartOptions } from '../catalog/model';
import { pathShortener } from '../catalog/names';
import { type Components, findComponents, NO_COMPONENTS } from '../components/components';
import { manifestsAt } from '../components/manifests';
import { scanWorkspace, type WorkspaceScan } from '../components/scan';
import { AGENTS, FALLBACK_AGENT, HOSTS, SHARED_ROUTE } from '../hosts';
import type { Agent, Host } from '../hosts/host';
import { findOutheis, type Outheis } from '../hosts/outheis/stores';
import type { Installation, Route } from '../hosts/route';
import type { LintOptions } from '../lint/context';
import { findOverlaps } from '../lint/descriptions/overlaps';
import type { FileStore } from '../platform/file-store';
import { ancestors, childOf, isInside, relativeWithSlashes } from '../platform/paths';
import type { System } from '../platform/system';
import type { Options, Settings } from '../protocol/common';
import type { ReferenceIndex } from '../references/reference-index';
import { type Skill, SKILL_FILE } from '../skill/skill';
import { type Baseline, readBaseline } from './baseline';
import { type LoadedConfig, readConfig, startOf } from './config';
import { indexOf } from './indexed-files';
import { agentsForSkill, chosenTargets, detectedTargets, type Targets } from './targets';

/**
 * The default for `maxBodyTokens`. It is what the strictest known agent keeps of a body when it compacts a
 * conversation.
 */
const DEFAULT_MAX_BODY_TOKENS = 5000;

export class Project {
  readonly config: LoadedConfig;
  readonly baseline: Baseline;
  readonly start: StartOptions;
  readonly targets: Targets;
  readonly outheis?: Outheis;
  /** The view of the agent that `--target` names, or else that of the fallback agent. */
  readonly primary: AgentView;
  private readonly views = new Map<Agent, AgentView>();
  private readonly installations = new Map<Route, Installation>();
  private index?: ReferenceIndex;
  private inUse?: readonly AgentView[];

  /**
   * `given` options come from flags or the editor's settings, and override the configuration file. Without `components`
   * the workspace has not been scanned yet. Such a project can already check a single file, but knows no catalog.
   */
  constructor(
    readonly files: FileStore,
    system: System,
    readonly folder: string,
    readonly given: Settings,
    readonly components?: Components,
  ) {
    this.config = readConfig(files, folder);
    this.baseline = readBaseline(files, this.config.folder);
    const { outheisDir, ...start } = startOf(files, system, folder, given, this.config);
    this.start = start;

    const listed = given.target ? [] : (this.option('targets') ?? []);
    const target = listed.length > 0 ? undefined : this.option('target');
    // A format such as `spec` loads nothing, so skills that are written for it are shown as the fallback agent loads
    // them.
    const agent = AGENTS.find(({ id }) => id === target) ?? FALLBACK_AGENT;
    const chosen = target ? [agent.id] : listed;
    this.targets =
      chosen.length > 0 ? chosenTargets(chosen) : detectedTargets(files, start, components ?? NO_COMPONENTS);
    this.primary = new AgentView(this, agent, HOSTS.find(({ id }) => id === target) ?? agent, true);
    this.views.set(agent, this.primary);
    this.outheis = findOutheis(files, this.primary.setup, outheisDir);
  }

  /** What points at what, in all files of the project. */
  get references(): ReferenceIndex {
    return (this.index ??= indexOf(this));
  }

  /**
   * The folder that users install from. That is the root of the checkout, unless the project is a marketplace, an
   * extension or a collection of its own further down.
   */
  get repository(): string {
    const { files, start, components } = this;
    const folder = this.checkedFolder();
    const root = files.gitRoot(folder);
    if (root === undefined || root === folder || root === start.home) return folder;
    const standsAlone =
      manifestsAt(files, folder).some(({ kind, format }) => kind === 'marketplace' || format === 'gemini') ||
      components?.packages.some(({ repository }) => repository === folder);
    return standsAlone ? folder : root;
  }

  /** The project's folder, unless all that was asked for is in another repository, as with `check ../other`. */
  private checkedFolder(): string {
    const { files, folder, components } = this;
    const [place, another] = unique((components?.scan.roots ?? []).map((root) => files.gitRoot(root) ?? root));
    if (place === undefined || another !== undefined || isInside(files.path, place, folder)) return folder;
    const isRepository =
      files.gitRoot(place) !== undefined ||
      !isInside(files.path, folder, place) ||
      manifestsAt(files, place).some(({ kind }) => kind === 'marketplace');
    return isRepository && files.kind(place) === 'folder' ? place : folder;
  }

  /** What a new user gets by a route. It is worked out on first use. */
  installationBy(route: Route): Installation {
    const catalog = (): Catalog => this.viewOf(AGENTS.find((agent) => agent.route === route)!).catalog;
    const { files, installations } = this;
    return getOrAdd(installations, route, () => route.install({ files, repository: this.repository, catalog }));
  }

  option<Key extends keyof Options>(key: Key): Options[Key] {
    return this.given[key] ?? this.config.values[key];
  }

  viewOf(agent: Agent): AgentView {
    // The context window is meant for the agent that the project is opened for, or for the one that JSON output shows.
    return getOrAdd(this.views, agent, () => new AgentView(this, agent, agent, agent === FALLBACK_AGENT));
  }

  /** The primary view and those of all agents in use. */
  get viewsInUse(): readonly AgentView[] {
    return (this.inUse ??= unique([this.primary, ...this.targets.agents.map((agent) => this.viewOf(agent))]));
  }

  /**
   * Scans the workspace below `roots`, and returns a new snapshot. With `files`, it is one of other files, such as a
   * git revision.
   */
  *load(roots: readonly string[], files = this.files): Task<Project> {
    const isAgentFolder = (folder: string): boolean =>
      AGENTS.some(({ layout }) => layout.ownsFolderOf(files.path.join(folder, SKILL_FILE)));
    const scan = yield* scanWorkspace(files, roots, { skipped: [this.primary.setup.configDir], isAgentFolder });
    return yield* this.snapshotOf(files, scan);
  }

  /** A new snapshot after an edit to frontmatter or a manifest. It reuses the scan, since no file has come or gone. */
  *reload(files = this.files): Task<Project> {
    return this.components ? yield* this.snapshotOf(files, this.components.scan) : this;
  }

  private *snapshotOf(files: FileStore, scan: WorkspaceScan): Task<Project> {
    const { folder, given, start } = this;
    const belongsToAgent = (place: string): boolean =>
      place === start.home ||
      isInside(files.path, this.primary.setup.configDir, place) ||
      /[\\/]\.[\w-]+[\\/]skills(?:[\\/]|$)/.test(place) ||
      AGENTS.some(({ layout }) => layout.skillsFolder === `${files.path.basename(place)}/skills`);
    const components = yield* findComponents({
      files,
      platform: start.system.platform,
      project: folder,
      scan,
      belongsToAgent,
    });
    const project = new Project(files, start.system, folder, given, components);
    for (const view of project.viewsInUse) yield* view.prepare();
    return project;
  }

  /** Whether a file is a skill or a command for any agent. */
  isSkillFile(file: string): boolean {
    if (this.outheis?.all.some((own) => own.file === file)) return false;
    return (
      this.primary.agent.layout.isEntryPath(file) ||
      this.components?.scan.skillFiles.has(file) === true ||
      this.viewsInUse.some(({ knownCatalog }) => knownCatalog?.entryOf(file))
    );
  }

  /** For one of a skill's documents, the skill's own file. Any other file stands for itself. */
  skillFileOf(file: string): string {
    return this.isSkillFile(file) ? file : (this.primary.ownerOf(file)?.file ?? file);
  }

  /** The views of the agents whose rules apply to a skill, or to a file in its folder. */
  viewsFor(file: string): [AgentView, ...AgentView[]] {
    const skillFile = this.skillFileOf(file);
    const entryIn = (agent: Agent): Entry | undefined =>
      this.viewsInUse.find((view) => view.agent === agent)?.knownCatalog?.entryOf(skillFile);
    const agents = agentsForSkill(this, skillFile, entryIn);
    return agents.map((agent) => this.viewOf(agent)) as [AgentView, ...AgentView[]];
  }

  /**
   * Frees all that was parsed, and the texts in a skill's folder, so that a command's memory does not grow with every
   * skill that it has checked. The findings stay. The editor keeps everything, since it will be asked again.
   */
  release(baseDir?: string): void {
    const { files } = this;
    if (files.watching) return;
    files.release((file) => baseDir !== undefined && isInside(files.path, baseDir, file) && !this.isSkillFile(file));
    forgetParses();
  }

  /** A path as the configuration and the baseline write it. */
  relativePath(file: string): string {
    return relativeWithSlashes(this.files.path, this.config.folder, file);
  }
}

export class AgentView {
  readonly files: FileStore;
  readonly setup: Setup;
  readonly lintOptions: LintOptions;
  readonly show: ShowPath;
  private builtCatalog?: Catalog;

  constructor(
    readonly project: Project,
    readonly agent: Agent,
    /** What the skills are written for. That is the agent, unless the target is a format. */
    readonly host: Host,
    /** Whether the `contextWindow` option applies to this agent. */
    readonly takesContextWindow: boolean,
  ) {
    const { files, start } = project;
    this.files = files;
    this.setup = agent.layout.setUp(files.path, takesContextWindow ? start : { ...start, contextWindow: undefined });
    this.lintOptions = {
      tokenizer: project.option('tokenizer') ?? 'new',
      maxBodyTokens: project.option('maxBodyTokens') ?? DEFAULT_MAX_BODY_TOKENS,
      maxDescriptionChars: project.option('maxDescriptionChars'),
      tokensKeptByCompaction: agent.tokensKeptByCompaction,
    };
    this.show = pathShortener(files.path, this.setup);
  }

  /** What its catalog is built from. */
  get catalogInput(): CatalogInput {
    const { files, setup, project } = this;
    const { components = NO_COMPONENTS, repository } = project;
    const copiedSkills = (): string[] => project.installationBy(SHARED_ROUTE).skills.map(({ file }) => file);
    return { files, setup, components, repository, copiedSkills };
  }

  private readonly buildCatalog = sharedTask(() => this.agent.catalog(this.catalogInput));

  /** What the agent loads. It is built on first use, unless `prepare` has done that. */
  get catalog(): Catalog {
    return (this.builtCatalog ??= runNow(this.buildCatalog()));
  }

  /** Undefined until the workspace has been scanned, so that the first findings in an open file need not wait. */
  get knownCatalog(): Catalog | undefined {
    return this.project.components && this.catalog;
  }

  /** Does the slow work in slices, so that the next keystroke does not have to do it at once. */
  *prepare(): Task<void> {
    const catalog = yield* this.buildCatalog();
    if (!this.files.watching) return;
    yield* findOverlaps(catalog);
    for (const publication of catalog.publications) yield* findOverlaps(publication.catalog());
  }

  /** The file as it is now, which may be ahead of the catalog. */
  skillAt(file: string): Skill {
    return this.agent.read(this.files.source(file));
  }

  entryOf(file: string): Entry {
    return this.knownCatalog?.entryOf(file) ?? this.agent.looseEntry(this.files, file);
  }

  /** The skill in whose folder a Markdown file is. */
  ownerOf(file: string): Entry | undefined {
    const { files, knownCatalog } = this;
    for (const folder of file.endsWith('.md') ? ancestors(files.path, files.path.dirname(file)) : []) {
      const entry = knownCatalog?.entryOf(childOf(files.path, folder, SKILL_FILE));
      if (entry) return entry;
    }
    return undefined;
  }
}
