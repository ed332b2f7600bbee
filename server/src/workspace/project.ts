import { groupBy, unique } from '../base/collections';
import { UserError } from '../base/errors';
import type { Finding } from '../base/finding';
import { spanAt } from '../base/span';
import { runNow, type Task } from '../base/task';
import { isCasesFile } from '../cases/cases-file';
import { checkCasesFile } from '../cases/rules';
import { pathSpeller, type ShowPath } from '../catalog/describe';
import { hasFolder, type Catalog, type Entry, type SkillEntry } from '../catalog/model';
import { emptyScan, scanWorkspace, type WorkspaceScan } from '../catalog/scan';
import type { Setup } from '../catalog/view';
import { agentOf, AGENTS, DEFAULT_AGENT, hostOf } from '../hosts';
import type { Agent, Host } from '../hosts/host';
import { checkStoreFile } from '../hosts/outheis/rules';
import { findOutheis, type Outheis } from '../hosts/outheis/stores';
import { findOverlaps } from '../lint/descriptions/overlaps';
import { placingsOf } from '../lint/placings';
import { applyPolicy } from '../lint/policy';
import { unreadableFolder } from '../lint/rules/unreadable-file';
import { runRules } from '../lint/run-rules';
import { applySafeFixes } from '../lint/safe-fixes';
import type { LintOptions } from '../lint/skill-context';
import { mergeVerdicts } from '../lint/verdicts';
import type { FileStore } from '../platform/file-store';
import { ancestors, childOf, relativeWithSlashes } from '../platform/paths';
import { sourceOfText, type Source } from '../platform/source';
import type { System } from '../platform/system';
import type { Options, Settings, ViewName } from '../protocol/common';
import { SKILL_FILE } from '../skill/file-name';
import type { Skill } from '../skill/skill';
import { chosenTargets, detectedTargets, type Targets } from './agents-in-use';
import { readBaseline, withoutAccepted, type Baseline } from './baseline';
import { readConfig, type LoadedConfig } from './config';
import { invalidBaseline, invalidConfig } from './invalid-config';
import { judgesOf } from './judges';
import { appliesTo, RULE_IDS, ruleNamed } from './rules';
import { findingsInDocument, findingsInSkill } from './skill-checks';
import { startOf } from './start';

export type LoadedProject = Project & { readonly catalog: Catalog };

export const isLoaded = (project: Project): project is LoadedProject => project.catalog !== undefined;

/** One folder in which an agent would be started: its options, its catalog and its findings. */
export class Project {
  readonly config: LoadedConfig;
  readonly baseline: Baseline;
  /** What the skills are written for. */
  readonly host: Host;
  /** Whose catalog this is. */
  readonly agent: Agent;
  readonly setup: Setup;
  readonly lintOptions: LintOptions;
  readonly show: ShowPath;
  readonly outheis?: Outheis;
  /** The agents that its skills are for. Until `load` has run, only those that the user has named are known. */
  targets: Targets;
  /** The same folder as other agents see it. */
  private readonly siblings = new Map<Agent, Project>();
  /** Absent until `load` has run. */
  catalog?: Catalog;
  private scan: WorkspaceScan = emptyScan();
  private readonly checked = new Map<string, { source: Source; findings: Finding[] }>();
  private setupFindings?: Map<string, Finding[]>;

  /** `given` options, from flags or the editor's settings, beat the configuration file. */
  constructor(
    readonly files: FileStore,
    system: System,
    readonly folder: string,
    readonly given: Settings,
    /** The project of which this is another agent's view. */
    private readonly main?: Project,
  ) {
    this.config = main?.config ?? readConfig(files, folder);
    this.baseline = main?.baseline ?? readBaseline(files, this.config.folder);
    const option = <Key extends keyof Options>(key: Key): Options[Key] => given[key] ?? this.config.values[key];
    const listed = given.target ? undefined : option('targets');
    const target = listed?.length ? undefined : option('target');
    this.host = hostOf(target);
    this.agent = agentOf(target);
    const named = listed?.length ? listed : target && [this.agent.id];
    this.targets = named ? chosenTargets(named) : { agents: [this.agent], declared: [], areChosen: false };

    const { outheisDir, ...start } = startOf(files, system, folder, given, this.config);
    const { layout, tokensKeptByCompaction } = this.agent;
    // The context window is meant for the agent that the project is opened for.
    this.setup = layout.setUp(
      files.path,
      main && this.agent !== DEFAULT_AGENT ? { ...start, contextWindow: undefined } : start,
    );
    this.lintOptions = {
      tokenizer: option('tokenizer') ?? 'new',
      maxBodyTokens: option('maxBodyTokens') ?? DEFAULT_AGENT.tokensKeptByCompaction,
      tokensKeptByCompaction,
    };
    this.show = pathSpeller(files.path, this.setup);
    this.outheis = main ? main.outheis : findOutheis(files, this.setup, outheisDir);
  }

