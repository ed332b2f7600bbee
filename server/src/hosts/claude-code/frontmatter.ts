import { type ParsedYaml, parseYaml } from '../../base/yaml';
import { perSource, type Source } from '../../platform/source';
import { type Frontmatter, frontmatterBetween, openingFenceEnd } from '../../skill/frontmatter';
import { type Skill, skillFrom } from '../../skill/skill';
import { readSimpleYaml, refusingTabs, yamlReading, type YamlReading } from '../../skill/yaml-reading';
import { SKILL_DIR } from '../common/placeholders';
import { HOST } from './facts';

const SIGNED_HEX = {
  tag: 'tag:yaml.org,2002:int',
  default: true,
  test: /^[-+]0x[\da-fA-F]+$/,
  resolve: (text: string): number => parseInt(text, 16),
};

/** Parses the YAML once, accepting the few mistakes that Claude Code's parser accepts. */
export function parseAsHost(yaml: string): ParsedYaml {
  const parsed = parseYaml(yaml, {
    uniqueKeys: false,
    customTags: [SIGNED_HEX],
    tolerates: ({ code, pos }) =>
      code === 'KEY_OVER_1024_CHARS' || (code === 'BAD_SCALAR_START' && yaml[pos[0]] === ','),
  });
  return refusingTabs(yaml, parsed);
}

const RETRIED_LINE = /^([a-zA-Z_-]+):[ \t]+(\S.*)$/;

/** Whether the second attempt quotes a value: it has a special character, and is neither quoted nor a valid list. */
function retryQuotes(value: string): boolean {
  if (!/[{}[\]*&#!|>%@`]|: /.test(value) || /^(["']).*\1(?:\s+#.*)?$/.test(value)) return false;
  return !(value.startsWith('[') && Array.isArray(parseAsHost(value).value));
}

/** The value that the host's retry puts in quotes on this line, if it does. */
function valueQuotedByRetry(line: string): string | undefined {
  const value = RETRIED_LINE.exec(line.trimEnd())?.[2];
  return value !== undefined && retryQuotes(value) ? value : undefined;
}

function repairLine(line: string): string {
  const value = valueQuotedByRetry(line);
  if (value === undefined) return line.replace(/^\t+/, (tabs) => '  '.repeat(tabs.length));
  return `${line.slice(0, line.indexOf(':'))}: "${value.replace(/[\\"]/g, '\\$&')}"`;
}

function* retries(yaml: string): Generator<string> {
  const lines = yaml.split('\n');
  const crlfValues = lines.flatMap((line) => (line.endsWith('\r') ? (valueQuotedByRetry(line) ?? []) : []));
  yield lines.map((line) => (line.endsWith('\r') && !line.startsWith('\t') ? line : repairLine(line))).join('\n');
  // Lines that end in CRLF are quoted only in a last attempt, and only if no comment or structure would turn into text.
  if (crlfValues.length > 0 && !crlfValues.some((value) => /^[#{&!|>]|\s#/.test(value))) {
    yield lines.map(repairLine).join('\n');
  }
}

function readYamlAsHost(yaml: string): YamlReading {
  const simple = readSimpleYaml(yaml);
  if (simple) return yamlReading('valid', simple);
  const { value, error } = parseAsHost(yaml);
  if (!error) return yamlReading('valid', value);
  for (const fixed of error.code === 'LIMIT' ? [] : retries(yaml)) {
    const second = parseAsHost(fixed);
    if (!second.error) return yamlReading('retried', second.value, error);
  }
  return yamlReading('dropped', null, error);
}

/** The frontmatter ends at the next `---` anywhere, even inside a value. */
function readFrontmatter(text: string): Frontmatter | undefined {
  const start = openingFenceEnd(text);
  if (start === undefined) return undefined;
  const end = text.indexOf('---', start);
  return end < 0 ? undefined : frontmatterBetween(text, { start, end }, { read: readYamlAsHost, parse: parseAsHost });
}

export const readSkill = perSource((source: Source): Skill =>
  skillFrom(source, readFrontmatter(source.text), SKILL_DIR),
);

/** The description that the model sees: the field, or else the first line of the body. */
export function effectiveDescription(skill: Skill, lastResort = 'Skill'): string {
  if (skill.description) return skill.description;
  const line = /\S[^\n]*/.exec(skill.body)?.[0].trim();
  if (!line) return lastResort;
  const title = /^#+\s+(.+)$/.exec(line.slice(0, 1000))?.[1] ?? line;
  const limit = HOST.fallbackDescriptionChars;
  return title.length > limit ? `${title.slice(0, limit - 3)}...` : title;
}
