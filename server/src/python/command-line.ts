import { LIMITS } from '../base/limits';
import { perObject } from '../base/memo';
import type { Source } from '../platform/source';
import { argparseProgram } from './argparse';
import type { Command, Program } from './command';
import { clickProgram, typerProgram } from './decorators';
import { callOf, enclosing, type Node, parseValidPython, stringOf } from './syntax';

/** A word of a call that the script rejects. */
export interface Rejection {
  /** Its position among the words. */
  readonly index: number;
  readonly kind: 'option' | 'subcommand';
  /** The word, without the `=value` of an option. */
  readonly name: string;
  /** The subcommands before it. */
  readonly path: readonly string[];
  /** What is accepted in its place. */
  readonly accepted: readonly string[];
  /** The option exists, but has to come before the subcommand. */
  readonly belongsEarlier: boolean;
  /** The subcommands that have the option, if it needs one of them before it. */
  readonly owners: readonly string[];
  /** The subcommand that is written as an option, as `sync` is in `--sync`. */
  readonly subcommand?: string;
}

const READERS = { argparse: argparseProgram, click: clickProgram, typer: typerProgram };

/** Whether a script looks at its arguments itself, and does not only count them or hand them on. */
function inspectsArguments(node: Node): boolean {
  if (node.text !== 'argv' || /^(?:ParamList|ImportStatement)$/.test(node.parent!.type)) return false;
  let use = node.type === 'PropertyName' ? node.parent! : node;
  if (/^sys\.argv\[(?:0|1:)\]$/.test(use.parent!.text)) use = use.parent!;
  if (use.text === 'sys.argv[0]') return false;
  return use.parent!.type !== 'ArgList' || !/^(?:len|parse_args|_?main)$/.test(callOf(use.parent!.parent)?.name ?? '');
}

/** A string outside the declarations, such as one in `help_option_names`, may make a word valid in some other way. */
function isLooseString(node: Node): boolean {
  const call = callOf(node.parent?.parent) ?? callOf(enclosing(node, 'Decorator'));
  return !/^(?:add_argument|option|Option)$/.test(call?.name ?? '');
}

/** The start of a function or a class at the top level, with its decorators. */
const DEFINITION = /(?<=\n\r?\n)(?=@|def |async def |class |if __name__)/;

/** What follows in a function once its arguments are parsed. */
const AFTER_PARSING = /(?<=^ {4}\w+ = \w+\.parse_args\(\w*\)\r?\n)[^]*/m;

const BEARS_ON_ARGUMENTS =
  /\bargv\b|argparse|ArgumentParser|\.add_(?:argument|\w*parser)|\.parse_\w*args|\bparser\b[,)]|^@\w+\.(?:command|group|callback)\b|\b(?:click|typer)\b|__main__/m;

/**
 * Parsing is slow, and most of a script has nothing to do with its arguments, so those functions are left out. If that
 * cuts through a string, the rest has syntax errors and the script is not checked.
 */
const relevantPartOf = (text: string): string =>
  // `typer.run` can be given any function.
  text.includes('typer.run(')
    ? text
    : text
        .split(DEFINITION)
        .filter((part) => BEARS_ON_ARGUMENTS.test(part))
        .map((part) => part.replace(AFTER_PARSING, ''))
        .join('');

const readScript = perObject(({ text }: Source): { program?: Program; looseOptions?: ReadonlySet<string> } => {
  const imported = Object.entries(READERS).filter(([library]) =>
    new RegExp(String.raw`^[ \t]*(?:import (?:[\w.]+, *)*|from )${library}\b`, 'm').test(text),
  );
  if (imported.length !== 1 || text.length > LIMITS.scriptChars) return {};
  const module = parseValidPython(relevantPartOf(text));
  if (!module || module.nodes.some(inspectsArguments)) return {};
  const looseOptions = module.nodes.filter((node) => stringOf(node)?.startsWith('-') && isLooseString(node));
  return { program: imported[0]![1](module), looseOptions: new Set(looseOptions.map((node) => stringOf(node)!)) };
});

