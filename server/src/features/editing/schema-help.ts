import schema from '../../../../schemas/eval-cases.schema.json';
import { lineAt, linesOf } from '../../base/lines';
import { type Span, spanAt } from '../../base/span';
import { asList, asRecord, asString, asStrings, type Values } from '../../base/values';
import { isCasesFile } from '../../cases/cases-file';
import type { Source } from '../../platform/source';

export interface Completion {
  readonly label: string;
  readonly kind: 'key' | 'value' | 'file' | 'folder' | 'variable';
  /** What it replaces. */
  readonly span: Span;
  readonly text?: string;
  readonly documentation?: string;
}

export interface Hover {
  readonly span: Span;
  /** A skill's text goes in only through `markdownText`. */
  readonly markdown: string;
}

/** Where the cursor is in YAML. This goes by indentation alone, because half-typed YAML does not parse. */
export interface YamlPlace {
  /** The keys that lead to the map around the cursor. */
  readonly parents: readonly string[];
  /** The key on the cursor's line, if the cursor is behind its colon. */
  readonly key?: string;
  readonly isListItem: boolean;
  /** The word that is being typed. */
  readonly word: Span;
}

const LINE = /^( *)(- +)?(?:([\w-]+):(?= |$))?/;

export function yamlPlaceAt(text: string, from: number, offset: number): YamlPlace {
  const line = lineAt(text, offset);
  const typed = text.slice(line.start, offset);
  const [, indent = '', dash = '', key] = LINE.exec(typed)!;
  // A list may stand at the same indentation as its key.
  let depth = indent.length + (dash ? 1 : 0);
  const parents: string[] = [];
  for (const { text: above } of linesOf(text, {
    start: Math.max(from, line.start - 20_000),
    end: line.start,
  }).reverse()) {
    const [, outer = '', outerDash = '', parent] = LINE.exec(above)!;
    if (!above.trim() || outer.length >= depth) continue;
    const isAbove = outer.length + outerDash.length < depth;
    if (parent && isAbove) parents.unshift(parent);
    depth = outer.length + (outerDash ? 1 : 0);
  }
  const start = offset - /[\w-]{0,80}$/.exec(typed.slice(-80))![0].length;
  const end = offset + /^[\w-]*/.exec(text.slice(offset, line.end))![0].length;
  return { parents, key, isListItem: dash !== '', word: { start, end } };
}

/** The schema of the value under these keys. Lists and references are stepped through. */
function schemaAt(root: Values, keys: readonly string[]): Values {
  const resolve = (schema: Values): Values => {
    const name = asString(schema.$ref)?.split('/').at(-1);
    return name ? { ...asRecord(asRecord(root.definitions)[name]), ...schema } : schema;
  };
  return keys.reduce((schema, key) => resolve(asRecord(propertiesOf(schema, resolve)[key])), root);
}

function propertiesOf(schema: Values, resolve = (each: Values): Values => each): Values {
  return asRecord(schema.properties ?? resolve(asRecord(schema.items)).properties);
}

function choicesOf(schema: Values): { label: string; documentation?: string }[] {
  const values = asList(schema.enum ?? schema.examples ?? (schema.type === 'boolean' ? [true, false] : []));
  return values.map((value, index) => ({
    label: String(value),
    documentation: asStrings(schema.enumDescriptions)[index],
  }));
}

export function schemaCompletions(
  root: Values,
  text: string,
  place: YamlPlace,
  present: readonly string[],
): Completion[] {
  const { parents, key, word: span } = place;
  const lead = text.slice(lineAt(text, span.start).start, span.start);
  if (key) {
    const space = lead.endsWith(':') ? ' ' : '';
    return /:[ [\w,-]*$/.test(lead)
      ? choicesOf(schemaAt(root, [...parents, key])).map((choice) => ({
          ...choice,
          kind: 'value',
          span,
          text: space + choice.label,
        }))
      : [];
  }
  if (!/^ *(?:- +)?$/.test(lead)) return [];
  return Object.keys(propertiesOf(schemaAt(root, parents)))
    .filter((name) => parents.length > 0 || !present.includes(name))
    .map((name) => ({
      label: name,
      kind: 'key',
      span,
      text: text[span.end] === ':' ? name : `${name}: `,
      documentation: asString(schemaAt(root, [...parents, name]).description),
    }));
}

export function schemaHover(root: Values, text: string, { parents, key, word }: YamlPlace): Hover | undefined {
  const name = text.slice(word.start, word.end);
  if (key) {
    const schema = schemaAt(root, [...parents, key]);
    const choice = choicesOf(schema).find(({ label }) => label === name);
    const meaning = choice?.documentation ?? asString(schema.description);
    return choice && meaning ? { span: word, markdown: `**${key}: ${choice.label}**\n\n${meaning}` } : undefined;
  }
  const schema = text[word.end] === ':' ? schemaAt(root, [...parents, name]) : {};
  const description = asString(schema.description);
  if (!description) return undefined;
  const choices = choicesOf(schema).map(({ label }) => `\`${label}\``);
  return {
    span: spanAt(word.start, name.length),
    markdown: `**${name}**\n\n${description}${choices.length > 0 ? `\n\nValues: ${choices.join(', ')}` : ''}`,
  };
}

export const caseCompletions = ({ file, text }: Source, offset: number): Completion[] =>
  isCasesFile(file) ? schemaCompletions(schema, text, yamlPlaceAt(text, 0, offset), []) : [];

export const caseHover = ({ file, text }: Source, offset: number): Hover | undefined =>
  isCasesFile(file) ? schemaHover(schema, text, yamlPlaceAt(text, 0, offset)) : undefined;
