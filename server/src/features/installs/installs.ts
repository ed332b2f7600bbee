// The table of each skill by each install route.
import { byLocale, groupBy, unique } from '../../base/collections';
import type { Task } from '../../base/task';
import { ROUTES } from '../../hosts';
import type { Loss, RouteResult } from '../../hosts/route';
import { relativeWithSlashes } from '../../platform/paths';
import type { InstallCell, InstallRow, Installs } from '../../protocol/installs';
import { areRelated } from '../../skill/likeness';
import { SKILL_FILE } from '../../skill/skill';
import { offeredRoutes } from '../../workspace/offered-routes';
import type { Project } from '../../workspace/project';
import { publishedFiles, reasonFor, routeResultOf } from '../../workspace/routes';

interface Column {
  readonly result: RouteResult;
  readonly arrived: ReadonlyMap<string, RouteResult['skills']>;
}

/** These say only that the route takes its skills from elsewhere, so another copy's loss explains more. */
const ELSEWHERE: readonly Loss['kind'][] = ['not-listed', 'not-declared', 'not-searched'];

function placeOf({ files, repository }: Project, file: string): string {
  const { path } = files;
  const root = files.realPath(repository);
  const isInOwnFolder = path.basename(file) === SKILL_FILE && path.dirname(file) !== root;
  return relativeWithSlashes(path, root, isInOwnFolder ? path.dirname(file) : file);
}

/** Many repositories build a copy of each skill for each agent. A user gets one of them, so they are one skill. */
function withCopiesJoined(project: Project, all: readonly string[], columns: readonly Column[]): string[][] {
  const { files, primary } = project;
  const byName = groupBy(all, (file) => files.path.basename(placeOf(project, file)));
  return [...byName.values()].flatMap((namesakes) => {
    const groups: string[][] = [];
    for (const file of namesakes) {
      const isCopyOf = (other: string): boolean =>
        !columns.some(({ arrived }) => arrived.has(file) && arrived.has(other)) &&
        areRelated(primary.skillAt(file), primary.skillAt(other));
      const group = groups.find((each) => each.every(isCopyOf));
      if (group) group.push(file);
      else groups.push([file]);
    }
    return groups;
  });
}

function cellOf(project: Project, { result, arrived }: Column, copies: readonly string[]): InstallCell {
  const names = copies.flatMap((file) => arrived.get(file) ?? []).map(({ name }) => name);
  if (names.length > 0) return { names };
  const losses = copies.map((file) => result.lossOf(file));
  const loss = losses.find(({ kind }) => !ELSEWHERE.includes(kind)) ?? losses[0]!;
  return { reason: reasonFor(project, result.route, loss) };
}

/** Whether there is anything that the authors mean others to install. */
export const publishesAnything = (project: Project): boolean => offeredRoutes(project).length > 0;

export function* installsOf(project: Project): Task<Installs> {
  const columns: Column[] = [];
  for (const route of ROUTES) {
    const result = routeResultOf(project, route);
    columns.push({ result, arrived: groupBy(result.skills, ({ file }) => file) });
    yield;
  }
  const all = unique([...publishedFiles(project), ...columns.flatMap(({ arrived }) => [...arrived.keys()])]);
  const rows: InstallRow[] = [];
  // A row is named after the copy with the shortest path, which is usually the source of the others.
  for (const copies of withCopiesJoined(project, all, columns)) {
    const [file] = copies.toSorted((a, b) => a.length - b.length) as [string];
    const cells = columns.map((column) => cellOf(project, column, copies));
    rows.push({ file, place: placeOf(project, file), otherCopies: copies.length - 1, cells });
    yield;
  }
  const routes = columns.map(({ result, arrived }) => {
    const { route, skills, remotePlugins, isByHand = false } = result;
    const lost = all
      .filter((file) => !arrived.has(file))
      .map((file) => {
        const loss = result.lossOf(file);
        return { file, cause: loss.kind, reason: reasonFor(project, route, loss) };
      });
    const offeredBy = offeredRoutes(project).find((offered) => offered.route === route.id)?.by ?? null;
    return {
      route: route.id,
      name: route.name,
      version: route.version,
      offeredBy,
      skills,
      lost,
      isByHand,
      remotePlugins,
    };
  });
  return { project: project.folder, routes, rows: rows.sort((a, b) => byLocale(a.place, b.place)) };
}
