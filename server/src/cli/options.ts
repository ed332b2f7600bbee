import { type Command, Help, type HelpConfiguration, InvalidArgumentError, Option } from 'commander';
import { FALLBACK_AGENT, HOSTS } from '../api';
import type { Options } from '../protocol/common';
import { fromHere } from './paths';

export interface CommonFlags extends Omit<Options, 'pluginDirs' | 'addDirs'> {
  readonly project?: string;
  readonly pluginDir?: string[];
  readonly addDir?: string[];
  readonly format: string;
}

export function positiveNumber(text: string): number {
  if (!(Number(text) > 0) || !Number.isFinite(Number(text)))
    throw new InvalidArgumentError('It must be a number above 0.');
  return Number(text);
}

export function wholeNumber(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number above 0.');
  return Number(text);
}

/** Also as the output spells it: 200k, 1M, 5,000. */
export function tokenCount(text: string): number {
  const [, digits, unit] = /^(\d+(?:\.\d+)?)([km])$/i.exec(text) ?? [];
  if (!unit) return wholeNumber(text.replace(/(?<=\d)[,_](?=\d{3}(?!\d))/g, ''));
  return wholeNumber(String(Math.round(Number(digits) * (unit.toLowerCase() === 'k' ? 1e3 : 1e6))));
}

export const repeatable = (value: string, earlier: string[] = []): string[] => [...earlier, value];

const COMMON_GROUP = 'Common options:';

/** Lists a command's own options before the common ones, although those are added first. */
const OWN_OPTIONS_FIRST: HelpConfiguration = {
  groupItems(...args) {
    const groups = [...new Help().groupItems(...args)];
    return new Map(groups.sort(([a], [b]) => Number(a === COMMON_GROUP) - Number(b === COMMON_GROUP)));
  },
};

/** Adds a command with the options that all commands have. */
export function addCommand(parent: Command, signature: string, summary: string, formats = ['text', 'json']): Command {
  return parent
    .command(signature)
    .description(summary)
    .configureHelp(OWN_OPTIONS_FIRST)
    .optionsGroup(COMMON_GROUP)
    .option('--project <dir>', 'the folder in which the agent is started (default: the current folder)')
    .option('--home <dir>', 'the home folder, which holds personal skills and settings')
    .option('--managed-dir <dir>', 'the folder that holds enterprise skills and settings')
    .option('--plugin-dir <dir>', `a plugin to load, as in ${FALLBACK_AGENT.name}; repeatable`, repeatable)
    .option('--add-dir <dir>', `an additional working folder, as in ${FALLBACK_AGENT.name}; repeatable`, repeatable)
    .option('--outheis-dir <dir>', "the folder of outheis's Python package")
    .addOption(
      new Option(
        '--target <target>',
        'the agent to use, or "spec" for the portable format (default: the agents that the project uses)',
      ).choices(HOSTS.map(({ id }) => id)),
    )
    .option('--as-installed', "show only what users get when they install this repository's plugins or skills")
    .option(
      '--context-window <tokens>',
      "the model's context window, which sets the listing's budget (default: 1M)",
      tokenCount,
    )
    .addOption(
      new Option('--tokenizer <generation>', 'the tokenizer for token estimates (default: new)').choices([
        'new',
        'old',
      ]),
    )
    .addOption(new Option('--format <format>', 'the output format').choices(formats).default('text'))
    .optionsGroup('Options:');
}

/** Paths on the command line count from the current folder. */
export const optionsOf = (flags: CommonFlags): Options => ({
  ...flags,
  home: flags.home && fromHere(flags.home),
  managedDir: flags.managedDir && fromHere(flags.managedDir),
  outheisDir: flags.outheisDir && fromHere(flags.outheisDir),
  pluginDirs: flags.pluginDir?.map(fromHere),
  addDirs: flags.addDir?.map(fromHere),
});
