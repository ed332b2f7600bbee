import { unique } from '../../../base/collections';
import { lineAt, linesOf, nextLineStart } from '../../../base/lines';
import { type ParsedYaml, parseYaml } from '../../../base/yaml';
import type { FileStore } from '../../../platform/file-store';
import type { Source } from '../../../platform/source';
import { frontmatterBetween } from '../../../skill/frontmatter';
import { type Skill, skillFrom } from '../../../skill/skill';
import { refusingTabs, type YamlReader } from '../../../skill/yaml-reading';
import { SKILL_DIR } from '../placeholders';
import type { Problem } from './model';

/** `opening` and `closing` match a whole line. */
export function fencedSkill(
  source: Source,
  { opening, closing }: { opening: RegExp; closing: RegExp },
  read: YamlReader['read'],
): Skill {
  const { text } = source;
  const first = lineAt(text, 0);
  const start = nextLineStart(text, 0);
  const close = opening.test(first.text)
    ? linesOf(text, { start, end: text.length }).find((line) => closing.test(line.text))
    : undefined;
  const yaml = close && { start, end: close.start + close.text.indexOf('-') };
  return skillFrom(
    source,
    yaml && frontmatterBetween(text, yaml, { read, parse: (field) => parseStrictly(field) }),
    SKILL_DIR,
  );
}

export const FENCES = { opening: /^---[ \t]*$/, closing: /^---[ \t]*$/ };

/** The line end before the closing fence belongs to the fence. */
export const withoutLastLineEnd = (yaml: string): string => yaml.replace(/\r?\n[ \t]*$/, '');

export const parseStrictly = (yaml: string, uniqueKeys = false): ParsedYaml =>
  refusingTabs(yaml, parseYaml(yaml, { uniqueKeys }));

export function repeatedKeys({ frontmatter }: Skill): string[] {
  const keys = frontmatter?.fields().map(({ key }) => key) ?? [];
  return unique(keys.filter((key, index) => keys.indexOf(key) !== index));
}

/** Why no field can be read, if that is so. */
export function frontmatterProblems({ frontmatter }: Skill): Problem[] {
  if (!frontmatter) return [{ kind: 'no-frontmatter' }];
  return frontmatter.outcome === 'dropped' ? [{ kind: 'invalid-yaml' }] : [];
}

export const repeatedKey = (key: string): Problem => ({ kind: 'duplicate-key', key });

export const notText = (key: string): Problem => ({ kind: 'wrong-type', key, expected: 'text' });

export const NO_DESCRIPTION: Problem = { kind: 'missing-description' };

export const folderNameOf = ({ path }: FileStore, file: string): string => path.basename(path.dirname(file));
