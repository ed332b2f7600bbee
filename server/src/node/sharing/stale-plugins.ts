import path from 'node:path';
import coerce from 'semver/functions/coerce';
import isNewer from 'semver/functions/gt';
import { readJsonFile } from '../../catalog/json-file';
import type { Catalog, Plugin } from '../../catalog/model';
import type { Project } from '../../project/project';
import type { StalePlugin } from '../../protocol';
import { parseJson } from '../../text/json';
import { asRecord, asString } from '../../text/values';
import { countOf } from '../../text/wording';
import { runProcess } from '../processes';

function outdated({ files }: Project, { name, id, root, version, offered }: Plugin): StalePlugin[] {
  const manifest = offered?.root
    ? readJsonFile(files, path.join(offered.root, '.claude-plugin', 'plugin.json'))
    : undefined;
  const available = asString(manifest?.values.version) ?? offered?.version;
  const [have, could] = [version, available].map((each) => coerce(each, { includePrerelease: true }));
  if (!have || !could || !isNewer(could, have)) return [];
  return [
    {
      name,
      root,
      kind: 'outdated',
      message: `${id} is installed at ${version}, and its marketplace's checkout has ${available}. Run: claude plugin update ${id}`,
    },
  ];
}

/** Only commits are compared, so that git runs none of a repository's filters. */
async function unreleased({ name, root, version, manifestFile }: Plugin): Promise<StalePlugin[]> {
  const git = async (...args: string[]): Promise<string> => {
    const { stdout, status } = await runProcess(
      'git',
      ['-c', 'core.fsmonitor=false', '-c', 'log.showSignature=false', ...args],
      { cwd: root, seconds: 10, maxChars: 2 ** 22 },
    );
    return status === 0 ? stdout.trim() : '';
  };
  const MANIFEST = './.claude-plugin/plugin.json';
  let release: string | undefined;
  for (const commit of version && manifestFile
    ? (await git('log', '-50', '--format=%H', '--', MANIFEST)).split('\n').filter(Boolean)
    : []) {
    if (asRecord(parseJson(await git('cat-file', 'blob', `${commit}:${MANIFEST}`)).value).version !== version) break;
    release = commit;
  }
  const changed = release
    ? (
        await git(
          'diff',
          '--name-only',
          '--no-renames',
          release,
          'HEAD',
          '--',
          ':(glob)**/skills/**',
          ':(glob)**/SKILL.md',
          'commands',
          ':(exclude,glob)**/evals/**',
        )
      )
        .split('\n')
        .filter(Boolean)
    : [];
  if (changed.length === 0) return [];
  return [
    {
      name,
      root,
      kind: 'version-not-raised',
      message: `${countOf(changed.length, 'file')} of ${name}'s skills changed in git since its version became ${version}, so its users get no update. Raise "version".`,
    },
  ];
}

export async function stalePlugins(project: Project, { plugins }: Catalog, mayRunGit: boolean): Promise<StalePlugin[]> {
  const stale: StalePlugin[] = [];
  for (const plugin of plugins)
    stale.push(
      ...(plugin.origin === 'installed' ? outdated(project, plugin) : mayRunGit ? await unreleased(plugin) : []),
    );
  return stale;
}
