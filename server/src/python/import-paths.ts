import type { PlatformPath } from 'node:path';
import { LIMITS } from '../base/limits';
import { callOf, itemsOf, nameOf, type Node, parsePython, stringOf } from './syntax';

/** These leave a path as it is. */
const SAME_PATH = /^(?:str|fspath|resolve|absolute|abspath|realpath|normpath|as_posix)$/;

/** The path that an expression comes to, if it is built from `__file__` and literals alone. */
function evaluate(
  path: PlatformPath,
  variables: ReadonlyMap<string, string | undefined>,
  node?: Node,
): string | undefined {
  const valueOf = (each?: Node): string | undefined => evaluate(path, variables, each);
  const joined = (parts: readonly (string | undefined)[]): string | undefined =>
    parts.every((part) => part !== undefined) ? path.join(...parts) : undefined;
  const [first, second, third] = node?.children ?? [];
  const call = callOf(node);
  if (call) {
    const { name, receiver, positional } = call;
    if (SAME_PATH.test(name)) return valueOf(positional[0] ?? receiver);
    if (name === 'dirname') return joined([valueOf(positional[0]), '..']);
    if (name === 'joinpath') return joined([receiver, ...positional].map(valueOf));
    return name === 'join' || name === 'Path' ? joined(positional.map(valueOf)) : undefined;
  }
  switch (node?.type) {
    case 'VariableName':
      return variables.get(node.text);
    case 'ParenthesizedExpression':
      return valueOf(itemsOf(node)[0]?.[0]);
    case 'BinaryExpression':
      return second!.text === '/' ? joined([valueOf(first), valueOf(third)]) : undefined;
    case 'MemberExpression': {
      if (node.text.endsWith('.parent')) return joined([valueOf(first), '..']);
      const level = /\.parents\[(\d\d?)\]$/.exec(node.text)?.[1];
      return level && joined([valueOf(first!.children[0]), '../'.repeat(Number(level) + 1)]);
    }
    default:
      return stringOf(node);
  }
}

/** The folders that a script adds to `sys.path`. Each one that cannot be known is undefined. */
export function addedImportFolders(path: PlatformPath, file: string, text: string): (string | undefined)[] {
  const last = [...text.matchAll(/sys\.path\.(?:insert|append)\([^]*?\)[ \t]*(?:#.*)?\r?$/gm)].at(-1);
  if (!last || last.index > LIMITS.scriptChars) return [];
  const variables = new Map<string, string | undefined>([['__file__', file]]);
  const folders: (string | undefined)[] = [];
  // These calls are near the top, so the rest of the script is not parsed.
  for (const node of parsePython(text.slice(0, last.index + last[0].length)).nodes) {
    if (node.type === 'AssignStatement') variables.set(nameOf(node), evaluate(path, variables, node.children.at(-1)));
    const call = callOf(node);
    if (!call || !/^sys\.path\.(?:insert|append)$/.test(call.callee)) continue;
    const folder = evaluate(path, variables, call.positional.at(-1));
    folders.push(folder && path.isAbsolute(folder) ? path.resolve(folder) : undefined);
  }
  return folders;
}
