// A host is something that a skill can be written for. Each has a folder here, and `index.ts` lists them. Claude Code
// implements `Agent` in full. Each of the other agents gives a `Profile` to `common/plain-agent`. `spec`
// is only a format, so it loads nothing. outheis has no skill folders, and is checked as a separate kind of file.
import type { PlatformPath } from 'node:path';
import type { Finding } from '../base/finding';
import type { Span } from '../base/span';
import type { Task } from '../base/task';
import type { Values } from '../base/values';
import type { Invocation, Refusal } from '../catalog/invocation';
import type { Listing } from '../catalog/listing';
import type { Catalog, CatalogInput, Entry, Plugin, Setup, ShowPath, StartOptions, Subagent } from '../catalog/model';
import type { Dialect, ReferenceContext, SkillContext } from '../lint/context';
import type { Rule, RuleFacts } from '../lint/rule';
import type { FileStore } from '../platform/file-store';
import type { Source } from '../platform/source';
import type { Level } from '../protocol/common';
import type { BundleOptions, Instruction, OwnLevel } from '../protocol/sharing';
import type { SkillRow, Tree } from '../protocol/tree';
import type { Document } from '../references/model';
import type { FrontmatterSchema } from '../skill/schema';
import type { Skill } from '../skill/skill';
import type { Route } from './route';

/** Something that a skill can be written for: an agent, or the portable format. */
export interface Host extends Dialect {
  /** As `--target` spells it. */
  readonly id: string;
  /** Its own rules for a skill. */
  readonly rules: readonly Rule<SkillContext>[];
  /** The subset of `rules` that also runs on a skill's other Markdown files. */
  readonly referenceRules: readonly Rule<ReferenceContext>[];
}

/** Where an agent keeps things. */
export interface Layout {
  /** The project's folder of skills, with `/`. */
  readonly skillsFolder: string;
  /** The file of instructions that the agent reads in every session, such as `AGENTS.md`. */
  readonly memoryFile: string;
  /** The levels that a skill can be put at, strongest first. */
  readonly levels: readonly Level[];
  /** Paths in a repository, with `/`, that show that the agent is used there. */
  readonly signs: readonly string[];
  /** Whether the contents of a file in this folder show that the agent is used there. */
  readonly hasOtherSign?: (files: FileStore, folder: string, home: string) => boolean;
  /** Paths in a repository, with `/`, that show that its plugins are published for the agent. */
  readonly manifests: readonly string[];
  /** Whether the path is in a folder that the agent reads skills from, and that is not borrowed from another agent. */
  ownsFolderOf(file: string): boolean;
  setUp(path: PlatformPath, start: StartOptions): Setup;
  /** Whether the path alone shows that the file is a skill or a command. */
  isEntryPath(file: string): boolean;
  /** Whether the file may be a subagent. */
  isSubagentPath(file: string): boolean;
  /** The project that a file belongs to, as far as its path shows. */
  projectOf(path: PlatformPath, file: string): string | undefined;
  /** Throws if the level cannot hold a skill of this name. */
  folderAt(path: PlatformPath, setup: Setup, level: OwnLevel, name: string): string;
  /** What the catalog depends on: folders with all below them, and folders of settings files. */
  watched(files: FileStore, setup: Setup): { readonly trees: string[]; readonly settings: string[] };
}

/** Whether an entry is in use, and by whom. */
export interface Availability extends Pick<SkillRow, 'status' | 'invokedBy'> {
  /** Why it is not active, and what to do about it. */
  readonly reason?: string;
}

/** What an agent makes of the text in a skill's body. */
export interface Templating<E extends Entry, C extends Catalog<E>> {
  /** The values of a field that its schema cannot list. Undefined for other fields. */
  valuesFor(field: string, context: { catalog?: C; typed: string }): readonly string[] | undefined;
  variablesFor(skill: Skill, entry: E): { readonly label: string; readonly documentation: string }[];
  /** What becomes of the variable at this offset. */
  explainVariable(skill: Skill, offset: number): { span: Span; markdown: string } | undefined;
  /** What becomes of the argument or the injected command at this offset in the body. */
  explainBody(skill: Skill, offset: number): { span: Span; markdown: string } | undefined;
  /** The parts that work only in the skill's own file, each with a phrase that says so. */
  dynamicParts(skill: Skill): (Span & { readonly phrase: string })[];
  /** The backslashes that the agent removes. */
  escapes(skill: Skill): Span[];
  /** Escapes text so that the agent replaces nothing in it. */
  escape(text: string): string;
}

