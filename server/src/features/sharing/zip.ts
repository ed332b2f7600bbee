import path from 'node:path';
import { Refused } from '../../base/errors';
import { listOf } from '../../base/wording';
import { PORTABLE_FORMAT, UPLOAD_SERVICE, uploadObstacles } from '../../hosts';
import { isInside, withSlashes } from '../../platform/paths';
import { bytesOf, realPlace, type TreeEntry } from '../../platform/trees';
import { SKILL_FILE } from '../../skill/file-name';
import type { AgentView } from '../../workspace/project';
import { type Plan, planOf, type Step, writeStep } from '../changes/plans';
import { isExecutable, type Packed, packingNotes } from './packing';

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

export async function zipPlan(view: AgentView, skills: readonly Packed[], out: string): Promise<Plan> {
  const obstacles = skills.flatMap((skill) => {
    const read = PORTABLE_FORMAT.read(view.files.source(path.join(skill.folder, SKILL_FILE)));
    return uploadObstacles(read, plainFiles(skill)).map((cause) => `${skill.name}: ${cause}.`);
  });
  if (obstacles.length > 0) throw new Refused(`Nothing was bundled, as ${UPLOAD_SERVICE} would refuse it:`, obstacles);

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
