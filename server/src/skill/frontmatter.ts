import type { ValuePath } from '../base/json';
import { LIMITS } from '../base/limits';
import { linesOf } from '../base/lines';
import { lazy } from '../base/memo';
import { shift, slice, type Span, spanAt } from '../base/span';
import { locateInYaml } from '../base/yaml';
import type { YamlReader, YamlReading } from './yaml-reading';

/** A top-level `key: value` as it is written, found by lines so that broken YAML has fields too. */
export interface Field extends Span {
  readonly key: string;
  readonly keySpan: Span;
  /** All that follows the colon, over all its lines, with a comment on the last one. */
  readonly valueSpan: Span;
  readonly raw: string;
}

const KEY_LINE = /^([ \t]*)(?:"([^"]*)"|'([^']*)'|([\p{L}_$][\p{L}\p{N}_.$-]*(?: [\w-]+){0,2}))([ \t]*:)(?=[ \t]|$)/u;

export function scanFields(text: string, yaml: Span): Field[] {
  const found: { key: string; keySpan: Span; valueStart: number; end: number }[] = [];
  let indent: number | undefined;
  for (const line of linesOf(text, yaml)) {
    const content = line.text.trim();
    const match = KEY_LINE.exec(line.text);
    const end = line.start + line.text.trimEnd().length;
    const last = found.at(-1);
    if (match && match[1]!.length <= (indent ??= match[1]!.length)) {
      const valueStart = line.start + match[0].length;
      const keySpan = { start: line.start + match[1]!.length, end: valueStart - match[5]!.length };
      found.push({ key: match[2] ?? match[3] ?? match[4]!, keySpan, valueStart, end });
    } else if (last && content && !line.text.startsWith('#')) {
      last.end = end;
    }
  }
  return found.map(({ key, keySpan, valueStart, end }) => {
    const raw = text.slice(valueStart, end).trimStart();
    return { key, keySpan, start: keySpan.start, end, valueSpan: { start: end - raw.length, end }, raw };
  });
}

export interface Frontmatter extends YamlReading {
  /** The text between the fences. */
  readonly yaml: Span;
  /** The `---` at which the host stops, wherever it stands. */
  readonly close: Span;
  readonly fields: () => readonly Field[];
  /** The field with this key. If the key is repeated, this is the last one. */
  readonly field: (key: string) => Field | undefined;
  locate(path: ValuePath, part?: 'key' | 'value'): Span;
}

/** Where the YAML starts, if the text opens with a fence that the host accepts. */
export function openingFenceEnd(text: string): number | undefined {
  return /^---[^\S\n]*\n/.exec(text)?.[0].length;
}

function tooLong(): YamlReading {
  const message = `it is longer than ${LIMITS.frontmatterChars / 1024} KiB`;
  return { outcome: 'dropped', values: {}, isMap: true, error: { span: spanAt(0, 0), code: 'LIMIT', message } };
}

export function frontmatterBetween(text: string, yaml: Span, { read, parse }: YamlReader): Frontmatter {
  const { start, end } = yaml;
  const reading = end - start > LIMITS.frontmatterChars ? tooLong() : read(slice(text, yaml));
  const fields = lazy(() => (reading.error?.code === 'LIMIT' ? [] : scanFields(text, yaml)));
  const field = (key: string): Field | undefined => fields().findLast((each) => each.key === key);

  function locate(path: ValuePath, part: 'key' | 'value' = 'value'): Span {
    const top = field(String(path[0]));
    if (!top) return spanAt(0, 3);
    const isSimple = path.length === 1 && (part === 'key' || !top.raw.includes('#'));
    const { document, error } = isSimple ? {} : parse(slice(text, top));
    const exact = document && !error ? locateInYaml(document, path, part) : undefined;
    if (exact) return shift(exact, top.start);
    return part === 'key' || !top.raw ? top.keySpan : top.valueSpan;
  }

  const error = reading.error && { ...reading.error, span: shift(reading.error.span, start) };
  const { outcome, values, isMap } = reading;
  return { outcome, values, isMap, error, yaml, close: spanAt(end, 3), fields, field, locate };
}
