import { describeEntry } from '../catalog/explain';
import type { Catalog, Entry } from '../catalog/model';
import { requireSkillName } from '../catalog/names';
import { isBuiltIn } from '../catalog/visibility';
import { RESERVED_IN_PROJECTS } from '../hosts/claude-code';
import type { Project } from '../project/project';
import type { OwnLevel } from '../protocol';
import { UserError } from '../text/values';

const RANKS = ['enterprise', 'personal', 'project'];

export function folderAt({ files: { path }, setup }: Project, level: OwnLevel, name: string): string {
  requireSkillName(name);
  if (level === 'project' && RESERVED_IN_PROJECTS.includes(name.toLowerCase()))
    throw new UserError(`A project cannot have a skill called "${name}". Choose another name.`);
  const base =
    level === 'personal'
      ? setup.configDir
      : path.join(level === 'project' ? setup.project : setup.managedDir, '.claude');
  return path.join(base, 'skills', name);
}

/** What `/name` will run once a skill of that name lies at this level, and `leaving` is gone. */
export function outlookAt(
  project: Project,
  catalog: Catalog,
  level: OwnLevel,
  name: string,
  leaving?: Entry,
): { text: string; isConflict: boolean } {
  const folder = folderAt(project, level, name);
  const rivals = catalog.loaded.filter(
    (entry) => entry.command === name && entry !== leaving && entry.baseDir !== folder,
  );
  const named = (entry: Entry): string => `${describeEntry(entry)} ${project.show(entry.file)}`;
  const winner = rivals.find((entry) => entry.kind === 'skill' && RANKS.indexOf(entry.level) < RANKS.indexOf(level));
  if (winner) return { text: `It will be shadowed: /${name} runs ${named(winner)}.`, isConflict: true };
  const loser = rivals[0] ? named(rivals[0]) : isBuiltIn(catalog, name) && 'the built-in of that name';
  return {
    text: `/${name} will run the ${level} skill${loser ? `, which hides ${loser}` : ''}.`,
    isConflict: Boolean(loser),
  };
}
