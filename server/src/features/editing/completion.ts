import { around } from '../../base/lines';
import { type Span, spanAt } from '../../base/span';
import { asRecord, type Values } from '../../base/values';
import { openingFenceEnd, scanFields } from '../../skill/frontmatter';
import type { Skill } from '../../skill/skill';
import { subagentViewOf } from '../../workspace/file-kinds';
import type { AgentView, Project } from '../../workspace/project';
import { readersNote } from './field-readers';
import { caseCompletions, type Completion, schemaCompletions, yamlPlaceAt } from './schema-help';

/** The frontmatter's text, also while its closing fence has not been typed yet. */
export function yamlSpanOf({ frontmatter, text }: Skill): Span | undefined {
  const start = openingFenceEnd(text);
  if (frontmatter || start === undefined) return frontmatter?.yaml;
  const blank = text.slice(start).search(/\n\s*\n[^]*\S/);
  return { start, end: blank < 0 ? text.length : start + blank + 1 };
}

function inFrontmatter(
  view: AgentView,
  skill: Skill,
  yaml: Span,
  offset: number,
  subagentSchema?: Values,
): Completion[] {
  const { text } = skill;
  const place = yamlPlaceAt(text, yaml.start, offset);
  const field = place.parents[0] ?? place.key;
  const values = (labels: readonly string[]): Completion[] =>
    labels.map((label) => ({
      label,
      kind: 'value',
      span: place.word,
      text: text[place.word.start - 1] === ':' ? ` ${label}` : label,
    }));
  const { knownCatalog, agent } = view;
  // A plugin's subagent can preload the skills that are installed with it.
  const catalog = (subagentSchema && knownCatalog?.publicationOf(skill.file)?.catalog()) ?? knownCatalog;
  const context = { catalog, typed: around(text, place.word).before };
  const isKnownField = field !== undefined && field in asRecord((subagentSchema ?? agent.schema.json).properties);
  const known = isKnownField ? agent.templating.valuesFor(field, context) : undefined;
  if (known) return values(known);
  const present = scanFields(text, yaml)
    .filter(({ start }) => start !== place.word.start)
    .map(({ key }) => key);
  if (subagentSchema) return schemaCompletions(subagentSchema, text, place, present);
  return schemaCompletions(view.host.schema.json, text, place, present).map((each) => {
    const readers =
      each.kind === 'key' && place.parents.length === 0 ? readersNote(view, skill.file, each.label) : undefined;
    return readers ? { ...each, documentation: `${each.documentation ?? ''}\n\n${readers}`.trim() } : each;
  });
}

function variables(view: AgentView, skill: Skill, typed: Span): Completion[] {
  // The editor may have closed the brace already.
  const span = skill.text[typed.end] === '}' ? spanAt(typed.start, typed.end - typed.start + 1) : typed;
  const known = view.agent.templating.variablesFor(skill, view.entryOf(skill.file));
  return known.map((variable) => ({ ...variable, kind: 'variable', span }));
}

function paths({ files }: AgentView, skill: Skill, written: string, offset: number): Completion[] {
  const cut = written.lastIndexOf('/') + 1;
  const span = { start: offset - written.length + cut, end: offset };
  return files
    .list(files.path.join(skill.file, '..', written.slice(0, cut)))
    .filter(({ name }) => !name.startsWith('.') && (cut > 0 || name !== files.path.basename(skill.file)))
    .map(({ name, kind }) => {
      const slash = kind === 'folder' ? '/' : '';
      return { label: name + slash, text: name.replaceAll(' ', '%20') + slash, kind: slash ? 'folder' : 'file', span };
    });
}

/** The frontmatter's text, if the cursor is in it. */
function yamlAround(skill: Skill, offset: number): Span | undefined {
  const yaml = yamlSpanOf(skill);
  return yaml && offset >= yaml.start && (offset < yaml.end || !skill.frontmatter) && offset <= yaml.end
    ? yaml
    : undefined;
}

function inSubagent(view: AgentView, file: string, offset: number): Completion[] {
  const skill = view.skillAt(file);
  const yaml = yamlAround(skill, offset);
  return yaml ? inFrontmatter(view, skill, yaml, offset, view.agent.subagentChecks!.schema.json) : [];
}

export function completionsAt(project: Project, file: string, offset: number): Completion[] {
  const subagentView = subagentViewOf(project, file);
  if (subagentView) return inSubagent(subagentView, file, offset);
  if (!project.isSkillFile(file)) return caseCompletions(project.files.source(file), offset);
  const [view] = project.viewsFor(file);
  const skill = view.skillAt(file);
  const { before } = around(skill.text, spanAt(offset, 0));
  const path = /[\w./%-]*$/.exec(before)![0];
  const lead = before.slice(0, before.length - path.length);
  if (lead.endsWith('](')) return paths(view, skill, path, offset);
  if (path.startsWith('/') && `${lead}/`.endsWith(skill.folderPrefix)) return paths(view, skill, path.slice(1), offset);
  const variable = /(?<!\\)\$\{?[A-Za-z_]*$/.exec(before)?.[0];
  if (variable && view.host === view.agent)
    return variables(view, skill, spanAt(offset - variable.length, variable.length));
  const yaml = yamlAround(skill, offset);
  return yaml ? inFrontmatter(view, skill, yaml, offset) : [];
}
