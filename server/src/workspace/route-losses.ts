// Decides which of the skills that a route loses are worth a finding, and where it goes.
import { groupBy, unique } from '../base/collections';
import type { Finding, Fix } from '../base/finding';
import { perObject } from '../base/memo';
import type { Span } from '../base/span';
import { asRecord } from '../base/values';
import type { Manifest } from '../components/manifests';
import { entriesOf } from '../components/plugins';
import { readmeOf } from '../components/readme';
import { ROUTES, SHARED_ROUTE } from '../hosts';
import { hasSkillFile } from '../hosts/common/installer/search';
import { LOSS_SEVERITIES, lostOnInstall } from '../hosts/common/manifests/lost-on-install';
import type { LostSkill, Route } from '../hosts/route';
import { addEntriesFix, addToList } from '../lint/json-fixes';
import { runRules } from '../lint/rule';
import { identitySpan } from '../lint/spans';
import { type JsonFile, spanOfPart } from '../platform/json-file';
import { ancestors, isInside, relativeWithSlashes } from '../platform/paths';
import { SKILL_FILE } from '../skill/skill';
import { isPluginFor, offerOf, ownManifestsOf, readmeCommandOf } from './offered-routes';
import type { Project } from './project';
import type { CheckedRoute } from './route-checks';
import { reasonFor } from './routes';

interface Place {
  readonly file: string;
  readonly span: Span;
}

/** The innermost of the route's own plugin manifests around a skill. */
const ownManifestAround = (project: Project, route: Route, file: string): Manifest | undefined =>
  ownManifestsOf(project, route).findLast(
    ({ kind, root }) => kind === 'plugin' && isInside(project.files.path, project.files.realPath(root), file),
  );

const installedByAnyRoute = perObject((project: Project): Set<string> => {
  const offered = ROUTES.filter((route) => offerOf(project, route));
  return new Set(offered.flatMap((route) => project.installationBy(route).skills.map(({ file }) => file)));
});

/** Whether the README's `npx skills add` finds deeply nested skills, by `--full-depth` or by a link to each skill's folder. */
const reachesAnyDepth = ({ files, repository }: Project): boolean =>
  /--full-depth|skills add +\S+\/tree\//.test(readmeOf(files, repository)?.text ?? '');

function lossesToReport(project: Project, { route, installation, lost }: CheckedRoute): LostSkill[] {
  const { files, repository } = project;
  const { path } = files;
  const folderNameOf = (file: string): string => path.basename(path.dirname(file));
  // Repositories often keep a copy of a skill for each agent.
  const arrived = new Set(installation.skills.map(({ file }) => folderNameOf(file)));
  const roots = installation.plugins
    .map(({ root }) => root)
    .filter((root) => isPluginFor(project, route, root))
    .map((root) => files.realPath(root));
  const isCovered = (file: string): boolean =>
    route === SHARED_ROUTE || roots.some((root) => isInside(path, root, file));
  const isBelowSkill = (file: string): boolean =>
    ancestors(path, path.resolve(file, '../..')).some(
      (above) => above !== repository && isInside(path, repository, above) && hasSkillFile(files, above),
    );
  const linksTo = (outer: string, inner: string): boolean =>
    files.source(outer).text.includes(relativeWithSlashes(path, repository, path.dirname(inner)));
  function matters({ file, loss }: LostSkill): boolean {
    switch (loss.kind) {
      case 'no-manifest':
        return offerOf(project, route)!.by === 'readme';
      // A remote entry often names this very repository.
      case 'not-listed': {
        const manifest = ownManifestAround(project, route, file);
        return manifest !== undefined && !installation.remotePlugins.includes(String(manifest.json.values.name));
      }
      // A skill that no route installs is simply not published.
      case 'not-searched':
        return isCovered(file) && installedByAnyRoute(project).has(file);
      // The rules for skills run for every agent, and `invalid-yaml` speaks for the shared installer too.
      case 'invalid-skill':
        return route === SHARED_ROUTE && loss.problem.kind === 'missing-name';
      // A skill within a skill is a part of it. A skill at the repository's root is an exception, unless it links to the other.
      case 'inside-skill':
        return (
          route === SHARED_ROUTE &&
          path.dirname(loss.file) === repository &&
          !linksTo(loss.file, file) &&
          !reachesAnyDepth(project)
        );
      case 'too-deep':
        return isCovered(file) && !isBelowSkill(file) && !(route === SHARED_ROUTE && reachesAnyDepth(project));
      default:
        return isCovered(file);
    }
  }
  return lost.filter(
    (each) =>
      LOSS_SEVERITIES[each.loss.kind] &&
      path.basename(each.file) === SKILL_FILE &&
      !arrived.has(folderNameOf(each.file)) &&
      matters(each),
  );
}

