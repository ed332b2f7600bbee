import type { Command } from 'commander';
import { traceText } from '../evals/trace-text';
import { timeOf, type Trace } from '../evals/traces/trace';
import { readTraces } from '../node/services/access';
import { addCommand, type CommonFlags } from './options';
import { print, printJson } from './terminal';

/** In time order, where all of them have a time. */
export async function tracesOf(sources: readonly string[]): Promise<(Trace & { origin: string })[]> {
  let traces: (Trace & { origin: string })[] = [];
  for (const source of sources) traces = traces.concat(await readTraces(source, process.env));
  return traces.every(({ time }) => time) ? traces.sort((a, b) => timeOf(a.time)! - timeOf(b.time)!) : traces;
}

export function addTrace(program: Command): void {
  addCommand(
    program,
    'trace <sources...>',
    'show the turns in trace files, or in langfuse:ID, langsmith:ID or a URL',
  ).action(async (sources: string[], { format }: CommonFlags) => {
    const traces = await tracesOf(sources);
    if (format === 'json') printJson({ traces });
    else
      print(
        traces.map((trace, index) => `Turn ${index + 1}\n${traceText(trace)}`).join('\n\n') ||
          'There is no turn of a user in it.',
      );
  });
}
