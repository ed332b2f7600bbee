import type { FolderFile } from '../folders';

/** Warnings for files that reach their skill through its present level, a path that is dead anywhere else. */
export function fixedPathNotes(skillName: string, files: readonly FolderFile[]): string[] {
  const fixed = `.claude/skills/${skillName}/`;
  return files
    .filter(({ name, content }) => !name.startsWith('evals/') && content.includes(fixed))
    .map(
      ({ name }) =>
        `Warning: ${skillName}/${name} names ${fixed}, which may not exist at the new place. In SKILL.md, \${CLAUDE_SKILL_DIR}/ works everywhere.`,
    );
}
