import { byLocale, unique } from '../../base/collections';
import { maskKeys } from '../../base/secrets';
import { ROUTES } from '../../hosts';
import { offerOf } from '../../workspace/offered-routes';
import { reasonFor, routeResultOf } from '../../workspace/routes';
import type { Revisions } from './revisions';

/** What changes for a new user who installs the repository by one route. */
export interface RouteChange {
  readonly route: string;
  /** The route as people call it. */
  readonly name: string;
  readonly gained: readonly string[];
  /** With a reason, the skill's file is still there and no longer arrives. */
  readonly lost: readonly { readonly name: string; readonly reason?: string }[];
}

/** A route that only the base offered counts too, since it may be its manifest that was deleted. */
export function routeChanges({ past: { project: past }, now: { project: now } }: Revisions): RouteChange[] {
  return ROUTES.filter((route) => offerOf(now, route) ?? offerOf(past, route)).flatMap((route) => {
    const [before, after] = [routeResultOf(past, route), routeResultOf(now, route)];
    const [oldNames, newNames] = [before, after].map(({ skills }) => new Set(skills.map(({ name }) => name)));
    const gained = unique(newNames!).filter((name) => !oldNames!.has(name));
    const lost = before.skills
      .filter(({ name }) => !newNames!.has(name))
      .map(({ name, file }) => {
        const isLeftOut = now.files.kind(file) && !after.skills.some((skill) => skill.file === file);
        return { name, reason: isLeftOut ? maskKeys(reasonFor(now, route, after.lossOf(file))) : undefined };
      })
      .sort((a, b) => byLocale(a.name, b.name));
    return gained.length + lost.length > 0
      ? { route: route.id, name: route.name, gained: gained.sort(byLocale), lost }
      : [];
  });
}
