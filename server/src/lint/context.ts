// What a rule gets to see. Most rules take a `SkillContext`. Rules on paths take only a `ReferenceContext`, so that
// they also run on a skill's other Markdown files, on hooks and on MCP servers.
import type { Effect, Explanation } from '../base/finding';
import type { Violation } from '../base/schemas/validate';
import type { Catalog, Entry, Publication, ShowPath } from '../catalog/model';
import type { FileStore } from '../platform/file-store';
import type { Tokenizer } from '../prose/token-model';
import type { DocumentReader, ReachableFiles } from '../references/documents';
import type { Document, PathDialect } from '../references/model';
import type { FrontmatterSchema } from '../skill/schema';
import type { Skill } from '../skill/skill';

/** A mistake in frontmatter that the common rules find. Its effect depends on the host. */
export type Mistake =
  | { readonly kind: 'no-frontmatter' | 'invalid-yaml' | 'missing-description' }
  | { readonly kind: 'duplicate-key'; readonly key: string; readonly isSameValue: boolean }
  | { readonly kind: 'unknown-key' | 'invalid-value'; readonly violation: Violation }
  | { readonly kind: 'misspelled-key'; readonly key: string; readonly meant: string };

/** How one host reads a skill's file. */
export interface Dialect extends DocumentReader {
  readonly name: string;
  readonly schema: FrontmatterSchema;
  /** The keys that authors write, by which broken YAML can be split into fields. */
  readonly usualKeys: readonly string[];
  /** What the host does about a mistake. Undefined if there is nothing to report. */
  effectOf(mistake: Mistake, skill: Skill, entry: Entry): Effect | undefined;
}

export interface LintOptions {
  readonly tokenizer: Tokenizer;
  readonly maxBodyTokens: number;
  /** Absent if the project sets no limit of its own. */
  readonly maxDescriptionChars?: number;
  /** How much of a body the agent keeps when it compacts the conversation. */
  readonly tokensKeptByCompaction: number;
}

export interface ReferenceContext {
  readonly document: Document;
  /** The documents of the same skill that come before this one. */
  readonly earlier: readonly Document[];
  /** How to spell a corrected path so that it works for every agent that reads this file. */
  readonly spell: PathDialect['spell'];
  readonly files: FileStore;
  readonly show: ShowPath;
  /** The document of another skill in the same package. Present only when a skill's own file is checked. */
  readonly documentOf?: (entry: Entry) => Document;
}

export interface SkillContext<E extends Entry = Entry, C extends Catalog<E> = Catalog<E>> extends ReferenceContext {
  /** The text as it is now. */
  readonly skill: Skill;
  /** Where it is installed. While the author types, `entry.skill` and `catalog` may be a few keystrokes behind. */
  readonly entry: E;
  /** Absent until the workspace has been scanned once. */
  readonly catalog?: C;
  /** The plugin or collection that publishes the skill. */
  readonly publication?: Publication;
  readonly dialect: Dialect;
  readonly options: LintOptions;
  /** Whether agents of another kind read this file too. They would take an escape that only this one knows for text. */
  readonly isShared: () => boolean;
  readonly reachableFiles: () => ReachableFiles;
}

/** What the rules on frontmatter need. They run on subagents too. */
export interface FrontmatterContext extends Pick<SkillContext, 'skill' | 'entry'> {
  readonly dialect: Omit<Dialect, keyof DocumentReader>;
}

/** Explains a mistake by what the host does about it. Undefined if there is nothing to report. */
export function explanationOf(
  { dialect, skill, entry }: FrontmatterContext,
  mistake: Mistake,
  problem: string,
  advice: string,
): Explanation | undefined {
  const effect = dialect.effectOf(mistake, skill, entry);
  return effect && { problem, agent: dialect.name, effect, advice };
}
