import type { Fix } from '../../base/finding';
import { around } from '../../base/lines';
import { replace, slice, type Span, spanAt, spanOfMatch } from '../../base/span';
import { quoted, sameProblemIn } from '../../base/wording';
import type { SkillContext } from '../../lint/context';
import type { Rule } from '../../lint/rule';
import { relativeWithSlashes } from '../../platform/paths';
import { markdownPathsOf } from '../../references/markdown';
import type { PathDialect } from '../../references/model';
import type { Skill } from '../../skill/skill';
import { codeBlockAt } from '../../skill/structure';
import { injectedCommandsOf } from './injected-commands';
import { findVariables, SKILL_DIR, type Variable } from './placeholders';

/** Other agents know only paths that are relative to the skill's folder. */
export const portablePaths: PathDialect = {
  pathsOf: markdownPathsOf,
  // `not-portable` reports the variable, so here it leads where it is meant to.
  folderOf: (variable, _form, { skillFolder }) => (`${variable}/` === SKILL_DIR ? skillFolder : undefined),
  spell: ({ path }, target, form, { file, skillFolder }) =>
    relativeWithSlashes(path, (form !== 'link' && skillFolder) || path.dirname(file), target),
};

/** A variable matters only if a path is built on it, or if a command uses it. Elsewhere the text may be about it. */
function usedVariables(skill: Skill): (Span & { name: Variable })[] {
  return findVariables(skill.text).filter(
    ({ start, end }) =>
      /^["}]?\//.test(skill.text.slice(end, end + 2)) ||
      (codeBlockAt(skill, start) !== undefined && !/(?:^|\s)# /.test(around(skill.text, { start, end }).before)),
  );
}

/** Removes `${CLAUDE_SKILL_DIR}/`, which leaves a path relative to the skill's folder. */
function relativePathFixes({ text }: Skill, variables: readonly Span[]): Fix[] {
  const edits = variables
    .filter(({ start }) => text.startsWith(SKILL_DIR, start))
    .map(({ start }) => replace(spanAt(start, SKILL_DIR.length), ''));
  return edits.length > 0 ? [{ title: 'Use relative paths', edits }] : [];
}

/** The rule for a host that sends a skill's text as it is written. */
export const notPortableFor = (target: string, agent: string): Rule<SkillContext> => ({
  id: 'not-portable',
  severity: 'warning',
  target,
  why: 'Injected commands, `$ARGUMENTS` and `${CLAUDE_…}` are features of Claude Code. Other agents get them as plain text.',
  check({ skill, report }) {
    function reportFirst(spans: readonly Span[], advice: string, isHarmless = false, fixes?: Fix[]): void {
      const [first] = spans;
      if (!first) return;
      const problem = `${quoted(slice(skill.text, first), 30)} works only in Claude Code.`;
      const effect = { kind: 'leaves-as-written', isHarmless } as const;
      report(first, { problem, agent, effect, advice: advice + sameProblemIn(spans, 'place') }, { fixes });
    }
    const commands = injectedCommandsOf(skill).filter(
      ({ form, start }) => form === 'block' || !codeBlockAt(skill, start),
    );
    reportFirst(commands, 'Tell the agent to run the command.');
    const variables = usedVariables(skill);
    reportFirst(variables, "Use a path relative to the skill's folder.", false, relativePathFixes(skill, variables));
    const args = [...skill.body.matchAll(/(?<!\\)\$ARGUMENTS\b/g)].map((match) => spanOfMatch(match, skill.bodyStart));
    reportFirst(args, "Refer to the user's request in words.", true);
  },
});
