#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { version } from '../../../package.json';
import { Refused, UserError } from '../base/errors';
import { printable, printableLines } from '../base/wording';
import { addRestore } from './changes';
import { addCheck } from './check/command';
import { addRules } from './check/rules';
import { addDiff } from './diff';
import { addDistill } from './distill';
import { addEval } from './evals/command';
import { addTrace } from './evals/trace-command';
import { addTry } from './evals/try-command';
import { addUsage } from './evals/usage-command';
import { addLsp } from './lsp';
import { addPreview } from './preview';
import { addSharing } from './sharing';
import { addSplit } from './split';
import { colour, COULD_NOT_RUN, printJson, remark, stderr, stdout } from './terminal';
import { addTree } from './tree/command';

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

const program = new Command('skillwright')
  .configureOutput({ writeOut: (text) => stdout.write(text), writeErr: (text) => stderr.write(text) })
  .description('Checks Agent Skills, shows which of them win, and previews what the model gets.')
  .version(version)
  .exitOverride();
for (const add of [
  addCheck,
  addTree,
  addPreview,
  addSplit,
  addDiff,
  addRules,
  addTry,
  addUsage,
  addTrace,
  addEval,
  addDistill,
  addSharing,
  addRestore,
  addLsp,
])
  add(program);
program.parseAsync().catch(reportFailure);
