import { getOrAdd, groupBy } from '../base/collections';
import type { Task } from '../base/task';
import { AGENTS } from '../hosts';
import type { FileStore } from '../platform/file-store';
import { absolute, isInside } from '../platform/paths';
import type { System } from '../platform/system';
import type { Settings } from '../protocol/common';
import { Project } from './project';

/** One of the editor's workspace folders. */
export interface Root {
  readonly folder: string;
  readonly settings: Settings;
}

export const isEntryPath = (file: string): boolean => AGENTS.some(({ layout }) => layout.isEntryPath(file));

const knows = ({ primary }: Project, file: string): boolean => primary.knownCatalog?.entryOf(file) !== undefined;

/**
 * Holds the current snapshot of a project. `folders` are its workspace folders, and empty if it exists only for open
 * files.
 */
interface Slot {
  project: Project;
  readonly folders: readonly string[];
}

/** The editor's projects: one for each workspace folder, and one for each other place from which a skill is open. */
export class Projects {
  private readonly ofFolders: Slot[] = [];
  private readonly external = new Map<string, Slot>();
  private readonly externalByFile = new Map<string, Slot>();
  private readonly home: string;

  constructor(
    private readonly files: FileStore,
    private readonly system: System,
    private readonly roots: readonly Root[],
    private readonly settings: Settings,
  ) {
    this.home = absolute(files.path, system.home, settings.home ?? '.', system.home);
    for (const [start, same] of groupBy(roots, (root) => this.startIn(root))) {
      const project = new Project(files, system, start, same[0]!.settings);
      this.ofFolders.push({ project, folders: same.map(({ folder }) => folder) });
    }
  }

  private get slots(): Slot[] {
    return [...this.ofFolders, ...this.external.values()];
  }

  get all(): Project[] {
    return this.slots.map(({ project }) => project);
  }

  /** The projects that the sidebar shows. Those of files outside the workspace are shown only if no folder is open. */
  get shown(): Project[] {
    return this.roots.length > 0 ? this.ofFolders.map(({ project }) => project) : this.all;
  }

  foldersFor(wanted: Project): readonly string[] {
    return this.ofFolders.find(({ project }) => project.folder === wanted.folder)?.folders ?? [];
  }

  /** The innermost project that contains the file, or else one that knows it from another level. */
  of(file: string): Project {
    const { path } = this.files;
    const innermost = (slots: Iterable<Slot>): Slot | undefined =>
      [...slots]
        .filter(({ project, folders }) => [project.folder, ...folders].some((each) => isInside(path, each, file)))
        .sort((a, b) => b.project.folder.length - a.project.folder.length)[0];
    const slot =
      innermost(this.ofFolders) ??
      this.externalByFile.get(file) ??
      this.slots.find(({ project }) => knows(project, file) || project.primary.ownerOf(file)) ??
      (isEntryPath(file) ? this.externalAt(this.ownFolderOf(file)) : innermost(this.external.values())) ??
      this.slots[0] ??
      this.externalAt(this.home);
    return slot.project;
  }

  *load(openFiles: Iterable<string>): Task<Projects> {
    const { files, roots } = this;
    for (const slot of this.ofFolders) slot.project = yield* slot.project.load(slot.folders);

    const isUnknown = (file: string): boolean => !this.all.some((project) => knows(project, file));
    const outside = [...openFiles].filter(
      (file) =>
        isEntryPath(file) &&
        files.kind(file) !== undefined && // the tab of a deleted skill stays open
        !roots.some(({ folder }) => isInside(files.path, folder, file)) &&
        isUnknown(file),
    );
    const byFolder = groupBy(outside, (file) => this.ownFolderOf(file));
    for (const [folder, own] of byFolder) if (folder !== this.home) yield* this.loadExternal(folder, own);
    // Every project knows the personal skills, so the home folder needs a project only for what is left.
    const left = (byFolder.get(this.home) ?? []).filter(isUnknown);
    if (left.length > 0 || this.all.length === 0) yield* this.loadExternal(this.home, left);
    return this;
  }

  /** Replaces each project with a new snapshot, after an edit that affects the catalogs. */
  *reload(): Task<void> {
    for (const slot of this.slots) slot.project = yield* slot.project.reload();
  }

  private *loadExternal(folder: string, openFiles: readonly string[]): Task<void> {
    const slot = this.externalAt(folder);
    slot.project = yield* slot.project.load(openFiles);
    for (const file of openFiles) this.externalByFile.set(file, slot);
  }

  private externalAt(folder: string): Slot {
    const { files, system, settings } = this;
    const start = this.roots.length > 0 ? folder : this.startIn({ folder, settings });
    return getOrAdd(this.external, start, () => ({
      project: new Project(files, system, start, settings),
      folders: [],
    }));
  }

  private startIn({ folder, settings }: Root): string {
    return absolute(this.files.path, folder, settings.project ?? '.', this.system.home);
  }

  private ownFolderOf(file: string): string {
    const { files } = this;
    const [byPath] = AGENTS.flatMap(({ layout }) => layout.projectOf(files.path, file) ?? []);
    return byPath ?? files.gitRoot(files.path.dirname(file)) ?? this.home;
  }
}
