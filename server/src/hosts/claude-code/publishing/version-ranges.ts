import { semver } from '../../../base/libraries';
import { asRecord, asString } from '../../../base/values';
import type { Marketplace } from '../../../components/components';
import { partOf } from '../../../platform/json-file';
import type { SetupProblem } from '../catalog/problems';
import { dependenciesIn, type OpenedPlugin } from '../plugins/opening';

/** The version of a plugin in this repository. Its manifest wins over its entry. */
function versionIn({ plugins }: Marketplace, name: string): string | undefined {
  const plugin = plugins.find(({ entry }) => asRecord(entry?.value).name === name);
  return asString(plugin?.manifest?.values.version ?? asRecord(plugin?.entry?.value).version);
}

/** The dependencies on plugins of the same marketplace whose current version is outside the range asked for. */
export function rangeProblems(marketplace: Marketplace, { declarations }: OpenedPlugin): SetupProblem[] {
  const ownName = marketplace.json.values.name;
  return declarations
    .flatMap(dependenciesIn)
    .flatMap(({ part, name: dependency, marketplace: from = ownName }): SetupProblem[] => {
      const range = asRecord(part.value).version;
      const version = versionIn(marketplace, dependency);
      if (typeof range !== 'string' || from !== ownName || !version) return [];
      const { valid, validRange, satisfies } = semver();
      if (!valid(version) || !validRange(range) || satisfies(version, range, { includePrerelease: true })) return [];
      return [{ kind: 'dependency-out-of-range', part: partOf(part, 'version'), dependency, version }];
    });
}
