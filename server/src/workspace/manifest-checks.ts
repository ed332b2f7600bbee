// Checks the manifests of the routes that the repository offers, apart from Claude Code's, which its host checks.
import { groupBy, uniqueBy } from '../base/collections';
import type { Finding } from '../base/finding';
import type { Manifest } from '../components/manifests';
import { fileFormatOf } from '../hosts/common/manifests/formats';
import { invalidManifest } from '../hosts/common/manifests/invalid-manifest';
import { manifestMismatch, mismatchesAmong } from '../hosts/common/manifests/manifest-mismatch';
import { runRules } from '../lint/rule';
import { isFormatOffered, manifestsOf } from './offered-routes';
import type { Project } from './project';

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
    .filter((mismatches) => mismatches.length > 0);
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