/** Where the author can do something about a loss. */
function placeOfLoss(project: Project, checked: CheckedRoute, { file, loss }: LostSkill): Place {
  const { files, primary } = project;
  const nameIn = (json: JsonFile): Place => ({ file: json.file, span: json.locate(['name']) });
  if (loss.kind === 'not-declared') return { file: loss.part.json.file, span: spanOfPart(loss.part, 'key') };
  if (loss.kind === 'not-listed') return nameIn(loss.marketplace);
  const command = loss.kind === 'invalid-skill' ? undefined : readmeCommandOf(project, checked.route);
  const json = checked.installation.plugins.findLast(({ root }) =>
    isInside(files.path, files.realPath(root), file),
  )?.manifest;
  return json ? nameIn(json) : (command ?? { file, span: identitySpan(primary.skillAt(file)) });
}

function fixesForLoss(project: Project, { route, installation }: CheckedRoute, lost: readonly LostSkill[]): Fix[] {
  const { files, repository } = project;
  const { loss } = lost[0]!;
  const pathFrom = (root: string, folder: string): string =>
    `./${relativeWithSlashes(files.path, files.realPath(root), files.realPath(folder))}`;
  if (loss.kind === 'not-declared') {
    const { root } = installation.plugins.find(
      ({ manifest, entry }) =>
        (manifest ?? entry?.json) === loss.part.json && (manifest || entry!.at[1] === loss.part.at[1]),
    )!;
    const paths = lost.map(({ file }) => pathFrom(root, files.path.dirname(file)));
    const edit = addToList(files.source(loss.part.json.file).text, loss.part, paths);
    return [{ title: `Add ${paths.length > 1 ? 'them' : 'it'} to the list`, edits: [edit] }];
  }
  if (loss.kind !== 'not-listed') return [];
  const { marketplace } = loss;
  // A new entry writes its source as the others do.
  const usesMaps = entriesOf(marketplace).some(({ value }) => asRecord(asRecord(value).source).source === 'local');
  const entries = unique(lost.map(({ file }) => ownManifestAround(project, route, file)!)).map(({ root, json }) => {
    const path = pathFrom(repository, root);
    return { name: json.values.name ?? files.path.basename(root), source: usesMaps ? { source: 'local', path } : path };
  });
  return [addEntriesFix(files, marketplace, entries)];
}

/** A layout that loses skills is one decision, even if it is repeated in every plugin. Each list is a decision of its own. */
const causeOf = ({ loss }: LostSkill): string =>
  loss.kind === 'not-declared' ? `${loss.part.json.file} ${loss.part.at.join(' ')}` : loss.kind;

export function checkLosses(project: Project, checked: CheckedRoute): Finding[] {
  // An author may leave some skills out on purpose, but the README's install command should give at least one.
  const { skills, remotePlugins } = checked.installation;
  const getsNothing = skills.length + remotePlugins.length === 0 && offerOf(project, checked.route)?.by === 'readme';
  return [...groupBy(lossesToReport(project, checked), causeOf).values()].flatMap((lost) => {
    const { loss } = lost[0]!;
    const { file, span } = placeOfLoss(project, checked, lost[0]!);
    return runRules([lostOnInstall], file, {
      route: checked.route.name,
      lost,
      reason: reasonFor(project, checked.route, loss),
      span,
      severity: getsNothing ? 'warning' : LOSS_SEVERITIES[loss.kind]!,
      fixes: fixesForLoss(project, checked, lost),
      files: project.files,
    });
  });
}
