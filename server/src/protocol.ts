/** What the server and the VS Code client say to each other beyond the standard protocol. This file imports nothing. */

/** Set by flags, by the editor's settings or by the configuration file. */
export interface Options {
  readonly home?: string;
  readonly managedDir?: string;
  readonly outheisDir?: string;
  readonly pluginDirs?: readonly string[];
  readonly addDirs?: readonly string[];
  readonly contextWindow?: number;
  readonly target?: 'claude-code' | 'spec';
  readonly tokenizer?: 'new' | 'old';
  readonly maxBodyTokens?: number;
}

export interface Settings extends Options {
  /** Where Claude Code would be started, relative to the workspace folder. */
  readonly project?: string;
}

export type Level = 'enterprise' | 'personal' | 'project' | 'plugin' | 'workspace';
export type Status = 'active' | 'shadowed' | 'conditional' | 'off' | 'not-installed' | 'ignored';

export interface ProblemCounts {
  readonly errors: number;
  readonly warnings: number;
}

export interface SkillRow {
  readonly command: string;
  readonly level: Level;
  readonly kind: 'skill' | 'command';
  readonly file: string;
  readonly status: Status;
  /** The winner's file. */
  readonly shadowedBy?: string;
  /** Why it is not active, and what to do. */
  readonly reason?: string;
  readonly plugin?: string;
  readonly description: string;
  readonly invokedBy: 'both' | 'user' | 'model' | 'nobody';
  /** How it appears in the listing at start-up. `dropped`: by name alone, for want of budget. */
  readonly listed: 'full' | 'name-only' | 'dropped' | 'no';
  readonly listingChars: number;
  /** Estimates. For a skill that is not loaded, `listing` is what its line would cost. */
  readonly tokens: { readonly listing: number; readonly body: number };
  readonly problems: ProblemCounts;
  /** Added by the sidebar: how it is out of step with its copies. */
  readonly drift?: string;
}

export interface OutheisRow {
  readonly file: string;
  readonly store: 'skills' | 'rules' | 'memory';
  readonly layer: 'system' | 'user';
  readonly name: string;
  readonly tokens: number;
  /** Its headings that a system file has too. */
  readonly refines: readonly string[];
  readonly problems: ProblemCounts;
}

export interface OutheisTree {
  readonly agents: readonly { role: string; nickname: string; tokens: number; files: readonly OutheisRow[] }[];
  readonly unloaded: readonly OutheisRow[];
  /** Says that the system layer is missing. */
  readonly note?: string;
}

export interface Budget {
  readonly used: number;
  readonly limit: number;
  /** What the listing would take with every description. */
  readonly wanted: number;
  /** The share of the host's own skills, which is part of `used`. */
  readonly bundled: number;
  readonly contextWindow: number;
}

export interface Tree {
  readonly project: string;
  readonly hostVersion: string;
  readonly skills: readonly SkillRow[];
  readonly conflicts: readonly { readonly kind: string; readonly files: readonly string[]; readonly message: string }[];
  readonly commands: readonly string[];
  readonly brokenPlugins: readonly string[];
  readonly budget: Budget;
  readonly outheis?: OutheisTree;
  /** Problems in settings files and manifests. */
  readonly fileProblems: readonly {
    readonly file: string;
    readonly line: number;
    readonly severity: string;
    readonly message: string;
  }[];
}

/** A stretch of a prompt that did not come from the file as it stands. */
export interface PreviewMark {
  readonly start: number;
  readonly end: number;
  readonly kind: 'argument' | 'variable' | 'command' | 'output' | 'added' | 'highlight' | 'dropped' | 'placeholder';
  readonly note: string;
}

export interface PreviewNote {
  readonly text: string;
  readonly isWarning?: boolean;
  /** A file that the note is about. */
  readonly file?: string;
}

export interface Preview {
  /** Exactly what the model gets. All else here is shown around it. */
  readonly text: string;
  readonly marks: readonly PreviewMark[];
  readonly tokens: number;
  readonly notes: readonly PreviewNote[];
  /** The offset at which compaction would cut. */
  readonly cutAt?: number;
  /** The injected commands, which have not run unless `hasRun`. */
  readonly commands: readonly string[];
  readonly hasRun?: boolean;
  readonly argumentHint?: string;
}

export interface PreviewParams {
  /** For `listing` and `agent`, this may be a project's folder. */
  readonly file: string;
  readonly mode: 'invocation' | 'listing' | 'agent';
  /** The role of an outheis agent. */
  readonly agent?: string;
  readonly args?: string;
  /** Runs the injected commands, provided that they are still exactly these, which the user has seen. */
  readonly run?: readonly string[];
}

export interface Cost {
  readonly command: string;
  readonly listing: number;
  readonly invocation: number;
  readonly isOversized: boolean;
}

export interface SkillCases {
  readonly file: string;
  readonly command: string;
  readonly cases: readonly { id: string; prompt: string; file: string; line: number; isUnfinished: boolean }[];
  readonly error?: string;
}

