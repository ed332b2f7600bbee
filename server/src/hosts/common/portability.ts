import type { Fix } from '../../base/finding';
import { around } from '../../base/lines';
import { replace, slice, type Span, spanAt, spanHolding, spanOfMatch } from '../../base/span';
import { quoted, sameProblemIn } from '../../base/wording';
import { mentionsAgent } from '../../components/readme';
import type { SkillContext } from '../../lint/context';
import { isInCommand, isUsedOrShown } from '../../lint/path-findings';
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

/** A command fails without such a variable, while the others only label something. */
const FOLDER_VARIABLE = /_(?:DIR|ROOT|DATA)$/;

/** The variables that the skill builds a path on, or uses in code. Elsewhere the text may be about them. */
function usedVariables({ skill, document, files }: SkillContext): (Span & { name: Variable; isRun: boolean })[] {
  return findVariables(skill.text).flatMap((variable) => {
    const path = spanHolding(document.paths, variable.start);
    if (path)
      return isUsedOrShown(files, document, path) ? { ...variable, isRun: isInCommand(files, document, path) } : [];
    const isInCode = codeBlockAt(skill, variable.start) && !/(?:^|\s)# /.test(around(skill.text, variable).before);
    return isInCode ? { ...variable, isRun: FOLDER_VARIABLE.test(variable.name) } : [];
  });
}

/** Removes `${CLAUDE_SKILL_DIR}/`, which leaves a path relative to the skill's folder. */
function relativePathFixes({ text }: Skill, variables: readonly Span[]): Fix[] {
  const edits = variables
    .filter(({ start }) => text.startsWith(SKILL_DIR, start))
    .map(({ start }) => replace(spanAt(start, SKILL_DIR.length), ''));
  return edits.length > 0 ? [{ title: 'Use relative paths', edits }] : [];
}

/**
 * The rule for a host that sends a skill's text as it is written. The portable format has no `agent`. With
 * `fillsInCommands`, the host does fill in arguments and injected commands if it is the user who starts the skill.
 */
export const notPortableFor = (target: string, agent?: string, fillsInCommands = false): Rule<SkillContext> => ({
  id: 'not-portable',
  severity: 'warning',
  target,
  why:
    'Injected commands, `$ARGUMENTS` and `${CLAUDE_…}` variables are features of Claude Code. Other agents ' +
    'get them as plain text.',
  check(context) {
    const { skill, report } = context;
    const onlyInClaudeCode = 'works only in Claude Code';
    const notForModel = fillsInCommands ? 'is not always filled in when the model starts the skill' : onlyInClaudeCode;
    function reportFirst(
      spans: readonly Span[],
      fault: string,
      advice: string,
      isHarmless = false,
      fixes?: Fix[],
    ): void {
      const [first] = spans;
      if (!first) return;
      const problem = `${quoted(slice(skill.text, first), 30)} ${fault}.`;
      // A skill that speaks of this agent has been written with it in mind, and says what it should do instead.
      const isConsidered = agent !== undefined && mentionsAgent(skill.body, agent);
      const effect = { kind: 'leaves-as-written', isHarmless: isHarmless || isConsidered } as const;
      const more = sameProblemIn(spans, 'place');
      report(first, { problem, agent: agent ?? 'every other agent', effect, advice: advice + more }, { fixes });
    }
    const commands = injectedCommandsOf(skill).filter(
      ({ form, start }) => form === 'block' || !codeBlockAt(skill, start),
    );
    // If the command works in Claude Code, it is deliberate. Other models can still read it, and run it themselves.
    const isDeliberate = commands.length > 0 && (context.isShared() || (fillsInCommands && !skill.modelInvocable));
    reportFirst(commands, notForModel, 'Tell the agent to run the command.', isDeliberate);
    // The finding goes to the first variable that a command needs.
    const variables = usedVariables(context).toSorted((a, b) => Number(b.isRun) - Number(a.isRun));
    const isOnlyRead = !variables[0]?.isRun;
    const isFolder = FOLDER_VARIABLE.test(variables[0]?.name ?? '');
    reportFirst(
      variables,
      onlyInClaudeCode,
      isFolder ? "Use a path relative to the skill's folder." : 'Leave it out.',
      isOnlyRead,
      relativePathFixes(skill, variables),
    );
    const args = [...skill.body.matchAll(/(?<!\\)\$ARGUMENTS\b/g)].map((match) => spanOfMatch(match, skill.bodyStart));
    reportFirst(args, notForModel, "Refer to the user's request in words.", true);
  },
});
