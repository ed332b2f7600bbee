import { unique } from '../base/collections';
import type { Entry, StartOptions } from '../catalog/model';
import type { Components } from '../components/components';
import { mentionsAgent, readmeOf } from '../components/readme';
import { isAmongSamples } from '../components/samples';
import { foldersWith } from '../components/scan';
import { AGENTS, FALLBACK_AGENT } from '../hosts';
import type { Agent } from '../hosts/host';
import type { FileStore } from '../platform/file-store';
import { isInside } from '../platform/paths';
import { isPluginFor, offerOf, type Publisher } from './offered-routes';

/** The agents that a project is for. */
export interface Targets {
  /** In the order of `AGENTS`. */
  readonly agents: readonly Agent[];
  /** Those that the user has named, or whose own files or manifests the project has. */
  readonly declared: readonly Agent[];
  /** The user has named them, so they check every skill. */
  readonly areChosen: boolean;
}

export function chosenTargets(ids: readonly string[]): Targets {
  const agents = AGENTS.filter(({ id }) => ids.includes(id));
  return { agents, declared: agents, areChosen: true };
}

export function detectedTargets(
  files: FileStore,
  { project, home }: StartOptions,
  { scan, packages }: Components,
): Targets {
  const { path } = files;
  // The home folder's contents say nothing about which agents one project uses.
  const tops = unique([project, files.gitRoot(project) ?? project]).filter((folder) => folder !== home);
  const has = (sign: string): boolean => tops.some((folder) => files.kind(path.join(folder, sign)) !== undefined);
  // A manifest may also be in a plugin's own folder further down.
  const hasManifest = (name: string): boolean =>
    has(name) || foldersWith(scan, name).some((folder) => !isAmongSamples(path, project, path.join(folder, name)));
  const declared = AGENTS.filter(
    ({ layout }) =>
      layout.manifests.some(hasManifest) ||
      layout.signs.some(has) ||
      tops.some((folder) => layout.hasOtherSign?.(files, folder, home)),
  );

  // Skills in a folder of samples are no sign, unless the user has opened or named them.
  const counts = (file: string): boolean =>
    !isAmongSamples(path, isInside(path, project, file) ? project : path.dirname(file), path.dirname(file)) ||
    scan.roots.includes(file);
  const hasSkills = ({ layout }: Agent): boolean =>
    has(layout.skillsFolder) || [...scan.skillFiles].some((file) => layout.ownsFolderOf(file) && counts(file));
  // Another agent's settings in the repository do not mean that a collection is for that agent alone.
  const isForFallback = packages.some(
    ({ plugin, repository }) => !plugin && mentionsAgent(readmeOf(files, repository)?.text ?? '', FALLBACK_AGENT.name),
  );
  const agents = AGENTS.filter(
    (agent) => declared.includes(agent) || hasSkills(agent) || (agent === FALLBACK_AGENT && isForFallback),
  );
  return { agents: agents.length > 0 ? agents : [FALLBACK_AGENT], declared, areChosen: false };
}

const hasManifestIn = (files: FileStore, folder: string, { layout }: Agent): boolean =>
  layout.manifests.some((name) => files.kind(files.path.join(folder, name)) !== undefined);

/** A plugin is checked for the agents by whose routes it is offered. Any plugin that was found may be the fallback agent's. */
function publishersOf(project: Publisher, root: string): Agent[] {
  const others = AGENTS.filter(
    (agent) => agent !== FALLBACK_AGENT && agent.route && isPluginFor(project, agent.route, root),
  );
  return others.length === 0 || offerOf(project, FALLBACK_AGENT) ? [FALLBACK_AGENT, ...others] : others;
}

/**
 * The agents whose rules apply to a skill. The first also runs the rules that are the same for all.
 * `entryIn` gives the skill's entry in an agent's catalog, if that agent is in use.
 */
export function agentsForSkill(
  project: Publisher & { readonly targets: Targets },
  file: string,
  entryIn: (agent: Agent) => Entry | undefined,
): readonly Agent[] {
  const { files, targets, components } = project;
  const published = components?.packageOf(file);
  // Any agent in use can install a plain collection.
  if (published && /skill\.md$/i.test(file))
    return targets.areChosen || !published.plugin ? targets.agents : publishersOf(project, published.plugin.root);
  function reads(agent: Agent): boolean {
    const entry = entryIn(agent);
    const ownPath = entry?.file ?? file;
    if (agent.layout.ownsFolderOf(ownPath)) return true;
    // Some agents also read another agent's folder. That counts only if the project shows that they are used.
    const isBorrowed = AGENTS.some(({ layout }) => layout.ownsFolderOf(ownPath));
    return entry !== undefined && entry.level !== 'workspace' && (!isBorrowed || targets.declared.includes(agent));
  }
  const readers = (targets.areChosen ? targets.agents : AGENTS).filter(reads);
  if (readers.length > 0) return readers;
  if (targets.areChosen) return targets.agents;
  // It may be in the `skills` folder of a build for one other agent.
  const build = files.path.resolve(file, '../../..');
  const builtFor = targets.declared.filter((agent) => hasManifestIn(files, build, agent));
  return builtFor.length > 0 ? builtFor : [FALLBACK_AGENT];
}
