// What agents may do, run or choose now, and did not before.
import { distance } from 'fastest-levenshtein';
import { firstOfEach, groupBy, unique } from '../../base/collections';
import { maskSecrets } from '../../base/secrets';
import { listOf } from '../../base/wording';
import { type Entry, hasMarkdownFile, installContextsOf, type Subagent } from '../../catalog/model';
import {
  canonicalJson,
  capabilitiesIn,
  capabilitiesOfWorkflow,
  type Capability,
  declaredIn,
  describeValue,
} from '../../components/capabilities';
import {
  capabilitiesOfConfig,
  type ConfigFile,
  configFilesOfPlugin,
  isConfigFile,
  isUncatalogedPrompt,
} from '../../components/config-files';
import { isAmongSamples } from '../../components/samples';
import { findInjectedCommands, injectedCommandsOf } from '../../hosts/common/injected-commands';
import { triggerText } from '../../lint/descriptions/analysis';
import { isInside, relativeWithSlashes } from '../../platform/paths';
import { lineNumberAt } from '../../platform/source';
import type { Skill } from '../../skill/skill';
import { sameEntryIn } from '../../workspace/cost';
import type { AgentView } from '../../workspace/project';
import type { Pair } from './pairing';
import { pluginsIn } from './plugins';
import type { Revisions } from './revisions';

export interface BehaviorChange {
  /** A `script` is a file that a hook, a server or an injected command runs. */
  readonly kind: Capability['kind'] | 'script' | 'invocation' | 'description';
  readonly change: 'added' | 'removed' | 'changed';
  /** The skill or the subagent. Absent for settings and manifests. */
  readonly subject?: string;
  readonly file: string;
  /** Absent for what was removed. */
  readonly line?: number;
  /** The field, the hook's event, the server's name, or the agents for which an `invocation` changes. */
  readonly name?: string;
  /** With secrets masked, so the two can be equal. */
  readonly before?: string;
  readonly after?: string;
}

type Difference = Omit<BehaviorChange, 'subject' | 'file'>;

/** These mean nothing to an agent in frontmatter, where authors use them for notes of their own. */
const NOT_IN_FRONTMATTER = ['dependencies', 'plugin', 'plugins', 'commands', 'env', 'servers', 'settings', 'notify'];
const ONLY_IN_SUBAGENTS = ['tools', 'memory', 'skills', 'permission', 'permissions', 'mcp'];

const inFrontmatter = ({ values, frontmatter }: Skill, skipped: readonly string[] = []): Capability[] =>
  capabilitiesIn(
    declaredIn(values, (path) => frontmatter?.locate(path).start ?? 0),
    [...NOT_IN_FRONTMATTER, ...skipped],
  );

const injectedCommand = (command: string, offset: number): Capability => ({
  kind: 'injected-command',
  name: '',
  value: command.replaceAll('\r\n', '\n'),
  offset: () => offset,
});

const injectedIn = (skill: Skill): Capability[] =>
  injectedCommandsOf(skill).map(({ command, start }) => injectedCommand(command, start));

function capabilitiesOfEntry({ files }: AgentView, entry: Entry): Capability[] {
  const { skill, file, kind } = entry;
  if (kind === 'workflow') return capabilitiesOfWorkflow(files.source(file).text);
  const own = [...inFrontmatter(skill, ONLY_IN_SUBAGENTS), ...injectedIn(skill)];
  if (hasMarkdownFile(entry)) return own;
  // The offsets in a command that is written into a manifest are not those of the file.
  const commands = findInjectedCommands(skill.body).map(({ command }) => injectedCommand(command, 0));
  return [...inFrontmatter(skill).map((each) => ({ ...each, offset: () => 0 })), ...commands];
}

/** A subagent without a list of tools has all of them. */
function capabilitiesOfSubagent({ skill }: Subagent): Capability[] {
  const all: Capability = { kind: 'grant', name: 'tools', value: 'all tools', isRule: true, offset: () => 0 };
  return [...(skill.values.tools === undefined ? [all] : []), ...inFrontmatter(skill)];
}

const slotOf = ({ kind, name }: Capability): string => `${kind} ${name}`;
const identityOf = (capability: Capability): string => `${slotOf(capability)} ${canonicalJson(capability.value)}`;

