import type { HostSetup } from '../hosts/system';
import type { Level, Status } from '../protocol';
import type { Skill } from '../skill/skill';
import type { Finding } from '../text/finding';
import type { HostSettings, Override } from './settings';

/** Why a file is not active, each with the status that follows from it. */
const STATUS_OF_CAUSE = {
  shadowed: 'shadowed',
  paths: 'conditional',
  nested: 'conditional',
  'untrusted-project': 'conditional',
  'turned-off': 'off',
  'plugins-only': 'off',
  'plugin-disabled': 'off',
  'plugin-broken': 'off',
  'plugin-replaced': 'off',
  'not-offered': 'off',
  'not-installed': 'not-installed',
  'file-name': 'ignored',
  'loose-file': 'ignored',
  'too-deep': 'ignored',
  'reserved-folder': 'ignored',
  'reserved-name': 'ignored',
  'folder-name': 'ignored',
  'same-target': 'ignored',
  unreadable: 'ignored',
  'beside-skills-folder': 'ignored',
  'in-manifest-folder': 'ignored',
} as const satisfies Record<string, Status>;

export type Cause = keyof typeof STATUS_OF_CAUSE;

export interface Plugin {
  readonly name: string;
  /** `name@marketplace`, as `enabledPlugins` spells it. */
  readonly id: string;
  readonly root: string;
  readonly origin: 'plugin-dir' | 'installed' | 'skills-folder' | 'workspace';
  readonly manifestFile?: string;
  readonly version?: string;
  /** For an installed plugin: where its marketplace's checkout holds it, and at which version. */
  readonly offered?: { readonly root?: string; readonly version?: string };
  /** Why it does not load at all. */
  cause?: Cause;
  /** The settings file or manifest that is behind `cause`. */
  causeFile?: string;
  hasErrors: boolean;
}

/** A file in its place. The mutable fields are settled while the catalog is built. */
export interface Entry {
  readonly skill: Skill;
  readonly file: string;
  readonly level: Level;
  readonly kind: 'skill' | 'command';
  /** The folder that the prompt names as its base. Command files have none. */
  readonly baseDir?: string;
  readonly plugin?: Plugin;
  /** The `--add-dir` that it comes from. */
  readonly addedFrom?: string;
  /** The further names that it asks for. Only the first can appear in the listing. */
  readonly aliases: readonly string[];
  /** For a command that a plugin's manifest describes, or even holds. */
  readonly declared?: { readonly description?: string; readonly isInline: boolean };
  command: string;
  /** The folder that it is limited to, where it shares its name with another skill. */
  scope?: { readonly folder: string; readonly unscoped: string };
  cause?: Cause;
  causeFile?: string;
  shadowedBy?: Entry;
  override?: Override;
}

export interface Catalog {
  readonly setup: HostSetup;
  readonly settings: HostSettings;
  /** Every file found, loaded or not. */
  readonly entries: readonly Entry[];
  /** What the host loads at start-up, in its order. Shadowed entries are among them. */
  readonly loaded: readonly Entry[];
  readonly plugins: readonly Plugin[];
  /** Findings in settings files, manifests and folders. */
  readonly problems: readonly Finding[];
  entryOf(file: string): Entry | undefined;
  /** What `/name` runs: the first entry of that name, or else the first with that alias. */
  lookUp(name: string): Entry | undefined;
}

export const statusOf = (entry: Entry): Status => (entry.cause ? STATUS_OF_CAUSE[entry.cause] : 'active');

/** Files that belong to somebody else, and that an update would overwrite. */
export const isReadOnly = (entry: Entry): boolean =>
  entry.level === 'enterprise' || entry.plugin?.origin === 'installed';

export type SkillEntry = Entry & { readonly baseDir: string };

export const hasFolder = (entry: Entry): entry is SkillEntry => entry.baseDir !== undefined;
