import type { Command } from 'commander';
import type * as Server from '../lsp/main';
import { addCommand, type CommonFlags, optionsOf } from './options';
import { fromHere } from './paths';

export function addLsp(program: Command): void {
  addCommand(program, 'lsp', 'start the language server, for any editor')
    .option('--stdio', 'talk over standard input and output (the default)')
    .option('--clientProcessId <id>', 'end when this process ends')
    .action((flags: CommonFlags) => {
      // The server is a bundle of its own, so that the other commands need not load it.
      const server = module.require('./server.js') as typeof Server;
      server.serve({ ...optionsOf(flags), project: flags.project && fromHere(flags.project) });
    });
}
