import fs from 'node:fs';
import path from 'node:path';
import { zipSync } from 'fflate';
import { readJsonFile } from '../../catalog/json-file';
import { requireSkillName } from '../../catalog/names';
import type { Project } from '../../project/project';
import type { BundleOptions } from '../../protocol';
import { asList, asRecord, type Values } from '../../text/values';
import { listOf } from '../../text/wording';
import { type Plan, planOf, type Step } from '../plans';
import { fixedPathNotes } from './fixed-paths';
import { pack, type Packed } from './packing';

function zipPlan(skills: readonly Packed[], out: string): Plan {
  const UNIX = 3;
  const steps = skills.map(({ name, files }): Step => {
    const entries = files.map((file): [string, [Uint8Array, { os: number; attrs: number }]] => [
      `${name}/${file.name}`,
      [file.content, { os: UNIX, attrs: ((file.executable ? 0o100755 : 0o100644) << 16) >>> 0 }],
    ]);
    return { path: path.join(out, `${name}.zip`), content: Buffer.from(zipSync(Object.fromEntries(entries))) };
  });
  return planOf(steps, [
    `Upload ${listOf(steps.map((step) => step.path))} in claude.ai's settings for skills.`,
    ...skills.flatMap(({ name, files }) => fixedPathNotes(name, files)),
  ]);
}

/** What a manifest that is there already says stays, unless an option sets it. */
function manifests(
  { files }: Project,
  { name = '', out, version, description, author, marketplace }: BundleOptions,
  skills: readonly Packed[],
): Record<string, Values> {
  const known = (file: string): Values => readJsonFile(files, path.join(out, '.claude-plugin', file))?.values ?? {};
  const defaults = { name, version: '0.1.0', description: `Skills: ${skills.map((skill) => skill.name).join(', ')}` };
  const plugin: Values = {
    ...defaults,
    ...known('plugin.json'),
    name,
    ...(version && { version }),
    ...(description && { description }),
    ...(author && { author: { name: author } }),
  };
  if (!marketplace) return { 'plugin.json': plugin };
  const shop = known('marketplace.json');
  const plugins = [
    ...asList(shop.plugins).filter((offer) => asRecord(offer).name !== name),
    { name, source: './', description: plugin.description },
  ];
  return {
    'plugin.json': plugin,
    'marketplace.json': { name, owner: { name: author ?? name }, description: plugin.description, ...shop, plugins },
  };
}

export function bundlePlan(project: Project, folders: readonly string[], options: BundleOptions): Plan {
  const { name = '', out, zip } = options;
  if (!zip) requireSkillName(name, "A plugin's name");
  const skills = pack(project, [...new Set(folders)], options);
  if (zip) return zipPlan(skills, out);

  const written = manifests(project, options, skills);
  const jsonFiles = Object.entries(written).map(([file, values]) => ({
    name: `.claude-plugin/${file}`,
    content: Buffer.from(`${JSON.stringify(values, null, 2)}\n`),
    executable: false,
  }));
  // In a folder that exists, only the plugin's own parts are touched.
  const steps: Step[] = fs.existsSync(out)
    ? [
        ...skills.map((skill) => ({ path: path.join(out, 'skills', skill.name), files: skill.files })),
        ...jsonFiles.map((file) => ({ path: path.join(out, file.name), content: file.content })),
      ]
    : [
        {
          path: out,
          files: [
            ...skills.flatMap((skill) =>
              skill.files.map((file) => ({ ...file, name: `skills/${skill.name}/${file.name}` })),
            ),
            ...jsonFiles,
          ],
        },
      ];
  const place = /^[\w/.:\\-]+$/.test(out) ? out : `"${out}"`;
  const marketplace =
    written['marketplace.json'] ??
    readJsonFile(project.files, path.join(out, '.claude-plugin/marketplace.json'))?.values;
  const shop = marketplace?.name as string | undefined;
  const kept = project.files
    .list(path.join(out, 'skills'))
    .map((each) => each.name)
    .filter((each) => !skills.some((skill) => skill.name === each));
  return planOf(steps, [
    `The skills are called ${listOf(skills.map((skill) => `/${name}:${skill.name.replace(/[^\w-]/g, '-')}`))}.`,
    ...(kept.length > 0 ? [`The plugin also keeps ${listOf(kept)}.`] : []),
    ...skills.flatMap((skill) => fixedPathNotes(skill.name, skill.files)),
    `To try it: claude --plugin-dir ${place}`,
    shop
      ? `To install it: claude plugin marketplace add ${place} && claude plugin install ${name}@${shop}`
      : 'For others to install it, bundle it with a marketplace file.',
  ]);
}
