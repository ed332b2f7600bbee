import { unique } from '../../base/collections';
import { spanAt } from '../../base/span';
import { asRecord, asString } from '../../base/values';
import type { Entry } from '../../catalog/model';
import type { ParsedYaml } from '../../base/yaml';
import { perSource, type Source } from '../../platform/source';
import { scanFields } from '../../skill/frontmatter';
import type { Skill } from '../../skill/skill';
import { readSimpleYaml, yamlReading, type YamlReading } from '../../skill/yaml-reading';
import type { Problem } from '../common/plain-agent/model';
import {
  fencedSkill,
  FENCES,
  frontmatterProblems,
  NO_DESCRIPTION,
  notText,
  parseStrictly,
  repeatedKey,
  repeatedKeys,
  withoutLastLineEnd,
} from '../common/plain-agent/reading';

const LONGEST_DESCRIPTION = 1024;
const LINES_FOR_DESCRIPTION = 3;
const VALID_NAME = /^[A-Za-z\d][\w.: -]{0,63}$/;
const FLAGS = ['user-invocable', 'disable-model-invocation'];

function read(whole: string): YamlReading {
  const yaml = withoutLastLineEnd(whole);
  const fields = scanFields(yaml, spanAt(0, yaml.length));
  const simple = readSimpleYaml(whole);
  // A field that is set twice has a rule of its own.
  const uniqueKeys = unique(fields.map(({ key }) => key)).length === fields.length;
  const { value = null, error }: ParsedYaml = simple ? { value: simple } : parseStrictly(yaml, uniqueKeys);
  if (error) return yamlReading('dropped', null, error);
  // A block in the last line has no line end to keep.
  const last = fields.at(-1);
  const endsInBlock =
    last?.key === 'description' && last.end === yaml.trimEnd().length && /^[|>]/.test(last.raw) && !yaml.endsWith('\n');
  const description = endsInBlock && asString(asRecord(value).description)?.replace(/\n$/, '');
  return yamlReading('valid', typeof description === 'string' ? { ...asRecord(value), description } : value);
}

export const readCopilotSkill = perSource((source: Source) => fencedSkill(source, FENCES, read));

export function copilotDescription({ values, body }: Skill): string {
  if (typeof values.description === 'string') return values.description;
  const lines = body
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line && !line.startsWith('#'));
  return lines.slice(0, LINES_FOR_DESCRIPTION).join(' ').slice(0, LONGEST_DESCRIPTION);
}

function writtenName({ values, file }: Skill, kind: Entry['kind']): string {
  const [folder = '', own = ''] = file.split(/[\\/]/).slice(-2);
  return (kind === 'command' ? own.replace(/\.md$/, '') : (asString(values.name) ?? folder)).trim();
}

export const copilotName = (skill: Skill, kind: Entry['kind']): string => writtenName(skill, kind).replace(/ +/g, '-');

function fieldProblems(skill: Skill, kind: Entry['kind']): Problem[] {
  const { values } = skill;
  const isNoText = (key: string): boolean => key in values && typeof values[key] !== 'string';
  const tools = values['allowed-tools'];
  const isToolList = Array.isArray(tools) && tools.every((tool) => typeof tool === 'string');
  const { length } = asString(values.description) ?? '';
  const problems: (Problem | false)[] = [
    ...repeatedKeys(skill).map(repeatedKey),
    isNoText('name')
      ? notText('name')
      : !VALID_NAME.test(writtenName(skill, kind)) && { kind: 'invalid-name', limit: 64, isAsciiOnly: true },
    isNoText('description') && (values.description === null ? NO_DESCRIPTION : notText('description')),
    length > LONGEST_DESCRIPTION && { kind: 'long-description', length },
    isNoText('argument-hint') && values['argument-hint'] !== null && notText('argument-hint'),
    isNoText('allowed-tools') && !isToolList && { kind: 'wrong-type', key: 'allowed-tools', expected: 'tools' },
    ...FLAGS.filter((key) => key in values && typeof values[key] !== 'boolean').map((key): Problem => ({
      kind: 'wrong-type',
      key,
      expected: 'boolean',
    })),
  ];
  return problems.filter((problem) => problem !== false);
}

export function copilotProblems(skill: Skill, kind: Entry['kind']): Problem[] {
  // A command needs no frontmatter.
  const unread = kind === 'command' && !skill.frontmatter ? [] : frontmatterProblems(skill);
  return unread.length > 0 ? unread : fieldProblems(skill, kind);
}
