// Most installers can install most repositories, but an author answers only for the routes that the repository offers.
// This file alone decides which those are. Findings are raised only for them.
import { perObject } from '../base/memo';
import { type Span, spanOfMatch } from '../base/span';
import type { Components } from '../components/components';
import { type Manifest, type ManifestFormat, publishedManifests } from '../components/manifests';
import { readmeOf } from '../components/readme';
import { AGENTS } from '../hosts';
import type { Agent } from '../hosts/host';
import type { Installation, Route } from '../hosts/route';
import { ROUTE_SIGNS, type RouteSigns } from '../hosts/route-signs';
import type { FileStore } from '../platform/file-store';
import type { Options } from '../protocol/common';

/** What the decision needs of a `Project`, which in turn depends on it. */
export interface Publisher {
  readonly files: FileStore;
  readonly repository: string;
  readonly components?: Components;
  readonly targets: { readonly agents: readonly Agent[]; readonly areChosen: boolean };
  option(key: 'routes'): Options['routes'];
  installationBy(route: Route): Installation;
}

export interface OfferedRoute {
  /** The id of the route, such as `codex` or `skills`. */
  readonly route: string;
  /** What shows that it is offered. */
  readonly by: 'configuration' | 'readme' | 'manifest' | 'collection';
}

type RouteId = Pick<Route, 'id'>;

const signsOf = ({ id }: RouteId): RouteSigns | undefined => ROUTE_SIGNS.find(({ route }) => route === id);

/** The manifests and marketplace files of all vendors that the project publishes, sorted by their folders. */
export const manifestsOf = perObject((project: Publisher): Manifest[] =>
  project.components ? publishedManifests(project.files, project.components.scan, project.repository) : [],
);

/** The manifests and marketplace files in a route's own formats. */
export const ownManifestsOf = (project: Publisher, route: RouteId): Manifest[] =>
  manifestsOf(project).filter(({ format }) => signsOf(route)?.formats.includes(format));

/** Where the README first gives a route's install command. */
export function readmeCommandOf(
  { files, repository }: Publisher,
  route: RouteId,
): { file: string; span: Span } | undefined {
  const readme = readmeOf(files, repository);
  const match = readme && signsOf(route)?.command.exec(readme.text);
  return match ? { file: readme.file, span: spanOfMatch(match, 0) } : undefined;
}

/** The routes that the repository offers, in the order in which they are shown. */
export const offeredRoutes = perObject((project: Publisher): OfferedRoute[] => {
  const { components, targets } = project;
  const configured = project.option('routes');
  const isBareCollection = manifestsOf(project).length === 0 && components?.packages.some(({ plugin }) => !plugin);

  function signOf({ route: id, installsCollections }: RouteSigns): OfferedRoute['by'] | undefined {
    const agent = AGENTS.find((each) => each.id === id);
    const isChosenAgent = agent && targets.areChosen ? targets.agents.includes(agent) : undefined;
    if (isChosenAgent === false) return undefined;
    if (configured) return configured.includes(id) ? 'configuration' : undefined;
    if (readmeCommandOf(project, { id })) return 'readme';
    // A chosen agent's users install by its route only if there is a plugin to install.
    if (isChosenAgent && manifestsOf(project).length > 0) return 'configuration';
    if (ownManifestsOf(project, { id }).length > 0) return 'manifest';
    return installsCollections && isBareCollection ? 'collection' : undefined;
  }
  return ROUTE_SIGNS.flatMap((signs) => {
    const by = signOf(signs);
    return by ? { route: signs.route, by } : [];
  });
});

/** Undefined if the repository does not offer the route. */
export const offerOf = (project: Publisher, { id }: RouteId): OfferedRoute | undefined =>
  offeredRoutes(project).find(({ route }) => route === id);

/** A format that belongs to no known route, as Cursor's, counts unless the user has said which agents or routes do. */
export function isFormatOffered(project: Publisher, format: ManifestFormat): boolean {
  const routes = ROUTE_SIGNS.filter(({ formats }) => formats.includes(format));
  if (routes.length === 0) return !project.targets.areChosen && !project.option('routes');
  return routes.some(({ route: id }) => offerOf(project, { id }));
}

/** One plugin's manifest does not offer the whole of another vendor's marketplace by its route. */
export function isMarketplaceFor(project: Publisher, route: Route): boolean {
  const by = offerOf(project, route)?.by;
  if (by !== 'manifest') return by !== undefined;
  const { marketplace } = project.installationBy(route);
  return ownManifestsOf(project, route).some(({ json }) => json.file === marketplace?.file);
}

const pluginRootsFor = perObject((project: Publisher) =>
  perObject((route: Route): Set<string> => {
    const own = offerOf(project, route) ? ownManifestsOf(project, route).filter(({ kind }) => kind === 'plugin') : [];
    const listed = isMarketplaceFor(project, route) ? project.installationBy(route).plugins : [];
    return new Set([...own, ...listed].map(({ root }) => root));
  }),
);

/** Whether a plugin is offered by a route: it has the route's own manifest, or a marketplace for the route lists it. */
export const isPluginFor = (project: Publisher, route: Route, root: string): boolean =>
  pluginRootsFor(project)(route).has(root);
