// A catalog is what one agent loads, either on this machine or for a user who installs what the repository publishes.
// This folder has the types and helpers that all agents share. Each agent in hosts/ builds its own catalogs.
import type { PlatformPath } from 'node:path';
import type { Components, Package } from '../components/components';
import type { FileStore } from '../platform/file-store';
import { isInside } from '../platform/paths';
import type { System } from '../platform/system';
import type { Level, Status, ViewName } from '../protocol/common';
import type { Skill } from '../skill/skill';

/** Shortens a path for display. */
export type ShowPath = (file: string) => string;

export interface Plugin {
  readonly name: string;
  /** `name@marketplace`. */
  readonly id: string;
  readonly root: string;
  readonly origin: 'plugin-dir' | 'installed' | 'skills-folder' | 'workspace';
  readonly manifestFile?: string;
  readonly version?: string;
  /** For an installed plugin: where its marketplace's checkout holds it, and at which version. */
  readonly offered?: { readonly root?: string; readonly version?: string };
}

/** A skill, command or workflow as one agent finds it. Each agent adds what only it knows. */
export interface Entry {
  readonly skill: Skill;
  readonly file: string;
  readonly level: Level;
  readonly kind: 'skill' | 'command' | 'workflow';
  /** The skill's folder. Command files have none. */
  readonly baseDir?: string;
  readonly plugin?: Plugin;
  readonly command: string;
  /** Other names that it claims. It gets an alias only if no other skill has that name. */
  readonly aliases: readonly string[];
  /** Set for a command that a plugin's manifest declares. With `isInline`, its text is in the manifest too. */
  readonly declared?: { readonly description?: string; readonly isInline: boolean };
  readonly shadowedBy?: Entry;
}

export interface Subagent {
  /**
   * What it is called by. The name of a plugin's subagent has the plugin's prefix, even for that plugin's own skills.
   */
  readonly name: string;
  readonly file: string;
  /** Its file, which has the same form as a skill's. */
  readonly skill: Skill;
  readonly level: Level;
  readonly plugin?: Plugin;
  readonly status: Status;
  readonly shadowedBy?: Subagent;
  /** The description and the tools as the model is told them. */
  readonly description: string;
  readonly tools: string;
}

/** A package as one agent installs it. */
export interface Publication<E extends Entry = Entry> extends Pick<Package, 'repository' | 'copies' | 'marketplace'> {
  readonly plugin?: Plugin;
  /** The catalog of a user who installs this package and nothing else. */
  catalog(): Catalog<E>;
  /** The catalog of a user who installs all plugins of its marketplace. */
  marketplaceCatalog(): Catalog<E>;
}

/** What one agent loads from one view of the files. Diagnostics, the tree and the preview all read this. */
export interface Catalog<E extends Entry = Entry> {
  readonly view: ViewName;
  readonly setup: Setup;
  /** Every file found, loaded or not. */
  readonly entries: readonly E[];
  /** What the agent loads at start-up, in its order. Shadowed entries are among them. */
  readonly loaded: readonly E[];
  readonly plugins: readonly Plugin[];
  /** The skills folders whose search stopped at the limit on folders. */
  readonly unfinishedFolders?: readonly string[];
  /** What the workspace publishes. */
  readonly publications: readonly Publication<E>[];
  /** The skill or command that a Markdown file holds. */
  entryOf(file: string): E | undefined;
  publicationOf(file: string): Publication<E> | undefined;
  /** What `/name` runs. */
  lookUp(name: string): E | undefined;
  /** Every subagent file found, loaded or not. Those that load come first. */
  subagents(): readonly Subagent[];
  /** The entries between which the model chooses by their descriptions. */
  competitors(): readonly E[];
  /** The catalog of a user who installs everything that the workspace publishes, and nothing else. */
  asInstalled(): Catalog<E>;
}

/** Whether a catalog holds a whole collection without a manifest, of which most users install only a few skills. */
export const isWholeCollection = ({ view }: Catalog, publication: Publication | undefined): boolean =>
  view === 'installed' && publication !== undefined && !publication.plugin;

/** Files that belong to somebody else, and that an update would overwrite. */
export const isReadOnly = (entry: Entry): boolean =>
  entry.level === 'enterprise' || entry.plugin?.origin === 'installed';

/** The innermost of these plugins whose folder contains a file. */
export const pluginHolding = (path: PlatformPath, plugins: readonly Plugin[], file: string): Plugin | undefined =>
  plugins.filter(({ root }) => isInside(path, root, file)).sort((a, b) => b.root.length - a.root.length)[0];

/** False for a workflow, which is a script, and for a command whose text is in a manifest. */
export const hasMarkdownFile = ({ kind, declared }: Entry): boolean => kind !== 'workflow' && !declared?.isInline;

export const workflowIn = (catalog: Catalog | undefined, file: string): Entry | undefined =>
  file.endsWith('.js') ? catalog?.entries.find((entry) => entry.file === file) : undefined;

export type SkillEntry = Entry & { readonly baseDir: string };

export const hasFolder = (entry: Entry): entry is SkillEntry => entry.baseDir !== undefined;

/** How an agent would be started, before its own defaults are filled in. All paths are absolute. */
export interface StartOptions {
  readonly system: System;
  readonly project: string;
  readonly home: string;
  readonly managedDir?: string;
  readonly pluginDirs: readonly string[];
  readonly addDirs: readonly string[];
  /** The folders of skills that the editor's settings add to its own chat. */
  readonly chatSkillFolders: readonly string[];
  readonly contextWindow?: number;
}

export interface Setup extends Required<StartOptions> {
  /** The agent's own folder, which holds the personal level. */
  readonly configDir: string;
}

/** Everything that an agent builds its catalog from. */
export interface CatalogInput {
  readonly files: FileStore;
  readonly setup: Setup;
  readonly components: Components;
  /** The folder that users install from. */
  readonly repository: string;
  /** The skill files that the installer for all agents copies into an agent's folder. */
  readonly copiedSkills: () => readonly string[];
}

/** One way in which a skill is installed: here on the author's machine, or on that of a user of its package. */
export interface InstallContext {
  readonly entry: Entry;
  readonly catalog?: Catalog;
  readonly publication?: Publication;
}

/**
 * A published skill is checked as its users get it. If the agent also loads it in this project, it is checked here too.
 */
export function installContextsOf(catalog: Catalog | undefined, entry: Entry): [InstallContext, ...InstallContext[]] {
  const publication = catalog?.publicationOf(entry.file);
  const installed = publication?.catalog();
  const installedEntry = installed?.entryOf(entry.file);
  if (!installedEntry) return [{ entry, catalog }];
  const asInstalled = { entry: installedEntry, catalog: installed, publication };
  const isOnlyPublished = entry.level === 'workspace' || entry.plugin?.origin === 'workspace';
  return isOnlyPublished ? [asInstalled] : [{ entry, catalog, publication }, asInstalled];
}