  /** The same project with the same options, on other files. */
  on(files: FileStore): Project {
    return new Project(files, this.setup.system, this.folder, this.given);
  }

  /** Reads all levels, and looks for further skills below `roots`. */
  *load(roots: readonly string[]): Task<LoadedProject> {
    const isAgentFolder = (folder: string): boolean =>
      AGENTS.some(({ layout }) => layout.readsFolderOf(this.files.path.join(folder, SKILL_FILE)));
    const options = { skipped: [this.setup.configDir], landmarks: DEFAULT_AGENT.layout.landmarks, isAgentFolder };
    this.scan = yield* scanWorkspace(this.files, roots, options);
    if (!this.targets.areChosen) this.targets = detectedTargets(this.files, this.setup, this.scan);
    return yield* this.rebuild();
  }

  /** Builds the catalog again after an edit, without searching the workspace. */
  *rebuild(): Task<LoadedProject> {
    const { files, setup, scan } = this;
    for (const sibling of this.main ? [] : this.siblings.values()) sibling.catalog = undefined;
    const catalog = yield* this.agent.catalog({ files, setup, scan, stock: () => this.as(DEFAULT_AGENT).catalog });
    // Done here, in slices, so that the next keystroke does not have to do it at once.
    if (this.files.watching) {
      yield* findOverlaps(catalog);
      for (const publication of catalog.publications) yield* findOverlaps(publication.catalog());
    }
    this.checked.clear();
    this.setupFindings = undefined;
    this.catalog = catalog;
    for (const agent of this.main ? [] : this.targets.agents)
      if (!this.viewOf(agent).catalog) yield* this.viewOf(agent).rebuild();
    return this as LoadedProject;
  }

  /** The same folder as `agent` sees it. */
  as(agent: Agent): LoadedProject {
    const view = this.viewOf(agent);
    return isLoaded(view) ? view : runNow(view.rebuild());
  }

  /** The views of the agents that judge a skill, or a file in its folder. */
  judgesOf(file: string): [Project, ...Project[]] {
    if (this.main) return this.main.judgesOf(file);
    const { agents, areChosen } = this.targets;
    if (areChosen && agents.length === 1 && agents[0] === this.agent) return [this];
    const catalogOf = (agent: Agent): Catalog | undefined =>
      agent === this.agent || agents.includes(agent) ? this.viewOf(agent).catalog : undefined;
    const judges = judgesOf(this.targets, catalogOf, this.skillFileOf(file));
    return judges.map((agent) => (this.catalog ? this.as(agent) : this.viewOf(agent))) as [Project, ...Project[]];
  }

  private viewOf(agent: Agent): Project {
    if (this.main) return this.main.viewOf(agent);
    if (agent === this.agent) return this;
    if (!this.siblings.has(agent))
      this.siblings.set(
        agent,
        new Project(this.files, this.setup.system, this.folder, { ...this.given, target: agent.id }, this),
      );
    return Object.assign(this.siblings.get(agent)!, { scan: this.scan, targets: this.targets });
  }

  /** The file as it is now, which may be ahead of the catalog. */
  skillAt(file: string): Skill {
    return this.agent.read(this.files.source(file));
  }

  entryOf(file: string): Entry {
    return this.catalog?.entryOf(file) ?? this.agent.looseEntry(this.files, file);
  }

