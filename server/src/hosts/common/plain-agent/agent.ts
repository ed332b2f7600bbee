// A plain agent sends a skill's text to the model as it is written, without arguments, variables or injected commands.
// At most it fills them in when the user starts the skill as a command.
// Such agents differ only in a `Profile` (see `model.ts`), from which `plainAgent` builds a whole `Agent`.
import specSchema from '../../../../../schemas/spec-skill.schema.json';
import { unique } from '../../../base/collections';
import { UserError } from '../../../base/errors';
import type { Violation } from '../../../base/schemas/validate';
import { nearMiss } from '../../../base/wording';
import type { Invocation, MarkedText } from '../../../catalog/invocation';
import type { ShowPath } from '../../../catalog/model';
import type { RuleFacts } from '../../../lint/rule';
import type { FileStore } from '../../../platform/file-store';
import type { FrontmatterSchema } from '../../../skill/schema';
import type { Skill } from '../../../skill/skill';
import type { Agent, Layout, Templating } from '../../host';
import { injectedCommandsOf } from '../injected-commands';
import { CLAUDE_CODE_KEYS } from '../placeholders';
import { portablePaths } from '../portability';
import { availabilityOf, conflictsOf } from './availability';
import { buildPlainCatalog } from './catalog';
import { installationOf } from './installed';
import { looseEntryFor } from './loading';
import type { PlainCatalog, PlainEntry, Profile } from './model';
import { effectFor } from './problems';
import { rulesOf } from './rules';

const AS_WRITTEN: Templating<PlainEntry, PlainCatalog> = {
  valuesFor: () => undefined,
  variablesFor: () => [],
  explainVariable: () => undefined,
  explainBody: () => undefined,
  dynamicParts: () => [],
  escapes: () => [],
  escape: (text) => text,
};

const supportedFieldsOf = ({ extraFields = {} }: Profile): string[] => [
  'name',
  'description',
  ...Object.keys(extraFields),
];

/**
 * The fields of the specification and the agent's own. The profile checks their values, so this only finds misspelled
 * keys.
 */
function schemaOf(profile: Profile): FrontmatterSchema {
  const properties = { ...specSchema.properties, ...profile.extraFields };
  const supported = supportedFieldsOf(profile);
  const violationsIn = ({ values }: Skill): Violation[] =>
    Object.keys(values).flatMap((key) => {
      const suggestion = key in properties ? undefined : nearMiss(key, supported);
      return suggestion ? { kind: 'unknown-key', path: [key], value: key, expected: '', suggestion } : [];
    });
  return { json: { properties }, violationsIn };
}

function layoutOf(profile: Profile): Layout {
  const { projectFolders, homeFolders } = profile;
  const marks = [...projectFolders, ...homeFolders].map((folder) => `/${folder}/`);
  function folderIn(file: string): string | undefined {
    const withSlashes = file.replaceAll('\\', '/');
    return marks.find((mark) => withSlashes.includes(mark))?.slice(1, -1);
  }
  return {
    skillsFolder: projectFolders[0],
    memoryFile: profile.memoryFile,
    levels: ['project', 'personal'],
    signs: profile.signs,
    hasOtherSign: profile.hasOtherSign,
    manifests: profile.manifests,
    setUp: (path, start) => ({
      ...start,
      configDir: path.join(start.home, profile.homeFolder),
      managedDir: start.managedDir ?? profile.managedDir ?? path.join(start.home, profile.homeFolder),
      contextWindow: start.contextWindow ?? 0,
    }),
    isEntryPath: (file) => /(?:^|[\\/])SKILL\.md$/.test(file),
    isSubagentPath: () => false,
    ownsFolderOf(file) {
      const folder = folderIn(file);
      return folder !== undefined && !profile.borrowedFolders?.includes(folder);
    },
    projectOf(_path, file) {
      const folder = folderIn(file);
      return folder && file.slice(0, file.replaceAll('\\', '/').lastIndexOf(`/${folder}/`));
    },
    folderAt(path, { project, home }, level, name) {
      if (level === 'enterprise') throw new UserError(`Choose the project or the personal level for ${profile.name}.`);
      return level === 'project' ? path.join(project, projectFolders[0], name) : path.join(home, homeFolders[0], name);
    },
    watched: (files, setup) => ({
      trees: homeFolders.map((folder) => files.path.join(setup.home, folder)),
      settings: [setup.configDir, ...(profile.settingsFolders?.(files, setup) ?? [])],
    }),
  };
}

const hasCommand = (profile: Profile, { disabledIn }: PlainEntry): boolean =>
  !disabledIn || profile.commandOf !== undefined;

