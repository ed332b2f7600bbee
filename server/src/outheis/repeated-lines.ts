import { removalOf } from '../text/lines';
import type { Context, Report } from './lint-context';
import { statementsOf } from './statements';
import { filesFor, readersOf, type StoreFile } from './stores';

/** The skills and rules that every reader of this file gets before it. */
function earlierFiles({ outheis, own }: Context): StoreFile[] {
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

export function repeatedLines(context: Context): Report[] {
  const { files, source, show, own } = context;
  const plain = (text: string): string =>
    text
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, ' ')
      .trim();
  const known = new Map(
    earlierFiles(context).flatMap(({ file }) =>
      statementsOf(files.source(file)).map(({ text }) => [plain(text), file] as const),
    ),
  );
  return statementsOf(source).flatMap((span): Report[] => {
    const file = span.text.split(' ').length > 2 && !span.text.endsWith(':') && known.get(plain(span.text));
    const fixes =
      own.layer === 'user' ? [{ title: 'Remove this line', edits: [removalOf(source.text, span.line)] }] : [];
    return file
      ? [
          {
            rule: 'repeated-line',
            span,
            message: `The agent gets this line twice: ${show(file)} has it too.`,
            fixes,
            related: [{ file, message: 'The same line' }],
          },
        ]
      : [];
  });
}
