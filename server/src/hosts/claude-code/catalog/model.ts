import type { Values } from '../../../base/values';
import type { Catalog, Entry, Plugin, Publication, Setup, Subagent } from '../../../catalog/model';
import type { Disk } from '../../../components/folders';
import type { PluginContents } from '../../../components/plugins';
import type { JsonPart } from '../../../platform/json-file';
import type { Status } from '../../../protocol/common';
import type { SubagentDefect, SubagentDefinition } from '../subagent';
import type { SetupProblem, WorkflowDefect } from './problems';
import type { ClaudeSettings, Override } from './settings';

/** Why a file is not active, each with the status that follows from it. */
const STATUS_OF_CAUSE = {
  shadowed: 'shadowed',
  paths: 'conditional',
  nested: 'conditional',
  'untrusted-project': 'conditional',
  'turned-off': 'off',
  'workflows-off': 'off',
  'plugins-only': 'off',
  'plugin-disabled': 'off',
  'plugin-broken': 'off',
  'plugin-replaced': 'off',
  'not-offered': 'off',
  'not-installed': 'not-installed',
  'left-out': 'not-installed',
  'install-fails': 'off',
  'dependency-missing': 'off',
  'off-by-default': 'off',
  'file-name': 'ignored',
  'loose-file': 'ignored',
  'too-deep': 'ignored',
  'reserved-folder': 'ignored',
  'reserved-name': 'ignored',
  'folder-name': 'ignored',
  'same-target': 'ignored',
  linked: 'ignored',
  unreadable: 'ignored',
  'beside-skills-folder': 'ignored',
  'in-manifest-folder': 'ignored',
  'broken-workflow': 'ignored',
} as const satisfies Record<string, Status>;

export type Cause = keyof typeof STATUS_OF_CAUSE;

export interface ClaudePlugin extends Plugin {
  /** Why it does not load at all. */
  cause?: Cause;
  /** The settings file or manifest that is behind `cause`. */
  causeFile?: string;
  hasErrors: boolean;
  /** The manifest's `userConfig`. */
  readonly options: Values;
  readonly contents: PluginContents;
}

/** The mutable fields are set while the catalog is built. Only the first alias can appear in the listing. */
export interface ClaudeEntry extends Entry {
  readonly plugin?: ClaudePlugin;
  /** The `--add-dir` that it comes from. */
  readonly addedFrom?: string;
  command: string;
  /** The folder that it is limited to, where it shares its name with another skill. */
  scope?: { readonly folder: string; readonly unscoped: string };
  cause?: Cause;
  causeFile?: string;
  shadowedBy?: ClaudeEntry;
  override?: Override;
  /** What is wrong with a workflow whose cause is `broken-workflow`. */
  readonly defect?: WorkflowDefect;
}

/** Why a subagent is not active, where that is not a `Cause` that it shares with skills. */
export type SubagentCause = SubagentDefect | 'denied' | 'extension';

export interface ClaudeSubagent extends Subagent, SubagentDefinition {
  readonly plugin?: ClaudePlugin;
  readonly cause?: Cause | SubagentCause;
  /** The settings file or manifest that is behind `cause`. */
  readonly causeFile?: string;
  readonly shadowedBy?: ClaudeSubagent;
}

export interface ClaudePublication extends Publication<ClaudeEntry> {
  readonly plugin?: ClaudePlugin;
  /** Its manifest, or else its entry in a marketplace. */
  readonly declaration?: JsonPart;
  /** False for a plugin inside a marketplace that does not list it. */
  readonly isOffered: boolean;
  catalog(): ClaudeCatalog;
  marketplaceCatalog(): ClaudeCatalog;
}

export interface ClaudeCatalog extends Catalog<ClaudeEntry> {
  readonly publications: readonly ClaudePublication[];
  publicationOf(file: string): ClaudePublication | undefined;
  subagents(): readonly ClaudeSubagent[];
  asInstalled(): ClaudeCatalog;
  readonly settings: ClaudeSettings;
  readonly plugins: readonly ClaudePlugin[];
  readonly problems: readonly SetupProblem[];
}

/** What every step of building a catalog works with. */
export interface Discovery extends Disk {
  readonly setup: Setup;
  readonly settings: ClaudeSettings;
  readonly problems: SetupProblem[];
}

const STATUS_OF_SUBAGENT_CAUSE: Record<SubagentCause, Status> = {
  denied: 'off',
  extension: 'ignored',
  'no-frontmatter': 'ignored',
  'invalid-yaml': 'ignored',
  'no-name': 'ignored',
  'invalid-name': 'ignored',
  'no-description': 'ignored',
  'invalid-hooks': 'ignored',
};

const STATUSES = { ...STATUS_OF_CAUSE, ...STATUS_OF_SUBAGENT_CAUSE };

export const statusOf = ({ cause }: { readonly cause?: Cause | SubagentCause }): Status =>
  cause ? STATUSES[cause] : 'active';
