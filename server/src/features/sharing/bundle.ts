import path from 'node:path';
import { unique } from '../../base/collections';
import { Refused } from '../../base/errors';
import { asString, type Values } from '../../base/values';
import { listOf, listOfFiles } from '../../base/wording';
import { requireSkillName } from '../../catalog/names';
import { PLUGIN_FORMAT, PORTABLE_FORMAT, UPLOAD_SERVICE, uploadObstacles } from '../../hosts';
import { namesIn } from '../../platform/disk';
import { readJsonFile } from '../../platform/json-file';
import { isInside, withSlashes } from '../../platform/paths';
import { privacyIn } from '../../platform/private-files';
import { bytesOf, realPlace, type TreeEntry } from '../../platform/trees';
import type { BundleOptions } from '../../protocol/sharing';
import { SKILL_FILE } from '../../skill/skill';
import type { AgentView } from '../../workspace/project';
import { requireApart, requireOnlySkill } from '../changes/guards';
import { type Plan, planOf, type Step, writeStep } from '../changes/plans';
import { isExecutable, pack, type Packed, packingNotes, runBitNotes } from './packing';
import { replacementOf } from './replacing';

const UNIX = 3;
/** With a fixed time, the same files always give the same archive, and bundling them again changes nothing. */
const FILE_TIME = new Date(2000, 0, 1);

/** An upload holds no links, so each stands for the files that it leads to. */
function plainFiles({ shared }: Packed): TreeEntry[] {
  const files = shared.filter(({ kind }) => kind === 'file');
  const linked = shared
    .filter(({ kind }) => kind === 'link')
    .flatMap((link) => {
      const reached = realPlace(link.from!);
      const below = files.filter(({ from }) => isInside(path, reached, from!));
      return below.map((file) => ({ ...file, name: link.name + withSlashes(path, file.from!.slice(reached.length)) }));
    });
  return [...files, ...linked];
}

async function zipPlan(view: AgentView, skills: readonly Packed[], out: string): Promise<Plan> {
  const obstacles = skills.flatMap((skill) => {
    const read = PORTABLE_FORMAT.read(view.files.source(path.join(skill.folder, SKILL_FILE)));
    return uploadObstacles(read, plainFiles(skill)).map((cause) => `${skill.name}: ${cause}.`);
  });
  if (obstacles.length > 0)
    throw new Refused(`Nothing was bundled, because ${UPLOAD_SERVICE} would refuse it:`, obstacles);

  const { zipSync } = await import('fflate');
  const steps = skills.map((skill): Step => {
    const entries = plainFiles(skill).map((file): [string, [Uint8Array, { os: number; attrs: number }]] => {
      const mode = isExecutable(view, file) ? 0o100755 : 0o100644;
      return [`${skill.name}/${file.name}`, [bytesOf(file), { os: UNIX, attrs: (mode << 16) >>> 0 }]];
    });
    return {
      ...writeStep(path.join(out, `${skill.name}.zip`), zipSync(Object.fromEntries(entries), { mtime: FILE_TIME })),
      source: skill.folder,
      packed: entries.map(([name]) => name),
    };
  });
  return planOf(view, 'bundle --zip', steps, [
    `Upload ${listOf(steps.map((step) => step.path))} in ${UPLOAD_SERVICE}'s settings for skills.`,
    ...packingNotes(view, skills),
  ]);
}

function skillStep(view: AgentView, skill: Packed, all: readonly Packed[], out: string): Step {
  const target = path.join(out, 'skills', skill.name);
  for (const { folder } of all) requireApart(view, folder, target);
  requireOnlySkill(view, target);
  const tree = replacementOf(view, target, skill.shared, privacyIn(realPlace(target)));
  return { path: target, tree, source: skill.folder };
}

/** An earlier bundle may have put a private file there, so the user must hear that it is still in the plugin. */
function keptNotes({ show }: AgentView, { shared }: Packed, { path: target, tree }: Step): string[] {
  const privacyOf = privacyIn(realPlace(target));
  const bundled = new Set(shared);
  const kept = tree.filter((file) => file.kind === 'file' && !bundled.has(file) && privacyOf(file.name) === 'private');
  const names = listOfFiles(kept.map(({ name }) => name));
  return kept.length > 0 ? [`${show(target)} keeps the private files that it already had: ${names}.`] : [];
}

/** In a folder that exists, only the plugin's own parts are touched. */
export async function bundlePlan(view: AgentView, folders: readonly string[], options: BundleOptions): Promise<Plan> {
  const { name = '', out, zip } = options;
  if (!zip) requireSkillName(name, "A plugin's name");
  const skills = pack(view, unique(folders), options);
  if (zip) return zipPlan(view, skills, out);

  const format = PLUGIN_FORMAT;
  function known(file: string): Values {
    const json = readJsonFile(view.files, path.join(out, file));
    if (json?.error)
      throw new Refused(`${view.show(json.file)} would lose its fields, because ${json.error.reason}. Fix it first.`);
    return json?.values ?? {};
  }
  const names = skills.map((skill) => skill.name);
  const written = format.manifests(options, names, known);
  const steps = [
    ...skills.map((skill) => skillStep(view, skill, skills, out)),
    ...Object.entries(written).map(([file, values]) =>
      writeStep(path.join(out, file), `${JSON.stringify(values, null, 2)}\n`),
    ),
  ];
  const marketplace = asString((written[format.marketplace] ?? known(format.marketplace)).name);
  const kept = namesIn(path.join(out, 'skills')).filter((each) => !names.includes(each));
  const plan = planOf(view, `bundle ${name}`, steps, [
    `The skills are called ${listOf(names.map((skill) => `/${format.commandOf(name, skill)}`))}.`,
    ...(kept.length > 0 ? [`The plugin also keeps ${listOf(kept)}.`] : []),
    ...skills.flatMap((skill, index) => keptNotes(view, skill, steps[index]!)),
    ...packingNotes(view, skills),
    ...runBitNotes(view, skills),
    ...(marketplace ? [] : ['For others to install it, bundle it with a marketplace file.']),
  ]);
  return { ...plan, instructions: format.instructions(name, out, marketplace) };
}
