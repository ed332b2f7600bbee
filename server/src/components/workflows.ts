// A workflow is a script that opens with `export const meta = {…}`. That statement is parsed here, and nothing is run.
import type { Expression, Node, ObjectExpression, Options, SpreadElement } from 'acorn';
import { acorn } from '../base/libraries';
import { perObject } from '../base/memo';
import { type Span, spanAt } from '../base/span';
import type { Values } from '../base/values';
import type { FileStore } from '../platform/file-store';
import { childOf } from '../platform/paths';
import type { Source } from '../platform/source';

/** Why the `meta` of a script cannot be read. */
export interface MetaError {
  readonly kind: 'no-meta' | 'not-first' | 'syntax' | 'not-literal';
  readonly span: Span;
}

export interface WorkflowMeta {
  readonly values: Values;
  /** Where each of the values is written. */
  readonly spans: ReadonlyMap<string, Span>;
  /** The words `export const meta`, or the start of the file. */
  readonly opening: Span;
  readonly error?: MetaError;
}

const OPTIONS: Options = { ecmaVersion: 'latest', sourceType: 'module', preserveParens: true };
const OPENING_TOKENS = ['export', 'const', 'meta', '='];
const META_DECLARATION = /\b(?:export\s+)?(?:const|let|var)\s+meta\b/;
const RESERVED_KEYS = ['__proto__', 'constructor', 'prototype'];

/** Other scripts may be kept among workflows. A workflow declares `meta`, or starts a subagent. */
const looksLikeWorkflow = (text: string): boolean =>
  /\bmeta\b.{0,80}=|\bawait (?:agent|parallel|pipeline)\(/.test(text);

/** The workflows at a path, which is one script or a folder of them. Subfolders are not searched. */
export function workflowFilesAt(files: FileStore, path: string): string[] {
  const inFolder = files
    .list(path)
    .flatMap(({ name, kind }) => (kind === 'file' ? childOf(files.path, path, name) : []));
  return [path, ...inFolder.sort()].filter(
    (file) => file.endsWith('.js') && looksLikeWorkflow(files.source(file).text),
  );
}

class NotLiteral extends Error {
  constructor(readonly node: Node) {
    super();
  }
}

const withoutParentheses = (node: Expression): Expression =>
  node.type === 'ParenthesizedExpression' ? withoutParentheses(node.expression) : node;

function propertiesOf({ properties }: ObjectExpression): [key: string, value: Expression][] {
  return properties.map((property) => {
    if (property.type === 'SpreadElement' || property.computed) throw new NotLiteral(property);
    const key = property.key.type === 'Identifier' ? property.key.name : String(literalValue(property.key));
    if (RESERVED_KEYS.includes(key)) throw new NotLiteral(property.key);
    return [key, property.value];
  });
}

const objectValue = (node: ObjectExpression): Values =>
  Object.fromEntries(propertiesOf(node).map(([key, value]) => [key, literalValue(value)]));

function literalValue(node: Expression | SpreadElement): unknown {
  if (node.type === 'Literal') return node.value;
  if (node.type === 'ParenthesizedExpression') return literalValue(node.expression);
  if (node.type === 'ObjectExpression') return objectValue(node);
  if (node.type === 'TemplateLiteral' && node.expressions.length === 0) return node.quasis[0]!.value.cooked;
  if (node.type === 'ArrayExpression' && node.elements.every((element) => element !== null))
    return node.elements.map(literalValue);
  if (node.type === 'UnaryExpression' && node.operator === '-') {
    const number = literalValue(node.argument);
    if (typeof number === 'number') return -number;
  }
  throw new NotLiteral(node);
}

/** Where the value of `meta` starts, if the script opens with its declaration. */
function valueStartIn(text: string): number | undefined {
  const tokens = acorn().tokenizer(text, OPTIONS);
  let end = 0;
  for (const wanted of OPENING_TOKENS) {
    const token = tokens.getToken();
    if (text.slice(token.start, token.end) !== wanted) return undefined;
    end = token.end;
  }
  return end;
}

/** Where the next token is, unless a statement can end at `end`: at a semicolon, a line break or the end of the text. */
function strayTokenAfter(text: string, end: number): Span | undefined {
  const { tokenizer, tokTypes } = acorn();
  const { type, start } = tokenizer(text.slice(end), OPTIONS).getToken();
  const endsThere = type === tokTypes.semi || type === tokTypes.eof || text.slice(end, end + start).includes('\n');
  return endsThere ? undefined : spanAt(end + start, 1);
}

const spanOf = ({ start, end }: Node): Span => ({ start, end });

/** Only the first statement is parsed, so an error in the rest of the script does not matter. */
export const readWorkflowMeta = perObject(({ text }: Source): WorkflowMeta => {
  const declaration = META_DECLARATION.exec(text);
  const opening = declaration ? spanAt(declaration.index, declaration[0].length) : spanAt(0, 0);
  const failure = (kind: MetaError['kind'], span: Span): WorkflowMeta => ({
    values: {},
    spans: new Map(),
    opening,
    error: { kind, span },
  });
  try {
    const start = valueStartIn(text);
    if (start === undefined)
      return failure(/^export\s+const\b/.test(declaration?.[0] ?? '') ? 'not-first' : 'no-meta', opening);
    const expression = acorn().parseExpressionAt(text, start, OPTIONS);
    const stray = strayTokenAfter(text, expression.end);
    if (stray) return failure('syntax', stray);
    const object = withoutParentheses(expression);
    if (object.type !== 'ObjectExpression') return failure('not-literal', opening);
    const spans = new Map(propertiesOf(object).map(([key, value]) => [key, spanOf(value)]));
    return { values: objectValue(object), spans, opening };
  } catch (error) {
    if (error instanceof NotLiteral) return failure('not-literal', spanOf(error.node));
    // The parser's errors have a position. Nesting that is too deep for the stack has none.
    const { pos } = error as { pos?: number };
    return failure('syntax', pos === undefined || pos >= text.length ? opening : spanAt(pos, 1));
  }
});
