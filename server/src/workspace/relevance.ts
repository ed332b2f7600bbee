// A rule knows only its file and its agent. A finding is lowered to an info here if the repository shows that nobody uses
// the skill, that nobody uses it with that agent, or that it is somebody else's.
import type { Finding } from '../base/finding';
import { perObject } from '../base/memo';
import type { Catalog, Entry } from '../catalog/model';
import type { Marketplace } from '../components/components';
import type { Manifest } from '../components/manifests';
import { installPlacesOf, mentionsAgent, readmeOf } from '../components/readme';
import { isPartOfSkill, sampleKindOf } from '../components/samples';
import { AGENTS, FALLBACK_AGENT, LOCK_FILE, SHARED_ROUTE } from '../hosts';
import type { Agent } from '../hosts/host';
import { descriptionReadingOf } from '../lint/descriptions/analysis';
import { isInside, withSlashes } from '../platform/paths';
import { type Skill, SKILL_FILE } from '../skill/skill';
import { manifestsOf, ownManifestsOf, readmeCommandOf } from './offered-routes';
import type { AgentView, Project } from './project';
import { ruleNamed } from './rules';

/** `--unsafe-fixes` must not change text that may be correct, or wrong on purpose, so the fixes are left to the editor. */
const lowered = (finding: Finding): Finding => ({
  ...finding,
  severity: 'info',
  fixes: finding.fixes?.map((fix) => ({ ...fix, likely: false })),
});

const isAboutOneAgent = ({ explanation, rule }: Finding): boolean =>
  explanation !== undefined || ruleNamed(rule).target !== undefined;

/** No agent is ruled out if the user has named the agents, or if the README offers the installer that serves them all. */
const isForAnyAgent = (project: Project): boolean =>
  project.targets.areChosen || readmeCommandOf(project, SHARED_ROUTE) !== undefined;

export const agentsInReadme = perObject((project: Project): Agent[] => {
  const text = readmeOf(project.files, project.repository)?.text ?? '';
  return AGENTS.filter((agent) => mentionsAgent(text, agent.name));
});

/**
 * For a skill in a collection without a manifest, the agents that the README names. Empty if the skill is for any agent,
 * or is not in such a collection.
 */
export function agentsNamedFor(project: Project, skillFile: string): Agent[] {
  const published = project.components?.packageOf(skillFile);
  return published && !published.plugin && !isForAnyAgent(project) ? agentsInReadme(project) : [];
}

/** A README this short may just be unfinished, so it means nothing that it names no agent. */
const MAX_STUB_CHARS = 1000;

/** Whether a collection's README names no agent that we know and no way to install it, so that it is for some other product. */
const isForUnknownAgent = perObject((project: Project): boolean => {
  const { files, repository } = project;
  return (
    !isForAnyAgent(project) &&
    (readmeOf(files, repository)?.text.length ?? 0) > MAX_STUB_CHARS &&
    agentsInReadme(project).length + installPlacesOf(files, repository).length === 0
  );
});

/** Whether a skill is in a plugin that has manifests only for other agents, such as Cursor. */
function isInOtherVendorsPlugin(project: Project, agent: Agent, file: string): boolean {
  if (isForAnyAgent(project)) return false;
  const { path } = project.files;
  const isAround = ({ kind, root }: Manifest): boolean =>
    kind === 'plugin' && root !== project.repository && isInside(path, path.join(root, 'skills'), file);
  return manifestsOf(project).some(isAround) && !ownManifestsOf(project, agent).some(isAround);
}

/** Whether a file is in a plugin, although the repository has no manifest for the agent and its README names only others. */
function isInPluginForOthers(project: Project, agent: Agent, file: string): boolean {
  const named = agentsInReadme(project);
  return (
    !project.targets.areChosen &&
    named.length > 0 &&
    !named.includes(agent) &&
    ownManifestsOf(project, agent).length === 0 &&
    project.components?.pluginRoots.some((root) => isInside(project.files.path, root, file)) === true
  );
}

