// Runs the rules on a skill and its documents, once for each agent that reads it and for each way it is installed.
import { unique } from '../base/collections';
import type { Finding } from '../base/finding';
import { lazy, perObject } from '../base/memo';
import { runNow, type Task } from '../base/task';
import { type Catalog, type Entry, type InstallContext, installContextsOf } from '../catalog/model';
import { isPartOfSkill, sampleKindOf } from '../components/samples';
import { PORTABLE_FORMAT } from '../hosts';
import type { Host } from '../hosts/host';
import { mergeFindings } from '../lint/merge';
import { runRules } from '../lint/rule';
import { REFERENCE_RULES } from '../lint/rules';
import { isInside } from '../platform/paths';
import { isText, type Source } from '../platform/source';
import { findReachableFiles, instructionsAmong, skillDocument } from '../references/documents';
import type { Document, PathDialect } from '../references/model';
import { type Skill, SKILL_FILE } from '../skill/skill';
import type { AgentView, Project } from './project';
import { weighByRoutes } from './route-severities';
import { ruleNamed, skillRulesFor } from './rules';

/** If both installs give the same finding, keeps the first. */
function withoutRepeats([first = [], second = []]: readonly Finding[][]): Finding[] {
  const isNew = ({ rule, span }: Finding): boolean =>
    !first.some((other) => other.rule === rule && other.span.start === span.start);
  return [...first, ...second.filter(isNew)];
}

const isShared = ({ project }: AgentView, host: Host, file: string): boolean =>
  project.viewsFor(file).some((view) => view.host.paths !== host.paths);

/**
 * A corrected path has to work for every agent that reads the file, or the fix would cause the next warning. Only
 * the agent that follows a path itself, as in a hook, can be relied on to replace its own variables.
 */
function spellingFor(view: AgentView, host: Host, file: string): PathDialect['spell'] {
  return (files, target, form, origin) => {
    const isPortable = form === 'text' && isShared(view, host, file);
    return (isPortable ? PORTABLE_FORMAT : host).paths.spell(files, target, form, origin);
  };
}

/** Everything that the rules find in a skill that is written for `host`, before the configuration is applied. */
export function checkSkillFor(view: AgentView, source: Source, host: Host, withContent = true): Finding[] {
  const { files, agent, show, lintOptions: options } = view;
  const rules = skillRulesFor(host, agent, withContent).filter((rule) => isText(source) || rule.checksAnyFile);
  const skill = host.read(source);
  const checkIn = (install: InstallContext): Finding[] =>
    runRules(rules, source.file, {
      ...install,
      skill,
      document: skillDocument(files, skill, install, host),
      earlier: [],
      dialect: host,
      options,
      files,
      show,
      spell: spellingFor(view, host, source.file),
      isShared: () => isShared(view, host, source.file),
      reachableFiles: lazy(() => runNow(findReachableFiles(files, skill, install, host))),
    });
  return withoutRepeats(installContextsOf(view.knownCatalog, view.entryOf(source.file)).map(checkIn));
}

/** The skill's own file, and the documents that give the model instructions. */
function* instructionsOf({ files, host }: AgentView, install: InstallContext): Task<Document[]> {
  const skill = host.read(files.source(install.entry.file));
  return instructionsAmong(yield* findReachableFiles(files, skill, install, host));
}

/** The Markdown files that a skill leads the model to, without its own. */
export function* documentFilesOf(view: AgentView, entry: Entry): Task<string[]> {
  const files: string[] = [];
  for (const install of installContextsOf(view.knownCatalog, entry))
    files.push(...(yield* instructionsOf(view, install)).slice(1).map(({ origin }) => origin.file));
  return unique(files);
}

const loadedFilesOf = perObject(({ loaded }: Catalog) => new Set(loaded.map(({ file }) => file)));

const hasSkillsInUse = perObject(
  ({ publications, loaded }: Catalog) => publications.length > 0 || loaded.some(({ level }) => level === 'project'),
);

/** A package also holds the skills that are in the wrong place for an agent to load them. */
function isShipped(catalog: Catalog, { file }: Entry): boolean {
  const publication = catalog.publicationOf(file);
  return publication !== undefined && loadedFilesOf(publication.catalog()).has(file);
}

