// A route is one way to install a repository's skills, such as Codex's plugin marketplace or `npx skills add`. Each
// installer's rules are in its own folder, and `index.ts` lists the routes. What they return is data:
// `common/installer/explain.ts` puts it into words.
import type { Catalog, Entry } from '../catalog/model';
import type { FileStore } from '../platform/file-store';
import type { JsonFile, JsonPart } from '../platform/json-file';
import type { Skill } from '../skill/skill';
import type { Problem } from './common/skill-problem';

/** Something in a marketplace file or a manifest that an installer refuses or passes over. */
export interface InstallProblem {
  readonly kind:
    | 'invalid-json'
    /** `part` is missing, or its value is not what the installer needs. */
    | 'invalid-field'
    | 'duplicate-entry'
    | 'source-without-dot'
    | 'source-outside'
    | 'source-missing'
    /** The source exists only below `metadata.pluginRoot`, which the installer ignores. */
    | 'plugin-root-ignored'
    | 'not-available'
    /** The plugin has no manifest that the installer reads. */
    | 'no-manifest'
    /** The entry's name is not the manifest's. */
    | 'name-mismatch'
    | 'path-without-dot'
    | 'path-outside'
    | 'path-missing'
    /** The installer ignores the `skills` of a marketplace entry. */
    | 'entry-skills-ignored';
  /** The value at fault. For `invalid-json` it is the whole file, whose `error` has the place. */
  readonly part: JsonPart;
  /** With `ignores`, the installer goes on without the file, field or path. */
  readonly effect: 'refuses-marketplace' | 'refuses-plugin' | 'ignores';
}

/** Why a skill or a command does not arrive. */
export type Loss =
  /** The installer has nothing to start from. `expected` are the paths, from the root, at which it looks. */
  | { readonly kind: 'no-manifest'; readonly expected: readonly string[] }
  | { readonly kind: 'install-fails'; readonly problem: InstallProblem }
  /** It is in no plugin that the marketplace lists. */
  | { readonly kind: 'not-listed'; readonly marketplace: JsonFile; readonly hasRemotePlugins: boolean }
  /** `part` names the plugin's skills or commands, and this is not among them. */
  | { readonly kind: 'not-declared'; readonly part: JsonPart }
  /** It is in no folder that the installer searches. */
  | { readonly kind: 'not-searched' }
  /** Our own search of `folder` stopped at its limit, so the skill may arrive after all. */
  | { readonly kind: 'unfinished-search'; readonly folder: string }
  | { readonly kind: 'too-deep'; readonly folder: string; readonly depth: number }
  | { readonly kind: 'hidden-folder' | 'link' | 'file-name' | 'at-plugin-root' }
  /** The installer looks no further than the skill in `file`. */
  | { readonly kind: 'inside-skill'; readonly file: string }
  /** The skill in `file` takes its name. */
  | { readonly kind: 'same-name'; readonly file: string }
  | { readonly kind: 'invalid-skill'; readonly skill: Skill; readonly problem: Problem }
  /** It has `metadata.internal: true`. */
  | { readonly kind: 'internal' }
  /** The lock file in `file` says that it was installed from elsewhere. */
  | { readonly kind: 'locked'; readonly file: string }
  /** The route installs no commands. */
  | { readonly kind: 'command' }
  | { readonly kind: 'unconvertible-command'; readonly cause: 'placeholder' | 'too-long' }
  /** The agent's catalog has the cause. */
  | { readonly kind: 'inactive'; readonly entry: Entry };

export interface InstalledSkill {
  /** What the user and the model know it by. */
  readonly name: string;
  /** Its source in the repository, with links resolved. */
  readonly file: string;
  readonly kind: Entry['kind'];
}

/** A plugin as one installer reads it. */
export interface RoutePlugin {
  readonly name: string;
  readonly root: string;
  readonly entry?: JsonPart;
  /** The manifest that this installer takes, of the several that a plugin may have. */
  readonly manifest?: JsonFile;
  readonly problems: readonly InstallProblem[];
}

/** What a new user gets who installs all that a repository has by one route. */
export interface Installation {
  readonly skills: readonly InstalledSkill[];
  /** The marketplace file that the installer takes. */
  readonly marketplace?: JsonFile;
  /** The local plugins that it finds, including those that fail to install. */
  readonly plugins: readonly RoutePlugin[];
  /** The names of the plugins that are fetched from elsewhere. Their skills are not known. */
  readonly remotePlugins: readonly string[];
  /** The installer has nothing to start from, so `skills` are what users get who copy the files themselves. */
  readonly isByHand?: boolean;
  /** Those of the marketplace and of all plugins. Claude Code's are not here, since its own rules report them. */
  readonly problems: readonly InstallProblem[];
  /** Why a file that is not among `skills` does not arrive. */
  lossOf(file: string): Loss;
}

export interface RouteInput {
  readonly files: FileStore;
  /** The folder that a user gives to the installer. */
  readonly repository: string;
  /** Plugins to install as if a marketplace elsewhere listed them, if the repository has none that the installer reads. */
  readonly standalonePlugins?: readonly string[];
  /** The catalog of the agent that has the route's id. Only an agent's own route may ask for it. */
  readonly catalog: () => Catalog;
}

export interface Route {
  /** An agent's own route has the agent's id. */
  readonly id: string;
  readonly name: string;
  /** The release of the installer whose behavior was recorded. */
  readonly version: string;
  install(input: RouteInput): Installation;
}

export interface LostSkill {
  /** With links resolved. */
  readonly file: string;
  readonly loss: Loss;
}

export interface RouteResult extends Installation {
  readonly route: Route;
  /** The skills that the repository publishes, by any vendor's layout, and that do not arrive by this route. */
  readonly lost: readonly LostSkill[];
}
