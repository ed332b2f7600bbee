import path from 'node:path';
import { Refused } from '../../base/errors';
import { disk, namesIn } from '../../platform/disk';
import { isInside } from '../../platform/paths';
import { isGeneratedName } from '../../platform/private-files';
import { type FileTree, realPlace } from '../../platform/trees';
import type { AgentView } from '../../workspace/project';

const within = (folder: string, place: string): boolean => isInside(path, folder, place);

/** The folders that came from other people, whose links must not steer a write. */
function repositoriesAround({ files, setup, project: { folder, config } }: AgentView, place: string): string[] {
  // A user may link their own dot folders anywhere, and may work in the home folder itself.
  const isPersonal = within(setup.configDir, place) || place.startsWith(path.join(setup.home, '.x').slice(0, -1));
  const own = files.gitRoot(folder) ?? folder;
  const isInOwn = within(own, place) && !within(own, setup.home) && !within(setup.configDir, own);
  if (isPersonal && !isInOwn && config.values.home === undefined) return [];
  const roots = [own, realPlace(own), files.gitRoot(path.dirname(place)) ?? own];
  return roots.filter((root) => within(root, place));
}

/** The enterprise's folder, and the installed plugins. */
function readOnlyFolders({ setup, catalog }: AgentView): string[] {
  const installed = catalog?.plugins.filter(({ origin }) => origin === 'installed') ?? [];
  return [setup.managedDir, ...installed.map(({ root }) => root)];
}

/** Why a write to `place`, which really goes to `real`, must not be made. */
export function linkObstacle(view: AgentView, place: string, real = realPlace(place)): string | undefined {
  if (real === place) return undefined;
  const lead = `${view.show(place)} leads through a link to ${real}`;
  if (repositoriesAround(view, place).some((root) => !within(realPlace(root), real)))
    return `${lead}, which is outside the project, so it was not changed.`;
  const isInGit = (file: string): boolean => file.split(path.sep).includes('.git');
  if (isInGit(real) && !isInGit(place)) return `${lead}, which belongs to git, so it was not changed.`;
  if (readOnlyFolders(view).some((folder) => within(realPlace(folder), real) && !within(folder, place)))
    return `${lead}, which belongs to the enterprise or to an installed plugin, so it was not changed.`;
  return undefined;
}

/** Refuses a folder that holds the project or a whole level. */
export function requireNoRoot({ setup, show, project: { folder } }: AgentView, real: string): void {
  const roots = [folder, setup.home, setup.configDir, setup.managedDir];
  const held = roots.find((root) => within(real, realPlace(root)));
  if (held)
    throw new Refused(`${show(real)} is more than a skill: it contains ${held}. It was not replaced or removed.`);
}

/** Refuses to replace or remove a folder that serves as something else too. */
export function requireOnlySkill(view: AgentView, folder: string): void {
  const { agent, show } = view;
  const real = realPlace(folder);
  requireNoRoot(view, real);
  const names = namesIn(real);
  const sign = ['.git', path.dirname(agent.layout.skillsFolder), ...agent.layout.manifests].find((name) =>
    names.includes(name),
  );
  if (sign)
    throw new Refused(`${show(folder)} is more than a skill: it has its own ${sign}. It was not replaced or removed.`);
  const isSkill = (place: string): boolean => namesIn(place).some((name) => name.toLowerCase() === 'skill.md');
  if (!isSkill(real) && names.some((name) => isSkill(path.join(real, name))))
    throw new Refused(`${show(folder)} is a folder of several skills. It was not replaced or removed.`);
}

export function requireApart({ show }: AgentView, source: string, target: string): void {
  const from = realPlace(source);
  const to = realPlace(target);
  if (within(from, to) || within(to, from))
    throw new Refused(`${show(source)} and ${show(target)} are inside each other, so neither can replace the other.`);
}

/** The links that work in a skill's folder, and would lead elsewhere once it is at `target`. */
export function requireLinksToHold({ show }: AgentView, tree: FileTree, target: string): void {
  const source = tree[0]!.from!;
  for (const { name, from, target: written } of tree) {
    if (written === undefined || name.split('/').some(isGeneratedName) || !disk.status(from!)) continue;
    const now = path.resolve(path.dirname(from!), written);
    const then = path.resolve(realPlace(target), path.dirname(name), written);
    const holds = within(source, now)
      ? path.relative(source, now) === path.relative(realPlace(target), then)
      : realPlace(now) === realPlace(then);
    if (!holds)
      throw new Refused(`${show(from!)} is a link that would not work at the new location. Replace it with a copy.`);
  }
}
