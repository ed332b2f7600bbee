import { groupBy, unique } from '../base/collections';
import type { Finding } from '../base/finding';
import { perObject } from '../base/memo';
import type { Task } from '../base/task';
import { casesFileOf, isCasesFile } from '../cases/cases-file';
import { checkCasesFile } from '../cases/rules';
import { hasMarkdownFile } from '../catalog/model';
import { checkStoreFile } from '../hosts/outheis/rules';
import { runRules } from '../lint/rule';
import { unfinishedSearch, unreadableFolder } from '../lint/rules/unreadable-file';
import { isInside } from '../platform/paths';
import type { Source } from '../platform/source';
import { checkManifests, movesOtherRoutesFile } from './manifest-checks';
import type { AgentView, Project } from './project';
import { lowerIfInUnusedPackage } from './relevance';
import { checkedRoutes, checkProblems } from './route-checks';
import { checkLosses } from './route-losses';
import { appliesTo, invalidBaseline, invalidConfig, RULE_IDS, ruleNamed } from './rules';
import { checkDocument, checkSkill, documentFilesOf } from './skill-checks';

/** Tells whether the user has asked for a file. */
type Wanted = (file: string) => boolean;

/** A kind of file that is checked. A file can be of several kinds, and then gets the findings of each. */
export interface FileKind {
  /** The wanted files of this kind. It may repeat a file, and may yield undefined so that a slow search can pause. */
  filesIn(project: Project, isWanted: Wanted, places: readonly string[]): Iterable<string | undefined>;
  /** Empty for a file of another kind. */
  check(project: Project, source: Source): Finding[];
}

const skills: FileKind = {
  *filesIn({ files, primary, viewsInUse }, isWanted) {
    for (const { catalog } of viewsInUse) {
      for (const { file } of catalog.entries.filter(hasMarkdownFile)) {
        const isListedAlready = catalog !== primary.catalog && primary.catalog.entryOf(file);
        if (!isListedAlready && (isWanted(file) || isWanted(files.realPath(file)))) yield file;
      }
    }
  },
  check: (project, source) => (project.isSkillFile(source.file) ? checkSkill(project, source) : []),
};

const documents: FileKind = {
  *filesIn({ files, primary }, isWanted, places) {
    // A skill's folder may be linked into several places, but its documents are the same files.
    const seen = new Set<string>();
    for (const entry of primary.catalog.entries) {
      const { file, baseDir } = entry;
      if (!baseDir || seen.has(files.realPath(baseDir))) continue;
      if (isWanted(file)) seen.add(files.realPath(baseDir));
      // The skill follows its documents, so that it is checked while they are still parsed.
      if (isWanted(file) || isWanted(files.realPath(file))) yield* [...(yield* documentFilesOf(primary, entry)), file];
      else if (places.some((place) => isInside(files.path, baseDir, place)))
        yield* (yield* documentFilesOf(primary, entry)).filter(isWanted);
    }
  },
  check: (project, source) => (project.isSkillFile(source.file) ? [] : checkDocument(project, source)),
};

const evalCases: FileKind = {
  filesIn: ({ files, primary }, isWanted) =>
    primary.catalog.entries
      .flatMap(({ baseDir }) =>
        baseDir && files.findIgnoringCase(baseDir, 'evals') ? casesFileOf(files, baseDir) : [],
      )
      .filter(isWanted),
  check: (_project, source) => (isCasesFile(source.file) ? checkCasesFile(source) : []),
};

const outheisFiles: FileKind = {
  // An installed copy of the package is not the author's to change.
  filesIn: ({ outheis }, isWanted) =>
    (outheis?.all ?? []).map(({ file }) => file).filter((file) => !file.includes('site-packages') && isWanted(file)),
  check({ files, outheis, primary }, source) {
    const own = outheis?.all.find(({ file }) => file === source.file);
    return outheis && own ? checkStoreFile({ files, outheis, own, source, show: primary.show }) : [];
  },
};

/** The findings in skillwright's own configuration and baseline. */
export const ownFileProblems = ({ config, baseline }: Project): Finding[] => [
  ...runRules([invalidConfig], config.file, { config, ruleIds: RULE_IDS }),
  ...runRules([invalidBaseline], baseline.file, baseline),
];

