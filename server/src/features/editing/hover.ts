import { slice, touches } from '../../base/span';
import { aboutTokens, markdownText, shorten } from '../../base/wording';
import { installContextsOf } from '../../catalog/model';
import { AGENTS } from '../../hosts';
import { closestTo, sharedWordsOf } from '../../lint/descriptions/overlaps';
import { bodyTokens, type Skill } from '../../skill/skill';
import { structureOf } from '../../skill/structure';
import { sectionTokens } from '../../splitting/excerpts';
import { costOf, whereUsed } from '../../workspace/cost';
import { subagentViewOf } from '../../workspace/file-kinds';
import type { AgentView, Project } from '../../workspace/project';
import { editorViewOf } from '../../workspace/views';
import { yamlSpanOf } from './completion';
import { readersNote } from './field-readers';
import { caseHover, type Hover, schemaHover, type YamlPlace, yamlPlaceAt } from './schema-help';

const MOST_NEIGHBOURS = 3;
const LONGEST_LINE = 2000;

/** What the model sees of a description, what that costs, and which skills it must be told from. */
function descriptionHover(project: Project, skill: Skill, offset: number): Hover | undefined {
  const span = skill.frontmatter?.field('description')?.valueSpan;
  if (!span || !touches(span, offset) || !project.components) return undefined;
  const shown = editorViewOf(project, skill.file);
  const used = whereUsed(shown, shown.entryOf(skill.file));
  const { view, catalog, entry } = used;
  const line = view.agent.listing(catalog).lineOf.get(entry);
  if (!line?.text)
    return { span, markdown: `The model does not see this. ${markdownText(view.agent.whyUnlisted(entry, view.show))}` };

  // The neighbours are those that the rules compare it with.
  const [checked] = installContextsOf(view.catalog, view.entryOf(skill.file));
  const neighbours = closestTo(checked.catalog ?? catalog, checked.entry, MOST_NEIGHBOURS).map(
    (overlap) => `- ${markdownText(`${overlap.other.command}: both mention ${sharedWordsOf(overlap)}`)}`,
  );
  const blocks = [
    `**The model sees** (${aboutTokens(costOf(used).listing)}, in every conversation)`,
    `> ${markdownText(shorten(line.text, LONGEST_LINE))}`,
    line.isDropped && "The listing's budget has no room for the description.",
    neighbours.length > 0
      ? `**Closest skills**\n\n${neighbours.join('\n')}`
      : 'No other skill has a similar description.',
  ];
  return { span, markdown: blocks.filter(Boolean).join('\n\n') };
}

function inBody(view: AgentView, skill: Skill, offset: number): Hover | undefined {
  const { tokenizer } = view.lintOptions;
  const explained = view.agent.templating.explainBody(skill, offset);
  if (explained) return explained;
  const section = structureOf(skill).sections.find(({ heading }) => touches(heading, offset));
  if (!section) return undefined;
  const tokens = sectionTokens(skill, section, tokenizer);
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

function inSubagent(view: AgentView, file: string, offset: number): Hover | undefined {
  const skill = view.skillAt(file);
  const yaml = yamlSpanOf(skill);
  if (!yaml || !touches(yaml, offset)) return undefined;
  return schemaHover(view.agent.subagentChecks!.schema.json, skill.text, yamlPlaceAt(skill.text, yaml.start, offset));
}

export function hoverAt(project: Project, file: string, offset: number): Hover | undefined {
  const subagentView = subagentViewOf(project, file);
  if (subagentView) return inSubagent(subagentView, file, offset);
  if (!project.isSkillFile(file)) return caseHover(project.files.source(file), offset);
  const [view] = project.viewsFor(file);
  const skill = view.skillAt(file);
  const variable = view.agent.templating.explainVariable(skill, offset);
  if (variable) return variable;
  const yaml = yamlSpanOf(skill);
  if (!yaml || !touches(yaml, offset)) return inBody(view, skill, offset);
  return (
    descriptionHover(project, skill, offset) ?? fieldHover(view, skill, yamlPlaceAt(skill.text, yaml.start, offset))
  );
}
