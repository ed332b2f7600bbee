import type { Command, SyntaxNode } from 'unbash';
import { unbash } from './libraries';
import { LIMITS } from './limits';
import { anyOf } from './patterns';

/** Most commands match none of these, and so need no parser. */
const MAY_NEED_BASH = anyOf([
  /\[\[|<<<|[<>=(]\(|&>|\|&| == /,
  /\$\{(?:!|\w+(?:[/^,[]|:[^-=+?]))/,
  /\b(?:source|declare|shopt|pushd|mapfile|readarray|pipefail)\b/,
]);

const BASH_BUILT_INS = ['source', 'declare', 'shopt', 'pushd', 'mapfile', 'readarray'];

function inCommand({ name, args }: Command): string | undefined {
  const program = name?.value ?? '';
  const words = args.map((word) => (word.type === 'Word' ? word.value : word.text));
  if (BASH_BUILT_INS.includes(program)) return program;
  if ((program === '[' || program === 'test') && words.includes('==')) return '==';
  if (program === 'set' && words.includes('pipefail')) return 'pipefail';
  return bashSyntaxInCall([program, ...words]);
}

function inNode(node: SyntaxNode): string | undefined {
  switch (node.type) {
    case 'Command':
      return inCommand(node);
    case 'TestCommand':
      return '[[ … ]]';
    case 'ArithmeticCommand':
    case 'ArithmeticFor':
      return '(( … ))';
    case 'HereString':
      return '<<<';
    case 'ProcessSubstitution':
      return `${node.operator}( … )`;
    case 'ArrayValue':
      return '=( … )';
    case 'Redirect':
      return node.operator.startsWith('&') ? node.operator : undefined;
    case 'Pipeline':
      return node.operators.find((operator) => operator === '|&');
    case 'ParameterExpansion': {
      const isBashOperation = ['Replace', 'Slice', 'CaseModification'].includes(node.operation?.type ?? '');
      return isBashOperation || node.index || node.prefix === '!' ? node.text : undefined;
    }
    default:
      return undefined;
  }
}

function* nodesIn(value: unknown): Generator<SyntaxNode> {
  if (typeof value !== 'object' || value === null) return;
  if ('type' in value) yield value as SyntaxNode;
  // Some children are parsed on demand, and only `toJSON` lists them.
  const { toJSON } = value as { toJSON?: () => object };
  for (const child of Object.values(toJSON?.call(value) ?? value)) yield* nodesIn(child);
}

/** The first construct in a script that Bash understands and a plain POSIX shell such as dash does not. */
export function bashSyntaxIn(script: string): string | undefined {
  if (script.length > LIMITS.commandChars || !MAY_NEED_BASH.test(script)) return undefined;
  for (const node of nodesIn(unbash().parse(script))) {
    const found = inNode(node);
    if (found) return found;
  }
  return undefined;
}

/** The same for a program with its arguments, if that is `sh -c SCRIPT`. */
export const bashSyntaxInCall = ([program = '', flag, script = '']: readonly string[]): string | undefined =>
  /(?:^|\/)sh$/.test(program) && flag === '-c' ? bashSyntaxIn(script) : undefined;
