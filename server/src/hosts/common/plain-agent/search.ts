import { LIMITS } from '../../../base/limits';
import { isPartOfSkill } from '../../../components/samples';
import type { FileStore } from '../../../platform/file-store';
import { ancestors, childOf } from '../../../platform/paths';
import { SKILL_FILE } from '../../../skill/skill';
import type { FoundFile, SearchResult, SkillsFolder } from './model';

export interface SearchOptions {
  /** How many folders deep a skill may be, below the skills folder. */
  readonly depth: number;
  /** Whether the search continues below a folder that has a SKILL.md. */
  readonly entersSkills: boolean;
  readonly entersHidden?: boolean;
  readonly skips?: readonly string[];
  readonly refusesLinkedFile?: boolean;
}

export const byBytes = (a: string, b: string): number => Buffer.compare(Buffer.from(a), Buffer.from(b));

/** The skills in one folder, in the order of their paths. Linked folders are followed. */
export function searchFolder(files: FileStore, root: SkillsFolder, search: SearchOptions): SearchResult[] {
  const found: FoundFile[] = [];
  let visits = 0;
  function visit(folder: string, above: readonly string[]): void {
    const real = files.realPath(folder);
    // A project's settings can name any folder, even the root of the disk.
    if (above.includes(real) || ++visits > LIMITS.searchedFolders) return;
    const own = files.findIgnoringCase(folder, SKILL_FILE);
    // A page such as references/skill.md was never meant to be a skill.
    const isPage = own !== undefined && own.name !== SKILL_FILE && isPartOfSkill(files, root.folder, folder);
    if (own?.kind === 'file' && !isPage) {
      const linkProblem =
        own.isLink && search.refusesLinkedFile
          ? 'it does not follow a linked SKILL.md. Link the folder instead'
          : undefined;
      const skipReason = own.name === SKILL_FILE ? linkProblem : 'the name must be exactly SKILL.md. Rename it';
      found.push({ file: childOf(files.path, folder, own.name), root, kind: 'skill', skipReason });
      if (!skipReason && !search.entersSkills) return;
    }
    if (above.length >= search.depth) return;
    const names = files.list(folder).flatMap(({ name, kind }) => (kind === 'folder' ? name : []));
    for (const name of names.sort(byBytes))
      if ((search.entersHidden || !name.startsWith('.')) && !search.skips?.includes(name))
        visit(childOf(files.path, folder, name), [...above, real]);
  }
  visit(root.folder, []);
  return visits > LIMITS.searchedFolders ? [...found, { unfinishedFolder: root.folder }] : found;
}

/** The start folder, then each parent up to `top`. */
export function foldersUpTo({ path }: FileStore, start: string, top: string | undefined): string[] {
  const chain = ancestors(path, start);
  return top === undefined || !chain.includes(top) ? chain : chain.slice(0, chain.indexOf(top) + 1);
}
