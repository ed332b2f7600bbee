import { type AgentView, type SkillEntry, skillInFolder, skillNamed } from '../api';
import { UserError } from '../base/errors';
import { disk } from '../platform/disk';
import type { CommonFlags } from './options';
import { existingPath, fromHere } from './paths';
import { openSession } from './session';

export const skillFolderOf = (written: string): string => existingPath(written).replace(/[\\/]SKILL\.md$/, '');

/** A skill is given by its name, or by a path with a separator in it. */
export function openSkill(skill: string | undefined, flags: CommonFlags): { view: AgentView; entry: SkillEntry } {
  if (!skill) throw new UserError('Name the skill with --skill.');
  const folder = /[\\/]|^\.$/.test(skill) ? skillFolderOf(skill) : undefined;
  const view = openSession(flags, { roots: folder ? [folder] : undefined });
  const entry = folder ? skillInFolder(view.catalog, folder) : skillNamed(view.catalog, skill);
  if (!entry) throw new UserError(`${skill} is not a skill, because it has no SKILL.md.`);
  return { view, entry };
}

/** A bare word is the name of a skill, unless something here has it. */
export function pathOrSkillFolder(written: string, flags: CommonFlags): string {
  if (/[\\/.]/.test(written) || disk.status(fromHere(written))) return existingPath(written);
  try {
    return openSkill(written, flags).entry.baseDir;
  } catch (error) {
    throw error instanceof UserError ? new UserError(`${written} does not exist. ${error.message}`) : error;
  }
}
