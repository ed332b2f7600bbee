// What the installers of the plain agents share. Each agent's folder has an `Installer`, which says which plugins it
// takes from a repository and where it searches in each. `plain-agent/installed.ts` then loads what was found.
import type { Entry, Plugin } from '../../../catalog/model';
import type { FileStore } from '../../../platform/file-store';
import type { JsonFile, JsonPart } from '../../../platform/json-file';
import type { InstallProblem, Loss, RoutePlugin } from '../../route';

/** A file that an installer finds in a plugin. */
export interface PluginFile {
  readonly file: string;
  readonly kind: Entry['kind'];
  /** The folder whose search found it. */
  readonly folder: string;
  /** Set if the installer leaves it out all the same. */
  readonly loss?: Loss;
}

export interface OpenedPlugin extends RoutePlugin {
  /** What it would install if nothing in `problems` stopped it. */
  readonly contents: () => readonly PluginFile[];
  /** Why a file in the plugin's folder is not among its contents. */
  whyMissed(file: string): Loss;
}

/** What an installer makes of a repository. */
export interface Offer {
  readonly marketplace?: JsonFile;
  readonly plugins: readonly OpenedPlugin[];
  readonly remotePlugins: readonly string[];
  /** Those that belong to none of `plugins`. */
  readonly problems: readonly InstallProblem[];
}

/** A skill or command that the agent can read, with the plugin and the folder that it was found in. */
export type PluginEntry = Entry & { readonly plugin: Plugin; readonly folder: string };

export interface Installer {
  /** The files that it starts from, relative to the repository and with `/`. It takes the first that exists. */
  readonly startFiles: readonly string[];
  /** `start` is the first of `startFiles` that the repository has. */
  offerOf(files: FileStore, repository: string, start: JsonFile): Offer;
  /** Reads a plugin as if a marketplace listed it. */
  open(files: FileStore, root: string): OpenedPlugin;
  /** The names under which the skills and commands of all installed plugins load, in the order of `entries`. */
  namesOf(files: FileStore, entries: readonly PluginEntry[]): string[];
  /** Whether a file that is in several plugins loads for the first of them only. */
  readonly loadsSharedFileOnce?: boolean;
}

export const refusesPlugin = (kind: InstallProblem['kind'], part: JsonPart): InstallProblem => ({
  kind,
  part,
  effect: 'refuses-plugin',
});

export const refusesMarketplace = (kind: InstallProblem['kind'], part: JsonPart): InstallProblem => ({
  kind,
  part,
  effect: 'refuses-marketplace',
});

export const ignores = (kind: InstallProblem['kind'], part: JsonPart): InstallProblem => ({
  kind,
  part,
  effect: 'ignores',
});

export const isRefusal = ({ effect }: InstallProblem): boolean => effect !== 'ignores';