function resolve(
  profile: Profile,
  catalog: PlainCatalog,
  input: string,
  show: ShowPath,
): ReturnType<Agent<PlainEntry>['resolve']> {
  const [, name = '', args = ''] = /^[/$]?(\S*)\s*([^]*)$/.exec(input.trim()) ?? [];
  const entry = catalog.lookUp(name);
  if (entry && hasCommand(profile, entry)) return { entry, args };
  const known = entry ?? catalog.entries.find(({ command }) => command === name);
  const meant = nearMiss(
    name,
    catalog.loaded.map(({ command }) => command),
  );
  const advice = known ? availabilityOf(profile, known, show).reason : meant && `Did you mean ${meant}?`;
  return {
    refused: entry ? 'turned-off' : 'unknown',
    message: `${profile.name} has no skill "${name}". ${advice ?? ''}`.trim(),
  };
}

function invocationAsWritten(agent: string, skill: Skill, prompt: MarkedText): Invocation {
  const hasDynamicParts = /\$ARGUMENTS|\$\{CLAUDE_/.test(skill.body) || injectedCommandsOf(skill).length > 0;
  const asWritten = {
    title: 'Arguments and commands are not replaced',
    text: `${agent} does not replace arguments or variables, and does not run injected commands.`,
  };
  return {
    prompt,
    commands: [],
    notes: () => (hasDynamicParts ? [asWritten] : []),
    refusal: () => undefined,
    runCommands: () => Promise.resolve(prompt),
  };
}

function invocationOf(profile: Profile, files: FileStore, entry: PlainEntry, args: string, cwd: string): Invocation {
  const invocation = profile.commandOf
    ? profile.commandOf(files, entry, args, cwd)
    : invocationAsWritten(profile.name, entry.skill, profile.promptOf(files, entry));
  return {
    ...invocation,
    notes(show) {
      const { status, reason } = availabilityOf(profile, entry, show);
      const isOnlyHidden = status === 'off' && hasCommand(profile, entry);
      const unloaded = {
        title: isOnlyHidden ? 'Only the user can start this skill' : `${profile.name} does not load this skill`,
        text: reason ?? '',
        isWarning: status !== 'not-installed' && !isOnlyHidden,
      };
      return [...(reason ? [unloaded] : []), ...invocation.notes(show)];
    },
  };
}

/** An agent that sends a skill's text as it is written. */
export function plainAgent(profile: Profile): Agent<PlainEntry, PlainCatalog> {
  const { id, name, version, installer } = profile;
  const invalidSettings: RuleFacts = {
    id: 'invalid-settings',
    severity: 'error',
    target: id,
    why: "An agent's settings file cannot be parsed, so its settings have no effect.",
  };
  return {
    id,
    name,
    version,
    supportedFields: supportedFieldsOf(profile),
    tokensKeptByCompaction: Infinity,
    schema: schemaOf(profile),
    usualKeys: CLAUDE_CODE_KEYS,
    effectOf: (mistake, skill, entry) => effectFor(profile, mistake, skill, entry),
    paths: portablePaths,
    rules: rulesOf(profile),
    referenceRules: [],
    setupRules: [invalidSettings],
    layout: layoutOf(profile),
    templating: { ...AS_WRITTEN, ...profile.templating },
    route: installer && { id, name, version, install: (input) => installationOf(profile, installer, input) },

    read: (source) => profile.read(source),
    catalog: (input) => buildPlainCatalog(profile, input),
    looseEntry: (files, file) => looseEntryFor(profile, files, file),
    checkSetup: (_files, { settings }) =>
      settings.broken.map((problem) => ({ ...problem, rule: invalidSettings.id, severity: 'error' })),
    documentsOf: () => [],
    descriptionOf: (skill) => profile.descriptionOf(skill),
    availabilityOf: (entry, show) => availabilityOf(profile, entry, show),
    summaryOf: (catalog) => ({
      conflicts: conflictsOf(profile, catalog),
      commands: unique(catalog.loaded.filter((entry) => hasCommand(profile, entry)).map(({ command }) => command)),
      brokenPlugins: [],
    }),
    isBuiltIn: () => false,
    listing: (catalog) => catalog.listing(),
    whyUnlisted: (entry, show) =>
      availabilityOf(profile, entry, show).reason ??
      (entry.isManualOnly
        ? 'The skill is manual-only, so the model never sees it.'
        : 'The listing has no room for the skill, or the listing is turned off.'),
    resolve: (catalog, input, show) => resolve(profile, catalog, input, show),
    invocation: (files, { setup }, entry, args) => invocationOf(profile, files, entry, args, setup.project),
  };
}
