import { Command, CommanderError } from 'commander';
import { version } from '../../../package.json';
import { Refused, UserError } from '../base/errors';
import { printable, printableLines } from '../base/wording';
import { addHelp } from './help';
import { colour, COULD_NOT_RUN, printJson, remark, stderr, stdout } from './terminal';

function describeFailure(error: unknown): string {
  if (error instanceof UserError) return error.message;
  if (error instanceof Error && 'syscall' in error) return printable(error.message);
  return printableLines(String(error instanceof Error ? error.stack : error));
}

function reportFailure(error: unknown): void {
  if (error instanceof CommanderError) {
    // It has printed its message.
    process.exitCode = error.exitCode === 0 ? 0 : COULD_NOT_RUN;
  } else if (error instanceof Refused) {
    process.exitCode = 1;
    if (/--format[ =]json/.test(process.argv.join(' '))) printJson({ refused: true, message: error.message });
    remark(printableLines(error.message));
  } else {
    process.exitCode = COULD_NOT_RUN;
    remark(`${colour.red('error:')} ${describeFailure(error)}`);
  }
}

/** Parses the arguments of this process, and runs the command that they name. */
export function runProgram(commands: readonly ((program: Command) => void)[]): void {
  const program = new Command('skillwright')
    .configureOutput({ writeOut: (text) => stdout.write(text), writeErr: (text) => stderr.write(text) })
    .description('Finds problems in Agent Skills, shows which skills load, and previews what the model gets.')
    .version(version)
    .exitOverride();
  for (const add of commands) add(program);
  addHelp(program);
  program.parseAsync().catch(reportFailure);
}
