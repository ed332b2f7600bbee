import { findNodeAtLocation, type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import { lazy } from './memo';
import { type Span, spanAt } from './span';

export type ValuePath = readonly (string | number)[];

export type JsonResult = { value: unknown; error?: undefined } | { value?: undefined; error: JsonError };

export interface JsonError {
  readonly span: Span;
  readonly reason: string;
  /** The text ends before its last value does. */
  readonly isCutOff?: boolean;
}

const REASONS: Partial<Record<string, string>> = {
  InvalidCommentToken: 'JSON allows no comments',
  CommaExpected: 'a comma is missing before this',
  ColonExpected: 'a colon is missing before this',
  CloseBraceExpected: 'a closing } is missing',
  CloseBracketExpected: 'a closing ] is missing',
  PropertyNameExpected: 'a key in double quotes is expected here',
  ValueExpected: 'a value is expected here',
  InvalidEscapeCharacter: 'a backslash must be written twice',
  UnexpectedEndOfString: 'a closing quote is missing',
  InvalidSymbol: 'text and keys need straight double quotes',
  EndOfFileExpected: 'there is text after the end of the JSON value',
};

const LACKS_SOMETHING = [
  'CommaExpected',
  'ColonExpected',
  'CloseBraceExpected',
  'CloseBracketExpected',
  'PropertyNameExpected',
  'ValueExpected',
];

/** What people and programs leave in a file, for which the advice about quotes would mislead. */
function foreignSymbolAt(text: string, offset: number): string | undefined {
  const start = text.slice(offset, offset + 12);
  if (start.startsWith('```')) return 'the Markdown code fence must be removed';
  return /^(?:NaN|-?Infinity)\b/.test(start) ? 'JSON allows no NaN or Infinity' : undefined;
}

function treeOf(text: string, errors: ParseError[] = []): Node | undefined {
  try {
    return parseTree(text, errors, { disallowComments: true });
  } catch {
    return undefined; // nested too deeply for the parser's stack
  }
}

function explain(text: string): JsonError {
  const errors: ParseError[] = [];
  treeOf(text, errors);
  const [first] = errors;
  if (!first || !text.trim())
    return { span: spanAt(0, 0), reason: text.trim() ? 'it cannot be parsed' : 'it is empty' };
  const before = text.slice(0, first.offset).trimEnd();
  if (before.endsWith(',') && /[}\]]/.test(text.charAt(first.offset))) {
    return { span: spanAt(before.length - 1, 1), reason: 'JSON allows no comma after the last item' };
  }
  const code = printParseErrorCode(first.error);
  const isAtEnd = first.offset >= text.trimEnd().length - 1;
  return {
    span: spanAt(first.offset, first.length),
    reason: foreignSymbolAt(text, first.offset) ?? REASONS[code] ?? 'it cannot be parsed from here on',
    isCutOff: code === 'UnexpectedEndOfString' || (isAtEnd && LACKS_SOMETHING.includes(code)),
  };
}

/** Strict JSON, with the place and the cause when it is not. */
export function parseJson(text: string): JsonResult {
  try {
    return { value: JSON.parse(text) as unknown };
  } catch {
    return { error: explain(text) };
  }
}

/** Where the value at `path`, or its key, is written; failing that, the nearest thing around it. */
export type Locate = (path: ValuePath, part?: 'key' | 'value') => Span;

/** The text is parsed once, when the first place is asked for. */
export function jsonLocator(text: string): Locate {
  const root = lazy(() => treeOf(text));
  return (path, part = 'value') =>
    locateInTree(root(), path, part) ?? spanAt(root()?.offset ?? 0, Math.min(1, text.length));
}

function locateInTree(root: Node | undefined, path: ValuePath, part: 'key' | 'value'): Span | undefined {
  for (let depth = path.length; root && depth > 0; depth--) {
    const value = findNodeAtLocation(root, path.slice(0, depth));
    if (!value) continue;
    const key = value.parent?.type === 'property' ? value.parent.children?.[0] : undefined;
    const node = part === 'key' || value.type === 'object' ? (key ?? value) : value;
    return spanAt(node.offset, node.length);
  }
  return undefined;
}
