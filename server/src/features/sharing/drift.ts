import path from 'node:path';
import coerce from 'semver/functions/coerce';
import isNewer from 'semver/functions/gt';
import { groupBy, unique } from '../../base/collections';
import { Refused, UserError } from '../../base/errors';
import { parseJson } from '../../base/json';
import { runInSlices, runNow, type Task } from '../../base/task';
import { asRecord, asString } from '../../base/values';
import { countOf } from '../../base/wording';
import { hasFolder, isReadOnly, type Plugin, type SkillEntry } from '../../catalog/model';
import { PLUGIN_FORMAT } from '../../hosts';
import { git, gitLines } from '../../platform/git';
import type { GitIgnores } from '../../platform/git-ignores';
import { readJsonFile } from '../../platform/json-file';
import { currentIgnores } from '../../platform/private-files';
import { realPlace } from '../../platform/trees';
import type { Drift, DriftGroup, StalePlugin } from '../../protocol/sharing';
import { areRelated } from '../../skill/likeness';
import type { Skill } from '../../skill/skill';
import type { AgentView } from '../../workspace/project';
import { requireApart, requireLinksToHold, requireOnlySkill } from '../changes/guards';
import { leftOutNotes, readShared } from '../changes/left-out';
import { type Plan, planOf, type Step } from '../changes/plans';
import { contentsOf, differingLeftOut, differingNames, leftOutOfSync, signaturesOf } from './comparison';
import { requireNoLeak } from './leaks';
import { replacementOf } from './replacing';

const SKILL_PATHS = [':(glob)**/skills/**', ':(glob)**/SKILL.md', 'commands', ':(exclude,glob)**/evals/**'];

function outdated({ files }: AgentView, plugin: Plugin): StalePlugin[] {
  const { name, id, root, version, offered } = plugin;
  const manifest = offered?.root ? readJsonFile(files, path.join(offered.root, PLUGIN_FORMAT.manifest)) : undefined;
  const available = asString(manifest?.values.version) ?? offered?.version;
  const installedVersion = coerce(version, { includePrerelease: true });
  const availableVersion = coerce(available, { includePrerelease: true });
  if (!installedVersion || !availableVersion || !isNewer(availableVersion, installedVersion)) return [];
  const message =
    `${id} is installed at version ${version}, but its marketplace has ${available}. Run: ` +
    `${PLUGIN_FORMAT.updateCommand(plugin)}`;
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

async function stalePlugins(view: AgentView, mayRunGit: boolean): Promise<StalePlugin[]> {
  const stale: StalePlugin[] = [];
  for (const plugin of view.catalog.plugins) {
    if (plugin.origin === 'installed') stale.push(...outdated(view, plugin));
    else if (mayRunGit) stale.push(...(await unreleased(plugin)));
  }
  return stale;
}

function groupOf(name: string, entries: readonly SkillEntry[], ignores: GitIgnores): DriftGroup {
  const copies = entries.map(({ baseDir }) => contentsOf(baseDir, ignores));
  const differing = differingNames(copies);
  const changed = copies.map(({ shared }) =>
    differing.reduce((latest, file) => Math.max(latest, shared.get(file)?.modified ?? 0), 0),
  );
  const signatures = differing.map((file) => signaturesOf(copies, file));
  const versions = copies.map((_, index) => signatures.map((ofFile) => ofFile[index]).join());
  return {
    name,
    copies: entries.map(({ baseDir }) => baseDir),
    identical: differing.length === 0,
    differing,
    leftOut: differingLeftOut(copies),
    unrelated: entries
      .filter(
        (entry) =>
          differing.length > 0 && !entries.some((other) => other !== entry && areRelated(entry.skill, other.skill)),
      )
      .map(({ baseDir }) => baseDir),
    newest: differing.length > 0 ? entries[changed.indexOf(Math.max(...changed))]!.baseDir : undefined,
    details: entries.map((entry, index) => ({
      folder: entry.baseDir,
      level: entry.level,
      isReadOnly: isReadOnly(entry),
      variant: unique(versions).indexOf(versions[index]!) + 1,
    })),
  };
}

/** Skills of one folder name are taken for copies of each other. */
function* copiesIn({ files, catalog: { entries } }: AgentView, mayRunGit = true): Task<DriftGroup[]> {
  const ignores = currentIgnores({ mayRunGit });
  const skills = entries.filter(hasFolder).filter(({ file }) => path.basename(file) === 'SKILL.md');
  const groups: DriftGroup[] = [];
  for (const [name, same] of groupBy(skills, ({ baseDir }) => path.basename(baseDir))) {
    const distinct =
      same.length < 2
        ? []
        : [...groupBy(same, ({ baseDir }) => files.realPath(baseDir)).values()].map(([first]) => first!);
    if (distinct.length > 1) groups.push(groupOf(name, distinct, ignores));
    yield;
  }
  return groups;
}

function syncStep(view: AgentView, from: string, { folder, level }: DriftGroup['details'][number]): [Step, string[]] {
  const { show } = view;
  requireApart(view, from, folder);
  requireOnlySkill(view, folder);
  const leavesOut = leftOutOfSync(from, folder);
  const source = readShared(realPlace(from), leavesOut);
  requireLinksToHold(view, source.shared, folder);
  const tree = replacementOf(view, folder, source.shared, leavesOut);
  requireNoLeak(view, from, folder, level, tree);
  const note = `${show(folder)} will match ${show(from)}, and keeps its own private and generated files.`;
  return [{ path: folder, tree, source: from }, [note, ...leftOutNotes(path.basename(from), source)]];
}

/** Makes the copies at `targets` equal to that at `from`. By default these are all writable versions of that skill. */
export function syncPlan(view: AgentView, from: string, targets?: readonly string[]): Plan {
  const { show } = view;
  const group = runNow(copiesIn(view)).find(({ copies }) => copies.includes(from));
  const stranger = targets?.find((target) => !group?.copies.includes(target) || target === from);
  if (!group || stranger)
    throw new UserError(
      `${show(stranger ?? from)} is not one of several copies of this skill. "skillwright drift" lists them.`,
    );
  const { variant } = group.details.find(({ folder }) => folder === from)!;
  const differing = group.details.filter((copy) => copy.variant !== variant);
  const skillIn = (folder: string): Skill => view.catalog.entries.find(({ baseDir }) => baseDir === folder)!.skill;
  const writable = differing.filter((copy) => !copy.isReadOnly);
  const namesakes = targets ? [] : writable.filter(({ folder }) => !areRelated(skillIn(from), skillIn(folder)));
  const chosen = targets
    ? differing.filter(({ folder }) => targets.includes(folder))
    : writable.filter((copy) => !namesakes.includes(copy));
  const spared = namesakes.map(
    ({ folder }) =>
      `${show(folder)} is a different skill with the same name, so it was not changed. To replace it, name it ` +
      'with --to.',
  );
  const locked = chosen.find((copy) => copy.isReadOnly);
  if (locked)
    throw new Refused(
      `${show(locked.folder)} belongs to the enterprise or to an installed plugin, so it cannot be changed.`,
    );
  if (chosen.length === 0) throw new Refused('No writable copy differs from this one.', spared);
  const synced = chosen.map((copy) => syncStep(view, from, copy));
  const steps = synced.map(([step]) => step);
  return planOf(view, `sync ${group.name}`, steps, [...unique(synced.flatMap(([, notes]) => notes)), ...spared]);
}

export async function driftOf(view: AgentView, mayRunGit: boolean): Promise<Drift> {
  return { groups: await runInSlices(copiesIn(view, mayRunGit)), plugins: await stalePlugins(view, mayRunGit) };
}
