import type { Document, ScalarTag, YAMLError } from 'yaml';
import { messageOf } from './errors';
import type { ValuePath } from './json';
import { yamlLibrary } from './libraries';
import { LIMITS } from './limits';
import { type Span, spanAt } from './span';

export interface YamlError {
  readonly span: Span;
  /** The `yaml` package's error code, or `ALIAS`, or `LIMIT`. */
  readonly code: string;
  readonly message: string;
}

export interface ParsedYaml {
  readonly document?: Document;
  readonly value?: unknown;
  readonly error?: YamlError;
}

export interface YamlDialect {
  readonly uniqueKeys: boolean;
  /** With `failsafe`, every scalar is text. */
  readonly schema?: 'core' | 'failsafe';
  readonly customTags?: ScalarTag[];
  readonly tolerates?: (error: YAMLError) => boolean;
}

/** Depth is checked before parsing, because the parser recurses. */
function tooDeepAt(text: string): number | undefined {
  let depth = 0;
  for (const match of text.matchAll(/[[\]{}]|^(?: |[-?:] )+/gm)) {
    const [token] = match;
    if (token === '[' || token === '{') depth++;
    else if (token === ']' || token === '}') depth = Math.max(0, depth - 1);
    if (depth > LIMITS.yamlDepth || token.length > LIMITS.yamlDepth * 4) return match.index;
  }
  return undefined;
}

function hasAliasWithoutAnchor(document: Document): boolean {
  const anchors = new Set<string | undefined>();
  let isMissing = false;
  yamlLibrary().visit(document, {
    Value: (_key, node) => {
      anchors.add(node.anchor);
    },
    Alias: (_key, alias) => {
      isMissing ||= !anchors.has(alias.source);
    },
  });
  return isMissing;
}

/** The parser needs several hundred bytes for each token. */
function hasTooManyTokens(text: string): boolean {
  if (text.length * 2 < LIMITS.yamlTokens) return false;
  const { Lexer } = yamlLibrary();
  const tokens = new Lexer().lex(text);
  for (let count = 0; count <= LIMITS.yamlTokens; count++) if (tokens.next().done) return false;
  return true;
}

/** The parser makes an Error of each problem, and a broken file can have very many. */
function withoutStackTraces<T>(work: () => T): T {
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  try {
    return work();
  } finally {
    Error.stackTraceLimit = stackTraceLimit;
  }
}

/** The parser's own check compares each key of a map with all others. */
function repeatedKey(document: Document): YamlError | undefined {
  const { isScalar, visit } = yamlLibrary();
  let error: YamlError | undefined;
  visit(document, {
    Map(_key, map) {
      const seen = new Set<unknown>();
      for (const { key } of map.items) {
        if (!isScalar(key)) continue;
        const [start = 0, end = 0] = key.range ?? [];
        if (seen.has(key.value))
          error ??= { span: { start, end }, code: 'DUPLICATE_KEY', message: 'Map keys must be unique' };
        seen.add(key.value);
      }
    },
  });
  return error;
}

export function parseYaml(
  text: string,
  { uniqueKeys, schema = 'core', customTags, tolerates }: YamlDialect,
): ParsedYaml {
  if (hasTooManyTokens(text))
    return { error: { span: spanAt(0, 0), code: 'LIMIT', message: 'it has more items than can be read' } };
  const deep = tooDeepAt(text);
  if (deep !== undefined) {
    const message = `it nests more than ${LIMITS.yamlDepth} levels deep`;
    return { error: { span: spanAt(deep, 1), code: 'LIMIT', message } };
  }
  const options = {
    prettyErrors: false,
    uniqueKeys: false,
    merge: true,
    resolveKnownTags: false,
    logLevel: 'error',
  } as const;
  const document = withoutStackTraces(() => yamlLibrary().parseDocument(text, { ...options, schema, customTags }));
  const error = document.errors.find((each) => !tolerates?.(each));
  if (error) {
    const start = Math.min(error.pos[0], text.length);
    const end = Math.min(error.pos[1], text.length);
    return { document, error: { span: { start, end }, code: error.code, message: error.message } };
  }
  const repeated = uniqueKeys ? repeatedKey(document) : undefined;
  if (repeated) return { document, error: repeated };
  try {
    return { document, value: document.toJS({ maxAliasCount: LIMITS.yamlAliases }) };
  } catch (thrown) {
    const alias = /(?<![^\s[{,])\*\S*/.exec(text);
    const span = spanAt(alias?.index ?? 0, alias?.[0].length ?? 0);
    // The parser throws a ReferenceError both for an alias without an anchor and for too many expansions.
    const isOverLimit =
      thrown instanceof RangeError || (thrown instanceof ReferenceError && !hasAliasWithoutAnchor(document));
    return isOverLimit
      ? {
          document,
          error: { span, code: 'LIMIT', message: `its aliases expand more than ${LIMITS.yamlAliases} times` },
        }
      : { document, error: { span, code: 'ALIAS', message: messageOf(thrown) } };
  }
}

/** Where the value at `path`, or its key, is written; failing that, the nearest thing around it. */
export function locateInYaml(document: Document, path: ValuePath, part: 'key' | 'value'): Span | undefined {
  const { isMap, isNode, isScalar, isSeq } = yamlLibrary();
  let node: unknown = document.contents;
  let key: unknown;
  for (const step of path) {
    const pair = isMap(node)
      ? node.items.findLast((item) => isScalar(item.key) && String(item.key.value) === String(step))
      : undefined;
    const child: unknown = isSeq(node) ? node.items[Number(step)] : pair?.value;
    if (!child && !pair) break;
    key = pair?.key;
    node = child;
  }
  const isEmpty = !isNode(node) || node.range?.[0] === node.range?.[1];
  const chosen = part === 'key' || isMap(node) || isEmpty ? (key ?? node) : node;
  return isNode(chosen) && chosen.range ? { start: chosen.range[0], end: chosen.range[1] } : undefined;
}
