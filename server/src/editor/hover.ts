import { VARIABLES } from '../hosts/claude-code';
import type { Project } from '../project/project';
import { injectedCommandsOf } from '../skill/injected-commands';
import { outlineOf } from '../skill/outline';
import { findPlaceholders, findVariables } from '../skill/placeholders';
import { schemaOf } from '../skill/schema';
import { bodyTokens } from '../skill/sizes';
import type { Skill } from '../skill/skill';
import { shift, slice, touches } from '../text/span';
import { estimateTokens } from '../text/tokens';
import { aboutTokens } from '../text/wording';
import { yamlSpanOf } from './completion';
import { type Hover, schemaHover, yamlPlaceAt } from './schema-help';

function inBody(project: Project, skill: Skill, offset: number): Hover | undefined {
  const { tokenizer } = project.lintOptions;
  const placeholder = findPlaceholders(skill.body, skill.argumentNames).find(
    (each) => each.kind !== 'escape' && touches(each, offset - skill.bodyStart),
  );
  if (placeholder) {
    const what =
      placeholder.index === undefined
        ? 'all that was typed after the name'
        : `word ${placeholder.index + 1} of the arguments`;
    return { span: shift(placeholder, skill.bodyStart), markdown: `Claude Code replaces this with ${what}.` };
  }
  const command = injectedCommandsOf(skill).find((each) => touches(each, offset));
  if (command)
    return { span: command, markdown: 'Claude Code runs this when the skill loads, and puts its output here.' };
  const section = outlineOf(skill).sections.find(({ heading }) => touches(heading, offset));
  if (!section) return undefined;
  const tokens = estimateTokens(slice(skill.text, section), tokenizer);
  const share = Math.round((100 * tokens) / Math.max(1, bodyTokens(skill, tokenizer)));
  return {
    span: section.heading,
    markdown: `This section is **${aboutTokens(tokens)}** (an estimate), ${share}% of the body.`,
  };
}

export function hoverAt(project: Project, skill: Skill, offset: number): Hover | undefined {
  const variable = findVariables(skill.text).find((each) => touches(each, offset));
  if (variable) return { span: variable, markdown: VARIABLES[variable.name] };
  const yaml = yamlSpanOf(skill);
  if (!yaml || !touches(yaml, offset)) return inBody(project, skill, offset);
  return schemaHover(schemaOf(project.lintOptions.target), skill.text, yamlPlaceAt(skill.text, yaml.start, offset));
}
