import { vagueSentences } from '../language/instructions';
import { VAGUE_INSTRUCTION_MESSAGE } from '../lint/rules/vague-instruction';
import type { Finding } from '../text/finding';
import { LIMITS } from '../text/limits';
import { lineAt } from '../text/lines';
import { spanAt } from '../text/span';
import { listOf } from '../text/wording';
import type { Context, Report } from './lint-context';
import { MEMORY_TYPES } from './memory';
import { memoryFaults } from './memory-faults';
import { misplacedLines } from './misplaced-lines';
import { repeatedLines } from './repeated-lines';
import { statementsOf } from './statements';
import { readersOf, ROLES } from './stores';

function reportsFor(context: Context): Report[] {
  const { outheis, own, source } = context;
  const start = lineAt(source.text, 0);
  if (source.failure)
    return [{ rule: 'unreadable-file', span: start, message: 'This file is too large, or cannot be read.' }];
  if (source.encoding !== 'utf-8')
    return [
      {
        rule: 'wrong-encoding',
        span: start,
        message: 'outheis reads this file as UTF-8, which it is not. Save it as UTF-8.',
      },
    ];
  if (readersOf(outheis, own).length === 0) {
    const names = own.store === 'memory' ? MEMORY_TYPES : ['common', ...ROLES];
    const why =
      own.name === 'relay'
        ? 'relay gets no skills. Put these lines into rules/relay.md.'
        : `only ${listOf(names.map((name) => `${name}.md`))} are read here. Rename it.`;
    return own.layer === 'user' && statementsOf(source).length > 0
      ? [{ rule: 'unloaded-file', span: start, message: `No agent loads this file: ${why}` }]
      : [];
  }
  if (own.store === 'memory') return own.name === 'patterns' ? [] : memoryFaults(context);
  const vague = statementsOf(source).flatMap(({ line }) => vagueSentences(line.text, line.start));
  return [
    ...vague.map((span): Report => ({
      rule: 'vague-instruction',
      severity: 'warning',
      span,
      message: VAGUE_INSTRUCTION_MESSAGE,
    })),
    ...misplacedLines(context),
    ...repeatedLines(context),
  ];
}

export function lintStoreFile(context: Context): Finding[] {
  return reportsFor(context)
    .slice(0, LIMITS.findingsPerRule * 4)
    .map((report) => ({
      ...report,
      file: context.own.file,
      span: spanAt(report.span.start, report.span.end - report.span.start),
    }));
}
