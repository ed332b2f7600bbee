// Most installers can install most repositories, but an author answers only for the routes that the repository offers.
// This file alone decides which those are. Findings are raised only for them.
import { perObject } from '../base/memo';
import { type Manifest, type ManifestFormat, publishedManifests } from '../components/manifests';
import { AGENTS } from '../hosts';
import { ROUTE_SIGNS, type RouteSigns } from '../hosts/route-signs';
import type { FileStore } from '../platform/file-store';
import type { Project } from './project';

export interface OfferedRoute {
  /** The id of the route, such as `codex` or `skills`. */
  readonly route: string;
  /** What shows that it is offered. */
  readonly by: 'configuration' | 'readme' | 'manifest' | 'collection';
}

/** The manifests and marketplace files of all vendors that the project publishes. */
export const manifestsOf = perObject((project: Project): Manifest[] =>
  project.components ? publishedManifests(project.files, project.components.scan, project.repository) : [],
);

function readmeIn(files: FileStore, folder: string): string {
  const entry = files.findIgnoringCase(folder, 'README.md');
  return entry ? files.source(files.path.join(folder, entry.name)).text : '';
}

/** The routes that the repository offers, in the order in which they are shown. Empty if it publishes nothing. */
export const offeredRoutes = perObject((project: Project): OfferedRoute[] => {
  const { files, components, targets } = project;
  const packages = components?.packages ?? [];
  const manifests = manifestsOf(project);
  if (packages.length === 0 && manifests.length === 0) return [];
  const configured = project.option('routes');
  const readme = readmeIn(files, project.repository);

  function signOf({ route, formats, command, installsCollections }: RouteSigns): OfferedRoute['by'] | undefined {
    const agent = AGENTS.find(({ id }) => id === route);
    const isChosenAgent = agent && targets.areChosen ? targets.agents.includes(agent) : undefined;
    if (isChosenAgent === false) return undefined;
    if (configured) return configured.includes(route) ? 'configuration' : undefined;
    if (command.test(readme)) return 'readme';
    if (manifests.some(({ format }) => formats.includes(format))) return 'manifest';
    if (isChosenAgent) return 'configuration';
    return installsCollections && manifests.length === 0 ? 'collection' : undefined;
  }
  return ROUTE_SIGNS.flatMap((signs) => {
    const by = signOf(signs);
    return by ? { route: signs.route, by } : [];
  });
});

/** A format that belongs to no known route, as Cursor's, counts unless the user has said which agents or routes do. */
export function isFormatOffered(project: Project, format: ManifestFormat): boolean {
  const routes = ROUTE_SIGNS.filter(({ formats }) => formats.includes(format));
  if (routes.length === 0) return !project.targets.areChosen && !project.option('routes');
  return routes.some(({ route }) => isOffered(project, route));
}

export const isOffered = (project: Project, id: string): boolean =>
  offeredRoutes(project).some(({ route }) => route === id);