function without(all: readonly Capability[], others: readonly Capability[]): Capability[] {
  const known = new Set(others.map(identityOf));
  return firstOfEach(all, identityOf).filter((each) => !known.has(identityOf(each)));
}

/** Enough to tell two commands apart, without a slow comparison of long prompts. */
const COMPARED_CHARS = 500;

/** For each new capability, the one of the same name that it most likely replaces. */
function pairEdits(gone: readonly Capability[], come: readonly Capability[]): Map<Capability, Capability> {
  const textOf = ({ value }: Capability): string => canonicalJson(value).slice(0, COMPARED_CHARS);
  const goneBySlot = groupBy(gone, slotOf);
  const candidates = come
    .filter(({ isRule }) => !isRule)
    .flatMap((after) =>
      (goneBySlot.get(slotOf(after)) ?? []).map((before) => ({
        before,
        after,
        edits: distance(textOf(before), textOf(after)),
      })),
    );
  const replaced = new Map<Capability, Capability>();
  const taken = new Set<Capability>();
  for (const { before, after } of candidates.sort((a, b) => a.edits - b.edits)) {
    if (replaced.has(after) || taken.has(before)) continue;
    replaced.set(after, before);
    taken.add(before);
  }
  return replaced;
}

function compareCapabilities(
  { files }: AgentView,
  file: string,
  before: readonly Capability[],
  after: readonly Capability[],
): Difference[] {
  const [gone, come] = [without(before, after), without(after, before)];
  const replaced = pairEdits(gone, come);
  const edited = new Set(replaced.values());
  const named = ({ kind, name }: Capability): Pick<Difference, 'kind' | 'name'> => ({
    kind,
    name: maskSecrets(name) || undefined,
  });
  return [
    ...come.map((each): Difference => ({
      ...named(each),
      change: replaced.has(each) ? 'changed' : 'added',
      line: lineNumberAt(files.source(file), each.offset()),
      before: replaced.has(each) ? describeValue(replaced.get(each)!) : undefined,
      after: describeValue(each),
    })),
    ...gone
      .filter((each) => !edited.has(each))
      .map((each): Difference => ({ ...named(each), change: 'removed', before: describeValue(each) })),
  ];
}

/** A command that stays the same does something else once its script is edited. */
function editedScripts({ now, differences }: Revisions, file: string, declared: readonly Capability[]): Difference[] {
  const { files, project } = now;
  if (!declared.some(({ kind }) => kind === 'hook' || kind === 'server' || kind === 'injected-command')) return [];
  const edited = project.references
    .pathsIn(file)
    .filter(({ reference: { form } }) => form === 'hook' || form === 'server' || form === 'injected')
    .filter(({ target }) => files.kind(target.file!) === 'file' && differences.get(files.realPath(target.file!)));
  return firstOfEach(edited, ({ target }) => target.file).map(({ reference, target }) => ({
    kind: 'script',
    change: 'changed',
    name: relativeWithSlashes(files.path, project.folder, target.file!),
    line: lineNumberAt(files.source(file), reference.start),
  }));
}

function descriptionChange(before: string | undefined, after: string): Difference[] {
  const words = (text = ''): string => text.replace(/\s+/g, ' ');
  if (words(before) === words(after)) return [];
  const change = before === undefined ? 'added' : 'changed';
  return [{ kind: 'description', change, before: before && maskSecrets(before), after: maskSecrets(after) }];
}

function invokerIn({ agent, show }: AgentView, entry: Entry): string {
  const { status, invokedBy } = agent.availabilityOf(entry, show);
  return status === 'off' ? 'nobody' : invokedBy;
}

/** Each agent has its own way to make a skill manual-only, so all that read the skill are asked. */
function invocationChanges({ past, now }: Revisions, before: Entry | undefined, after: Entry): Difference[] {
  const invokerFor = (shown: AgentView, { agent }: AgentView, entry: Entry): string | undefined => {
    if (agent === shown.agent) return invokerIn(shown, entry);
    const view = shown.project.viewOf(agent);
    const own = sameEntryIn(view.catalog, entry);
    return own && invokerIn(view, installContextsOf(view.catalog, own)[0].entry);
  };
  const readers = unique([now, ...now.project.viewsFor(after.file)]);
  const changes = readers
    .map((view) => ({
      agent: view.agent.name,
      old: before && invokerFor(past, view, before),
      current: invokerFor(now, view, after),
    }))
    .filter(({ old, current }) => current && current !== (old ?? 'both'));
  return [...groupBy(changes, ({ old, current }) => `${old} ${current}`).values()].map((group) => ({
    kind: 'invocation',
    change: group[0]!.old ? 'changed' : 'added',
    name: group.length < readers.length ? listOf(group.map(({ agent }) => agent)) : undefined,
    before: group[0]!.old,
    after: group[0]!.current,
  }));
}

