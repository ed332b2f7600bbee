// This folder reads a skill's Python scripts without running them. `syntax.ts` wraps the parser. `argparse.ts` and
// `decorators.ts` (click and typer) each turn a script into a `Command`, against which `command-line.ts` checks a call.
// `import-paths.ts` finds the folders that a script adds to `sys.path`.
import { lezerPython } from '../base/libraries';

type SyntaxNode = ReturnType<ReturnType<typeof lezerPython>['parser']['parse']>['topNode'];

/** A node of Lezer's syntax tree, as plain data. Punctuation and keywords are nodes too, but comments are not. */
export interface Node {
  readonly type: string;
  readonly text: string;
  readonly parent: Node | undefined;
  readonly children: readonly Node[];
}

export interface Module {
  /** Every node, each parent before its children. */
  readonly nodes: readonly Node[];
}

/** With `strict`, a syntax error is thrown. Otherwise the parser recovers from it, which is slow. */
export function parsePython(text: string, { strict = false } = {}): Module {
  const nodes: Node[] = [];
  const open: (Node & { children: Node[] })[] = [];
  lezerPython()
    .parser.configure({ strict })
    .parse(text)
    .iterate({
      enter({ type, from, to }: Pick<SyntaxNode, 'type' | 'from' | 'to'>) {
        if (type.name === 'Comment') return false;
        const node = { type: type.name, text: text.slice(from, to), parent: open.at(-1), children: [] };
        node.parent?.children.push(node);
        nodes.push(node);
        open.push(node);
        return true;
      },
      leave: () => void open.pop(),
    });
  return { nodes };
}

/** Undefined if the text has a syntax error. */
export function parseValidPython(text: string): Module | undefined {
  try {
    return parsePython(text, { strict: true });
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

export const childOfType = (node: Node | undefined, type: string): Node | undefined =>
  node?.children.find((child) => child.type === type);

/** The nearest node of this type around a node. */
export const enclosing = ({ parent }: Node, type: string): Node | undefined =>
  parent && (parent.type === type ? parent : enclosing(parent, type));

/** The nodes between a pair of brackets, divided at the commas. */
export function itemsOf(list: Node | undefined): Node[][] {
  const items: Node[][] = [[]];
  for (const child of list?.children.slice(1, -1) ?? []) {
    if (child.type === ',') items.push([]);
    else items.at(-1)!.push(child);
  }
  return items.filter((item) => item.length > 0);
}

/** The value of a plain string literal. */
export const stringOf = (node: Node | undefined): string | undefined =>
  node?.type === 'String' ? /^[ru]?(["'])([^"'\\]*)\1$/i.exec(node.text)?.[2] : undefined;

/** The values of several nodes, if all of them are plain string literals. */
export function stringsOf(nodes: readonly (Node | undefined)[]): string[] | undefined {
  const values = nodes.map(stringOf);
  return values.every((value) => value !== undefined) ? values : undefined;
}

/** The elements of a list or a tuple that is written out. */
export function elementsOf(node: Node | undefined): Node[] | undefined {
  const items = node?.type === 'ArrayExpression' || node?.type === 'TupleExpression' ? itemsOf(node) : undefined;
  return items?.every((item) => item.length === 1) ? items.flat() : undefined;
}

export interface Call {
  /** What is called, as written: `click.option`. */
  readonly callee: string;
  /** Its last part: `option`. */
  readonly name: string;
  /** The expression before the last dot. */
  readonly receiver: Node | undefined;
  /** An argument that is unpacked with `*` stands here as its star. */
  readonly positional: readonly Node[];
  readonly keywords: ReadonlyMap<string, Node>;
  /** Some of its keywords come from `**`. */
  readonly hasHiddenKeywords: boolean;
}

/** A call, or a decorator with or without arguments. */
export function callOf(node: Node | undefined): Call | undefined {
  if (node?.type !== 'CallExpression' && node?.type !== 'Decorator') return undefined;
  const parts = node.children.filter(({ type }) => type !== 'At' && type !== 'ArgList');
  const callee = parts.map(({ text }) => text).join('');
  const items = itemsOf(childOfType(node, 'ArgList'));
  const isKeyword = (item: readonly Node[]): boolean => item[1]?.type === 'AssignOp';
  return {
    callee,
    name: callee.slice(callee.lastIndexOf('.') + 1),
    receiver: parts[0]?.type === 'MemberExpression' ? parts[0].children[0] : parts.at(-3),
    positional: items.filter((item) => !isKeyword(item) && item[0]!.text !== '**').map(([first]) => first!),
    keywords: new Map(items.filter(isKeyword).map((item) => [item[0]!.text, item.at(-1)!])),
    hasHiddenKeywords: items.some(([first]) => first!.text === '**'),
  };
}

/** The name of a function or a class, or the variable that a statement assigns to. */
export const nameOf = (node: Node): string =>
  (node.type === 'AssignStatement' ? node.children[0] : childOfType(node, 'VariableName'))?.text ?? '';
