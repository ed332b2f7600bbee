import { yamlLibrary } from '../../base/libraries';
import { perObject } from '../../base/memo';
import { asRecord, isRecord, type Values } from '../../base/values';
import type { ParsedYaml } from '../../base/yaml';
import type { Entry } from '../../catalog/model';
import { perSource, type Source } from '../../platform/source';
import type { Skill } from '../../skill/skill';
import { readSimpleYaml, yamlReading, type YamlReading } from '../../skill/yaml-reading';
import { isValidYaml } from '../../skill/yaml-repair';
import type { Problem } from '../common/plain-agent/model';
import {
  fencedSkill,
  frontmatterProblems,
  NO_DESCRIPTION,
  notText,
  parseStrictly,
  repeatedKey,
  repeatedKeys,
} from '../common/plain-agent/reading';

export const LONGEST_NAME = 64;
export const LONGEST_DESCRIPTION = 1024;
const KEYS_IT_READS = ['name', 'description', 'metadata'];

const oneLine = (text: string): string => text.replace(/\p{White_Space}+/gu, ' ').replace(/^ | $/g, '');
const isComposite = (value: unknown): boolean => typeof value === 'object' && value !== null;

/** Codex reads a name or description such as `42` or `true` as the text that was written. */
function parse(yaml: string): ParsedYaml {
  const simple = readSimpleYaml(yaml);
  if (typeof simple?.name === 'string' && typeof simple.description === 'string') return { value: simple };
  const parsed = parseStrictly(yaml);
  if (!isRecord(parsed.value)) return parsed;
  const written = ['name', 'description'].flatMap((key): [string, unknown][] => {
    const node = parsed.document?.get(key, true);
    return yamlLibrary().isScalar(node) && node.value !== null ? [[key, node.source]] : [];
  });
  return { ...parsed, value: { ...parsed.value, ...Object.fromEntries(written) } };
}

/**
 * Quotes each single-line value that contains a colon or starts with a reserved character. Block scalars stay as they
 * are.
 */
function repaired(yaml: string): string {
  let blockIndent = Infinity;
  const repairLine = (line: string): string => {
    const indent = line.search(/\S/);
    if (indent < 0 || indent > blockIndent) return line;
    // The key with its colon, and the value without a trailing comment.
    const [, lead, value] = /^([^:#]+:\s+)(\S.*?)(?:\s+#.*)?\s*$/.exec(line) ?? [];
    blockIndent = value && /^[|>]/.test(value) ? indent : Infinity;
    if (!lead || !value || /^["'|>]/.test(value)) return line;
    const needsQuotes = /:\s/.test(value) || (/^[[{@`]/.test(value) && !isValidYaml(value));
    return needsQuotes ? `${lead}'${value.replaceAll("'", "''")}'` : line;
  };
  return yaml.split(/\r?\n/).map(repairLine).join('\n');
}

function read(yaml: string): YamlReading {
  const { value = null, error } = parse(yaml);
  const isUsable = ({ name, description }: Values): boolean => !isComposite(name) && !isComposite(description);
  if (!error && isUsable(asRecord(value))) return yamlReading('valid', value);
  const second = error?.code === 'LIMIT' ? { error } : parse(repaired(yaml));
  if (second.error) return yamlReading(error ? 'dropped' : 'valid', value, error);
  return yamlReading(error ? 'retried' : 'valid', second.value, error);
}

const FENCE = /^\s*---\s*$/;

export const readCodexSkill = perSource((source: Source) =>
  fencedSkill(source, { opening: FENCE, closing: FENCE }, read),
);

export const codexName = (skill: Skill): string => oneLine(skill.name);

export const codexDescription = (skill: Skill): string => oneLine(skill.description);

function fieldProblems(skill: Skill): Problem[] {
  const { name, description, metadata = null } = skill.values;
  const ownName = codexName(skill) || /([^\\/]*)[\\/][^\\/]*$/.exec(skill.file)?.[1] || '';
  const length = [...codexDescription(skill)].length;
  const hasBadMetadata = metadata !== null && (!isRecord(metadata) || isComposite(metadata['short-description']));
  const problems: (Problem | false)[] = [
    ...repeatedKeys(skill)
      .filter((key) => KEYS_IT_READS.includes(key))
      .map(repeatedKey),
    isComposite(name) && notText('name'),
    isComposite(description) ? notText('description') : length === 0 && NO_DESCRIPTION,
    hasBadMetadata && { kind: 'wrong-type', key: 'metadata', expected: 'metadata' },
    [...ownName].length > LONGEST_NAME && { kind: 'invalid-name', limit: LONGEST_NAME },
    length > LONGEST_DESCRIPTION && {
      kind: 'long-description',
      length,
      effect: { kind: 'cuts-description', limit: LONGEST_DESCRIPTION },
    },
  ];
  return problems.filter((problem) => problem !== false);
}

const skillProblems = perObject((skill: Skill): Problem[] => {
  const { hasBom, encoding } = skill.source;
  if (hasBom) return [{ kind: 'byte-order-mark' }];
  if (encoding !== 'utf-8') return [{ kind: 'not-utf-8' }];
  const unread = frontmatterProblems(skill);
  return unread.length > 0 ? unread : fieldProblems(skill);
});

/** Of a plugin's command, only the description reaches the skill that Codex makes of it. */
export const codexProblems = (skill: Skill, kind: Entry['kind']): Problem[] =>
  skillProblems(skill).filter((problem) => kind === 'skill' || !('key' in problem) || problem.key === 'description');