  holdsSkill(file: string): boolean {
    if (this.outheis?.all.some((own) => own.file === file)) return false;
    return (
      this.agent.layout.isEntryPath(file) ||
      this.catalog?.entryOf(file) !== undefined ||
      this.scan.skillFiles.has(file) ||
      [...this.siblings.values()].some(({ catalog }) => catalog?.entryOf(file))
    );
  }

  relativePath(file: string): string {
    return relativeWithSlashes(this.files.path, this.config.folder, file);
  }

  /** The findings in skillwright's own files, whatever the configuration would silence. */
  ownFileProblems(): Finding[] {
    return [
      ...runRules([invalidConfig], this.config.file, { config: this.config, ruleIds: RULE_IDS }),
      ...runRules([invalidBaseline], this.baseline.file, this.baseline),
    ];
  }

  /** The settings files, manifests and folders in which something is wrong. */
  faultySetupFiles(): string[] {
    return [...(this.main ?? this).setupFindingsByFile().keys()];
  }

  findings(file: string, { withBaseline = true } = {}): Finding[] {
    if (this.main) return this.main.findings(file, { withBaseline });
    const source = this.files.source(file);
    if (this.checked.get(file)?.source !== source)
      this.checked.set(file, { source, findings: this.wantedFindings(source) });
    const { findings } = this.checked.get(file)!;
    if (!withBaseline || findings.length === 0) return findings;
    // A line stays accepted when it moves from a skill's own file to one of its documents.
    const accepted = unique([file, this.skillFileOf(file)]).flatMap(
      (each) => this.baseline.accepted[this.relativePath(each)] ?? [],
    );
    return withoutAccepted(findings, source.text, accepted);
  }

  /** The findings in a skill's files depend on each other's text. */
  forgetFindingsAround(file: string): void {
    const folder = this.ownerOf(file)?.baseDir;
    if (!folder) return;
    const start = folder + this.files.path.sep;
    for (const other of this.checked.keys()) if (other.startsWith(start)) this.checked.delete(other);
  }

  /** The text with all safe fixes applied. A file that is not UTF-8 stays, since writing it back would lose bytes. */
  fixedText(file: string, isChosen: (finding: Finding) => boolean = () => true): string {
    const source = this.files.source(file);
    if (source.encoding !== 'utf-8') return source.text;
    return applySafeFixes(source.text, (text) => this.wantedFindings({ ...source, text }).filter(isChosen));
  }

  /** All that the rules find in a skill that is written for `host`, before the configuration is heeded. */
  checkSkill(source: Source, host: Host): Finding[] {
    return findingsInSkill(this, source, this.entryOf(source.file), host);
  }

  /** The skill in whose folder a Markdown file lies. */
  ownerOf(file: string): Entry | undefined {
    const { files, catalog } = this;
    const folders = file.endsWith('.md') ? ancestors(files.path, files.path.dirname(file)) : [];
    const folder = folders.find((each) => catalog?.entryOf(childOf(files.path, each, SKILL_FILE)));
    return folder === undefined ? undefined : catalog?.entryOf(childOf(files.path, folder, SKILL_FILE));
  }

  /** For one of a skill's documents, the skill's own file. Any other file stands for itself. */
  skillFileOf(file: string): string {
    return this.holdsSkill(file) ? file : (this.ownerOf(file)?.file ?? file);
  }

  /** The findings that the configuration wants, at its severities. */
  rated(findings: readonly Finding[], { file, text }: Source): Finding[] {
    return findings.length === 0 ? [] : applyPolicy(findings, text, this.relativePath(file), this.config.values);
  }

  /** Whether the configuration leaves a rule on for a file. */
  wants(rule: string, file: string): boolean {
    const probe: Finding = { rule, file, span: spanAt(0, 0), message: '', severity: 'warning' };
    return this.rated([probe], sourceOfText(file, '')).length > 0;
  }

  private wantedFindings(source: Source): Finding[] {
    return this.rated(this.allFindings(source), source).sort((a, b) => a.span.start - b.span.start);
  }

