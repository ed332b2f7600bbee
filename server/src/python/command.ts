/** What a script, or one of its subcommands, accepts. */
export interface Command {
  /** Each option with the number of values that it takes, which is undefined if that varies or is not known. */
  readonly options: Map<string, number | undefined>;
  readonly subcommands: Map<string, Command>;
  /** It has options or subcommands that could not be read, so no word is sure to be wrong. */
  isOpen: boolean;
  /** Other arguments may come before the subcommand. */
  hasPositionals: boolean;
  /** The only values that its first argument may have. */
  choices?: readonly string[];
}

export interface Program {
  readonly root: Command;
  /** A long option may be shortened to any unique prefix. */
  readonly allowsPrefixes: boolean;
  /** Options that some command has, though it is not known which. */
  readonly sharedOptions: ReadonlySet<string>;
}

export const newCommand = (...flags: readonly string[]): Command => ({
  options: new Map(flags.map((flag) => [flag, 0])),
  subcommands: new Map(),
  isOpen: false,
  hasPositionals: false,
});
