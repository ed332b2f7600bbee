import path from 'node:path';
import { isInside } from '../../files/paths';
import { decodeAsSaved, lineNumberAt, sourceOfText } from '../../files/source';
import { lintSkill } from '../../lint/lint-skill';
import { RULE_BY_ID } from '../../lint/rules';
import type { Project } from '../../project/project';
import type { BundleOptions } from '../../protocol';
import { markdownLinksOf } from '../../skill/links';
import { readPortableSkill } from '../../skill/portable';
import { readSkill } from '../../skill/skill';
import { findSecrets } from '../../text/secrets';
import { messageOf, Refused, UserError } from '../../text/values';
import { type FolderFile, readFolder } from '../folders';

export interface Packed {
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
    .map(({ span, message }) => `${show(file)}:${lineNumberAt(source, span.start)}: ${message}`);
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

export function pack(project: Project, folders: readonly string[], { out, zip = false }: BundleOptions): Packed[] {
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