  private allFindings(source: Source): Finding[] {
    const { files, outheis, show } = this;
    if (this.holdsSkill(source.file)) {
      const verdicts = this.judgesOf(source.file).map((judge, index) => {
        // A command file is no skill in any format, so only an agent can judge it.
        const entry = judge.entryOf(source.file);
        const host = entry.kind === 'command' ? judge.agent : judge.host;
        return { agent: host.name, findings: findingsInSkill(judge, source, entry, host, index === 0) };
      });
      return mergeVerdicts(verdicts);
    }
    const own = outheis?.all.find(({ file }) => file === source.file);
    if (outheis && own) return checkStoreFile({ files, outheis, own, source, show });
    if (isCasesFile(source.file)) return checkCasesFile(source);
    const [judge] = this.judgesOf(source.file);
    const owner = judge.ownerOf(source.file);
    const asDocument = owner ? findingsInDocument(judge, source.file, owner, judge.host) : [];
    return [...asDocument, ...(this.setupFindingsByFile().get(source.file) ?? [])];
  }

  private setupFindingsByFile(): Map<string, Finding[]> {
    if (this.setupFindings) return this.setupFindings;
    const all = [
      ...this.ownFileProblems(),
      ...this.scan.unread.flatMap((unread) => runRules([unreadableFolder], unread.folder, unread)),
    ];
    const ofAgents = (this.catalog ? this.targets.agents : []).flatMap((agent) => {
      const { catalog, host } = this.as(agent);
      return agent
        .checkSetup(this.files, catalog, this.show)
        .filter(({ rule }) => host === agent || appliesTo(host, ruleNamed(rule)));
    });
    const applicable = [...all, ...ofAgents];
    this.setupFindings = groupBy(applicable, ({ file }) => file);
    return this.setupFindings;
  }
}

/** The entry with the text as it is now, which may be ahead of the catalog. */
export const currentEntry = (project: Project, file: string): Entry => ({
  ...project.entryOf(file),
  skill: project.skillAt(file),
});

export function skillEntryAt(project: Project, file: string): SkillEntry {
  const entry = project.entryOf(file);
  if (!hasFolder(entry)) throw new UserError('This needs a skill with a folder of its own, not a command file.');
  return entry;
}

export const catalogIn = ({ catalog }: LoadedProject, view: ViewName = 'here'): Catalog =>
  view === 'here' ? catalog : catalog.asInstalled();

/** Whether the workspace has skills for others, and none that an agent would load in it. */
export const onlyPublishes = ({ catalog }: LoadedProject): boolean =>
  catalog.asInstalled().entries.length > 0 &&
  !catalog.loaded.some(
    ({ level, file, plugin }) => level === 'project' || plugin?.origin === 'plugin-dir' || catalog.publicationOf(file),
  );

/** A skill that is only written here, for others to install, is shown as they get it. */
export const viewOfFile = (project: LoadedProject, file: string): ViewName =>
  placingsOf(project.catalog, project.entryOf(file))[0].catalog?.view ?? 'here';

/** The view that the tree and the preview start on: the one that the user has switched to, or that of the first agent that has skills here. */
export function shownView(project: LoadedProject): LoadedProject {
  const wanted = AGENTS.find(({ id }) => id === project.given.shownAgent);
  const countIn = ({ catalog }: LoadedProject): number =>
    catalog.loaded.filter(({ level }) => level === 'project').length;
  const { agents, declared } = project.targets;
  const views = (wanted ? [wanted] : agents).map((agent) => project.as(agent));
  const isDeclared = ({ agent }: Project): number => Number(declared.includes(agent));
  const hasSkills = (view: LoadedProject): number => Number(countIn(view) > 0);
  return views.sort((a, b) => hasSkills(b) - hasSkills(a) || isDeclared(b) - isDeclared(a))[0] ?? project;
}

/** The view in which to show a skill: this one if its agent is among the skill's, or else that of the first that is. */
export function readerOf(view: LoadedProject, file: string): LoadedProject {
  const judges = view.judgesOf(file);
  const isMeant = view.given.shownAgent === view.agent.id || judges.some(({ agent }) => agent === view.agent);
  return isMeant ? view : view.as(judges[0].agent);
}
