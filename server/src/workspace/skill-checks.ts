// Runs the rules on a skill and its documents, once for each agent that reads it and for each way it is installed.
import { unique } from '../base/collections';
import type { Finding } from '../base/finding';
import { lazy } from '../base/memo';
import { runNow, type Task } from '../base/task';
import { type Entry, type InstallContext, installContextsOf } from '../catalog/model';
import { PORTABLE_FORMAT, SHARED_ROUTE } from '../hosts';
import type { Host } from '../hosts/host';
import { mergeFindings } from '../lint/merge';
import { runRules } from '../lint/rule';
import { REFERENCE_RULES } from '../lint/rules';
import { isInside } from '../platform/paths';
import { isText, type Source } from '../platform/source';
import { findReachableFiles, instructionsAmong, skillDocument } from '../references/documents';
import type { Document, PathDialect } from '../references/model';
import { readmeCommandOf } from './offered-routes';
import type { AgentView, Project } from './project';
import { agentsInReadme, agentsNamedFor, lowerIfForOtherAgents, lowerIfNotLoaded } from './relevance';
import { weighByRoutes } from './route-severities';
import { skillRulesFor } from './rules';

/** If both installs give the same finding, keeps the first. */
function withoutRepeats([first = [], second = []]: readonly Finding[][]): Finding[] {
  const isNew = ({ rule, span }: Finding): boolean =>
    !first.some((other) => other.rule === rule && other.span.start === span.start);
  return [...first, ...second.filter(isNew)];
}

/** Whether an agent that treats paths and variables differently also reads the file. */
function isShared({ project }: AgentView, host: Host, file: string): boolean {
  const named = agentsNamedFor(project, project.skillFileOf(file));
  return [...project.viewsFor(file).map((view) => view.host), ...named].some(({ paths }) => paths !== host.paths);
}

/** Whether the README offers the skills for any agent, or names one that treats paths differently from `host`. */
const isOfferedBeyond = (project: Project, host: Host): boolean =>
  readmeCommandOf(project, SHARED_ROUTE) !== undefined ||
  agentsInReadme(project).some(({ paths }) => paths !== host.paths);

/**
 * A corrected path has to work for every agent that reads the file, or the fix would cause the next warning. Only
 * the agent that follows a path itself, as in a hook, can be relied on to replace its own variables.
 */
function spellingFor(view: AgentView, host: Host, file: string): PathDialect['spell'] {
  return (files, target, form, origin) => {
    // Other agents may get only the skills, so a path into a skill cannot use one agent's variables.
    const isCopiedForOthers = (): boolean =>
      origin.publication !== undefined &&
      origin.skillFolder !== undefined &&
      isInside(files.path, files.path.dirname(origin.skillFolder), target) &&
      isOfferedBeyond(view.project, host);
    const isPortable = form === 'text' && (isShared(view, host, file) || isCopiedForOthers());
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
      entry: install.entry,
      catalog: install.catalog,
      publication: install.publication,
      skill,
      document: skillDocument(files, skill, install, host),
      earlier: [],
      documentOf: (entry) => skillDocument(files, entry.skill, { ...install, entry }, host),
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
  // A link to another skill's file is checked as that skill.
  return unique(files).filter((file) => !view.project.isSkillFile(file));
}

export function checkSkill(project: Project, source: Source): Finding[] {
  const views = project.viewsFor(source.file);
  const byAgent = views.map((view, index) => {
    // A command file is not a skill in any format, so only an agent can check it.
    const host = view.entryOf(source.file).kind === 'command' ? view.agent : view.host;
    const findings = checkSkillFor(view, source, host, index === 0);
    return { agent: host.name, findings: lowerIfForOtherAgents(view, source.file, findings) };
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
  const findings = withoutRepeats(installContextsOf(view.knownCatalog, owner).map(checkIn));
  return lowerIfNotLoaded(view, owner, lowerIfForOtherAgents(view, owner.file, findings));
}
