import { hasFolder, type SkillEntry } from '../catalog/model';
import { skillNamed } from '../catalog/names';
import { UserError } from '../text/values';
import type { CommonFlags } from './options';
import { existingPath } from './paths';
import { openSession, type Session } from './session';

export const skillFolderOf = (written: string): string => existingPath(written).replace(/[\\/]SKILL\.md$/, '');

/** A skill is given by its name, or by a path with a separator in it. */
export function openSkill(skill: string | undefined, flags: CommonFlags): Session & { entry: SkillEntry } {
  if (!skill) throw new UserError('Name the skill with --skill.');
  const folder = /[\\/]|^\.$/.test(skill) ? skillFolderOf(skill) : undefined;
  const session = openSession(flags, { roots: folder ? [folder] : undefined });
  const entry = folder
    ? session.catalog.entries.filter(hasFolder).find(({ baseDir }) => baseDir === folder)
    : skillNamed(session.catalog, skill);
  if (!entry) throw new UserError(`${skill} is no skill: it has no SKILL.md.`);
  return { ...session, entry };
}
