// An agent's rules know only that agent. How much some of their findings matter depends on the other routes that the
// repository offers.
import type { Finding } from '../base/finding';
import { listOf } from '../base/wording';
import type { Entry } from '../catalog/model';
import { installPlacesOf, readmeOf } from '../components/readme';
import { SHARED_ROUTE } from '../hosts';
import { SKILL_FILE } from '../skill/skill';
import { offerOf } from './offered-routes';
import type { AgentView, Project } from './project';
import { publishedFiles } from './routes';

/**
 * A bare collection is assumed to be installed with the shared installer, unless its README gives another way. Without a
 * README, it may be somebody's own folder of skills, or an agent's whole home folder.
 */
function isInstallerUsed(project: Project): boolean {
  const by = offerOf(project, SHARED_ROUTE)?.by;
  const { files, repository } = project;
  if (by !== 'collection') return by !== undefined;
  const hasSkillsAtRoot = files.kind(files.path.join(repository, 'skills')) === undefined;
  const hasAgentSettings = project.targets.declared.length > 0 && !project.targets.areChosen;
  const isPersonal = !readmeOf(files, repository) && (hasSkillsAtRoot || hasAgentSettings);
  return !isPersonal && installPlacesOf(files, repository).length === 0;
}

/** YAML that the agents repair matters only if an installer skips the skill for it. */
function raiseIfSkipped(project: Project, finding: Finding): Finding {
  if (finding.severity !== 'info' || !finding.explanation || !isInstallerUsed(project)) return finding;
  const file = project.files.realPath(finding.file);
  const isSkipped =
    project.installationBy(SHARED_ROUTE).lossOf(file).kind === 'invalid-skill' &&
    publishedFiles(project).includes(file);
  if (!isSkipped) return finding;
  const problem = `The YAML is invalid, so "${SHARED_ROUTE.name} add" skips this skill.`;
  return { ...finding, severity: 'warning', message: finding.message.replace(finding.explanation.problem, problem) };
}

/** `npx skills add` installs a SKILL.md at the repository's root, so the file may exist only for that installer. */
const isForSharedInstaller = (project: Project, file: string): boolean =>
  file === project.files.path.join(project.repository, SKILL_FILE) && offerOf(project, SHARED_ROUTE)?.by === 'readme';

/**
 * A skill that only some of a plugin's agents find may be meant for those alone. That is unlikely if the first agent,
 * whose finding this is, gets nothing at all from the plugin.
 */
function lowerIfLoaded(views: readonly AgentView[], finding: Finding): Finding {
  if (finding.severity !== 'error') return finding;
  if (isForSharedInstaller(views[0]!.project, finding.file)) return { ...finding, severity: 'info' };
  const loadedBy = ({ knownCatalog }: AgentView): readonly Entry[] => {
    const publication = knownCatalog?.publicationOf(finding.file);
    return publication?.plugin ? publication.catalog().loaded : [];
  };
  const loading = views.filter((view) => loadedBy(view).some(({ file }) => file === finding.file));
  if (loading.length === 0) return finding;
  const names = listOf(loading.map(({ agent }) => agent.name));
  const message = `${finding.message} ${names} ${loading.length > 1 ? 'load' : 'loads'} it where it is.`;
  return { ...finding, severity: loadedBy(views[0]!).length > 0 ? 'info' : 'warning', message };
}

/** `views` are those of the agents that have checked the skill. */
export function weighByRoutes(views: readonly [AgentView, ...AgentView[]], finding: Finding): Finding {
  if (finding.rule === 'invalid-yaml') return raiseIfSkipped(views[0].project, finding);
  return finding.rule === 'ignored-file' ? lowerIfLoaded(views, finding) : finding;
}
