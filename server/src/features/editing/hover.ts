import { slice, touches } from '../../base/span';
import { aboutTokens } from '../../base/wording';
import { AGENTS } from '../../hosts';
import { estimateTokens } from '../../prose/tokens';
import { bodyTokens } from '../../skill/sizes';
import type { Skill } from '../../skill/skill';
import { structureOf } from '../../skill/structure';
import type { AgentView, Project } from '../../workspace/project';
import { caseHover } from './case-help';
import { yamlSpanOf } from './completion';
import { descriptionHover } from './description-hover';
import { readersNote } from './field-readers';
import { type Hover, schemaHover, type YamlPlace, yamlPlaceAt } from './schema-help';

function inBody(view: AgentView, skill: Skill, offset: number): Hover | undefined {
  const { tokenizer } = view.lintOptions;
  const explained = view.agent.templating.explainBody(skill, offset);
  if (explained) return explained;
  const section = structureOf(skill).sections.find(({ heading }) => touches(heading, offset));
  if (!section) return undefined;
  const tokens = estimateTokens(slice(skill.text, section), tokenizer);
  const share = Math.round((100 * tokens) / Math.max(1, bodyTokens(skill, tokenizer)));
  return {
    span: section.heading,
    markdown: `This section is **${aboutTokens(tokens)}** (an estimate), ${share}% of the body.`,
  };
}

function fieldHover(view: AgentView, skill: Skill, place: YamlPlace): Hover | undefined {
  // A field that this host does not know is explained by the first agent that does.
  const [hover] = [view.host, ...AGENTS].flatMap(({ schema }) => schemaHover(schema.json, skill.text, place) ?? []);
  const readers =
    hover && place.parents.length === 0 && readersNote(view, skill.file, place.key ?? slice(skill.text, place.word));
  return hover && readers ? { ...hover, markdown: `${hover.markdown}\n\n${readers}` } : hover;
}

export function hoverAt(project: Project, file: string, offset: number): Hover | undefined {
  if (!project.isSkillFile(file)) return caseHover(project.files.source(file), offset);
  const [view] = project.viewsFor(file);
  const skill = view.skillAt(file);
  const variable = view.agent.templating.explainVariable(skill, offset);
  if (variable) return variable;
  const yaml = yamlSpanOf(skill);
  if (!yaml || !touches(yaml, offset)) return inBody(view, skill, offset);
  return descriptionHover(view, skill, offset) ?? fieldHover(view, skill, yamlPlaceAt(skill.text, yaml.start, offset));
}
