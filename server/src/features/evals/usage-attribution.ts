// A transcript names a skill by its command, and different projects may have different skills under one name.
import path from 'node:path';
import { perText } from '../../base/memo';
import { runNow } from '../../base/task';
import type { Entry } from '../../catalog/model';
import { NO_COMPONENTS } from '../../components/components';
import { disk } from '../../platform/disk';
import { FileStore } from '../../platform/file-store';
import { isInside } from '../../platform/paths';
import type { SkillUse } from '../../traces/uses';
import type { AgentView } from '../../workspace/project';

/** The real path of a place. All linked work trees of a repository give the path in its main checkout. */
function canonicalPath(files: FileStore, place: string): string {
  const real = files.realPath(place);
  const root = files.gitRoot(real);
  if (!root || files.kind(path.join(root, '.git')) !== 'file') return real;
  const [, main] = /^gitdir: (.*)[\\/]\.git[\\/]worktrees[\\/]/.exec(files.source(path.join(root, '.git')).text) ?? [];
  return main ? path.join(files.realPath(path.resolve(root, main)), path.relative(root, real)) : real;
}

/** Tells which of a project's skills a recorded use belongs to. */
export class UsageAttribution {
  /** Not the project's own store, which would keep what it read of other projects without watching them. */
  private readonly files = new FileStore(disk);
  private readonly canonical = perText((place) => canonicalPath(this.files, place));
  private readonly byPlace = new Map<string, Entry>();

  constructor(private readonly view: AgentView) {
    // Where links lead to one file, the entry that loads comes last and wins.
    for (const entry of [...view.catalog.entries, ...view.catalog.loaded])
      if (!entry.plugin) this.byPlace.set(this.canonical(entry.baseDir ?? entry.file), entry);
  }

  /** A session that does not record its folder is taken to be of this project. */
  isInProject(folder: string | undefined): boolean {
    return folder === undefined || isInside(path, this.canonical(this.view.project.folder), this.canonical(folder));
  }

  /** Undefined if the skill that was used is none of this project's. */
  fileOf(use: SkillUse, startFolder: string | undefined): string | undefined {
    const { name, baseDir, cwd } = use;
    const recorded = baseDir === undefined ? undefined : this.byPlace.get(this.canonical(baseDir));
    if (recorded) return recorded.file;
    const named = this.lookUp(name);
    if (!named) return undefined;
    // Each version of a plugin has its own folder, so only the name identifies its skills.
    if (named.plugin && name === named.command) return named.file;

    const isHere = this.isInProject(startFolder);
    const loaded = this.loadedIn(startFolder, name) ?? this.loadedIn(cwd, name);
    if (baseDir !== undefined && !loaded?.plugin) {
      const hasMoved = !this.files.kind(baseDir) && (isHere || named.level === 'workspace');
      if (!hasMoved) return this.publishedAs(name, path.join(baseDir, 'SKILL.md'));
    }
    // The skill that loaded is not recorded, or is gone, so today's files decide.
    if (!loaded) return isHere || named.level !== 'project' ? named.file : undefined;
    if (loaded.plugin) return this.lookUp(loaded.command)?.file;
    return this.byPlace.get(this.canonical(loaded.baseDir ?? loaded.file))?.file ?? this.publishedAs(name, loaded.file);
  }

  private lookUp(name: string): Entry | undefined {
    const { catalog } = this.view;
    return catalog.lookUp(name) ?? catalog.asInstalled().lookUp(name);
  }

  private readonly catalogIn = perText((folder) => {
    const { agent, setup } = this.view;
    const start = { ...setup, project: folder, pluginDirs: [], addDirs: [] };
    return runNow(
      agent.catalog({ ...this.view.catalogInput, files: this.files, setup: start, components: NO_COMPONENTS }),
    );
  });

  /** What the name runs today in a session that is started in that folder. */
  private loadedIn(folder: string | undefined, name: string): Entry | undefined {
    return folder !== undefined && path.isAbsolute(folder) ? this.catalogIn(folder).lookUp(name) : undefined;
  }

  /** A skill that this workspace publishes is used as a copy elsewhere, which is recognised by its description. */
  private publishedAs(name: string, copy: string): string | undefined {
    const published = this.view.catalog.asInstalled().lookUp(name);
    const { description } = this.view.agent.read(this.files.source(copy));
    return published?.skill.description === description ? published?.file : undefined;
  }
}