/** Settings, manifests and hooks are checked all at once, since a problem in one can come from another. */
const setupFindingsOf = perObject((project: Project): Map<string, Finding[]> => {
  const { files, components, targets } = project;
  const ofFolders = (components?.scan.unread ?? []).flatMap((each) => runRules([unreadableFolder], each.folder, each));
  const ofAgents = (components ? targets.agents : []).flatMap((agent) => {
    const { catalog, host } = project.viewOf(agent);
    return agent
      .checkSetup(files, catalog, project.primary.show)
      .filter(({ rule }) => host === agent || appliesTo(host, ruleNamed(rule)))
      .filter((finding) => !movesOtherRoutesFile(project, finding))
      .map((finding) => lowerIfInUnusedPackage(project, agent, finding));
  });
  return groupBy(
    [...ownFileProblems(project), ...ofFolders, ...ofAgents, ...checkManifests(project)],
    ({ file }) => file,
  );
});

/** The settings files, manifests and folders in which something is wrong. */
export const filesWithSetupProblems = (project: Project): string[] => [...setupFindingsOf(project).keys()];

const setupFiles: FileKind = {
  filesIn: (project, isWanted) => filesWithSetupProblems(project).filter(isWanted),
  check: (project, { file }) =>
    project.isSkillFile(file) || subagentViewOf(project, file) ? [] : (setupFindingsOf(project).get(file) ?? []),
};

/** Several agents and installers may search the same folder, which gets one finding. */
function checkUnfinishedSearches(project: Project): Finding[] {
  const folders = [
    ...project.targets.agents.flatMap((agent) => project.viewOf(agent).catalog.unfinishedFolders ?? []),
    ...checkedRoutes(project).flatMap(({ lost }) =>
      lost.flatMap(({ loss }) => (loss.kind === 'unfinished-search' ? loss.folder : [])),
    ),
  ];
  return unique(folders).flatMap((folder) => runRules([unfinishedSearch], folder, {}));
}

const routeFindingsOf = perObject((project: Project): Map<string, Finding[]> => {
  if (!project.components) return new Map();
  const known = [...setupFindingsOf(project).values()].flat();
  const ofLosses = checkedRoutes(project).flatMap((route) => checkLosses(project, route));
  return groupBy(
    [...checkProblems(project, known), ...ofLosses, ...checkUnfinishedSearches(project)],
    ({ file }) => file,
  );
});

/** What goes wrong on an install route is reported in a manifest, in the README, in a skill or on a folder. */
const routeFiles: FileKind = {
  filesIn: (project, isWanted) => [...routeFindingsOf(project).keys()].filter(isWanted),
  check: (project, { file }) => routeFindingsOf(project).get(file) ?? [],
};

/** The view of the agent for which a file is a subagent. */
export function subagentViewOf(project: Project, file: string): AgentView | undefined {
  if (!/\.md$/i.test(file) || project.isSkillFile(file)) return undefined;
  return subagentViews(project).find(({ agent, catalog }) =>
    agent.subagentChecks!.filesIn(project.files, catalog).has(file),
  );
}

const subagentViews = (project: Project): AgentView[] =>
  (project.components ? project.targets.agents : [])
    .filter((agent) => agent.subagentChecks)
    .map((agent) => project.viewOf(agent));

const subagents: FileKind = {
  filesIn: (project, isWanted) =>
    subagentViews(project)
      .flatMap(({ agent, catalog }) => [...agent.subagentChecks!.filesIn(project.files, catalog).keys()])
      .filter(isWanted),
  check(project, source) {
    const view = subagentViewOf(project, source.file);
    if (!view) return [];
    const { agent, host, catalog } = view;
    return agent
      .subagentChecks!.check(project.files, catalog, source, project.primary.show)
      .filter(({ rule }) => host === agent || appliesTo(host, ruleNamed(rule)))
      .map((finding) => lowerIfInUnusedPackage(project, agent, finding));
  },
};

/** Does the work that the first check of any file would otherwise do all at once. */
export function* prepareChecks(project: Project): Task<void> {
  setupFindingsOf(project);
  yield;
  routeFindingsOf(project);
  yield;
}

/** Documents come first, since their search can pause, while a skill's rules would read them all in one step. */
export const FILE_KINDS: readonly FileKind[] = [
  documents,
  skills,
  evalCases,
  outheisFiles,
  setupFiles,
  routeFiles,
  subagents,
];

/** The files to report on, found one by one. It may repeat a file, and yields undefined where the search can pause. */
export function* eachFileToCheck(
  project: Project,
  paths: readonly string[],
  all = false,
): Iterable<string | undefined> {
  const { files } = project;
  const places = unique([...paths, ...paths.map((path) => files.realPath(path))]);
  const isWanted = (file: string): boolean => all || places.some((place) => isInside(files.path, place, file));
  for (const kind of FILE_KINDS) yield* kind.filesIn(project, isWanted, places);
}

/** The files under the paths, and with `all` those of every level. */
export const filesToCheck = (project: Project, paths: readonly string[], all = false): string[] =>
  unique(eachFileToCheck(project, paths, all))
    .filter((file) => file !== undefined)
    .sort();
