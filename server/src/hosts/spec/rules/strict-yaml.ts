import type { Document, YAMLMap } from 'yaml';
import { yamlLibrary } from '../../../base/libraries';
import { shift, slice, type Span, spanAt, spanOfMatch } from '../../../base/span';
import { asRecord } from '../../../base/values';
import { defineRule } from '../../../lint/rule';
import { hasUsableFrontmatter } from '../../../lint/spans';
import { parseAsText } from '../reading';

interface Refusal {
  readonly span: Span;
  readonly what: string;
  readonly advice: string;
}

const spanOf = ({ range }: { range?: readonly number[] | null }): Span => ({
  start: range?.[0] ?? 0,
  end: range?.[1] ?? 0,
});

/** Flow style, anchors, tags and tabs. Inside quotes, blocks and comments they are only text. */
function* refusedTokens(yaml: string): Generator<Refusal> {
  const { CST, Lexer } = yamlLibrary();
  let offset = 0;
  let isInBlock = false;
  let isScalar = false;
  let flowDepth = 0;
  for (const token of new Lexer().lex(yaml)) {
    // The lexer announces each plain or block scalar with a marker, and the document with another. Neither is in the text.
    const type: string | null = isScalar ? 'text' : CST.tokenType(token);
    isScalar = type === 'scalar';
    if (isScalar || type === 'doc-mode') continue;
    const span = spanAt(offset, token.length);
    offset = span.end;
    if ((type === 'flow-map-start' || type === 'flow-seq-start') && flowDepth++ === 0)
      yield {
        span,
        what: 'a list or map in brackets',
        advice: 'Write each item on a line of its own, or quote the value.',
      };
    if (type === 'flow-map-end' || type === 'flow-seq-end') flowDepth--;
    if (type === 'anchor' || type === 'tag')
      yield { span, what: `a YAML ${type}`, advice: 'Remove it, or quote the value.' };
    if ((type === 'space' || (type === 'text' && !isInBlock)) && token.includes('\t'))
      yield { span: spanAt(span.start + token.indexOf('\t'), 1), what: 'a tab outside quotes', advice: 'Use spaces.' };
    if (type === 'text' || type === 'block-scalar-header') isInBlock = type !== 'text';
  }
}

function* refusalsInMap(yaml: string, map: YAMLMap, isNested: boolean): Generator<Refusal> {
  const { isMap, isScalar } = yamlLibrary();
  const seen = new Set<unknown>();
  let indent: number | undefined;
  for (const { key, value } of map.items) {
    if (!isScalar(key)) continue;
    const span = spanOf(key);
    // `duplicate-key` reports those at the top level.
    if (isNested && seen.has(key.value)) yield { span, what: 'a key that is set twice', advice: 'Remove one.' };
    seen.add(key.value);
    if (!isMap(value) || value.flow) continue;
    const { start } = spanOf(value);
    const column = start - yaml.lastIndexOf('\n', start);
    if (column !== (indent ??= column))
      yield {
        span,
        what: 'a map that is indented differently from the one before it',
        advice: 'Use the same indentation for both.',
      };
  }
}

function refusedMaps(yaml: string, document: Document): Refusal[] {
  const refusals: Refusal[] = [];
  yamlLibrary().visit(document, {
    Map: (_key, map) => void refusals.push(...refusalsInMap(yaml, map, map !== document.contents)),
  });
  return refusals;
}

/** The validator ends the frontmatter at the first `---`, wherever it is. It fails if what comes before is not enough. */
function refusedDashes(yaml: string): Refusal[] {
  const at = yaml.indexOf('---');
  if (at < 0) return [];
  const { name, description } = asRecord(parseAsText(yaml.slice(0, at)).value);
  if (name && description) return [];
  return [
    { span: spanAt(at, 3), what: 'a --- inside the frontmatter, which ends it early', advice: 'Use fewer dashes.' },
  ];
}

const refusedCharacters = (yaml: string): Refusal[] =>
  [...yaml.matchAll(/[^\P{Cc}\t\r\n\x85]/gu)].map((match) => ({
    span: spanOfMatch(match),
    what: 'a control character',
    advice: 'Remove it.',
  }));

export const strictYaml = defineRule({
  id: 'strict-yaml',
  severity: 'error',
  target: 'spec',
  why:
    "The specification's reference validator accepts only a subset of YAML. It rejects `[a, b]`, `{a: b}`, " +
    'anchors, tags, tabs, repeated keys and uneven indentation, and it ends the frontmatter at any `---`.',
  check({ skill, report }) {
    if (!hasUsableFrontmatter(skill)) return;
    const place = skill.frontmatter!.yaml;
    const yaml = slice(skill.text, place);
    const refusals = [
      ...refusedTokens(yaml),
      ...refusedMaps(yaml, parseAsText(yaml).document!),
      ...refusedDashes(yaml),
      ...refusedCharacters(yaml),
    ];
    for (const { span, what, advice } of refusals)
      report(shift(span, place.start), `The reference validator rejects ${what}. ${advice}`);
  },
});