/** How an agent's subagent files are checked and edited. */
export interface SubagentChecks<C extends Catalog> {
  readonly schema: FrontmatterSchema;
  /** The subagent files that the author can change, as keys. */
  filesIn(files: FileStore, catalog: C): ReadonlyMap<string, unknown>;
  /** Empty for a file that is not among them. */
  check(files: FileStore, catalog: C, source: Source, show: ShowPath): Finding[];
}

export interface PluginFormat {
  /** Paths in a plugin, with `/`. */
  readonly manifest: string;
  readonly marketplace: string;
  /** The contents of a plugin's manifests by their paths. `known` gives what is there already. */
  manifests(options: BundleOptions, skills: readonly string[], known: (file: string) => Values): Record<string, Values>;
  commandOf(plugin: string, skill: string): string;
  /** How to try and to install a plugin. */
  instructions(name: string, folder: string, marketplace: string | undefined): Instruction[];
  updateCommand(plugin: Plugin): string;
  disableCommand(plugin: Plugin): string;
}

/** How an agent tells the model of its subagents. */
export interface SubagentSupport<S extends Subagent> {
  /** The text before the first line. */
  readonly intro: string;
  lineOf(subagent: S): string;
  /** Why it is not active. */
  explain(subagent: S, show: ShowPath): string | undefined;
}

export interface SkillTemplate {
  readonly fields: readonly string[];
  readonly body: string;
  readonly files?: Readonly<Record<string, string>>;
}

/**
 * A host that loads skills. Its methods are only called with entries and catalogs that it has built itself, so `E` and
 * `C` can have fields of their own.
 */
export interface Agent<E extends Entry = Entry, C extends Catalog<E> = Catalog<E>> extends Host {
  /** The release of the agent whose behavior was recorded. */
  readonly version: string;
  /** Infinite where no limit is known. */
  readonly tokensKeptByCompaction: number;
  /** Its rules for settings, manifests and subagents. */
  readonly setupRules: readonly RuleFacts[];
  readonly subagentChecks?: SubagentChecks<C>;
  readonly layout: Layout;
  readonly templating: Templating<E, C>;
  /** Its own way to install what a repository publishes. */
  readonly route?: Route;
  /** The fields that have an effect on it. */
  readonly supportedFields: readonly string[];

  catalog(input: CatalogInput): Task<C>;
  /** The entry of a file that is in no place that the agent reads. */
  looseEntry(files: FileStore, file: string): E;
  checkSetup(files: FileStore, catalog: C, show: ShowPath): Finding[];
  /** The files other than skills in which the agent finds references: hooks, MCP servers, subagents and settings. */
  documentsOf(files: FileStore, catalog: C): readonly Document[];

  /** The description that the model gets. Some agents use the start of the body if the field is missing. */
  descriptionOf(skill: Skill): string;
  availabilityOf(entry: E, show: ShowPath): Availability;
  summaryOf(catalog: C): Pick<Tree, 'conflicts' | 'commands' | 'brokenPlugins'>;
  isBuiltIn(catalog: C, name: string): boolean;

  listing(catalog: C): Listing;
  whyUnlisted(entry: E, show: ShowPath): string;
  /** Absent for an agent whose subagents are not read. */
  readonly subagents?: SubagentSupport<ReturnType<C['subagents']>[number]>;

  /** What runs for typed text such as `/name some arguments`. */
  resolve(catalog: C, input: string, show: ShowPath): { entry: E; args: string } | Refusal;
  invocation(files: FileStore, catalog: C, entry: E, args: string): Invocation;
}