/** Whether anything shows that a skill is used with this agent, other than that the agent could load it. */
function isMeantFor(view: AgentView, file: string): boolean {
  const { project, agent } = view;
  // A command file is written for the agent that owns the format, even if other agents can read it.
  if (view.entryOf(file).kind === 'command') return project.targets.areChosen || agent === FALLBACK_AGENT;
  const published = project.components?.packageOf(file);
  // A plugin's manifest for this agent may point at a folder with other editions of its skills.
  if (published?.plugin && agent !== FALLBACK_AGENT)
    return !agent.route || project.installationBy(agent.route).lossOf(file).kind !== 'not-declared';
  if (published?.plugin) return isForAnyAgent(project) || !isInPluginForOthers(project, agent, file);
  if (isInOtherVendorsPlugin(project, agent, file)) return false;
  if (published) {
    const named = agentsNamedFor(project, file);
    return named.length === 0 || named.includes(agent);
  }
  // Several agents read `.agents/skills`. Only the first of them is assumed to be in use.
  const owner = AGENTS.find(({ layout }) => withSlashes(project.files.path, file).includes(`/${layout.skillsFolder}/`));
  return (owner ?? agent) === agent || project.targets.declared.includes(agent);
}

/**
 * Lowers one agent's findings in the skill `file`, or in one of its documents, if the skill is not meant for that agent.
 * The first agent's errors stay, because it may be the only one that checks the frontmatter.
 */
export function lowerIfForOtherAgents(view: AgentView, file: string, findings: Finding[]): Finding[] {
  function isGuess(finding: Finding): boolean {
    const { severity, rule } = finding;
    if (rule === 'ignored-file') return severity !== 'info' && file.endsWith(SKILL_FILE);
    if (severity === 'info' || !isAboutOneAgent(finding)) return false;
    return (severity === 'warning' && rule !== 'missing-description') || view !== view.project.viewsFor(file)[0];
  }
  if (!findings.some(isGuess) || isMeantFor(view, file)) return findings;
  return findings.map((finding) => (isGuess(finding) ? lowered(finding) : finding));
}

const loadedFilesOf = perObject(({ loaded }: Catalog) => new Set(loaded.map(({ file }) => file)));

const hasSkillsInUse = perObject(
  ({ publications, loaded }: Catalog) => publications.length > 0 || loaded.some(({ level }) => level === 'project'),
);

const namesInUse = perObject(({ publications, loaded }: Catalog) => {
  const own = loaded.filter(({ level }) => level === 'project');
  const shipped = publications.flatMap((each) => each.catalog().loaded);
  return new Set([...own, ...shipped].flatMap(({ skill }) => skill.name || []));
});

/** A package also holds the skills that are in the wrong place for an agent to load them. */
function isShipped(catalog: Catalog, { file }: Entry): boolean {
  const publication = catalog.publicationOf(file);
  return publication !== undefined && loadedFilesOf(publication.catalog()).has(file);
}

