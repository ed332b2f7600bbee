import { groupBy } from '../../../base/collections';
import type { Fix } from '../../../base/finding';
import { replace } from '../../../base/span';
import { asString } from '../../../base/values';
import { listOf, quoted, sameProblemInOthers } from '../../../base/wording';
import type { Manifest } from '../../../components/manifests';
import { defineRule } from '../../../lint/rule';

/** A field of one manifest that is not as in the `model`. */
export interface Mismatch {
  readonly key: 'name' | 'version';
  readonly manifest: Manifest;
  readonly model: Manifest;
}

const valueOf = ({ json }: Manifest, key: string): string => asString(json.values[key]) ?? '';

/** What follows a `+` only tells builds of one version apart. */
const releaseOf = (manifest: Manifest): string => valueOf(manifest, 'version').replace(/^v|\+.*/g, '');

/** A version is higher than its own prereleases. */
function byHighestVersion(a: Manifest, b: Manifest): number {
  const sortable = (manifest: Manifest): string => `${releaseOf(manifest)}-z`;
  return sortable(b).localeCompare(sortable(a), 'en', { numeric: true });
}

/** The manifests of one plugin should have the name that most of them have, and the highest of their versions. */
export function mismatchesAmong(manifests: readonly Manifest[]): Mismatch[] {
  // Nothing is known of what Cursor does with the name, and some authors write a title there.
  const named = manifests.filter((each) => valueOf(each, 'name') && each.format !== 'cursor');
  const [sameName = []] = [...groupBy(named, (each) => valueOf(each, 'name')).values()].sort(
    (a, b) => b.length - a.length,
  );
  const versioned = manifests.filter(releaseOf).sort(byHighestVersion);
  return [
    ...named
      .filter((each) => !sameName.includes(each))
      .map((manifest): Mismatch => ({ key: 'name', manifest, model: sameName[0]! })),
    ...versioned
      .filter((each) => releaseOf(each) !== releaseOf(versioned[0]!))
      .map((manifest): Mismatch => ({ key: 'version', manifest, model: versioned[0]! })),
  ];
}

/** A plugin works under each of its names. Gemini CLI and Cursor install from git, whatever the version says. */
export const holdsBackUpdates = (mismatches: readonly Mismatch[]): boolean =>
  mismatches.some(({ key, manifest }) => key === 'version' && !['gemini', 'cursor'].includes(manifest.format));

const wantedValue = ({ key, model }: Mismatch): string => valueOf(model, key).replace(/\+.*/, '');

function alignment(mismatches: readonly Mismatch[]): Fix {
  const [own, ...otherFiles] = [...groupBy(mismatches, ({ manifest }) => manifest.json.file)].map(([file, same]) => ({
    file,
    edits: same.map((each) => replace(each.manifest.json.locate([each.key]), JSON.stringify(wantedValue(each)))),
  }));
  const values = [...groupBy(mismatches, ({ key }) => key).values()].map(([each]) => quoted(wantedValue(each!)));
  return {
    title: `Use ${listOf(values)} in all manifests`,
    // Users install a plugin by its name, so the author has to agree to a new one.
    likely: mismatches.every(({ key }) => key === 'version'),
    edits: own!.edits,
    otherFiles,
  };
}

const ADVICE = {
  name: 'The plugin has a different name depending on the agent.',
  version: 'Some users see an old version, and may get no update.',
};

export interface MismatchContext {
  /** Those of one plugin. The finding is in the file of the first. */
  readonly mismatches: readonly Mismatch[];
  /** How many other plugins have mismatches, and whether one of them comes first. */
  readonly otherPlugins: number;
  readonly isRepeat: boolean;
}

export const manifestMismatch = defineRule<MismatchContext>({
  id: 'manifest-mismatch',
  severity: 'warning',
  why:
    'A plugin has manifests for several agents, and their names or versions differ. Usually a release updated only ' +
    'one of them.',
  check({ mismatches, otherPlugins, isRepeat, report }) {
    const sentences = [...groupBy(mismatches, ({ key }) => key)].map(([key, same]) => {
      const places = [...same.map(({ manifest }) => manifest), same[0]!.model].map(
        (each) => `${quoted(valueOf(each, key))} in ${each.path}`,
      );
      return `The ${key} is ${listOf(places.slice(0, -1))}, but ${places.at(-1)}. ${ADVICE[key]}`;
    });
    const more = isRepeat ? '' : sameProblemInOthers(otherPlugins, 'plugin');
    const { manifest, key, model } = mismatches[0]!;
    report(manifest.json.locate([key]), `${sentences.join(' ')} Make them the same.${more}`, {
      severity: isRepeat || !holdsBackUpdates(mismatches) ? 'info' : undefined,
      fixes: [alignment(mismatches)],
      related: [{ file: model.json.file, message: `The manifest with the other ${key}` }],
    });
  },
});
