import { Command, CommanderError } from 'commander';
import { version } from '../../../package.json';
import { Refused, UserError } from '../text/values';
import { printable } from '../text/wording';
import { addCheck } from './check';
import { addLsp } from './lsp';
import { COULD_NOT_RUN, stderr, stdout } from './output';
import { addPreview } from './preview';
import { addRules } from './rules';
import { colour, printJson, remark } from './terminal';
import { addTree } from './tree';

/** Runs the command line with the everyday commands and any `further` ones. */
export function runProgram(further: readonly ((program: Command) => void)[] = []): void {
  const program = new Command('skillwright')
    .configureOutput({ writeOut: (text) => stdout.write(text), writeErr: (text) => stderr.write(text) })
    .description('Checks Agent Skills, shows which of them win, and previews what the model gets.')
    .version(version)
    .exitOverride();
  for (const add of [addCheck, addTree, addPreview, addRules, ...further, addLsp]) add(program);

  program.parseAsync().catch((error: unknown) => {
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : COULD_NOT_RUN;
    if (error instanceof CommanderError) return; // it has printed its message
    if (error instanceof Refused) {
      process.exitCode = 1;
      if (/--format[ =]json/.test(process.argv.join(' '))) printJson({ refused: true, message: error.message });
      return remark(printable(error.message));
    }
    const isExpected = error instanceof UserError || (error instanceof Error && 'syscall' in error);
    remark(
      `${colour.red('error:')} ${printable(isExpected ? error.message : String(error instanceof Error ? error.stack : error))}`,
    );
  });
}
