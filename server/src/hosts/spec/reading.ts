// Reads a skill as the specification's reference validator, skills-ref, does. `rules/strict-yaml.ts` has the valid YAML
// that it refuses.
import { asRecord } from '../../base/values';
import { type ParsedYaml, parseYaml } from '../../base/yaml';
import { perSource, type Source } from '../../platform/source';
import { frontmatterBetween } from '../../skill/frontmatter';
import { type Skill, skillFrom } from '../../skill/skill';
import { type YamlReading, yamlReading } from '../../skill/yaml-reading';
import { SKILL_DIR } from '../common/placeholders';

/** Every scalar is text, so `2048` is a valid name. Duplicate keys have a rule of their own. */
export const parseAsText = (yaml: string): ParsedYaml => parseYaml(yaml, { uniqueKeys: false, schema: 'failsafe' });

function read(yaml: string): YamlReading {
  const { value = null, error } = parseAsText(yaml);
  const { name } = asRecord(value);
  const normalized = typeof name === 'string' ? { ...asRecord(value), name: name.trim().normalize('NFKC') } : value;
  return yamlReading(error ? 'dropped' : 'valid', normalized, error);
}

/** The offset of the closing fence. An indented one counts only if there is no other. */
function closingFence(text: string, start: number): number | undefined {
  const rest = text.slice(start);
  const match = /^---/m.exec(rest) ?? /^ +---/m.exec(rest);
  return match ? start + match.index + match[0].indexOf('-') : undefined;
}

export const readPortableSkill = perSource((source: Source): Skill => {
  const { text } = source;
  const start = /^---[ \t]*(?:#.*)?\r?\n/.exec(text)?.[0].length;
  const end = start && closingFence(text, start);
  const frontmatter = start && end ? frontmatterBetween(text, { start, end }, { read, parse: parseAsText }) : undefined;
  return skillFrom(source, frontmatter, SKILL_DIR);
});
