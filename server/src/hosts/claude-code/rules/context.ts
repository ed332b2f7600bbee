import type { HookGroup } from '../../../components/hooks';
import type { ReferenceContext, SkillContext } from '../../../lint/context';
import type { FileStore } from '../../../platform/file-store';
import type { NameScope } from '../../../references/resolve';
import type { Skill } from '../../../skill/skill';
import type { SetupProblem } from '../catalog/problems';
import type { ClaudeCatalog, ClaudeEntry, ClaudePlugin, ClaudePublication } from '../catalog/model';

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

export interface SubagentContext extends NameScope {
  readonly catalog: ClaudeCatalog;
  readonly plugin?: ClaudePlugin;
  readonly files: FileStore;
  /** The subagent's file, which has the same form as a skill's. */
  readonly skill: Skill;
  readonly toolKeys: readonly string[];
}