/** A template's frontmatter is valid only once a tool has filled it in. */
const hasBlanks = ({ text, bodyStart }: Skill): boolean => text.slice(0, bodyStart).includes('{{');

const WHY_NOT_LOADED = ['unpublished-skill', 'shadowed-skill', 'ignored-file'];

/**
 * Nothing loads a skill that is neither installed nor published. If it is test data or somebody else's, no finding is
 * worth more than an info. An example should be valid, but need not be good. Any other such skill may be written for
 * another product, so warnings about one agent's behavior are guesses.
 */
function lowerIfNotLoaded(view: AgentView, entry: Entry, findings: Finding[]): Finding[] {
  const { files, project, knownCatalog: catalog } = view;
  if (findings.length === 0 || !catalog) return findings;
  const folder = entry.baseDir ?? entry.file;
  const top = project.components?.scan.roots.find((root) => isInside(files.path, root, folder));
  const sample = top && (isPartOfSkill(files, top, folder) ? 'data' : sampleKindOf(files.path, top, folder));
  const shipped = isShipped(catalog, entry);
  const isForOtherProduct =
    entry.level === 'workspace' && !shipped && !view.agent.layout.ownsFolderOf(entry.file) && hasSkillsInUse(catalog);
  const isIgnored = !shipped && findings.some(({ rule }) => rule === 'ignored-file') && !catalog.loaded.includes(entry);
  // Until such a file is given a skill's name and place, its other problems have no effect.
  const isMisnamed =
    !entry.file.endsWith(SKILL_FILE) &&
    findings.some(({ rule, severity }) => rule === 'ignored-file' && severity === 'error');
  const isLowered = ({ severity, rule, explanation }: Finding): boolean => {
    if (sample && !shipped) return sample !== 'example' || severity === 'warning' || hasBlanks(entry.skill);
    if (isMisnamed) return rule !== 'ignored-file';
    const isAboutOneAgent = explanation !== undefined || ruleNamed(rule).target !== undefined;
    const isGuess = (isForOtherProduct || isIgnored) && !project.targets.areChosen && isAboutOneAgent;
    return isGuess && severity === 'warning' && !WHY_NOT_LOADED.includes(rule);
  };
  // What is only a guess, or wrong on purpose, is not for `--unsafe-fixes` to change.
  const lowered = (finding: Finding): Finding => ({
    ...finding,
    severity: 'info',
    fixes: finding.fixes?.map((fix) => ({ ...fix, likely: false })),
  });
  return findings.map((finding) => (isLowered(finding) ? lowered(finding) : finding));
}

export function checkSkill(project: Project, source: Source): Finding[] {
  const views = project.viewsFor(source.file);
  const byAgent = views.map((view, index) => {
    // A command file is not a skill in any format, so only an agent can check it.
    const host = view.entryOf(source.file).kind === 'command' ? view.agent : view.host;
    return { agent: host.name, findings: checkSkillFor(view, source, host, index === 0) };
  });
  const findings = lowerIfNotLoaded(views[0], views[0].entryOf(source.file), mergeFindings(byAgent));
  return findings.map((finding) => weighByRoutes(views, finding));
}

/** Checks the paths in a Markdown file in a skill's folder. A file that the skill does not lead to has no findings. */
export function checkDocument(project: Project, { file }: Source): Finding[] {
  const [view] = project.viewsFor(file);
  const { files, host, show } = view;
  const owner = view.ownerOf(file);
  if (!owner) return [];
  function checkIn(install: InstallContext): Finding[] {
    const documents = runNow(instructionsOf(view, install));
    const at = documents.findIndex(({ origin }) => files.realPath(origin.file) === files.realPath(file));
    if (at <= 0) return [];
    const spell = spellingFor(view, host, file);
    const context = { document: documents[at]!, earlier: documents.slice(0, at), spell, files, show };
    return runRules([...REFERENCE_RULES, ...host.referenceRules], file, context);
  }
  return lowerIfNotLoaded(view, owner, withoutRepeats(installContextsOf(view.knownCatalog, owner).map(checkIn)));
}
