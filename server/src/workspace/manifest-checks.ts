// Checks the manifests of the routes that the repository offers, apart from those that an agent's own rules check.
import { groupBy, uniqueBy } from '../base/collections';
import type { Finding } from '../base/finding';
import type { Manifest } from '../components/manifests';
import { FALLBACK_AGENT, SHARED_ROUTE } from '../hosts';
import { fileFormatOf } from '../hosts/common/manifests/formats';
import { invalidManifest } from '../hosts/common/manifests/invalid-manifest';
import { holdsBackUpdates, manifestMismatch, mismatchesAmong } from '../hosts/common/manifests/manifest-mismatch';
import { runRules } from '../lint/rule';
import { isFormatOffered, manifestsOf, readmeCommandOf } from './offered-routes';
import type { Project } from './project';
import { checkedRoutes } from './route-checks';

/** The files that the Agent Plugins format puts at a plugin's root. */
const PORTABLE_FILES = ['plugin.json', 'mcp.json'];

function checkEach({ files }: Project, manifests: readonly Manifest[]): Finding[] {
  return manifests.flatMap((manifest) => {
    const format = fileFormatOf(manifest);
    return format ? runRules([invalidManifest], manifest.json.file, { manifest, format, files }) : [];
  });
}

/** A release script that misses one manifest does so in every plugin, so only the first plugin gets the warning. */
function compare({ files }: Project, manifests: readonly Manifest[]): Finding[] {
  const ofPlugins = manifests.filter(({ kind }) => kind === 'plugin');
  const all = [...groupBy(ofPlugins, ({ root }) => root).values()]
    .map((own) => mismatchesAmong(uniqueBy(own, ({ json }) => files.realPath(json.file))))
    .filter((mismatches) => mismatches.length > 0)
    .sort((a, b) => Number(holdsBackUpdates(b)) - Number(holdsBackUpdates(a)));
  return all.flatMap((mismatches, index) =>
    runRules([manifestMismatch], mismatches[0]!.manifest.json.file, {
      mismatches,
      otherPlugins: all.length - 1,
      isRepeat: index > 0,
    }),
  );
}

export function checkManifests(project: Project): Finding[] {
  const manifests = manifestsOf(project).filter(({ format }) => isFormatOffered(project, format));
  return [...checkEach(project, manifests), ...compare(project, manifests)];
}

/** Whether a finding asks for a file to be moved from the place where another route of the repository reads it. */
export function movesOtherRoutesFile(project: Project, { rule, file }: Finding): boolean {
  if (rule !== 'misplaced-manifest') return false;
  const { path } = project.files;
  const [folder, name] = [path.dirname(file), path.basename(file)];
  const isTaken = checkedRoutes(project).some(({ installation }) =>
    installation.plugins.some(({ manifest }) => manifest?.file === file),
  );
  // The README offers the repository by other routes only, and those read a plugin's files at its root.
  const isForOthers = (): boolean =>
    !readmeCommandOf(project, FALLBACK_AGENT) &&
    checkedRoutes(project).some(({ route }) => route !== SHARED_ROUTE && readmeCommandOf(project, route));
  return (
    isTaken ||
    (name === 'plugin.json' && isForOthers()) ||
    manifestsOf(project).some(
      ({ root, format, json }) =>
        root === folder &&
        fileFormatOf({ format, kind: 'plugin' }) &&
        (format === 'agent-plugins' ? PORTABLE_FILES.includes(name) : JSON.stringify(json.values).includes(name)),
    )
  );
}
