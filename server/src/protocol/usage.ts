import { NotificationType, RequestType } from 'vscode-languageserver-protocol';
import type { FileParams } from './common';

/** Ways to make a skill cheaper: out of the listing, or in it by name alone. */
export type Quieting = 'manual-only' | 'name-only';

export interface SkillUsage {
  readonly command: string;
  readonly file: string;
  readonly byModel: number;
  readonly byUser: number;
  readonly lastUsed: string | null;
  /** What it costs in every session. */
  readonly listingTokens: number;
  /** Empty unless the model sees its description and has never picked it. */
  readonly offers: readonly Quieting[];
  /** For a skill of an installed plugin, which can only be turned off as a whole. */
  readonly plugin?: { readonly name: string; readonly disableCommand: string };
}

/** A skill that only another agent loads. */
export interface UncountedSkill {
  readonly command: string;
  readonly file: string;
  readonly agent: string;
}

export interface Usage {
  /** The name of the only agent whose transcripts are read. */
  readonly agent: string;
  /** The names of the other agents that the project is for. */
  readonly otherAgents: readonly string[];
  readonly uncounted: readonly UncountedSkill[];
  /** Those that cost listing tokens and never fired come first. */
  readonly skills: readonly SkillUsage[];
  readonly sessions: number;
  /** Those of the sessions that were started in this project, or in a folder of it. */
  readonly projectSessions: number;
  readonly from: string | null;
  readonly to: string | null;
}

export const UsageRequest = new RequestType<FileParams, Usage, void>('skillwright/usage');

/** From the server, while it reads transcripts. */
export const UsageProgressNotification = new NotificationType<{ percent: number }>('skillwright/usageProgress');
