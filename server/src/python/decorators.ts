// click and typer both make a command of a decorated function. click declares its options in further decorators, and
// typer in the function's parameters.
import { type Command, newCommand, type Program } from './command';
import { type Call, callOf, childOfType, itemsOf, type Module, nameOf, type Node, stringOf, stringsOf } from './syntax';

/** With these, a command accepts words that it has not declared, or gets subcommands from elsewhere. */
const ACCEPTS_ANYTHING =
  /ignore_unknown_options|allow_extra_args|allow_interspersed_args|token_normalize_func|\b(?:cls|chain|params|commands) ?=|\.add_(?:command|typer)\(|\.(?:command|group)\(.*\)\(/;

interface Decorated {
  readonly definition: Node;
  readonly decorators: readonly Call[];
}

const decoratedFunctionsOf = ({ nodes }: Module): Decorated[] =>
  nodes
    .filter(({ type }) => type === 'DecoratedStatement')
    .map(({ children }) => ({
      definition: children.at(-1)!,
      decorators: children.flatMap((each) => callOf(each) ?? []),
    }));

/** The default name of a command differs between versions, so all of its spellings count. */
function addSubcommand(owner: Command, command: Command, definition: Node, { positional, keywords }: Call): void {
  const given = positional[0] ?? keywords.get('name');
  const hyphenated = nameOf(definition).toLowerCase().replaceAll('_', '-');
  const names = given ? stringsOf([given]) : [hyphenated, hyphenated.replace(/-(?:command|cmd|group|grp)$/, '')];
  owner.isOpen ||= !names;
  for (const name of names ?? []) owner.subcommands.set(name, command);
}

/** `--color/--no-color` declares two options. */
const optionsIn = (declarations: readonly string[]): string[] =>
  declarations.flatMap((each) => each.split('/').map((part) => part.trim())).filter((each) => each.startsWith('-'));

const CLICK_SHORTHANDS = new Map([
  ['version_option', '--version'],
  ['help_option', '--help'],
  ['confirmation_option', '--yes'],
  ['password_option', '--password'],
]);

function applyClickDecorator(command: Command, { name, positional, keywords }: Call): void {
  const declarations = stringsOf(positional);
  if (name === 'argument') command.hasPositionals = true;
  else if (CLICK_SHORTHANDS.has(name)) command.options.set(CLICK_SHORTHANDS.get(name)!, undefined);
  else if (name === 'option' && declarations) {
    const isFlag = keywords.get('is_flag')?.text === 'True';
    for (const option of optionsIn(declarations)) command.options.set(option, isFlag ? 0 : undefined);
  } else command.isOpen ||= !/^(?:command|group|pass_context|pass_obj)$/.test(name);
}

export function clickProgram(module: Module): Program | undefined {
  if (ACCEPTS_ANYTHING.test(module.nodes[0]!.text)) return undefined;
  const byFunction = new Map<string | undefined, Command>();
  const roots: Command[] = [];
  for (const { definition, decorators } of decoratedFunctionsOf(module)) {
    const declaration = decorators.find(({ name }) => name === 'command' || name === 'group');
    if (!declaration) continue;
    const command = newCommand('--help');
    for (const decorator of decorators) applyClickDecorator(command, decorator);
    const owner = byFunction.get(declaration.receiver?.text);
    if (owner) addSubcommand(owner, command, definition, declaration);
    else roots.push(command);
    byFunction.set(nameOf(definition), command);
  }
  return roots.length === 1 ? { root: roots[0]!, allowsPrefixes: false, sharedOptions: new Set() } : undefined;
}

/** Any other type may be an alias that declares an option. */
const PLAIN_TYPE = /^: *(?:typing\.)?(?:str|int|float|bool|Path|Optional|[Ll]ist|[Tt]uple|Annotated|typer\.\w+)\b/;

const descendantsOf = (node: Node): Node[] => [node, ...node.children.flatMap(descendantsOf)];

function addTyperParameters(command: Command, definition: Node): Command {
  for (const parts of itemsOf(childOfType(definition, 'ParamList'))) {
    const calls = parts.flatMap(descendantsOf).flatMap((node) => callOf(node) ?? []);
    const option = calls.find(({ name }) => name === 'Option');
    const isArgument = calls.some(({ name }) => name === 'Argument');
    const annotation = parts.find(({ type }) => type === 'TypeDef')?.text ?? ': str';
    const defaultValue = parts.at(-2)?.type === 'AssignOp' ? parts.at(-1) : undefined;
    const isDeclaredElsewhere =
      !PLAIN_TYPE.test(annotation) || /^(?:Variable|Member|Call)/.test(defaultValue?.type ?? '');
    command.isOpen ||= !option && !isArgument && isDeclaredElsewhere;
    if (isArgument || (!option && !defaultValue)) {
      command.hasPositionals ||= !annotation.includes('Context');
      continue;
    }
    const name = parts[0]!.text.toLowerCase().replaceAll('_', '-');
    const isFlag = /\bbool\b/.test(annotation) || defaultValue?.type === 'Boolean';
    const declared = optionsIn(option?.positional.flatMap((each) => stringOf(each) ?? []) ?? []);
    const implied = isFlag ? [`--${name}`, `--no-${name}`] : [`--${name}`];
    for (const each of declared.length > 0 ? declared : implied) command.options.set(each, isFlag ? 0 : undefined);
  }
  return command;
}

export function typerProgram(module: Module): Program | undefined {
  const { nodes } = module;
  const starts = nodes.flatMap((node) => callOf(node) ?? []).filter(({ callee }) => /Typer$|^typer\.run$/.test(callee));
  if (starts.length !== 1 || starts[0]!.keywords.has('callback') || ACCEPTS_ANYTHING.test(nodes[0]!.text))
    return undefined;
  const root = newCommand('--help', '--install-completion', '--show-completion');
  const program = { root, allowsPrefixes: false, sharedOptions: new Set<string>() };
  const functions = decoratedFunctionsOf(module).flatMap(({ definition, decorators }) =>
    decorators
      .filter(({ name }) => name === 'command' || name === 'callback')
      .map((decorator) => ({ definition, decorator, isWrapped: decorators.length > 1 })),
  );
  // An application with a single function has no subcommands.
  const started = starts[0]!.positional[0]?.text;
  const main = nodes.find((node) => node.type === 'FunctionDefinition' && nameOf(node) === started);
  if (main) addTyperParameters(root, main);
  for (const { definition, decorator, isWrapped } of functions) {
    const isRoot = decorator.name === 'callback' || functions.length === 1;
    const command = addTyperParameters(isRoot ? root : newCommand('--help'), definition);
    command.isOpen ||= isWrapped;
    if (!isRoot) addSubcommand(root, command, definition, decorator);
  }
  return main || functions.length > 0 ? program : undefined;
}
