import { shift, slice, spanOfMatch, touches } from '../../base/span';
import { quoted } from '../../base/wording';
import { hasExtension } from '../../references/model';
import type { Skill } from '../../skill/skill';
import { otherMeaning } from '../common/dollar-meanings';
import { injectedCommandsOf } from '../common/injected-commands';
import { findPlaceholders, findVariables, type Placeholder, VARIABLES } from '../common/placeholders';
import type { Templating } from '../host';
import type { ClaudeCatalog, ClaudeEntry } from './catalog/model';
import { agentNames } from './catalog/visibility';
import { TOOLS } from './facts';
import { paths } from './paths';

/** The first two are a skill's, and the others a subagent's. */
const TOOL_FIELDS = ['allowed-tools', 'disallowed-tools', 'tools', 'disallowedTools'];

const placeholdersOf = (skill: Skill): Placeholder[] =>
  findPlaceholders(skill.body, skill.argumentNames).map((each) => ({ ...each, ...shift(each, skill.bodyStart) }));

export const templating: Templating<ClaudeEntry, ClaudeCatalog> = {
  valuesFor(field, { catalog, typed }) {
    if (field === 'agent') return catalog && agentNames(catalog);
    if (field === 'skills')
      return catalog?.loaded.filter(({ skill }) => skill.modelInvocable).map(({ command }) => command);
    if (!TOOL_FIELDS.includes(field)) return undefined;
    const isInBrackets = /\([^)]*$/.test(typed);
    return isInBrackets ? [] : TOOLS;
  },

  variablesFor(skill, { plugin, baseDir }) {
    const isSet = (name: string): boolean =>
      name.startsWith('CLAUDE_PLUGIN') ? plugin !== undefined : name !== 'CLAUDE_SKILL_DIR' || baseDir !== undefined;
    return [
      { label: '$ARGUMENTS', documentation: "Everything that the user typed after the skill's name." },
      ...skill.argumentNames.map((name, index) => ({
        label: `$${name}`,
        documentation: `Word ${index + 1} of the arguments.`,
      })),
      ...Object.entries(VARIABLES)
        .filter(([name]) => isSet(name))
        .map(([name, documentation]) => ({ label: `\${${name}}`, documentation })),
    ];
  },

  explainVariable(skill, offset) {
    const variable = findVariables(skill.text).find((each) => touches(each, offset));
    return variable && { span: variable, markdown: VARIABLES[variable.name] };
  },

  explainBody(skill, offset) {
    const placeholder = placeholdersOf(skill).find((each) => each.kind !== 'escape' && touches(each, offset));
    if (placeholder) {
      const { index } = placeholder;
      const what =
        index === undefined
          ? "everything that the user typed after the skill's name"
          : `word ${index + 1} of the arguments`;
      return { span: placeholder, markdown: `Claude Code replaces this with ${what}.` };
    }
    const command = injectedCommandsOf(skill).find((each) => touches(each, offset));
    return (
      command && {
        span: command,
        markdown: 'Claude Code runs this command when the skill loads, and inserts its output here.',
      }
    );
  },

  dynamicParts(skill) {
    const meant = placeholdersOf(skill).filter(
      (each) => each.kind !== 'escape' && !(each.kind === 'digit' && otherMeaning(skill, each)),
    );
    return [
      ...[...meant, ...findVariables(skill.text)].map((each) => ({
        ...each,
        phrase: `${slice(skill.text, each)} is filled in`,
      })),
      ...[...skill.text.matchAll(/\$\{user_config\.\w+\}/g)].map((match) => ({
        ...spanOfMatch(match),
        phrase: `${match[0]} is filled in`,
      })),
      ...paths
        .pathsOf(skill)
        .filter(({ form, path }) => form === 'attachment' && hasExtension(path))
        .map((each) => ({ ...each, phrase: `@${each.path} is attached` })),
      ...injectedCommandsOf(skill).map((each) => ({
        ...each,
        phrase: `The injected command ${quoted(each.command, 30)} runs`,
      })),
    ];
  },

  escapes: (skill) => placeholdersOf(skill).filter(({ kind }) => kind === 'escape'),

  escape: (text) => text.replace(/\$(?=\d|ARGUMENTS)/g, '\\$').replace(/!(?=`)|(?<=```)!/g, '\\!'),
};
