import fs from 'node:fs';
import path from 'node:path';
import { type Catalog, isReadOnly, type SkillEntry } from '../../catalog/model';
import { readDescription } from '../../language/description';
import type { Project } from '../../project/project';
import type { OwnLevel } from '../../protocol';
import { folderAt, outlookAt } from '../../sharing/placement';
import { descriptionOf, type SkillAnswers, templateFiles } from '../../sharing/templates';
import { Refused } from '../../text/values';
import { readFolder } from '../folders';
import { type Plan, planOf } from '../plans';
import { fixedPathNotes } from './fixed-paths';

export function newSkillPlan(project: Project, catalog: Catalog, level: OwnLevel, answers: SkillAnswers): Plan {
  const folder = folderAt(project, level, answers.name);
  if (fs.existsSync(folder)) throw new Refused(`${project.show(folder)} exists already. Choose another name.`);
  const files = Object.entries(templateFiles(answers)).map(([name, text]) => ({
    name,
    content: Buffer.from(text),
    executable: text.startsWith('#!'),
  }));
  const isVague = answers.template !== 'task' && readDescription(descriptionOf(answers), answers.name).vagueness;
  const advice = isVague ? ['Its description is vague, so the model will hardly pick it. Name the concrete task.'] : [];
  return planOf([{ path: folder, files }], [outlookAt(project, catalog, level, answers.name).text, ...advice]);
}

export function transferPlan(
  project: Project,
  catalog: Catalog,
  entry: SkillEntry,
  level: OwnLevel,
  isMove: boolean,
): Plan {
  const name = path.basename(entry.baseDir);
  const folder = folderAt(project, level, name);
  if (project.files.realPath(folder) === project.files.realPath(entry.baseDir)) {
    const other = catalog.entries.find((each) => each.command === entry.command && each.level !== level)?.baseDir;
    const advice = other ? ` To take the other copy, give its folder: ${project.show(other)}` : '';
    throw new Refused(`${entry.command} is at the ${level} level already.${advice}`);
  }
  if (
    isMove &&
    (isReadOnly(entry) ||
      entry.baseDir === entry.plugin?.root ||
      entry.baseDir === project.folder ||
      fs.existsSync(path.join(entry.baseDir, '.git')))
  ) {
    throw new Refused(
      `${entry.command} belongs to the enterprise or an installed plugin, or is a repository of its own, so it can only be copied.`,
    );
  }
  const files = readFolder(entry.baseDir);
  const steps = [{ path: folder, files }, ...(isMove ? [{ path: entry.baseDir }] : [])];
  return planOf(steps, [
    outlookAt(project, catalog, level, name, isMove ? entry : undefined).text,
    ...fixedPathNotes(name, files),
  ]);
}
