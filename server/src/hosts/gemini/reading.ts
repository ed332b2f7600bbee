import { asRecord, type Values } from '../../base/values';
import { perSource, type Source } from '../../platform/source';
import type { Skill } from '../../skill/skill';
import { yamlReading, type YamlReading } from '../../skill/yaml-reading';
import type { Problem } from '../common/plain-agent/model';
import {
  fencedSkill,
  FENCES,
  frontmatterProblems,
  NO_DESCRIPTION,
  parseStrictly,
  withoutLastLineEnd,
} from '../common/plain-agent/reading';

const unquoted = (text: string): string => /^(["'])(.*)\1$/.exec(text)?.[2] ?? text;

/**
 * If the YAML does not give a name and a description as text, Gemini CLI takes the last lines that start with those
 * keys.
 */
function fieldsByLines(yaml: string): Values {
  const lines = yaml.split(/\r?\n/);
  const fields: Record<string, string> = {};
  const goesOn = (line = ''): boolean => line.trim() !== '' && !/^[\w-]+:/.test(line);
  for (let at = 0; at < lines.length; at++) {
    const [, key, value = ''] = /^\s*(name|description):(.*)$/.exec(lines[at]!) ?? [];
    if (!key) continue;
    const parts = [key === 'description' ? value.replace(/^\s*[|>][+-]?\s*$/, '') : value];
    while (key === 'description' && goesOn(lines[at + 1])) parts.push(lines[++at]!);
    fields[key] = unquoted(
      parts
        .map((part) => part.trim())
        .filter(Boolean)
        .join(' '),
    );
  }
  return fields.name === '' ? { description: fields.description } : fields;
}

function read(whole: string): YamlReading {
  const yaml = withoutLastLineEnd(whole);
  const { document, value = null, error } = parseStrictly(yaml, true);
  if (error?.code === 'LIMIT') return yamlReading('dropped', null, error);
  const { name, description } = asRecord(value);
  const hasUnknownTag = document?.warnings.some(({ code }) => code === 'TAG_RESOLVE_FAILED');
  if (typeof name === 'string' && typeof description === 'string' && !hasUnknownTag) return yamlReading('valid', value);
  // A field that is set twice has a rule of its own.
  const isValid = !error || error.code === 'DUPLICATE_KEY';
  const others = Object.entries(asRecord(value)).filter(([key]) => key !== 'name' && key !== 'description');
  return yamlReading(
    isValid ? 'valid' : 'retried',
    { ...Object.fromEntries(others), ...fieldsByLines(yaml) },
    isValid ? undefined : error,
  );
}

export const readGeminiSkill = perSource((source: Source) => fencedSkill(source, FENCES, read));

export function geminiProblems(skill: Skill): Problem[] {
  const unread = frontmatterProblems(skill);
  if (unread.length > 0) return unread;
  const problems: Problem[] = skill.values.name === undefined ? [{ kind: 'missing-name' }] : [];
  return skill.values.description === undefined ? [...problems, NO_DESCRIPTION] : problems;
}
