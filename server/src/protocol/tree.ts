import { RequestType0 } from 'vscode-languageserver-protocol';
import type { BudgetAdvice } from './budget-advice';
import type { Level, Status, TokenCost } from './common';
import type { SkillUsage } from './usage';

export interface ProblemCounts {
  readonly errors: number;
  readonly warnings: number;
}

export interface AgentName {
  readonly id: string;
  readonly name: string;
}

/** What one agent makes of a skill. */
export interface AgentCell {
  readonly state:
    'loads' | 'cut' | 'name only' | 'not listed' | 'dropped' | 'shadowed' | 'conditional' | 'off' | 'not read';
  readonly reason?: string;
}

/** A skill, command, workflow or subagent. For a subagent, `command` is its name. */
export interface SkillRow {
  readonly command: string;
  readonly level: Level;
  readonly kind: 'skill' | 'command' | 'workflow' | 'subagent';
  readonly file: string;
  readonly status: Status;
  /** Added by the editor, once it has counted. */
  readonly usage?: SkillUsage & { readonly period: string };
  /** The winner's file. */
  readonly shadowedBy?: string;
  /** Why it is not active, and what to do. */
  readonly reason?: string;
  readonly plugin?: string;
  readonly description: string;
  readonly invokedBy: 'both' | 'user' | 'model' | 'nobody';
  /** How it appears in the listing at start-up. `dropped`: by name alone, for want of budget. */
  readonly listed: 'full' | 'name-only' | 'dropped' | 'no';
  /** What its line needs of the budget, with its description. */
  readonly listingChars: number;
  /** The part of that for which there is no room. */
  readonly droppedChars: number;
  /** In a listing that overflows: what making it manual-only would save. Absent if that is impossible or unsafe. */
  readonly manualOnlySaves?: number;
  /** A skill that is only published, or is there for another agent, has the cost that it has where it is used. */
  readonly tokens: TokenCost;
  /** In its own file, and in the documents that it leads to. */
  readonly problems: ProblemCounts;
  /** By the id of each agent in use, where there are several. */
  readonly agents?: Readonly<Record<string, AgentCell>>;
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

/** In characters. */
export interface Budget {
  readonly used: number;
  readonly limit: number;
  /** What the listing would take with every description. */
  readonly wanted: number;
  /** The share of the host's own skills, which is part of `used`. */
  readonly bundled: number;
  /** Absent where the budget does not depend on it. */
  readonly contextWindow?: number;
  /** The agent's own configuration decides the limit, whatever context window skillwright is given. */
  readonly isConfigured?: boolean;
  /** The agent lists all there is. `limit` is then what is used. */
  readonly isUnlimited?: boolean;
}

/** A competition between skills. */
export interface Conflict {
  readonly kind: 'shadowing' | 'alias' | 'built-in' | 'overlap';
  /** The winner first. */
  readonly files: readonly string[];
  readonly message: string;
}

export interface Tree {
  readonly project: string;
  readonly hostVersion: string;
  /** The agents in use, where there are several. */
  readonly agents?: readonly AgentName[];
  /** The skills, commands and workflows, which share one listing and its budget. */
  readonly skills: readonly SkillRow[];
  readonly subagents: readonly SkillRow[];
  readonly conflicts: readonly Conflict[];
  readonly commands: readonly string[];
  readonly brokenPlugins: readonly string[];
  readonly budget: Budget;
  /** Present if the listing overflows. */
  readonly advice?: BudgetAdvice;
  readonly outheis?: OutheisTree;
  /** Problems in settings files and manifests. */
  readonly fileProblems: readonly {
    readonly file: string;
    readonly line: number;
    readonly severity: string;
    readonly message: string;
  }[];
}

/** The view "here", with what else the sidebar shows. */
export interface SidebarTree extends Tree {
  readonly hostId: string;
  readonly hostName: string;
  /** Whether the `contextWindow` setting changes this agent's budget. */
  readonly followsWindowSetting: boolean;
  /** Those that the tree can be switched to. */
  readonly allAgents: readonly AgentName[];
  /** Whether the user has switched to this agent. */
  readonly isAgentChosen: boolean;
  /** The agent that is shown if the user chooses none. */
  readonly automaticAgentName: string;
  /** The view "as installed", if the folder publishes anything. */
  readonly published?: Tree;
}

/** One tree for each workspace folder. */
export const TreesRequest = new RequestType0<SidebarTree[], void>('skillwright/trees');
