import { agentNames } from '../catalog/agents';
import { TOOLS, VARIABLES } from '../hosts/claude-code';
import type { Project } from '../project/project';
import { scanFields } from '../skill/fields';
import { openingFenceEnd } from '../skill/frontmatter';
import { schemaOf } from '../skill/schema';
import type { Skill } from '../skill/skill';
import { around } from '../text/lines';
import { type Span, spanAt } from '../text/span';
import { type Completion, schemaCompletions, yamlPlaceAt } from './schema-help';

/** The frontmatter's text, also while its closing fence has not been typed yet. */
export function yamlSpanOf({ frontmatter, text }: Skill): Span | undefined {
  const start = openingFenceEnd(text);
  if (frontmatter || start === undefined) return frontmatter?.yaml;
  const blank = text.slice(start).search(/\n\s*\n[^]*\S/);
  return { start, end: blank < 0 ? text.length : start + blank + 1 };
}

function inFrontmatter(project: Project, skill: Skill, yaml: Span, offset: number): Completion[] {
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
  if (field === 'allowed-tools' || field === 'disallowed-tools')
    return /\([^)]*$/.test(around(text, place.word).before) ? [] : values(TOOLS);
  if (field === 'agent' && project.catalog)
    return values(agentNames(project.files, project.catalog, project.entryOf(skill.file)));
  const present = scanFields(text, yaml)
    .filter(({ start }) => start !== place.word.start)
    .map(({ key }) => key);
  return schemaCompletions(schemaOf(project.lintOptions.target), text, place, present);
}

function variables(project: Project, skill: Skill, typed: Span): Completion[] {
  const { plugin, baseDir } = project.entryOf(skill.file);
  // The editor may have closed the brace already.
  const span = skill.text[typed.end] === '}' ? spanAt(typed.start, typed.end - typed.start + 1) : typed;
  const known = Object.entries(VARIABLES).filter(([name]) =>
    name.startsWith('CLAUDE_PLUGIN') ? plugin : name !== 'CLAUDE_SKILL_DIR' || baseDir,
  );
  return [
    ['$ARGUMENTS', 'All that was typed after the name.'],
    ...skill.argumentNames.map((name, index) => [`$${name}`, `Word ${index + 1} of the arguments.`]),
    ...known.map(([name, meaning]) => [`\${${name}}`, meaning]),
  ].map(([label, documentation]) => ({ label: label!, documentation, kind: 'variable', span }));
}

function paths({ files }: Project, skill: Skill, written: string, offset: number): Completion[] {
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

export function completionsAt(project: Project, skill: Skill, offset: number): Completion[] {
  const { before } = around(skill.text, spanAt(offset, 0));
  const path = /(?:\]\(|\$\{CLAUDE_SKILL_DIR\}\/)([\w./%-]*)$/.exec(before);
  if (path) return paths(project, skill, path[1]!, offset);
  const variable = /(?<!\\)\$\{?[A-Za-z_]*$/.exec(before)?.[0];
  if (variable && project.lintOptions.target !== 'spec')
    return variables(project, skill, spanAt(offset - variable.length, variable.length));
  const yaml = yamlSpanOf(skill);
  const isInYaml = yaml && offset >= yaml.start && (offset < yaml.end || !skill.frontmatter) && offset <= yaml.end;
  return isInYaml ? inFrontmatter(project, skill, yaml, offset) : [];
}
