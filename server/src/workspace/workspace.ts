import { runInSlices, sleep, type Task } from '../base/task';
import { FileStore } from '../platform/file-store';
import type { FileSystem } from '../platform/file-system';
import type { System } from '../platform/system';
import type { Settings } from '../protocol/common';
import { eachFileToCheck, prepareChecks } from './file-kinds';
import type { Project } from './project';
import { isEntryPath, Projects, type Root } from './projects';
import { isAffectedBy } from './watching';

/** A keystroke is checked at once against the last catalog. The catalog follows after this pause. */
const CATALOG_DEBOUNCE_MS = 150;

/** A steady stream of changes on disk, as during a build, delays a rescan by no more than this. */
const LONGEST_DELAY_MS = 1000;

/** What has to be computed again, from the least to the most. */
const UPDATES = ['nothing', 'views', 'catalog', 'disk'] as const;
type Update = (typeof UPDATES)[number];

export interface WorkspaceListener {
  /** The catalogs or an open document have changed. */
  onSettled(): void;
  onError(error: unknown): void;
  /** Resolves once all messages so far have gone out. */
  whenSent(): Promise<void>;
}

/** Keeps the editor's projects up to date. */
export class Workspace {
  readonly files: FileStore;
  readonly openFiles = new Set<string>();
  projects: Projects;
  private roots?: readonly Root[];
  private settings: Settings = {};
  private pending: Update = 'nothing';
  private timer?: ReturnType<typeof setTimeout>;
  private work = Promise.resolve();
  private lastKeystroke = -Infinity;
  /** When the first change on disk came in that no rescan has picked up yet. */
  private diskChangedAt?: number;

  constructor(
    disk: FileSystem,
    private readonly system: System,
    private readonly listener: WorkspaceListener,
  ) {
    this.files = new FileStore(disk, true);
    this.projects = this.newProjects();
  }

  /** `settings` apply to files outside all roots. */
  configure(roots: readonly Root[], settings: Settings): void {
    const isFirst = this.roots === undefined;
    this.roots = roots;
    this.settings = settings;
    // Projects without a catalog can check a document already, so its first findings wait for no scan.
    if (isFirst) this.projects = this.newProjects();
    this.schedule('disk', 0);
  }

  edit(file: string, text: string): void {
    const isNew = !this.openFiles.has(file);
    const before = this.catalogTextOf(file);
    this.openFiles.add(file);
    if (!isNew) this.lastKeystroke = performance.now();
    this.files.setUnsaved(file, text);
    const isUnknown = isNew && isEntryPath(file) && !this.projectOf(file).primary.knownCatalog?.entryOf(file);
    if (isUnknown) this.schedule('disk');
    else if (before === this.catalogTextOf(file)) this.schedule('views');
    else this.schedule(this.files.path.basename(file).startsWith('.skillwright') ? 'disk' : 'catalog');
  }

  close(file: string): void {
    const isExternal = this.projects.foldersFor(this.projectOf(file)).length === 0;
    const before = this.catalogTextOf(file);
    this.openFiles.delete(file);
    this.files.dropUnsaved(file);
    const isConfiguration = this.files.path.basename(file).startsWith('.skillwright');
    if (isExternal || isConfiguration) this.schedule('disk');
    else this.schedule(before === this.catalogTextOf(file) ? 'views' : 'catalog');
  }

  diskChanged(changes?: readonly { file: string; isNew: boolean }[]): void {
    const matters =
      !changes ||
      changes.length > 100 ||
      changes.some(({ file, isNew }) => isAffectedBy(this.projectOf(file), file, isNew));
    if (!matters) return;
    this.diskChangedAt ??= performance.now();
    this.schedule('disk', Math.min(CATALOG_DEBOUNCE_MS, this.diskChangedAt + LONGEST_DELAY_MS - performance.now()));
  }

  projectOf(file: string): Project {
    return this.projects.of(file);
  }

  /** Resolves once all that is known to have changed has been read. */
  settled(): Promise<void> {
    clearTimeout(this.timer);
    this.work = this.work.then(() => this.update()).catch((error: unknown) => this.listener.onError(error));
    return this.work;
  }

  async settledProjectOf(file: string): Promise<Project> {
    await this.settled();
    const project = this.projectOf(file);
    return project.components ? project : runInSlices(project.load([]));
  }

  async settledProjects(): Promise<Project[]> {
    await this.settled();
    return this.projects.shown.filter(({ components }) => components);
  }

  /** The files whose findings the editor shows, open or not. Those of other levels are not among them. */
  *reportedFiles(): Iterable<string | undefined> {
    for (const project of this.projects.shown.filter(({ components }) => components))
      if (project.given.problems !== 'open-files') yield* eachFileToCheck(project, this.projects.foldersFor(project));
  }

  /** Runs long work in slices. It pauses while the author types, and until queued messages have been sent. */
  inBackground<T>(task: Task<T>): Promise<T> {
    return runInSlices(task, async () => {
      await this.listener.whenSent();
      await this.typingPaused();
    });
  }

  async typingPaused(): Promise<void> {
    const typingLeft = (): number => this.lastKeystroke + CATALOG_DEBOUNCE_MS - performance.now();
    while (typingLeft() > 0) await sleep(typingLeft());
  }

  /** The part of a document that the catalog depends on. Typing in a skill's body leaves it the same. */
  private catalogTextOf(file: string): string {
    const project = this.projectOf(file);
    const source = this.files.source(file);
    // The lines of outheis's files are checked against each other.
    if (project.outheis?.all.some((own) => own.file === file)) return source.text;
    if (!file.endsWith('.md')) return /\.js(?:on)?$/.test(file) ? source.text : '';
    const { agent } = project.primary;
    const isSkill = project.isSkillFile(file);
    if (!isSkill && !agent.layout.isSubagentPath(file)) return '';
    const skill = agent.read(source);
    return source.text.slice(0, skill.bodyStart) + (isSkill ? agent.descriptionOf(skill) : '');
  }

  private schedule(update: Update, delay = CATALOG_DEBOUNCE_MS): void {
    if (UPDATES.indexOf(update) > UPDATES.indexOf(this.pending)) this.pending = update;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.settled(), delay);
  }

  private newProjects(): Projects {
    return new Projects(this.files, this.system, this.roots ?? [], this.settings);
  }

  private async update(): Promise<void> {
    const { pending } = this;
    this.pending = 'nothing';
    this.diskChangedAt = undefined;
    if (pending === 'disk') {
      this.files.refresh();
      this.projects = await runInSlices(this.newProjects().load(this.openFiles));
    } else if (pending === 'catalog') {
      await this.inBackground(this.projects.reload());
    }
    if (pending === 'disk')
      for (const project of this.projects.shown.filter(({ components }) => components))
        await runInSlices(prepareChecks(project));
    if (pending !== 'nothing') this.listener.onSettled();
  }
}
