// A reference is any pointer from one file to a file, heading, skill, subagent, tool or plugin. There are three steps:
//
// 1. Collect (`markdown.ts`, `json.ts`): find what is written, and where.
// 2. Resolve (`resolve.ts`): find what it leads to, as the agent or its model would.
// 3. Classify (`classify.ts`, `cues.ts`): decide whether the text means it to be used. This parses the Markdown, so it
//    happens only on request, which is mostly for the few references that do not resolve.
//
// `reference-index.ts` puts the first two together for a whole project.
import type { Span } from '../base/span';
import type { Catalog, Plugin, Publication } from '../catalog/model';
import type { Located } from '../components/hooks';
import type { FileStore } from '../platform/file-store';
import type { Skill } from '../skill/skill';

/** A path as somebody wrote it, in prose or in a command. */
export interface WrittenPath extends Span {
  /** What it starts from: nothing, `/`, `~`, or a variable or placeholder in any spelling. */
  readonly root: string;
  /** The rest. */
  readonly path: string;
  /** It continues with a wildcard or a placeholder, so it stands for many files. */
  readonly isPattern: boolean;
}

/**
 * The agent itself follows these, starting in the project's folder: `@path`, an injected command, a hook, an MCP
 * server.
 */
export type AgentForm = 'attachment' | 'injected' | 'hook' | 'server';

export interface PathReference extends WrittenPath {
  /** The model follows a Markdown `link` or a path in `text`. A `field` is a path in a manifest or a configuration. */
  readonly form: 'link' | 'text' | 'field' | AgentForm;
  /** For a path in a command that the agent runs: the whole command, and the path's offset in it. */
  readonly command?: { readonly text: string; readonly offset: number };
  /**
   * For a path in a JSON or YAML string, which must be rewritten as a whole: that string, and the path in it.
   */
  readonly within?: { readonly value: Located; readonly at: Span };
  /** For a `field`: the folder that it is relative to. */
  readonly base?: string;
}

export type Outcome =
  /** It leads to `target`. */
  | 'found'
  /** It names one of the user's files, or something else that cannot be known. */
  | 'unknown'
  | 'missing'
  /** It leads to `target` only where letter case, or the kind of slash, does not matter. */
  | 'misspelled'
  /** It means `target`, but is relative to another folder. */
  | 'wrong-folder'
  /** It leads to `target`, which an install does not copy. */
  | 'not-copied'
  /** It means `target`, by way of one of the places where the skill might be installed. */
  | 'install-path'
  /** It starts with a variable that nothing replaces. */
  | 'unreplaced';

export interface Resolution {
  readonly outcome: Outcome;
  readonly target?: string;
  /** The folder from which the path leads to `target`. For an `install-path`, that of the skill or plugin. */
  readonly from?: string;
  /** The right spelling of a misspelled path. */
  readonly spelling?: string;
}

export type ResolvedPath = PathReference & Resolution;

export interface NameReference extends Span {
  readonly kind: 'heading' | 'skill' | 'subagent' | 'tool' | 'plugin';
  readonly name: string;
  /**
   * - `field`: a value in frontmatter or JSON
   * - `call`: `Skill(name)` or `subagent_type: name`
   * - `link`: the anchor of a link
   * - `slash`: `/name`, or `$name` as Codex has it
   * - `labeled`: a word that the text calls a skill or a subagent
   * - `prefixed`: anything else of the form `plugin:name`
   * - `mention`: a word that stands out, as in backticks, and may or may not be meant as a name
   */
  readonly form: 'field' | 'call' | 'link' | 'slash' | 'labeled' | 'prefixed' | 'mention';
  /** For a heading in another file: the path before the anchor. */
  readonly path?: WrittenPath;
}

export type Reference = ResolvedPath | NameReference;

/** The file that holds some references, and everything around it that they can reach. */
export interface Origin {
  readonly file: string;
  /**
   * A `document` is any other Markdown file that the model reads, and `other` is a file such as a README. Only in a
   * `skill` does the agent replace variables.
   */
  readonly role: 'skill' | 'document' | 'json' | 'other';
  readonly skillFolder?: string;
  readonly plugin?: Plugin;
  /** Where the agent runs. Absent if that is the project of somebody who has installed the skill. */
  readonly project?: string;
  readonly home?: string;
  /** Set if the file is checked as its users get it. */
  readonly publication?: Publication;
  readonly catalog?: Catalog;
}

/** A file with its references. */
export interface Document {
  readonly origin: Origin;
  readonly text: string;
  /** Absent for JSON. */
  readonly markdown?: Skill;
  readonly paths: readonly ResolvedPath[];
  readonly names: () => readonly NameReference[];
  /** For a document of a skill: that skill. */
  readonly owner?: Skill;
}

/** How one host treats paths. */
export interface PathDialect {
  /** The paths in a skill's own file, including those that the agent follows itself. */
  pathsOf(skill: Skill): readonly PathReference[];
  /** The folder that a variable stands for. Null if it is replaced with something that cannot be known. */
  folderOf(variable: string, form: PathReference['form'], origin: Origin): string | null | undefined;
  /** How to write the path of `target` so that it works on any machine. */
  readonly spell: (files: FileStore, target: string, form: PathReference['form'], origin: Origin) => string | undefined;
}

export const isPath = (reference: Reference): reference is ResolvedPath => 'outcome' in reference;

export const isFollowedByAgent = ({ form }: PathReference): boolean =>
  form === 'attachment' || form === 'injected' || form === 'hook' || form === 'server';

export const pathTextOf = ({ root, path }: Pick<WrittenPath, 'root' | 'path'>): string =>
  root && root !== '/' ? `${root}/${path}` : root + path;

export const hasExtension = (path: string): boolean => /[^/.]\.[A-Za-z]\w{0,7}$/.test(path);

/** Every repository has these pages for people, so a path to one says little about the skill. */
export const isProjectPage = (path: string): boolean =>
  /(?:^|\/)(?:README|CONTRIBUTING|LICEN[CS]E|CHANGELOG|CODE_OF_CONDUCT|SECURITY|INSTALL)\b[^/]*$/.test(path);

/** The first folder of a relative path, or its file name if it has no folder. */
export const firstSegmentOf = (path: string): string => path.replace(/^\.\//, '').split('/', 1)[0]!;