export interface TurnSummary {
  readonly prompt: string | null;
  readonly time?: string;
  readonly skills: readonly string[];
  readonly steps: readonly string[];
  readonly answer: string | null;
}

export interface EvalSettings {
  readonly claude?: string;
  readonly model?: string;
  readonly runs?: number;
  readonly seconds?: number;
  readonly maxCostUsd?: number;
}

/** From the server, after each run. */
export const EVAL_RUN_NOTIFICATION = 'skillwright/evalRun';

export interface EvalRunEvent {
  readonly file: string;
  readonly id: string;
  readonly outcome: string;
  readonly failures: readonly { kind: string; message: string; repair: string; line: number }[];
  readonly error?: string;
}

export type OwnLevel = 'project' | 'personal' | 'enterprise';
export type Template = 'knowledge' | 'style' | 'task' | 'summary' | 'research';

export interface BundleOptions {
  readonly out: string;
  readonly name?: string;
  readonly version?: string;
  readonly description?: string;
  readonly author?: string;
  readonly marketplace?: boolean;
  readonly zip?: boolean;
}

export interface DriftGroup {
  readonly name: string;
  /** Folders. */
  readonly copies: readonly string[];
  readonly identical: boolean;
  readonly differing: readonly string[];
  /** The copy that was changed last. */
  readonly newest?: string;
  /** Copies with the same `variant` are equal. */
  readonly details: readonly { folder: string; level: Level; isReadOnly: boolean; variant: number }[];
}

export interface StalePlugin {
  readonly name: string;
  readonly root: string;
  readonly kind: 'outdated' | 'version-not-raised';
  readonly message: string;
}

export interface Drift {
  readonly groups: readonly DriftGroup[];
  readonly plugins: readonly StalePlugin[];
}

/** A line that a skill could gain from corrections. */
export interface Proposal {
  readonly text: string;
  /** Absent where there is no skill that may be written to; `note` then says why. */
  readonly file?: string;
  readonly section?: string;
  readonly skill?: string;
  readonly note?: string;
  readonly evidence: readonly string[];
  readonly replaces: readonly { readonly file: string; readonly text: string }[];
}

/** `file` is the skill, or else any path in the project. */
export type PlanRequest = { readonly file: string } & (
  | { kind: 'new'; level: OwnLevel; name: string; template: Template; does: string; when?: string; not?: string }
  | { kind: 'move' | 'copy'; level: OwnLevel }
  | ({ kind: 'bundle'; skills: readonly string[] } & BundleOptions)
  | { kind: 'sync'; from: string; to: string }
  | { kind: 'distill'; proposals: readonly Proposal[]; removesMemory: boolean }
  | { kind: 'restore' }
);

/** Environment variables from the editor's secret storage. */
type Keys = Readonly<Record<string, string | undefined>>;

/** Each request with its parameters and its result. Files are paths, not URIs. */
export interface Requests {
  'skillwright/trees': [null, Tree[]];
  'skillwright/preview': [PreviewParams, Preview];
  'skillwright/cost': [{ file: string }, Cost | null];
  'skillwright/plan': [
    PlanRequest,
    { id: number; notes: readonly string[]; paths: string[]; replaces: boolean; diff: string },
  ];
  'skillwright/applyPlan': [{ id: number }, { backup?: string }];
  'skillwright/outlook': [
    { file: string; level: OwnLevel; name: string },
    { text: string; isConflict: boolean; isRefused?: boolean; exists?: boolean },
  ];
  'skillwright/drift': [{ file: string }, Drift];
  'skillwright/proposals': [{ file: string }, Proposal[]];
  'skillwright/cases': [null, SkillCases[]];
  /** Without a source, the project's recent turns. `addCase` takes an index into the last answer. */
  'skillwright/turns': [{ file: string; source?: string; keys: Keys }, TurnSummary[]];
  'skillwright/addCase': [
    { file: string; turn: number; prompt: string; expect: 'loaded' | 'not-loaded' },
    { file: string; added: number },
  ];
  'skillwright/initCases': [{ file: string }, { file: string; added: number }];
  'skillwright/runCases': [
    { file: string; only: string[]; isBaseline: boolean; isDryRun?: boolean; settings: EvalSettings },
    { planned: number; stopped?: string },
  ];
  'skillwright/report': [{ file: string }, string];
  'skillwright/compare': [{ file: string }, string];
  'skillwright/export': [
    { file: string; to: 'langfuse' | 'langsmith'; keys: Keys },
    { dataset: string; cases: number; scores: number },
  ];
}

/** From the server: the catalog is new, so views should ask again. */
export const CHANGED_NOTIFICATION = 'skillwright/changed';
/** From the client: the user has trusted the workspace. */
export const TRUSTED_NOTIFICATION = 'skillwright/trusted';

export interface InitializationOptions {
  readonly isTrusted?: boolean;
  readonly settings?: Settings;
}