/** A template's frontmatter is valid only once a tool has filled it in. */
const hasBlanks = ({ text, bodyStart }: Skill): boolean => /\{\{|\[TODO\b/.test(text.slice(0, bodyStart));

const isUnfinished = (entry: Entry): boolean =>
  hasBlanks(entry.skill) ||
  !entry.skill.description ||
  descriptionReadingOf(entry.skill, entry)?.vagueness === 'placeholder';

/** Codex leaves this file beside the skills that it comes with. */
const BUNDLED_SKILLS_MARKER = '.codex-system-skills.marker';

/** Whether `npx skills add` or Codex has put somebody else's skill into the repository. An update undoes any change. */
function isInstalledCopy(project: Project, { file }: Entry): boolean {
  const { files, repository } = project;
  if (files.findIgnoringCase(files.path.resolve(file, '../..'), BUNDLED_SKILLS_MARKER)) return true;
  return (
    files.findIgnoringCase(repository, LOCK_FILE) !== undefined &&
    project.installationBy(SHARED_ROUTE).lossOf(file).kind === 'locked'
  );
}

const WHY_NOT_LOADED = ['unpublished-skill', 'shadowed-skill', 'ignored-file'];

type FindingTest = (finding: Finding) => boolean;

const isContentWarning: FindingTest = ({ severity, rule }) => severity === 'warning' && !WHY_NOT_LOADED.includes(rule);

/** An injected command or a hook fails only in the one agent that runs it, while every agent reads the frontmatter. */
const isAboutRunning: FindingTest = ({ rule }) =>
  ['command-not-allowed', 'failing-command', 'broken-hook'].includes(rule);

/** The warnings of one agent's rules, and those about paths, since each agent installs skills in its own folder. */
const dependsOnAgent: FindingTest = (finding) =>
  isContentWarning(finding) && (isAboutOneAgent(finding) || ['wrong-folder', 'local-path'].includes(finding.rule));

/** Picks the findings to lower in a skill that is not in use, or is not the author's. Undefined for any other skill. */
function findingsToLower(
  view: AgentView,
  catalog: Catalog,
  entry: Entry,
  findings: readonly Finding[],
): FindingTest | undefined {
  const { files, project } = view;
  const folder = entry.baseDir ?? entry.file;
  if (/^_?(?:skill[-_])?templates?(?:[-_]skill)?$/i.test(files.path.basename(folder)) && isUnfinished(entry))
    return () => true;

  const top = project.components?.scan.roots.find((root) => isInside(files.path, root, folder));
  const shipped = isShipped(catalog, entry);
  const sample =
    top && !shipped && (isPartOfSkill(files, top, folder) ? 'data' : sampleKindOf(files.path, top, folder));
  // An example should be valid, but need not be good. Test data may be wrong on purpose.
  if (sample) return ({ severity }) => sample !== 'example' || severity === 'warning' || hasBlanks(entry.skill);

  // Until such a file is given a skill's name and place, its other problems have no effect.
  const ignored = findings.find(({ rule }) => rule === 'ignored-file');
  if (ignored?.severity === 'error' && !entry.file.endsWith(SKILL_FILE)) return ({ rule }) => rule !== 'ignored-file';

  if (findings.some(isContentWarning) && isInstalledCopy(project, entry)) return isContentWarning;
  const isInCollection = shipped && entry.level === 'workspace' && !catalog.publicationOf(entry.file)!.plugin;
  if (isInCollection && findings.some(dependsOnAgent) && isForUnknownAgent(project)) return dependsOnAgent;
  if (shipped) return undefined;
  const isSetApart =
    entry.level === 'workspace' && !view.agent.layout.ownsFolderOf(entry.file) && hasSkillsInUse(catalog);
  // A manual often shows skills. A namesake of a skill in use is its source, its translation or an old state of it.
  const isCopy = (): boolean =>
    /[\\/]docs[\\/]/.test(folder.slice(top?.length)) || namesInUse(catalog).has(entry.skill.name);
  if (isSetApart && isCopy()) return (finding) => finding.severity === 'warning' || isAboutRunning(finding);
  // Any other skill that nothing loads may be written for another product, so what one agent does with it is a guess.
  const isUnused = isSetApart || (ignored !== undefined && !catalog.loaded.includes(entry));
  if (!isUnused || project.targets.areChosen) return undefined;
  // Another product may also spell a key in its own way, such as `allowed_tools`.
  const isOwnKey: FindingTest = ({ rule }) => rule === 'misspelt-key' && isSetApart && !isForAnyAgent(project);
  return (finding) => isOwnKey(finding) || (isContentWarning(finding) && isAboutOneAgent(finding));
}

export function lowerIfNotLoaded(view: AgentView, entry: Entry, findings: Finding[]): Finding[] {
  const catalog = view.knownCatalog;
  const isLowered = catalog && findings.length > 0 ? findingsToLower(view, catalog, entry, findings) : undefined;
  return isLowered ? findings.map((finding) => (isLowered(finding) ? lowered(finding) : finding)) : findings;
}

/**
 * Nothing loads or publishes a manifest among test data or in a vendored project, unless a marketplace or a flag names
 * it.
 */
function isInUnusedSample({ files: { path }, components, primary }: Project, file: string): boolean {
  const top = components?.scan.roots.find((root) => isInside(path, root, file));
  const isSample = (folder: string): boolean =>
    top !== undefined && sampleKindOf(path, top, path.join(folder, '_')) !== undefined;
  if (!isSample(path.dirname(file))) return false;
  const { plugins, publications } = primary.catalog;
  const inUse = [
    ...plugins.filter(({ origin }) => origin !== 'workspace'),
    ...publications.flatMap(({ plugin }) => plugin ?? []),
  ];
  return !inUse.some(({ root }) => isSample(root) && isInside(path, root, file));
}

/** Users add a repository by the marketplace at its root, so one inside a plugin of that marketplace has no effect. */
function isNestedMarketplace({ files: { path }, components }: Project, file: string): boolean {
  const { marketplaces = [] } = components ?? {};
  const own = marketplaces.find(({ json }) => json.file === file);
  const holdsOwn = ({ root, plugins }: Marketplace): boolean =>
    root !== own!.root && plugins.some((plugin) => plugin.root !== root && isInside(path, plugin.root, own!.root));
  return own !== undefined && marketplaces.some(holdsOwn);
}

/** Lowers a finding in a manifest, hook or subagent that nobody installs with this agent. */
export const lowerIfInUnusedPackage = (project: Project, agent: Agent, finding: Finding): Finding =>
  isInUnusedSample(project, finding.file) ||
  isNestedMarketplace(project, finding.file) ||
  isInPluginForOthers(project, agent, finding.file)
    ? lowered(finding)
    : finding;
