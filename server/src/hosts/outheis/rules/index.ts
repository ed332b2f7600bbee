import type { Finding } from '../../../base/finding';
import { lineAt } from '../../../base/lines';
import { defineRule, type Rule, type RuleFacts, runRules } from '../../../lint/rule';
import { unreadableFile } from '../../../lint/rules/unreadable-file';
import { VAGUE_INSTRUCTION_MESSAGE, vagueInstruction } from '../../../lint/rules/vague-instruction';
import { wrongEncoding } from '../../../lint/rules/wrong-encoding';
import { vagueSentences } from '../../../prose/instructions';
import { statementsOf } from '../statements';
import { readersOf } from '../stores';
import type { StoreContext } from './context';
import { coveredMemory, skippedMemoryLine } from './memory';
import { bareFact, disguisedRule } from './misplaced-lines';
import { repeatedLine } from './repeated-lines';
import { unloadedFile } from './unloaded-file';

const unreadableStoreFile = defineRule<StoreContext>({
  ...unreadableFile,
  check: ({ source, report }) => report(lineAt(source.text, 0), 'The file is too large, or cannot be read.'),
});

const wrongStoreEncoding = defineRule<StoreContext>({
  ...wrongEncoding,
  check: ({ source, report }) =>
    report(lineAt(source.text, 0), 'The file is not UTF-8, but outheis reads it as UTF-8. Save it as UTF-8.'),
});

const vagueStatement = defineRule<StoreContext>({
  ...vagueInstruction,
  check({ source, report }) {
    const vague = statementsOf(source).flatMap(({ line }) => vagueSentences(line.text, line.start));
    for (const span of vague) report(span, VAGUE_INSTRUCTION_MESSAGE, { severity: 'warning' });
  },
});

export const OUTHEIS_RULES: readonly RuleFacts[] = [
  disguisedRule,
  bareFact,
  repeatedLine,
  coveredMemory,
  unloadedFile,
  skippedMemoryLine,
];

function rulesFor({ outheis, own, source }: StoreContext): Rule<StoreContext>[] {
  if (source.failure) return [unreadableStoreFile];
  if (source.encoding !== 'utf-8') return [wrongStoreEncoding];
  if (readersOf(outheis, own).length === 0) return [unloadedFile];
  if (own.store === 'skills') return [vagueStatement, disguisedRule, bareFact, repeatedLine];
  if (own.store === 'rules') return [vagueStatement, repeatedLine];
  return own.name === 'patterns' ? [] : [coveredMemory, skippedMemoryLine];
}

export const checkStoreFile = (context: StoreContext): Finding[] =>
  runRules(rulesFor(context), context.own.file, context);
