import { spanHolding } from '../../base/span';
import { hooksOfSkill } from '../../components/hooks';
import { inlineCodeAt } from '../../markdown/blocks';
import { isInside, relativeWithSlashes } from '../../platform/paths';
import { pathsOfHooks } from '../../references/json';
import { markdownPathsOf } from '../../references/markdown';
import type { Origin, PathDialect, PathReference } from '../../references/model';
import type { Skill } from '../../skill/skill';
import { codeBlockAt, isInComment } from '../../skill/structure';
import { examplePlace, injectedCommandsOf } from '../common/injected-commands';
import { SKILL_DIR } from '../common/placeholders';

/** Claude Code itself follows the paths in injected commands, and those after an `@`. */
function asHostReads(skill: Skill, reference: PathReference): PathReference {
  const { text } = skill;
  const { start } = reference;
  const injected = spanHolding(injectedCommandsOf(skill), start);
  if (injected && !examplePlace(skill, injected)) {
    const offset = start - text.indexOf(injected.command, injected.start);
    return { ...reference, form: 'injected', command: { text: injected.command, offset } };
  }
  const followsAt = reference.form === 'text' && text[start - 1] === '@' && !/\S/.test(text.charAt(start - 2));
  const isAttached =
    followsAt && !inlineCodeAt(text, start) && !codeBlockAt(skill, start) && !isInComment(skill, start);
  return isAttached ? { ...reference, form: 'attachment' } : reference;
}

const isCommandInSettings = (form: PathReference['form']): boolean => form === 'hook' || form === 'server';

/**
 * A hook gets real environment variables, which the shell reads in any spelling. Elsewhere only `${NAME}` is replaced.
 */
const nameOfVariable = (variable: string, form: PathReference['form']): string | undefined =>
  (isCommandInSettings(form) ? /^\$\{?(\w+)/ : /^\$\{(\w+)\}$/).exec(variable)?.[1];

/**
 * The folders that the variables stand for. In the hook of a skill outside any plugin, the skill's folder is the root.
 */
function foldersFor(
  form: PathReference['form'],
  { role, skillFolder, plugin }: Origin,
): { skill?: string; root?: string } {
  if (isCommandInSettings(form)) return { root: plugin?.root ?? skillFolder };
  return role === 'skill' ? { skill: skillFolder, root: plugin?.root } : {};
}

export const paths: PathDialect = {
  pathsOf: (skill) => [
    ...pathsOfHooks(skill.text, hooksOfSkill(skill)),
    ...markdownPathsOf(skill).map((reference) => asHostReads(skill, reference)),
  ],

  folderOf(variable, form, origin) {
    const { skill, root } = foldersFor(form, origin);
    const name = nameOfVariable(variable, form);
    if (name === 'CLAUDE_SKILL_DIR') return skill;
    if (name === 'CLAUDE_PLUGIN_ROOT') return root;
    if (name === 'CLAUDE_PROJECT_DIR') return (form === 'hook' && origin.project) || null;
    return name === 'CLAUDE_PLUGIN_DATA' ? null : undefined;
  },

  spell({ path }, target, form, origin) {
    const { skill, root } = foldersFor(form, origin);
    const below = (folder: string | undefined, prefix: string): string | undefined =>
      folder !== undefined && isInside(path, folder, target)
        ? prefix + relativeWithSlashes(path, folder, target)
        : undefined;
    const relative = relativeWithSlashes(path, path.dirname(origin.file), target);
    // The model is not told where a command's file is, so it cannot follow a relative link from there.
    if (form === 'link' && (origin.skillFolder || origin.role !== 'skill' || !root)) return relative;
    if (origin.role === 'document') return origin.skillFolder && relativeWithSlashes(path, origin.skillFolder, target);
    return below(skill, SKILL_DIR) ?? below(root, '${CLAUDE_PLUGIN_ROOT}/') ?? (skill && SKILL_DIR + relative);
  },
};
