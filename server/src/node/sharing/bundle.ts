import fs from 'node:fs';
import path from 'node:path';
import { zipSync } from 'fflate';
import { readJsonFile } from '../../catalog/json-file';
import { requireSkillName } from '../../editor/rename';
import { isInside } from '../../files/paths';
import { decodeAsSaved, linesOfSource, sourceOfText } from '../../files/source';
import { lintSkill } from '../../lint/lint-skill';
import { RULE_BY_ID } from '../../lint/rules';
import type { Project } from '../../project/project';
import type { BundleOptions } from '../../protocol';
import { markdownLinksOf } from '../../skill/links';
import { readPortableSkill } from '../../skill/portable';
import { readSkill } from '../../skill/skill';
import { findSecrets } from '../../text/secrets';
import { asList, asRecord, messageOf, Refused, UserError, type Values } from '../../text/values';
import { listOf } from '../../text/wording';
import { type FolderFile, readFolder } from '../folders';
import { type Plan, planOf, type Step } from '../plans';
import { fixedPathNotes } from './fixed-paths';

interface Packed {
  readonly folder: string;
  readonly name: string;
  readonly files: readonly FolderFile[];
}

const isEnvFile = (name: string): boolean =>
  /(?:^|\/)\.env(?:\.(?!example$|sample$|template$)[^/]*)?$|\.env$/.test(name);

/** Errors of the skill itself. Where it lies now says nothing about the plugin. */
function errorsOf(project: Project, file: string, isZip: boolean): string[] {
  const { files, show, lintOptions, catalog } = project;
  const source = files.source(file);
  const skill = isZip ? readPortableSkill(source) : readSkill(source);
  return lintSkill({
    skill,
    entry: project.entryOf(file),
    catalog,
    files,
    show,
    options: { ...lintOptions, target: isZip ? 'spec' : 'claude-code' },
  })
    .filter(({ rule, severity }) => rule !== 'ignored-file' && (severity ?? RULE_BY_ID.get(rule)!.severity) === 'error')
    .map(({ span, message }) => `${show(file)}:${linesOfSource(source).position(span.start).line + 1}: ${message}`);
}

function obstaclesIn(project: Project, { folder, files }: Packed, companions: readonly string[]): string[] {
  return files.flatMap(({ name, content }) => {
    const file = path.join(folder, name);
    if (isEnvFile(name)) return [`${project.show(file)} is an environment file, which tends to hold secrets.`];
    const text = decodeAsSaved(content);
    const links = name.endsWith('.md') ? markdownLinksOf(readSkill(sourceOfText(file, text))) : [];
    const leaving = links.filter(
      (link) =>
        !companions.some(
          (own) => path.dirname(own) === path.dirname(folder) && isInside(path, own, path.join(file, '..', link.path)),
        ),
    );
    return [
      ...findSecrets(text).map(({ kind }) => `${project.show(file)} holds what looks like ${kind}.`),
      ...leaving.map(
        (link) => `${project.show(file)} links to ${link.path}, which lies outside the skill and would be missing.`,
      ),
    ];
  });
}

function pack(project: Project, folders: readonly string[], { out, zip = false }: BundleOptions): Packed[] {
  const obstacles: string[] = [];
  const packed = folders.flatMap((folder): Packed[] => {
    const name = path.basename(folder);
    if (!project.files.list(folder).some((entry) => entry.name === 'SKILL.md'))
      throw new UserError(`${project.show(folder)} is no skill: it has no SKILL.md.`);
    if (isInside(path, folder, out) || folder === path.join(out, 'skills', name))
      throw new Refused(`The output would be written into ${project.show(folder)} itself. Choose another folder.`);
    if (folders.filter((other) => path.basename(other) === name).length > 1)
      throw new Refused(`Two of the skills are called "${name}".`);
    try {
      const skill = {
        folder,
        name,
        files: readFolder(folder, (each) => /^evals\/(?:results|iteration-\d+)$/.test(each)),
      };
      obstacles.push(
        ...errorsOf(project, path.join(folder, 'SKILL.md'), zip),
        ...obstaclesIn(project, skill, zip ? [folder] : folders),
      );
      return [skill];
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      obstacles.push(messageOf(error));
      return [];
    }
  });
  if (obstacles.length > 0)
    throw new Refused(`Nothing was bundled:\n${obstacles.map((obstacle) => `  ${obstacle}`).join('\n')}`);
  return packed;
}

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
