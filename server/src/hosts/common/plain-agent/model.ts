import type { Effect, Fix } from '../../../base/finding';
import type { Span } from '../../../base/span';
import type { Values } from '../../../base/values';
import type { Invocation, MarkedText } from '../../../catalog/invocation';
import type { Listing } from '../../../catalog/listing';
import type { Catalog, Entry, Setup } from '../../../catalog/model';
import type { FileStore } from '../../../platform/file-store';
import type { Source } from '../../../platform/source';
import type { Level } from '../../../protocol/common';
import type { Skill } from '../../../skill/skill';
import type { Layout, Templating } from '../../host';
import type { Installer } from '../installer/model';
import type { Problem } from '../skill-problem';

/** A place that an agent searches for skills. */
export interface SkillsFolder {
  readonly folder: string;
  readonly level: Level;
  /** The agent's own name for this location, such as `project` or `inherited`. */
  readonly source: string;
}

/** A file that the agent's search finds. If `skipReason` is set, the agent does not read it. */
export interface FoundFile {
  readonly file: string;
  readonly root: SkillsFolder;
  readonly kind: Entry['kind'];
  readonly skipReason?: string;
}

/** The last result of a search that stopped because it reached the limit on folders. */
interface UnfinishedSearch {
  readonly unfinishedFolder: string;
}

export type SearchResult = FoundFile | UnfinishedSearch;

export interface PlainEntry extends Entry {
  readonly root?: SkillsFolder;
  readonly skipReason?: string;
  /** The settings file that turns it off. */
  readonly disabledIn?: string;
  readonly isManualOnly?: boolean;
  shadowedBy?: PlainEntry;
}

export type { Problem };

/** What an agent's settings files say. */
export interface PlainSettings {
  readonly broken: readonly { readonly file: string; readonly span: Span; readonly message: string }[];
  /** The file that turns a skill off. */
  disabledIn(name: string, file: string): string | undefined;
}

export interface PlainCatalog extends Catalog<PlainEntry> {
  readonly settings: PlainSettings;
  readonly listing: () => Listing;
}

/** What sets one agent apart from the others that send a skill's text as it is written. */
export type Profile<Settings extends PlainSettings = PlainSettings> = ProfileFacts<Settings> & Starting;

/** What the model gets for `/name arguments`: the text as it is written, or a command that the agent fills in. */
type Starting =
  | { readonly commandOf?: undefined; promptOf(files: FileStore, entry: Entry): MarkedText }
  | {
      /** The user's command also starts a skill that the settings hide from the model. */
      readonly commandOf: (files: FileStore, entry: Entry, args: string, cwd: string) => Invocation;
    };

interface ProfileFacts<Settings extends PlainSettings> {
  readonly id: string;
  readonly name: string;
  readonly version: string;
  /** Its own folder in the home folder. */
  readonly homeFolder: string;
  readonly managedDir?: string;
  /** The folders of skills that it reads in a project, with `/`. The first is where a new one goes. */
  readonly projectFolders: readonly [string, ...string[]];
  /** The same in the home folder. */
  readonly homeFolders: readonly [string, ...string[]];
  readonly memoryFile: string;
  /** Those of `projectFolders` that belong to another agent. */
  readonly borrowedFolders?: readonly string[];
  /** Paths in a repository that show that it is used there. */
  readonly signs: readonly string[];
  readonly hasOtherSign?: Layout['hasOtherSign'];
  /** Paths in a repository that show that its plugins are published for this agent. */
  readonly manifests: readonly string[];
  /** The descriptions of the fields that have an effect on it, besides `name` and `description`. */
  readonly extraFields?: Readonly<Record<string, Values>>;
  /** Whether all skills with the same name load, so that none shadows another. */
  readonly allowsDuplicateNames?: boolean;
  /** Whether chance decides which of two skills with the same name loads. The catalog then shows the earlier. */
  readonly picksNamesakeByChance?: boolean;
  /** What the editor knows of the parts that `commandOf` fills in. */
  readonly templating?: Partial<Templating<PlainEntry, PlainCatalog>>;
  /** How it installs plugins. Without one, its users get skills by `npx skills add`. */
  readonly installer?: Installer;
  /** Explains why the agent may miss a skill that is below one of its folders. */
  readonly searchLimit: string;
  /** What it does with invalid YAML if it does not drop the skill. */
  readonly onInvalidYaml: Effect;
  /** How to keep the model from starting a skill, where `disable-model-invocation` does not. */
  guardFor?(files: FileStore, entry: Entry): { readonly advice: string; readonly fixes?: readonly Fix[] };
  /** The folders outside the project that hold its settings, besides `homeFolder`. */
  settingsFolders?(files: FileStore, setup: Setup): string[];

  read(source: Source): Skill;
  problemsOf(skill: Skill, kind: Entry['kind']): Problem[];
  /** The description that it takes from a skill. */
  descriptionOf(skill: Skill): string;
  /** Without `setup`, its defaults. */
  settingsOf(files: FileStore, setup?: Setup): Settings;
  /** Of two skills with one name, the earlier wins. */
  find(files: FileStore, setup: Setup, settings: Settings): SearchResult[];
  nameOf(files: FileStore, skill: Skill, kind: Entry['kind']): string;
  isManualOnly(files: FileStore, entry: Entry): boolean;
  /** `entries` are those that the model may start. */
  listingOf(entries: readonly PlainEntry[], context: { files: FileStore; setup: Setup; settings: Settings }): Listing;
}

/** The problem for which the agent drops a skill, if there is one. */
export const fatalProblemOf = (
  profile: Profile,
  { skill, kind }: Pick<Entry, 'skill' | 'kind'>,
): Problem | undefined =>
  skill.source.failure ? { kind: 'unreadable' } : profile.problemsOf(skill, kind).find(({ effect }) => !effect);
