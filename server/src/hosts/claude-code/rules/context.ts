import type { HookGroup, Server } from '../../../components/hooks';
import type { FrontmatterContext, ReferenceContext, SkillContext } from '../../../lint/context';
import type { FileStore } from '../../../platform/file-store';
import type { NameScope } from '../../../references/resolve';
import type { Skill } from '../../../skill/skill';
import type { SetupProblem } from '../catalog/problems';
import type { ClaudeCatalog, ClaudeEntry, ClaudePlugin, ClaudePublication } from '../catalog/model';
import type { SubagentDefinition } from '../subagent';

export type ClaudeContext = SkillContext<ClaudeEntry, ClaudeCatalog> & { readonly publication?: ClaudePublication };

/** The problems of one settings file or manifest. */
export interface SetupContext {
  readonly problems: readonly SetupProblem[];
  readonly files: FileStore;
}

/** The hooks of a skill, a plugin or a settings file. */
export interface HookContext extends ReferenceContext {
  readonly hookGroups: readonly HookGroup[];
  readonly plugin?: ClaudePlugin;
}

/** The MCP servers in one file. */
export interface ServerContext {
  readonly servers: readonly Server[];
  /** The servers in all of the plugin's files. */
  readonly allServers?: readonly Server[];
  readonly text: string;
  readonly plugin?: ClaudePlugin;
  readonly files: FileStore;
}

export interface SubagentContext extends NameScope, FrontmatterContext {
  readonly publication?: ClaudePublication;
  readonly subagent: SubagentDefinition;
  readonly catalog: ClaudeCatalog;
  readonly plugin?: ClaudePlugin;
  readonly files: FileStore;
  /** The subagent's file, which has the same form as a skill's. */
  readonly skill: Skill;
  readonly toolKeys: readonly string[];
}