const OPTION = /^(?:--[a-zA-Z][\w-]*(?==|$)|-[a-zA-Z]$)/;

/** A word that is meant as it is written, and is no placeholder, variable or path. */
const PLAIN_WORD = /^[a-z][a-z\d_-]*$/;

/** Most scripts have no subcommands and spell out each option that they are given, so they need not be parsed. */
function mayReject(text: string, words: readonly string[]): boolean {
  const isSpelledOut = (word: string): boolean => text.includes(`"${word}"`) || text.includes(`'${word}'`);
  const options = words.flatMap((word) => OPTION.exec(word)?.[0] ?? []).filter((word) => !/^(?:-h|--help)$/.test(word));
  if (!options.every(isSpelledOut)) return true;
  const plainWords = words.filter((word) => PLAIN_WORD.test(word));
  if (/add_subparsers|\.group\b|Typer\(/.test(text)) return options.length + plainWords.length > 0;
  return /add_argument\(\s*["']\w+["'][^)]*choices/.test(text) && !plainWords.every(isSpelledOut);
}

function declaredOption({ allowsPrefixes }: Program, { options }: Command, name: string): string | undefined {
  if (options.has(name)) return name;
  return allowsPrefixes && name.startsWith('--')
    ? [...options.keys()].find((each) => each.startsWith(name))
    : undefined;
}

/** The words of a call that the script rejects with a usage error. Empty where that cannot be known. */
export function rejectedWords(script: Source, words: readonly string[]): Rejection[] {
  const { program, looseOptions } = mayReject(script.text, words) ? readScript(script) : {};
  if (!program) return [];
  const rejections: Rejection[] = [];
  const path: string[] = [];
  const earlier: Command[] = [];
  let command = program.root;
  // Whether the next word that is no option must be the command's first argument, and not the value of an option.
  let isAtFirstArgument = true;

  for (let index = 0; index < words.length && !command.isOpen && words[index] !== '--'; index++) {
    const word = words[index]!;
    const name = OPTION.exec(word)?.[0];
    if (name) {
      const choices = command.hasPositionals && isAtFirstArgument ? command.choices : undefined;
      const declared = declaredOption(program, command, name);
      const count = declared === undefined ? undefined : command.options.get(declared);
      if (name === word && count === undefined) isAtFirstArgument = false;
      if (name === word && count === 1 && !words[index + 1]?.startsWith('-')) index++;
      if (declared || [...program.sharedOptions, ...looseOptions!].some((each) => each.startsWith(name))) continue;
      const belongsEarlier = earlier.some(({ options }) => options.has(name));
      const accepted = [...command.options.keys()];
      const owners = [...command.subcommands].filter(([, each]) => each.options.has(name)).map(([owner]) => owner);
      const rejection = { index, kind: 'option', name, path: [...path], accepted, belongsEarlier, owners } as const;
      const subcommands = choices ?? [...command.subcommands.keys()];
      const hasSubcommand = words.slice(index).some((each) => subcommands.includes(each));
      const subcommand = hasSubcommand ? undefined : subcommands.find((each) => word === `--${each}`);
      // The words that follow are meant for that subcommand.
      if (subcommand && !belongsEarlier) return [...rejections, { ...rejection, subcommand }];
      rejections.push(rejection);
      continue;
    }
    const subcommand = command.subcommands.get(word);
    if (subcommand) {
      earlier.push(command);
      path.push(word);
      [command, isAtFirstArgument] = [subcommand, true];
      continue;
    }
    const accepted = command.hasPositionals ? command.choices : [...command.subcommands.keys()];
    if (isAtFirstArgument && PLAIN_WORD.test(word) && accepted?.length && !accepted.includes(word))
      return [
        ...rejections,
        { index, kind: 'subcommand', name: word, path, accepted, belongsEarlier: false, owners: [] },
      ];
    // The word may stand for any of the subcommands, whose options would follow.
    if (command.subcommands.size > 0 && !words.slice(index).some((each) => command.subcommands.has(each))) break;
    isAtFirstArgument = false;
  }
  return rejections;
}
