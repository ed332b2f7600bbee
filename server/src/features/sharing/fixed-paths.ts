import { LIMITS } from '../../base/limits';
import { sourceOfText } from '../../platform/source';
import { bytesOf, type FileTree } from '../../platform/trees';
import { SKILL_FILE } from '../../skill/skill';
import type { AgentView } from '../../workspace/project';

/** Warnings for files that reach their skill through its present level, a path that is dead anywhere else. */
export function fixedPathNotes({ agent }: AgentView, skillName: string, shared: FileTree): string[] {
  const fixed = `${agent.layout.skillsFolder}/${skillName}/`;
  const { folderPrefix } = agent.read(sourceOfText(SKILL_FILE, ''));
  return shared
    .filter(({ name, kind, size }) => kind === 'file' && size <= LIMITS.fileBytes && !name.startsWith('evals/'))
    .filter((file) => bytesOf(file).includes(fixed))
    .map(
      ({ name }) =>
        `Warning: ${skillName}/${name} refers to ${fixed}, which may not exist at the new location. In SKILL.md, ` +
        `${folderPrefix} works everywhere.`,
    );
}
