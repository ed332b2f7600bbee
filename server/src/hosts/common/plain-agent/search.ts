import type { FileStore } from '../../../platform/file-store';
import { ancestors, childOf } from '../../../platform/paths';
import { SKILL_FILE } from '../../../skill/skill';
import type { Find, SkillsFolder } from './model';

export interface Search {
  /** How many folders below the skills folder a skill may lie. */
  readonly depth: number;
  /** Whether it goes on in a folder that has a SKILL.md. */
  readonly entersSkills: boolean;
  readonly skips?: readonly string[];
  readonly refusesLinkedFile?: boolean;
}

export const byBytes = (a: string, b: string): number => Buffer.compare(Buffer.from(a), Buffer.from(b));

/** The skills in one folder, in the order of their paths. Hidden folders are left out, and linked ones followed. */
export function searchFolder(files: FileStore, root: SkillsFolder, search: Search): Find[] {
  const finds: Find[] = [];
  function visit(folder: string, above: readonly string[]): void {
    const real = files.realPath(folder);
    if (above.includes(real)) return;
    const own = files.spelling(folder, SKILL_FILE);
    if (own?.kind === 'file') {
      const linkProblem =
        own.isLink && search.refusesLinkedFile
          ? 'it does not follow a linked SKILL.md. Link the folder instead'
          : undefined;
      const passedOver =
        own.name === SKILL_FILE ? linkProblem : 'it reads only SKILL.md, spelled exactly so. Rename it';
      finds.push({ file: childOf(files.path, folder, own.name), root, kind: 'skill', passedOver });
      if (!passedOver && !search.entersSkills) return;
    }
    if (above.length >= search.depth) return;
    const names = files.list(folder).flatMap(({ name, kind }) => (kind === 'folder' ? name : []));
    for (const name of names.sort(byBytes))
      if (!name.startsWith('.') && !search.skips?.includes(name))
        visit(childOf(files.path, folder, name), [...above, real]);
  }
  visit(root.folder, []);
  return finds;
}

/** The start folder, then each parent up to `top`. */
export function foldersUpTo({ path }: FileStore, start: string, top: string | undefined): string[] {
  const chain = ancestors(path, start);
  return top === undefined || !chain.includes(top) ? chain : chain.slice(0, chain.indexOf(top) + 1);
}
