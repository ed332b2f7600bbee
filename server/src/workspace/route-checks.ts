// Reports what the installers of the offered routes refuse. Each installer's model lists its problems, and this file
// decides which are worth a finding. `route-losses.ts` does the same for lost skills. The fallback agent has rules of its own.
import { groupBy, unique, uniqueBy } from '../base/collections';
import type { Finding, Severity } from '../base/finding';
import { perObject } from '../base/memo';
import { FALLBACK_AGENT, ROUTES } from '../hosts';
import { brokenInstall, spanOfProblem } from '../hosts/common/manifests/broken-install';
import type { Installation, InstallProblem, LostSkill, Route } from '../hosts/route';
import { runRules } from '../lint/rule';
import { isSuppliedLater } from '../references/supplied-files';
import { isMarketplaceFor, isPluginFor, offerOf, ownManifestsOf } from './offered-routes';
import type { Project } from './project';
import { lostBy } from './routes';

export interface CheckedRoute {
  readonly route: Route;
  readonly installation: Installation;
  readonly lost: readonly LostSkill[];
}

/** A plugin without a marketplace may be listed in another repository, so it is checked as if it were. */
function installationToCheck(project: Project, route: Route): Installation {
  const installation = project.installationBy(route);
  const standalonePlugins = unique(ownManifestsOf(project, route).map(({ root }) => root));
  if (installation.marketplace || installation.plugins.length > 0 || standalonePlugins.length === 0)
    return installation;
  const { files, repository, primary } = project;
  return route.install({ files, repository, standalonePlugins, catalog: () => primary.catalog });
}

/** Nobody has chosen the route of a bare collection, and the rules for skills cover what it needs. */
export const checkedRoutes = perObject((project: Project): CheckedRoute[] =>
  ROUTES.filter((route) => route !== FALLBACK_AGENT.route)
    .filter((route) => (offerOf(project, route)?.by ?? 'collection') !== 'collection')
    .map((route) => {
      const installation = installationToCheck(project, route);
      return { route, installation, lost: lostBy(project, installation) };
    }),
);

/** These are what the author has asked for, or show only in the skills that arrive. */
const UNREPORTED: readonly InstallProblem['kind'][] = ['not-available', 'entry-skills-ignored'];

function problemsToReport(project: Project, { route, installation }: CheckedRoute): InstallProblem[] {
  const { files, repository } = project;
  const { problems, plugins } = installation;
  const ofPlugins = new Set(plugins.flatMap((plugin) => plugin.problems));
  const comesWithCheckout = ({ kind, part }: InstallProblem): boolean =>
    kind === 'source-missing' && isSuppliedLater(files, part.json, files.path.resolve(repository, String(part.value)));
  return [
    ...(isMarketplaceFor(project, route) ? problems.filter((problem) => !ofPlugins.has(problem)) : []),
    ...plugins.filter(({ root }) => isPluginFor(project, route, root)).flatMap((plugin) => plugin.problems),
  ].filter((problem) => !UNREPORTED.includes(problem.kind) && !comesWithCheckout(problem));
}

function severityOfProblem({ effect, part }: InstallProblem, { lost }: CheckedRoute): Severity {
  const losesSkills = lost.some(
    ({ loss }) =>
      loss.kind === 'not-declared' && loss.part.json.file === part.json.file && loss.part.at[0] === part.at[0],
  );
  return effect !== 'ignores' || losesSkills ? 'error' : 'info';
}

/** A problem is left out if `known` has a finding at its place, as when the schema rejects the same value. */
export function checkProblems(project: Project, known: readonly Finding[]): Finding[] {
  const all = checkedRoutes(project).flatMap((checked) =>
    problemsToReport(project, checked).map((problem) => ({ checked, problem })),
  );
  const isKnown = (problem: InstallProblem): boolean => {
    const { json, at } = problem.part;
    const starts = [spanOfProblem(problem).start, json.locate(at, 'key').start];
    return known.some(
      ({ file, span, severity }) => file === json.file && severity !== 'info' && starts.includes(span.start),
    );
  };
  const alike = groupBy(all, ({ problem: { kind, effect, part } }) =>
    [kind, effect, part.json.file, ...part.at.filter((step) => typeof step === 'string')].join(' '),
  );
  return [...alike.values()].flatMap((same) => {
    const problems = uniqueBy(
      same.map(({ problem }) => problem),
      ({ part }) => part.at.join(' '),
    );
    if (problems.some(isKnown)) return [];
    return runRules([brokenInstall], problems[0]!.part.json.file, {
      problems,
      routes: unique(same.map(({ checked }) => checked.route.name)),
      severity: same.some(({ problem, checked }) => severityOfProblem(problem, checked) === 'error') ? 'error' : 'info',
      show: project.primary.show,
      files: project.files,
    });
  });
}
