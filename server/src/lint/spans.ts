import { lineAt } from '../base/lines';
import { type Span, spanAt } from '../base/span';
import { isRecord } from '../base/values';
import { looseText } from '../skill/field-values';
import type { Skill } from '../skill/skill';

const firstLine = ({ text }: Skill): Span => spanAt(0, Math.min(200, lineAt(text, 0).end));

/** The value of a frontmatter field, or the first line if there is no such field. */
export const valueSpan = (skill: Skill, key: string): Span =>
  skill.frontmatter?.field(key) ? skill.frontmatter.locate([key]) : firstLine(skill);

/** Where a finding about the skill as a whole goes: on its name, or else on its first key. */
export function identitySpan(skill: Skill): Span {
  const { frontmatter } = skill;
  return frontmatter?.field('name')
    ? frontmatter.locate(['name'])
    : (frontmatter?.fields()[0]?.keySpan ?? firstLine(skill));
}

/** Whether the host can read all fields. If it cannot, one rule reports why, and the others skip the file. */
export function hasUsableFrontmatter(skill: Skill): boolean {
  const { frontmatter } = skill;
  return frontmatter !== undefined && frontmatter.outcome !== 'dropped' && frontmatter.isMap && !isCutShort(skill);
}

/** The frontmatter ends at a `---` that the author did not mean as its end. */
export function isCutShort({ frontmatter, text }: Skill): boolean {
  if (!frontmatter) return false;
  const before = text.slice(text.lastIndexOf('\n', frontmatter.close.start) + 1, frontmatter.close.start);
  if (before.trim()) return true;
  const isInBlock = before !== '' && /^[|>]/.test(frontmatter.fields().at(-1)?.raw ?? '');
  return isInBlock && /^---\s*$/m.test(text.slice(frontmatter.close.end, frontmatter.close.end + 4000));
}

/** A `#` that belongs to the sentence, as in "issue #12", "the # of rows" or "# %% cells". Any other starts a note. */
const HASH_IN_TEXT = /(?<!\S)#\S|(?<=[a-z] )# (?:of |%%)/;

/** The end of a field's value that YAML takes for a comment, although it was not meant as one. */
export function lostToComment(skill: Skill, key: string): Span | undefined {
  const { frontmatter, text, values } = skill;
  if (!frontmatter || !/\s#/.test(text.slice(0, frontmatter.yaml.end)) || !hasUsableFrontmatter(skill))
    return undefined;
  const field = frontmatter.field(key);
  if (!field || /^["'|>[{]|^- /.test(field.raw) || isRecord(values[key])) return undefined;
  const at = field.raw.search(/(?<!\S)#/);
  if (at < 0 || field.raw.search(HASH_IN_TEXT) !== at || /(?<!\S)#/.test(looseText(values[key]))) return undefined;
  return { start: field.valueSpan.start + at, end: field.valueSpan.end };
}