/** The settings of something new change nothing that anybody relied on. */
const compareComponent = (
  revisions: Revisions,
  file: string,
  before: Capability[] | undefined,
  after: Capability[],
): Difference[] => [
  ...compareCapabilities(revisions.now, file, before ?? [], after).filter(
    ({ kind }) => before !== undefined || kind !== 'setting',
  ),
  ...editedScripts(revisions, file, after),
];

const placed = (differences: readonly Difference[], file: string, subject?: string): BehaviorChange[] =>
  differences.map((each) => ({ subject, file, ...each }));

export function changesOfEntry(revisions: Revisions, { before, after }: Pair): BehaviorChange[] {
  if (!after) return [];
  const { past, now } = revisions;
  const { file, command, skill } = after;
  const differences = [
    ...compareComponent(revisions, file, before && capabilitiesOfEntry(past, before), capabilitiesOfEntry(now, after)),
    ...invocationChanges(revisions, before, after),
    ...descriptionChange(before && triggerText(before.skill), triggerText(skill)),
  ];
  return placed(differences, file, command);
}

export function changesOfSubagent(revisions: Revisions, { before, after }: Pair<Subagent>): BehaviorChange[] {
  if (!after) return [];
  const differences = [
    ...compareComponent(revisions, after.file, before && capabilitiesOfSubagent(before), capabilitiesOfSubagent(after)),
    ...descriptionChange(before?.description, after.description),
  ];
  return placed(differences, after.file, after.name);
}

/** Each file has a key that stays the same if its plugin moves. */
function configFilesIn(view: AgentView, changedFiles: readonly string[]): (ConfigFile & { key: string })[] {
  const { files, project } = view;
  const ofPlugins = pluginsIn(project).flatMap((plugin) =>
    configFilesOfPlugin(files, plugin).map(
      (config) => [`${plugin.name} ${files.path.relative(plugin.root, config.file)}`, config] as const,
    ),
  );
  // An unchanged file can run a script that has changed.
  const ofAgent = project.primary.agent.documentsOf(files, project.primary.catalog).map(({ origin }) => origin.file);
  const others = [...changedFiles, ...ofAgent]
    .filter((file) => isConfigFile(file) || isUncatalogedPrompt(file))
    .filter((file) => !isAmongSamples(files.path, project.folder, file))
    .map((file) => [file, { file }] as const);
  const present = [...ofPlugins, ...others].filter(
    ([, { file }]) => isInside(files.path, project.folder, file) && files.kind(file) === 'file',
  );
  return firstOfEach(present, ([, { file }]) => file).map(([key, config]) => ({ ...config, key }));
}

function capabilitiesOfFile(view: AgentView, config: ConfigFile | undefined): Capability[] {
  if (!config) return [];
  if (!config.file.endsWith('.md')) return capabilitiesOfConfig(view.files, config);
  const skill = view.skillAt(config.file);
  return [...inFrontmatter(skill), ...injectedIn(skill)];
}

export function changesOfConfiguration(revisions: Revisions): BehaviorChange[] {
  const { past, now, changedFiles } = revisions;
  const [before, after] = [configFilesIn(past, changedFiles), configFilesIn(now, changedFiles)];
  const pairs = after.map((config) => ({
    old:
      before.find(({ file }) => file === config.file) ??
      before.find(({ key, file }) => key === config.key && !now.files.kind(file)),
    config,
  }));
  const deleted = before.filter((config) => !pairs.some(({ old }) => old === config));
  return [...pairs, ...deleted.map((old) => ({ old, config: undefined }))].flatMap(({ old, config }) => {
    const { file } = config ?? old;
    const declared = capabilitiesOfFile(now, config);
    const differences = compareCapabilities(now, file, capabilitiesOfFile(past, old), declared);
    return placed([...differences, ...editedScripts(revisions, file, declared)], file);
  });
}
