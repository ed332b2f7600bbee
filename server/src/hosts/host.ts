import type { PlatformPath } from 'node:path';
import type { Finding } from '../base/finding';
import type { Span } from '../base/span';
import type { Task } from '../base/task';
import type { Values } from '../base/values';
import type { Invocation, Refusal } from '../catalog/invocation';
import type { Listing } from '../catalog/listing';
import type { Catalog, CatalogInput, Entry, Plugin, Setup, ShowPath, Start } from '../catalog/model';
import type { Dialect, ReferenceContext, SkillContext } from '../lint/context';
import type { Rule, RuleFacts } from '../lint/rule';
import type { FileStore } from '../platform/file-store';
import type { Level } from '../protocol/common';
import type { BundleOptions, OwnLevel } from '../protocol/sharing';
import type { SkillRow, Tree } from '../protocol/tree';
import type { Document } from '../references/model';
import type { Skill } from '../skill/skill';

/** What a skill can be written for. The format alone is one; most are agents. */
export interface Host extends Dialect {
  /** As `--target` spells it. */
  readonly id: string;
  /** Its own rules for a skill. */
  readonly rules: readonly Rule<SkillContext>[];
  /** Those of them that also judge the documents that a skill leads to. */
  readonly referenceRules: readonly Rule<ReferenceContext>[];
}

/** Where an agent keeps things. */
export interface Layout {
  /** The project's folder of skills, with `/`. */
  readonly skillsFolder: string;
  /** The file of standing instructions. */
  readonly memoryFile: string;
  /** The levels that a skill can be put at, strongest first. */
  readonly levels: readonly Level[];
  /** Paths in a repository, with `/`, that show that the agent is used there. */
  readonly signs: readonly string[];
  /** Paths in a repository, with `/`, that show that its plugins are published for the agent. */
  readonly manifests: readonly string[];
  /** Whether the path is in a folder that the agent reads skills from, and that is not borrowed from another agent. */
  ownsFolderOf(file: string): boolean;
  setUp(path: PlatformPath, start: Start): Setup;
  /** Whether the path alone shows that the file is a skill or a command. */
  isEntryPath(file: string): boolean;
  /** Whether the file may be a subagent, which `checkSetup` reads. */
  isSubagentPath(file: string): boolean;
  /** The project that a file belongs to, judged by its path alone. */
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
  liveParts(skill: Skill): (Span & { readonly phrase: string })[];
  /** The backslashes that the agent removes. */
  escapes(skill: Skill): Span[];
  /** Text that stays as it is in a skill's body. */
  escape(text: string): string;
}

export interface PluginFormat {
  /** Paths in a plugin, with `/`. */
  readonly manifest: string;
  readonly marketplace: string;
  /** The contents of a plugin's manifests by their paths. `known` gives what is there already. */
  manifests(options: BundleOptions, skills: readonly string[], known: (file: string) => Values): Record<string, Values>;
  commandOf(plugin: string, skill: string): string;
  /** How to try and to install a plugin. */
  instructions(name: string, folder: string, marketplace: string | undefined): string[];
  updateCommand(plugin: Plugin): string;
}

export interface SkillTemplate {
  readonly fields: readonly string[];
  readonly body: string;
  readonly files?: Readonly<Record<string, string>>;
}

/** A host that loads skills. It only ever gets its own entries and catalogs back, so these may know more. */
export interface Agent<E extends Entry = Entry, C extends Catalog<E> = Catalog<E>> extends Host {
  /** The release that was recorded. */
  readonly version: string;
  /** Infinite where no limit is known. */
  readonly tokensKeptByCompaction: number;
  /** Its rules for settings and manifests, which `checkSetup` runs. */
  readonly setupRules: readonly RuleFacts[];
  readonly layout: Layout;
  readonly templating: Templating<E, C>;
  /** The fields that have an effect on it. */
  readonly supportedFields: readonly string[];

  catalog(input: CatalogInput): Task<C>;
  /** The entry of a file that is in no place that the agent reads. */
  looseEntry(files: FileStore, file: string): E;
  checkSetup(files: FileStore, catalog: C, show: ShowPath): Finding[];
  /** The files other than skills in which the agent finds references: hooks, MCP servers, subagents and settings. */
  documentsOf(files: FileStore, catalog: C): readonly Document[];

  /** The description that the model gets, which may be a stand-in. */
  descriptionOf(skill: Skill): string;
  availabilityOf(entry: E, show: ShowPath): Availability;
  summaryOf(catalog: C): Pick<Tree, 'conflicts' | 'commands' | 'brokenPlugins'>;
  isBuiltIn(catalog: C, name: string): boolean;

  listing(catalog: C): Listing;
  /** The line that an entry has in the listing, or would have if it were loaded. Empty if the model never sees it. */
  lineFor(catalog: C, entry: E): string;
  whyUnlisted(entry: E, show: ShowPath): string;

  /** What runs for typed text such as `/name some arguments`. */
  resolve(catalog: C, input: string, show: ShowPath): { entry: E; args: string } | Refusal;
  invocation(files: FileStore, catalog: C, entry: E, args: string): Invocation;
}
