import type { Command } from 'commander';
import { tracesOf, traceText } from '../../api';
import { maskJson } from '../../base/secrets';
import { addCommand, type CommonFlags } from '../options';
import { print, printJson } from '../terminal';

export function addTrace(program: Command): void {
  addCommand(
    program,
    'trace <sources...>',
    'show the prompts, tool calls and skills in a trace file, langfuse:ID, langsmith:ID or a URL',
  ).action(async (sources: string[], { format }: CommonFlags) => {
    const traces = maskJson(await tracesOf(sources, process.env));
    if (format === 'json') printJson({ traces });
    else
      print(
        traces.map((trace, index) => `Turn ${index + 1}\n${traceText(trace)}`).join('\n\n') ||
          'The trace contains no user turn.',
      );
  });
}
