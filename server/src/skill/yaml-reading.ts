import { asRecord, type Values } from '../base/values';
import type { ParsedYaml, YamlError } from '../base/yaml';

/** `retried`: invalid, but saved by the host's second attempt. `dropped`: the host sees no field at all. */
export type YamlOutcome = 'valid' | 'retried' | 'dropped';

export interface YamlReading {
  readonly outcome: YamlOutcome;
  readonly values: Values;
  readonly isMap: boolean;
  /** What is wrong with the YAML as written. */
  readonly error?: YamlError;
}

export function yamlReading(outcome: YamlOutcome, value: unknown, error?: YamlError): YamlReading {
  const values = asRecord(value);
  return { outcome, values, isMap: value === null || value === values, error };
}

export interface YamlReader {
  /** The whole frontmatter, with any second attempts. */
  readonly read: (yaml: string) => YamlReading;
  /** Parses one field, in order to find positions in it. */
  readonly parse: (yaml: string) => ParsedYaml;
}

/** The agents' parsers refuse a value that goes on after a tab, which the `yaml` package accepts. */
export function refusingTabs(yaml: string, parsed: ParsedYaml): ParsedYaml {
  const tab = parsed.error ? null : /^[\w-]+: +[^|>\s].*\r?\n(\t)/dm.exec(yaml)?.indices?.[1];
  return tab
    ? { error: { span: { start: tab[0], end: tab[1] }, code: 'TAB_AS_INDENT', message: 'Tab as indent' } }
    : parsed;
}

/**
 * Most frontmatter uses only the plainest YAML, and reading that here takes a tenth of the parser's time. Whatever is
 * not certain yields undefined and goes to the parser. A property test holds the two together.
 */
const PAIR = /^([a-z][\w-]*):(?: +(.+))?$/i;
const SPECIAL_WORD = /^(?:true|false|null)$/i;

function scalar(text: string): unknown {
  if (text === 'true' || text === 'false') return text === 'true';
  if (/^"(?:[^"\\]|\\")*"$/.test(text)) return text.slice(1, -1).replaceAll('\\"', '"');
  if (/^'(?:[^']|'')*'$/.test(text)) return text.slice(1, -1).replaceAll("''", "'");
  if (/^\[[\w -]+(?:,[\w -]+)*\]$/.test(text))
    return all(
      text
        .slice(1, -1)
        .split(',')
        .map((item) => scalar(item.trim())),
    );
  const startsAsText = /^(?:[a-zA-Z/<\u00c0-\ud7ff]|\d+\.\d+\.\d|\d{4}-\d\d-\d\d$)/.test(text);
  return startsAsText && !/:(?: |$)| #/.test(text) && !SPECIAL_WORD.test(text) ? text : undefined;
}

const all = <T>(items: T[]): T[] | undefined => (items.includes(undefined as T) ? undefined : items);

/** The lines below a key: a block of text or a list at one indentation, or a map. */
function nested(marker: string | undefined, lines: readonly string[]): unknown {
  const indent = lines[0]!.search(/[^ ]/);
  if (lines.some((line) => line.search(/[^ ]/) < indent)) return undefined;
  const content = lines.map((line) => line.slice(indent));
  if (marker)
    return /^[|>]-?$/.test(marker) && !content.some((line) => line.startsWith(' '))
      ? content.join(marker.startsWith('|') ? '\n' : ' ') + (marker.endsWith('-') ? '' : '\n')
      : undefined;
  return content.every((line) => line.startsWith('- '))
    ? all(content.map((line) => scalar(line.slice(2))))
    : mapOf(content);
}

function mapOf(lines: readonly string[]): Values | undefined {
  const values: Record<string, unknown> = {};
  for (let at = 0; at < lines.length;) {
    const [, key, written] = PAIR.exec(lines[at++]!) ?? [];
    // Agents disagree about a repeated key.
    if (!key || SPECIAL_WORD.test(key) || Object.hasOwn(values, key)) return undefined;
    const from = at;
    while (lines[at]?.startsWith(' ')) at++;
    values[key] = at > from ? nested(written, lines.slice(from, at)) : written && scalar(written);
    if (values[key] === undefined) return undefined;
  }
  return values;
}

export function readSimpleYaml(yaml: string): Values | undefined {
  if (/\t| \r?\n|\r(?!\n)/.test(yaml) || !yaml.endsWith('\n')) return undefined;
  return mapOf(yaml.split(/\r?\n/).slice(0, -1));
}
