import type { Command } from 'commander';
import { compareWithRevision, type RevisionComparison } from '../../api';
import { exitCodeOf } from '../check/formats';
import { printAnnotations } from '../check/github';
import { addCommand } from '../options';
import { openSession } from '../session';
import { printJson } from '../terminal';
import { agentViewOf, type ViewFlags } from '../views';
import { printMarkdown } from './markdown';
import { printText } from './text';

const FORMATS = {
  text: printText,
  json: (comparison: RevisionComparison): void =>
    printJson({ ...comparison, report: undefined, oldFindings: undefined, newFindings: comparison.report.diagnostics }),
  markdown: printMarkdown,
  github: ({ report, oldFindings }: RevisionComparison): void => printAnnotations(report, oldFindings),
};

interface DiffFlags extends ViewFlags {
  readonly format: keyof typeof FORMATS;
  readonly base: string;
  readonly strict?: boolean;
}

async function diff(flags: DiffFlags): Promise<void> {
  const comparison = await compareWithRevision(agentViewOf(openSession(flags), flags), flags.base, flags.asInstalled);
  await FORMATS[flags.format](comparison);
  process.exitCode = exitCodeOf(comparison.report, flags.strict);
}

export function addDiff(program: Command): void {
  const summary = 'show what changed for the model since a git revision';
  addCommand(program, 'diff', summary, Object.keys(FORMATS))
    .option('--base <revision>', 'the revision to compare with, such as origin/main', 'HEAD')
    .option('--strict', 'also fail on new warnings')
    .action(diff);
}
