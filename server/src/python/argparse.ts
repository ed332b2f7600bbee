import { getOrAdd } from '../base/collections';
import { type Command, newCommand, type Program } from './command';
import { type Call, callOf, elementsOf, enclosing, type Module, nameOf, type Node, stringsOf } from './syntax';

const TAKES_NO_VALUE = /store_(?:true|false|const)|append_const|["'](?:count|version|help)["']|BooleanOptionalAction/;

/** With these, a parser accepts words that it has not declared, or reads them in a way of its own. */
const ACCEPTS_ANYTHING =
  /parse_known_|REMAINDER|nargs ?= ?["']A?\.\.\.|prefix_chars|parser_class|class \w+\([\w.]*ArgumentParser\)/;

/** The methods that return a part of the same parser. */
const GROUPS = ['add_subparsers', 'add_argument_group', 'add_mutually_exclusive_group'];

function declareArgument(command: Command, names: readonly string[], { keywords, hasHiddenKeywords }: Call): void {
  const action = keywords.get('action')?.text ?? '';
  if (!names[0]?.startsWith('-')) {
    const choices = elementsOf(keywords.get('choices'));
    if (choices && !command.hasPositionals && !keywords.has('type')) command.choices = stringsOf(choices);
    command.hasPositionals = true;
    return;
  }
  const isCountKnown = !keywords.has('nargs') && !hasHiddenKeywords && /^$|^["']/.test(action);
  const count = isCountKnown ? 1 : undefined;
  const negations = action.endsWith('BooleanOptionalAction') ? names.map((name) => name.replace('--', '--no-')) : [];
  for (const name of [...names, ...negations]) command.options.set(name, TAKES_NO_VALUE.test(action) ? 0 : count);
}

/** Follows the statements that build a script's parsers, in the order in which they are written. */
class ParserReader {
  /** The parsers that are neither a subcommand nor the parent of another parser. */
  readonly roots = new Set<Command>();
  /** Stands for any parser that cannot be traced, such as the parameter of a helper function. */
  readonly untraced = newCommand();
  isUnknown = false;

  private readonly created = new Map<Node, Command | undefined>();
  /** The variables that hold a parser, by the function that they are local to. */
  private readonly scopes = new Map<Node | undefined, Map<string, Command | undefined>>();

  constructor(private readonly ownFunctions: ReadonlySet<string>) {}

  read(node: Node): void {
    if (node.type === 'AssignStatement') this.scopeOf(node).set(nameOf(node), this.parserAt(node.children.at(-1)));
    else if (node.type === 'CallExpression') this.parserAt(node);
    else if (node.type === 'VariableName' && /^(?:ParamList|ForStatement)$/.test(node.parent!.type))
      this.scopeOf(node).set(node.text, undefined);
  }

  private scopeOf(node: Node): Map<string, Command | undefined> {
    return getOrAdd(this.scopes, enclosing(node, 'FunctionDefinition'), () => new Map<string, Command | undefined>());
  }

  /** The parser that an expression stands for. */
  private parserAt(node: Node | undefined): Command | undefined {
    if (!node) return undefined;
    if (node.type === 'CallExpression') return getOrAdd(this.created, node, () => this.resultOf(callOf(node)!));
    const scope = this.scopeOf(node);
    return (scope.has(node.text) ? scope : this.scopes.get(undefined))?.get(node.text);
  }

  private resultOf(call: Call): Command | undefined {
    const { name, receiver, positional } = call;
    if (name === 'ArgumentParser') {
      const parser = this.newParser(call);
      this.roots.add(parser);
      return parser;
    }
    if (name === 'add_parser') return this.addSubcommand(call);
    if (GROUPS.includes(name)) return this.parserAt(receiver);
    if (name === 'add_argument') {
      const names = stringsOf(positional);
      if (names) declareArgument(this.parserAt(receiver) ?? this.untraced, names, call);
      else this.isUnknown = true;
    } else if (this.handsParserOn(call)) this.isUnknown = true;
    return undefined;
  }

  /** A function from another file may add anything to a parser that it is given. */
  private handsParserOn({ callee, name, positional, keywords }: Call): boolean {
    const isParser = (argument: Node): boolean =>
      this.parserAt(argument) !== undefined || /^\w*parsers?$/.test(argument.text);
    return (
      !this.ownFunctions.has(callee) && name !== 'set_defaults' && [...positional, ...keywords.values()].some(isParser)
    );
  }

  private newParser({ keywords, hasHiddenKeywords }: Call): Command {
    const parser = newCommand('-h', '--help');
    const parents = keywords.has('parents') ? elementsOf(keywords.get('parents')) : [];
    parser.isOpen = hasHiddenKeywords || !parents;
    for (const parent of (parents ?? []).map((each) => this.parserAt(each))) {
      parser.isOpen ||= !parent;
      parser.hasPositionals ||= parent?.hasPositionals ?? false;
      parent?.options.forEach((count, option) => parser.options.set(option, count));
      if (parent) this.roots.delete(parent);
    }
    return parser;
  }

  private addSubcommand(call: Call): Command {
    const subcommand = this.newParser(call);
    const owner = this.parserAt(call.receiver);
    const aliases = call.keywords.has('aliases') ? (elementsOf(call.keywords.get('aliases')) ?? [undefined]) : [];
    const names = stringsOf([call.positional[0] ?? call.keywords.get('name'), ...aliases]);
    if (!owner) this.isUnknown = true;
    else if (!names) owner.isOpen = true;
    for (const name of names ?? []) owner?.subcommands.set(name, subcommand);
    return subcommand;
  }
}

/** What a script's one `ArgumentParser` accepts. Undefined if that cannot be known without running the script. */
export function argparseProgram({ nodes }: Module): Program | undefined {
  const { text } = nodes[0]!;
  if (ACCEPTS_ANYTHING.test(text) || !text.includes('.parse_args(')) return undefined;
  const reader = new ParserReader(new Set(nodes.filter(({ type }) => type === 'FunctionDefinition').map(nameOf)));
  for (const node of nodes) reader.read(node);
  const [root, another] = reader.roots;
  if (!root || another || reader.isUnknown) return undefined;
  if (reader.untraced.hasPositionals) Object.assign(root, { hasPositionals: true, choices: undefined });
  return {
    root,
    allowsPrefixes: !/allow_abbrev ?= ?False/.test(text) || root.subcommands.size > 0,
    sharedOptions: new Set(reader.untraced.options.keys()),
  };
}
