import type { Command } from 'commander';
import { addCommand, optionsOf, type CommonFlags } from './options';
import { fromHere } from './paths';

export function addLsp(program: Command): void {
  addCommand(program, 'lsp', 'start the language server, for any editor')
    .option('--stdio', 'communicate over standard input and output (the default)')
    .option('--clientProcessId <id>', 'exit when this process exits')
    .action(async (flags: CommonFlags) => {
      const { serve } = await import('../lsp/serve');
      serve({ ...optionsOf(flags), project: flags.project && fromHere(flags.project) });
    });
}
