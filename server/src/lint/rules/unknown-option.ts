import { groupBy } from '../../base/collections';
import { LIMITS } from '../../base/limits';
import { anyOf } from '../../base/patterns';
import { replace, type Span, spanAt } from '../../base/span';
import { isOnlyNearMiss, listOf, nearMiss, sameProblemIn } from '../../base/wording';
import { type Rejection, rejectedWords } from '../../python/command-line';
import { classify } from '../../references/classify';
import type { Document, ResolvedPath } from '../../references/model';
import type { ReferenceContext } from '../context';
import { isUsedOrShown } from '../path-findings';
import { defineRule } from '../rule';

/** A skill's commands hold placeholders such as `<file>` and `[--all]`, which a shell's parser would misread. */
const WORD_PART = anyOf([
  /"(?:[^"\\`]|\\[^])*"|'[^'`]*'/,
  /<[^<>\s][^<>\n]*>|\$\{[^{}\n]*\}|\{+[^{}\n]*\}+/, // a placeholder or a variable
  /\$\([^()\n]*\)/,
  /[^\s"'`|;&<>()#\\]/,
]);

/** The next word of the same command, which may be on the next line after a backslash. */
const NEXT_WORD = new RegExp(String.raw`(?:[ \t]|\\\r?\n)+\[*((?:${WORD_PART.source})+)`, 'y');

/** The words that follow a script's path, up to the end of its command. */
function wordsAfter(text: string, offset: number): { word: string; start: number }[] {
  const rest = text.slice(offset, offset + LIMITS.commandChars);
  const words = [];
  NEXT_WORD.lastIndex = /^["']/.test(rest) ? 1 : 0;
  for (let match; (match = NEXT_WORD.exec(rest));)
    words.push({ word: match[1]!.replace(/\]+$/, ''), start: offset + NEXT_WORD.lastIndex - match[1]!.length });
  return words;
}

interface BadCall extends Rejection {
  readonly script: string;
  readonly span: Span;
  /** In a hook the command is a string with escapes, so the finding is on the script's path and has no fix. */
  readonly isOnWord: boolean;
}

function badCallsAt({ files }: ReferenceContext, document: Document, reference: ResolvedPath): BadCall[] {
  const { target: script, command, within, start, end } = reference;
  if (!script?.endsWith('.py')) return [];
  const isOnWord = !(within && command);
  const words = isOnWord ? wordsAfter(document.text, end) : wordsAfter(command.text, command.offset + end - start);
  const rejections = rejectedWords(
    files.source(script),
    words.map(({ word }) => word),
  );
  if (rejections.length === 0 || !isUsedOrShown(files, document, reference)) return [];
  const { runner, place } = classify(files, document, reference);
  // Without an interpreter, a line in a block may be an entry in a list of files, followed by its description.
  const mayBeListing = runner === '' && place === 'shell-block';
  return rejections
    .filter(({ kind }) => runner !== undefined && (kind === 'option' || !mayBeListing))
    .map((each) => ({
      ...each,
      script,
      isOnWord,
      span: isOnWord ? spanAt(words[each.index]!.start, each.name.length) : reference,
    }));
}

const MOST_LISTED = 8;

function adviceFor({ accepted, belongsEarlier, owners, path, subcommand }: BadCall, meant: string | undefined): string {
  if (subcommand) return `Did you mean the subcommand "${subcommand}", without dashes?`;
  if (belongsEarlier) return `Put it before "${path.at(-1)}".`;
  if (owners.length > 0) return `Put it after the subcommand ${listOf(owners.slice(0, 3), 'or')}.`;
  if (meant) return `Did you mean "${meant}"?`;
  const own = accepted.filter((name) => !/^(?:-.|--help|--\w+-completion)$/.test(name));
  if (own.length === 0) return 'Remove it, or add it to the script.';
  return `The script accepts ${listOf(own.length > MOST_LISTED ? [...own.slice(0, MOST_LISTED), 'more'] : own)}.`;
}

export const unknownOption = defineRule<ReferenceContext>({
  id: 'unknown-option',
  severity: 'warning',
  why:
    'A command passes an option or a subcommand that its Python script does not declare, so the script stops with a ' +
    'usage error.',
  check(context) {
    const { document, files, report } = context;
    const calls = document.paths.flatMap((reference) => badCallsAt(context, document, reference));
    for (const same of groupBy(calls, ({ script, name }) => `${script} ${name}`).values()) {
      const first = same[0]!;
      const { script, path, kind, name, accepted, belongsEarlier, owners, subcommand } = first;
      const meant = subcommand ?? (belongsEarlier || owners.length > 0 ? undefined : nearMiss(name, accepted));
      const edits = same.flatMap((each) =>
        meant && each.isOnWord && [...each.accepted, each.subcommand].includes(meant) ? replace(each.span, meant) : [],
      );
      const called = [files.path.basename(script), ...path].join(' ');
      report(
        first.span,
        `"${called}" has no ${kind} "${name}", so it stops with a usage error. ${adviceFor(first, meant)}${sameProblemIn(same, 'command')}`,
        {
          related: [{ file: script, message: 'The script' }],
          fixes:
            edits.length > 0
              ? [{ title: `Change to ${meant}`, likely: isOnlyNearMiss(name, meant!, accepted), edits }]
              : [],
        },
      );
    }
  },
});
