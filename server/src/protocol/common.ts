import { NotificationType0 } from 'vscode-languageserver-protocol';

/** Set by flags, by the editor's settings or by the configuration file. */
export interface Options {
  readonly home?: string;
  readonly managedDir?: string;
  readonly outheisDir?: string;
  readonly pluginDirs?: readonly string[];
  readonly addDirs?: readonly string[];
  readonly contextWindow?: number;
  /** The id of a host. */
  readonly target?: string;
  /** The ids of the agents to check the skills for. By default, those that the project shows signs of. */
  readonly targets?: readonly string[];
  /** The ids of the install routes to check. By default, those that the repository offers. */
  readonly routes?: readonly string[];
  readonly tokenizer?: 'new' | 'old';
  readonly maxBodyTokens?: number;
  readonly maxDescriptionChars?: number;
}

export interface Settings extends Options {
  /** Where the agent would be started, relative to the workspace folder. */
  readonly project?: string;
  /** By a project's folder, the id of the agent that the user has switched its tree and its previews to. */
  readonly shownAgents?: Readonly<Record<string, string | undefined>>;
  /** The folders that the editor's `chat.agentSkillsLocations` adds. */
  readonly chatSkillFolders?: readonly string[];
  /** Whose findings the editor lists. By default, those of the whole workspace. */
  readonly problems?: 'workspace' | 'open-files';
}

/** By the URI of a workspace folder, where it has settings of its own. */
export type FolderSettings = Readonly<Record<string, Settings>>;

export interface InitializationOptions {
  readonly isTrusted?: boolean;
  /** The editor itself finds Markdown links and headings, as VS Code does. */
  readonly hasMarkdownSupport?: boolean;
  readonly settings?: Settings;
  readonly folderSettings?: FolderSettings;
}

export type Level = 'enterprise' | 'personal' | 'project' | 'plugin' | 'workspace';
export type Status = 'active' | 'shadowed' | 'conditional' | 'off' | 'not-installed' | 'ignored';

/** What a skill costs, in estimated tokens. */
export interface TokenCost {
  /** Its line in the listing, as the model gets it in every conversation. It is 0 for a skill that is not listed. */
  readonly listing: number;
  /** Its assembled prompt, without arguments and without the output of commands. */
  readonly invocation: number;
  /** The body of its file, which `maxBodyTokens` limits. */
  readonly body: number;
}

/** Requests name files by their paths, not by URIs. */
export interface FileParams {
  readonly file: string;
}

/** From the server: the catalog is new, so views should ask again. */
export const ChangedNotification = new NotificationType0('skillwright/changed');

/** From the client: the user has trusted the workspace. */
export const TrustedNotification = new NotificationType0('skillwright/trusted');

/** `here` is this machine and this folder. `installed` is somebody who has only what the workspace publishes. */
export type ViewName = 'here' | 'installed';
