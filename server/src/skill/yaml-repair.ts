import { type Line, lineEndOf, linesOf } from '../base/lines';
import { applyEdits, type Edit, editBetween, replace, shift, slice, type Span, spanAt } from '../base/span';
import { isRecord } from '../base/values';
import { parseYaml } from '../base/yaml';
import { type Field, type Frontmatter, scanFields } from './frontmatter';

const ONLY_VALID_ESCAPES = /^(?:[^\\]|\\(?:[0abtnvfre "/\\N_LP\r\n]|x[\da-f]{2}|u[\da-f]{4}))*$/i;

export const isValidYaml = (yaml: string): boolean => !parseYaml(yaml, { uniqueKeys: false }).error;

/** The text inside quotes that were meant to enclose the whole value. `"a" or "b"` is not enclosed. */
function enclosedText(raw: string): string | undefined {
  const mark = raw[0];
  if (mark !== '"' && mark !== "'") return undefined;
  const isClosed = raw.length > 1 && raw.endsWith(mark);
  const inner = raw.slice(1, isClosed ? -1 : undefined);
  const firstInner = new RegExp(String.raw`(\S?)(?<!\\)${mark}(\p{L}?)`, 'u').exec(inner);
  const closesEarly = Boolean(firstInner?.[1] && !firstInner[2] && !/[([]/.test(firstInner[1]));
  const isPaired = inner.split(mark).length % 2 === 1;
  return closesEarly && (!isClosed || isPaired) ? undefined : inner;
}

/** A value in double quotes that reads as the author wrote it. Its line breaks stay. */
export function quoteValue(raw: string): string {
  const inner = enclosedText(raw);
  let escaped: string;
  if (inner === undefined) escaped = raw.replace(/[\\"]/g, '\\$&');
  else if (raw.startsWith("'")) escaped = inner.replaceAll("''", "'").replace(/[\\"]/g, '\\$&');
  // An invalid escape sequence shows that the backslashes were meant literally.
  else if (ONLY_VALID_ESCAPES.test(inner))
    escaped = inner.replace(/\\[^]|"/g, (token) => (token === '"' ? '\\"' : token));
  else escaped = inner.replace(/\\"|[\\"]/g, (token) => (token.length === 2 ? token : `\\${token}`));
  return `"${escaped.replace(/\n(?=\S)/g, '\n  ')}"`;
}

/** `anyKey` is a pattern for the keys that authors write. */
function repairLine({ text, start }: Line, anyKey: string): Edit[] {
  const separator = new RegExp(String.raw`^(${anyKey})(：[ \u00a0]*|:\u00a0+|:(?=\S))`).exec(text);
  if (separator) return [replace(spanAt(start + separator[1]!.length, separator[2]!.length), ': ')];
  const tabs = /^\t+/.exec(text)?.[0];
  return tabs ? [replace(spanAt(start, tabs.length), '  '.repeat(tabs.length))] : [];
}

function repairNestedLine({ text, start }: Line): Edit[] {
  const [, lead, value] = /^(\s*(?:- +)?[\w-]+: +|\s*- +)(\S.*)$/.exec(text.trimEnd()) ?? [];
  if (!lead || !value || isValidYaml(`key: ${value}`) || /^[[{]$/.test(value)) return [];
  return [replace(spanAt(start + lead.length, value.length), quoteValue(value))];
}

function repairField(yaml: string, field: Field, anyKey: string): Edit[] {
  if (isValidYaml(slice(yaml, field))) return [];
  const { raw, key, keySpan, valueSpan } = field;
  const startsOnKeyLine = !yaml.slice(keySpan.end, valueSpan.start).includes('\n');
  const isProse = startsOnKeyLine || ((key === 'description' || key === 'when_to_use') && !raw.startsWith('- '));
  if (!isProse) return linesOf(yaml, { start: keySpan.end + 1, end: field.end }).flatMap(repairNestedLine);
  if (/^[|>][+-]?(?:\r?\n[^\s:#][^:\n]*)+$/.test(raw)) return [replace(valueSpan, raw.replaceAll('\n', '\n  '))];
  // A name never continues on a second line. That line is more likely the rest of a field that has lost its key.
  if (key === 'name' && raw.includes('\n')) return [];
  // Quoting would swallow another field, a comment, a block's marker, or the start of the body.
  const indentedKey = new RegExp(String.raw`\n\s*${anyKey}:(?:\s|$)`);
  if (indentedKey.test(raw) || /\n\s*# |^[|>][+-]?\d?\s*\n|\n\r?\n\S/.test(raw) || /\n[^\s:]{1,40}[:：]/.test(raw))
    return [];
  if (/^[[{]/.test(raw) && key !== 'description' && key !== 'when_to_use' && key !== 'argument-hint') return [];
  const indent = startsOnKeyLine || /\n +$/.test(yaml.slice(keySpan.end, valueSpan.start)) ? '' : '  ';
  return [replace(valueSpan, indent + quoteValue(raw))];
}

/** A tag or a turn of a sample dialogue, at the start of a line. */
const EXAMPLE_LINE = /^(?:<\/?(?:examples?|commentary)\b|(?:[Uu]ser|[Aa]ssistant): )/m;

/** A plain description that goes on with examples in lines that are not indented, up to the last such line. */
export function descriptionWithExamples(yaml: string, usualKeys: readonly string[]): Span | undefined {
  const key = /^description: *(?=[^\s"'|>])/m.exec(yaml);
  if (!key) return undefined;
  const start = key.index + key[0].length;
  const [value = ''] = yaml.slice(start).split(new RegExp(`\\n(?:${usualKeys.join('|')}):`), 1);
  if (!EXAMPLE_LINE.test(value.slice(1))) return undefined;
  const lines = linesOf(value);
  const last = lines.findLast(({ text }) => EXAMPLE_LINE.test(text) || text.includes('</example'))!;
  return spanAt(start, last.start + last.text.trimEnd().length);
}

function withExamplesInBlock(yaml: string, usualKeys: readonly string[]): string {
  const value = descriptionWithExamples(yaml, usualKeys);
  if (!value) return yaml;
  const indented = slice(yaml, value).replace(/^(?=.)/gm, '  ');
  return applyEdits(yaml, [replace(value, `|${lineEndOf(yaml)}${indented}`)]);
}

/** An edit that makes the frontmatter a valid map and keeps every word, if there is one. */
export function repairYaml(text: string, frontmatter: Frontmatter, usualKeys: readonly string[]): Edit | undefined {
  if (frontmatter.error?.code === 'LIMIT') return undefined;
  const written = slice(text, frontmatter.yaml);
  const anyKey = `(?:${usualKeys.join('|')})`;
  const blocked = withExamplesInBlock(written, usualKeys);
  const spaced = applyEdits(
    blocked,
    linesOf(blocked).flatMap((line) => repairLine(line, anyKey)),
  );
  const fields = scanFields(spaced, spanAt(0, spaced.length));
  const fixed = isValidYaml(spaced)
    ? spaced
    : applyEdits(
        spaced,
        fields.flatMap((field) => repairField(spaced, field, anyKey)),
      );
  if (fixed === written || !isRecord(parseYaml(fixed, { uniqueKeys: false }).value)) return undefined;
  const edit = editBetween(written, fixed);
  return replace(shift(edit, frontmatter.yaml.start), edit.text);
}

/** Adds a line at the end of the frontmatter, or a frontmatter with that line. */
export function addField(text: string, frontmatter: Frontmatter | undefined, line: string): Edit {
  const eol = lineEndOf(text);
  if (!frontmatter) return replace(spanAt(0, 0), `---${eol}${line}${eol}---${eol}${eol}`);
  const first = frontmatter.fields()[0];
  const indent = first ? text.slice(text.lastIndexOf('\n', first.start) + 1, first.start) : '';
  return replace(spanAt(text.lastIndexOf('\n', frontmatter.close.start) + 1, 0), indent + line + eol);
}
