import { removalOf } from '../../../base/lines';
import { defineRule } from '../../../lint/rule';
import { statementsOf } from '../statements';
import { filesFor, readersOf, type StoreFile } from '../stores';
import type { StoreContext } from './context';

/** The skills and rules that every reader of this file gets before it. */
function earlierFiles({ outheis, own }: StoreContext): StoreFile[] {
  const lists = readersOf(outheis, own).map((role) => [
    ...filesFor(outheis, role, 'skills'),
    ...filesFor(outheis, role, 'rules'),
  ]);
  const before = lists.map((list) =>
    list.filter(
      (other, index) =>
        other !== own && (other.layer === own.layer ? index < list.indexOf(own) : other.layer === 'system'),
    ),
  );
  return (before[0] ?? []).filter((other) => before.every((list) => list.includes(other)));
}

const wordsOnly = (text: string): string =>
  text
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();

export const repeatedLine = defineRule<StoreContext>({
  id: 'repeated-line',
  severity: 'info',
  why: "outheis appends the user's files to the system files, so a line that is in both reaches the model twice.",
  check(context) {
    const { files, source, show, own, report } = context;
    const fileOfLine = new Map<string, string>();
    for (const { file } of earlierFiles(context))
      for (const { text } of statementsOf(files.source(file))) fileOfLine.set(wordsOnly(text), file);

    for (const statement of statementsOf(source)) {
      const isSentence = statement.text.split(' ').length > 2 && !statement.text.endsWith(':');
      const file = fileOfLine.get(wordsOnly(statement.text));
      if (!isSentence || !file) continue;
      report(statement, `The line is also in ${show(file)}, so the agent gets it twice. Remove it here.`, {
        fixes:
          own.layer === 'user' ? [{ title: 'Remove this line', edits: [removalOf(source.text, statement.line)] }] : [],
        related: [{ file, message: 'The same line' }],
      });
    }
  },
});
