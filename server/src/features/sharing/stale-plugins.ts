import path from 'node:path';
import coerce from 'semver/functions/coerce';
import isNewer from 'semver/functions/gt';
import { parseJson } from '../../base/json';
import { asRecord, asString } from '../../base/values';
import { countOf } from '../../base/wording';
import type { Plugin } from '../../catalog/model';
import { PLUGIN_FORMAT } from '../../hosts';
import { git, gitLines } from '../../platform/git';
import { readJsonFile } from '../../platform/json-file';
import type { StalePlugin } from '../../protocol/sharing';
import type { AgentView } from '../../workspace/project';

const SKILL_PATHS = [':(glob)**/skills/**', ':(glob)**/SKILL.md', 'commands', ':(exclude,glob)**/evals/**'];

function outdated({ files }: AgentView, plugin: Plugin): StalePlugin[] {
  const { name, id, root, version, offered } = plugin;
  const manifest = offered?.root ? readJsonFile(files, path.join(offered.root, PLUGIN_FORMAT.manifest)) : undefined;
  const available = asString(manifest?.values.version) ?? offered?.version;
  const installedVersion = coerce(version, { includePrerelease: true });
  const availableVersion = coerce(available, { includePrerelease: true });
  if (!installedVersion || !availableVersion || !isNewer(availableVersion, installedVersion)) return [];
  const message = `${id} is installed at ${version}, and its marketplace's checkout has ${available}. Run: ${PLUGIN_FORMAT.updateCommand(plugin)}`;
  return [{ name, root, kind: 'outdated', message }];
}

/** The commit in which the manifest got its present version. */
async function releaseCommit({ root, version }: Plugin, manifest: string): Promise<string | undefined> {
  let release: string | undefined;
  for (const commit of await gitLines(root, ['log', '-50', '--format=%H', '--', manifest])) {
    const text = await git(root, ['cat-file', 'blob', `${commit}:./${manifest}`]);
    if (asRecord(parseJson(text ?? '').value).version !== version) break;
    release = commit;
  }
  return release;
}

/** Only commits are compared, so that git runs none of a repository's filters. */
async function unreleased(plugin: Plugin): Promise<StalePlugin[]> {
  const { name, root, version, manifestFile } = plugin;
  const release = version && manifestFile && (await releaseCommit(plugin, PLUGIN_FORMAT.manifest));
  if (!release) return [];
  const changed = await gitLines(root, ['diff', '--name-only', '--no-renames', release, 'HEAD', '--', ...SKILL_PATHS]);
  if (changed.length === 0) return [];
  const message = `${countOf(changed.length, 'file')} of ${name}'s skills changed in git since its version became ${version}, so its users get no update. Raise "version".`;
  return [{ name, root, kind: 'version-not-raised', message }];
}

export async function stalePlugins(view: AgentView, mayRunGit: boolean): Promise<StalePlugin[]> {
  const stale: StalePlugin[] = [];
  for (const plugin of view.catalog.plugins) {
    if (plugin.origin === 'installed') stale.push(...outdated(view, plugin));
    else if (mayRunGit) stale.push(...(await unreleased(plugin)));
  }
  return stale;
}
