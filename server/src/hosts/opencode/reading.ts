import { grayMatter } from '../../base/libraries';
import { lineAt, nextLineStart } from '../../base/lines';
import { asRecord, isRecord, type Values } from '../../base/values';
import { type ParsedYaml, parseYaml } from '../../base/yaml';
import { perSource, type Source } from '../../platform/source';
import { frontmatterBetween } from '../../skill/frontmatter';
import { type Skill, skillFrom } from '../../skill/skill';
import { readSimpleYaml, yamlReading, type YamlReading } from '../../skill/yaml-reading';
import { SKILL_DIR } from '../common/placeholders';
import type { Problem } from '../common/plain-agent/model';
import { frontmatterProblems, NO_DESCRIPTION, notText, repeatedKey, repeatedKeys } from '../common/plain-agent/reading';

const OPENING_FENCE = /^---\s*(?:ya?ml|json)?\s*$/;

/** A line whose key has no `-`, and whose value has a colon but no opening quote. */
const VALUE_WITH_COLON = /^([a-z_]\w*)[ \t]*:[ \t]*(?![\s"'])(?=.*:)(.*)$/gim;

/** `readSimpleYaml` takes these for text, and OpenCode does not. */
const DATE_OR_CONTROL = /^(?:name|description): +\d{4}-|[^\P{Cc}\r\n]/mu;

const parse = (yaml: string): ParsedYaml => parseYaml(yaml, { uniqueKeys: false });

/** The parser of gray-matter accepts and rejects the same texts as OpenCode in every recording. */
function parseLeniently(yaml: string): Values | undefined {
  try {
    // The fence must be ours, as gray-matter executes a file that opens with `---js`. Options turn its cache off.
    const { data } = grayMatter()(`---\n${yaml}---`, {});
    return isRecord(data) ? data : undefined;
  } catch {
    return undefined;
  }
}

const withColonsInBlocks = (yaml: string): string =>
  yaml.replace(VALUE_WITH_COLON, (_line, key: string, value: string) => `${key}: |-\n  ${value.trim()}`);

/**
 * The lenient parser has no limit on aliases, so lists and maps are taken from the strict one. A date, and whatever the
 * strict parser could not read, becomes an empty list, which is no text either.
 */
function withBoundedValues(lenient: Values, strict: Values): Values {
  const isScalar = (value: unknown): boolean => value === null || typeof value !== 'object';
  const structureAt = (key: string): unknown => (isScalar(strict[key]) ? [] : strict[key]);
  return Object.fromEntries(
    Object.entries(lenient).map(([key, value]) => [key, isScalar(value) ? value : structureAt(key)]),
  );
}

function read(written: string, isRetried: boolean): YamlReading {
  const simple = readSimpleYaml(written);
  if (simple && !DATE_OR_CONTROL.test(written)) return yamlReading('valid', simple);

  const yaml = written.endsWith('\n') ? written : `${written}\n`;
  const { value, error } = parse(yaml);
  if (error?.code === 'LIMIT') return yamlReading('dropped', null, error);
  const first = parseLeniently(yaml);
  const values = first ?? (isRetried ? parseLeniently(withColonsInBlocks(yaml)) : undefined);
  if (values)
    return yamlReading(first && !error ? 'valid' : 'retried', withBoundedValues(values, asRecord(value)), error);
  // A field that is set twice has a rule of its own.
  const keys = yaml.match(/^[\w-]+(?=:)/gm) ?? [];
  return !error && new Set(keys).size < keys.length ? yamlReading('valid', value) : yamlReading('dropped', null, error);
}

export const readOpenCodeSkill = perSource((source: Source): Skill => {
  const { text, hasBom } = source;
  if (!OPENING_FENCE.test(lineAt(text, 0).text)) return skillFrom(source, undefined, SKILL_DIR);
  const start = nextLineStart(text, 0);
  const close = text.indexOf('\n---', start - 1);
  // The second attempt needs an exact opening fence at the first byte, and a closing one.
  const isRetried = close >= 0 && !hasBom && /^---\r?\n/.test(text);
  const yaml = { start, end: close < 0 ? text.length : close + 1 };
  const frontmatter = frontmatterBetween(text, yaml, { read: (each) => read(each, isRetried), parse });
  // Without a closing fence the body was read as YAML too, so the missing fence is the cause.
  const isUnclosed = close < 0 && frontmatter.outcome === 'dropped';
  return skillFrom(source, isUnclosed ? undefined : frontmatter, SKILL_DIR);
});

/** In `"Formats" it: now`, the text after the closing quote is read as another field. */
function cutAtQuote({ frontmatter, description }: Skill): Problem[] {
  const isCut =
    frontmatter?.outcome === 'retried' &&
    /^(["']).*\1 +[^\s#"'][^"'\n]*$/.test(frontmatter.field('description')?.raw ?? '');
  return isCut ? [{ kind: 'invalid-yaml', effect: { kind: 'shows-only', seen: description } }] : [];
}

function textProblems({ values }: Skill, key: string, ifMissing: Problem): Problem[] {
  if (values[key] === undefined || values[key] === null) return [ifMissing];
  return typeof values[key] === 'string' ? [] : [notText(key)];
}

export function openCodeProblems(skill: Skill): Problem[] {
  const unread = frontmatterProblems(skill);
  if (unread.length > 0) return unread;
  const unlisted: Problem = { ...NO_DESCRIPTION, effect: { kind: 'hides-from-model' } };
  return [
    ...repeatedKeys(skill).map(repeatedKey),
    ...textProblems(skill, 'name', { kind: 'missing-name' }),
    ...textProblems(skill, 'description', unlisted),
    ...cutAtQuote(skill),
  ];
}
