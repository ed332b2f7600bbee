// What a new user gets from a project by each install route.
import { unique } from '../base/collections';
import { perObject } from '../base/memo';
import { isPartOfSkill, isSampleFolder } from '../components/samples';
import { AGENTS } from '../hosts';
import { explainLoss } from '../hosts/common/installer/explain';
import type { Installation, Loss, LostSkill, Route, RouteResult } from '../hosts/route';
import { isInside, relativeWithSlashes } from '../platform/paths';
import type { Project } from './project';

/**
 * The skills and commands that look meant for users, with links resolved. Samples are not, and neither is what a hidden
 * folder holds, such as the authors' own `.agents/skills`, unless a plugin names it.
 */
export const publishedFiles = perObject(({ files, components, repository }: Project): string[] => {
  const { path } = files;
  const isPublished = (file: string): boolean => {
    const folder = path.dirname(file);
    const segments = relativeWithSlashes(path, repository, folder).split('/');
    const isSetAside = segments.some(
      (name, at) => name.startsWith('.') || (isSampleFolder(name) && segments[at - 1] !== 'skills'),
    );
    return isInside(path, repository, file) && !isSetAside && !isPartOfSkill(files, repository, folder);
  };
  const ofPackages = (components?.packages ?? []).flatMap(({ skills, plugin }) => [
    ...skills.filter(({ misplacement }) => misplacement !== 'loose-file' && misplacement !== 'link-as-text'),
    ...(plugin?.commands ?? []),
  ]);
  const all = [...ofPackages.map(({ file }) => file), ...[...(components?.scan.skillFiles ?? [])].filter(isPublished)];
  return unique(all.map((file) => files.realPath(file))).sort();
});

export function lostBy(project: Project, installation: Installation): LostSkill[] {
  const arrived = new Set(installation.skills.map(({ file }) => file));
  return publishedFiles(project)
    .filter((file) => !arrived.has(file))
    .map((file) => ({ file, loss: installation.lossOf(file) }));
}

const results = perObject((project: Project) =>
  perObject((route: Route): RouteResult => {
    const installation = project.installationBy(route);
    return { ...installation, route, lost: lostBy(project, installation) };
  }),
);

/** What arrives by a route, and what does not and why. Only the routes that are asked for cost anything. */
export const routeResultOf = (project: Project, route: Route): RouteResult => results(project)(route);

/** Why a skill does not arrive by a route, in words. */
export function reasonFor(project: Project, route: Route, loss: Loss): string {
  const agent = AGENTS.find((each) => each.route === route);
  return explainLoss(loss, project.primary.show, agent);
}
