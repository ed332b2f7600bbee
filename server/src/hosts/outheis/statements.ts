import { type Line, linesOf } from '../../base/lines';
import { perObject } from '../../base/memo';
import { type Span, spanAt, spanHolding } from '../../base/span';
import { parseBlocks } from '../../markdown/blocks';
import type { Source } from '../../platform/source';
import { possibleLanguages } from '../../prose/detect';
import { statementOf } from '../../prose/instructions';
import { english } from '../../prose/languages/english';
import { knownSubjectOf } from '../../prose/synonyms';
import { termsOf } from '../../prose/terms';

/** A line of prose or a list item, without its marker. */
export interface Statement extends Span {
  readonly text: string;
  readonly line: Line;
}

export const statementsOf = perObject(({ text }: Source): Statement[] => {
  const codeBlocks = parseBlocks(text).filter(({ kind }) => kind === 'fence');
  return linesOf(text).flatMap((line) => {
    const { text: content, offset } = statementOf(line.text);
    const isProse = /\p{L}/u.test(content) && !/^[#|]/.test(content) && !spanHolding(codeBlocks, line.start);
    return isProse ? [{ ...spanAt(line.start + offset, content.length), text: content, line }] : [];
  });
});

/** Words that express a preference without saying what it is about. */
const PREFERENCE_WORDS = new Set(
  `user users prefer prefers preferred preference want wants wanted like likes use uses using used always never please should give keep write writes
  make asked asks said says told corrected correction instead rather again don stop remember explicitly show put mentioned just also need needs now
  nutzer benutzer bevorzugt möchte will bitte immer nie niemals nein verwende nutze schreib schreibe schreiben statt sollen gib halte`.split(
    /\s+/,
  ),
);

/** "Short" and "long" are one topic, and so are all the words for an answer. */
const topicWordOf = (word: string): string | undefined =>
  /^(?:answers?|repl(?:y|ies)|responses?|respond|antwort(?:en?)?)$/.test(word)
    ? 'answer'
    : knownSubjectOf(word)?.replace(/^length=.*/, 'length');

/** What a line is about, as a set of stems. A format such as DD.MM.YYYY is one of them. */
export function topicOf(text: string): ReadonlySet<string> {
  const FORMAT = /\b\w{1,4}(?:[./:-]\w{1,4}){2}\b|\b\d+\b/g;
  const clipped = text.slice(0, 1000);
  const [language = english] = possibleLanguages(clipped);
  const words = termsOf(clipped.replace(FORMAT, ' '), language).filter(({ word }) => !PREFERENCE_WORDS.has(word));
  return new Set([
    ...(clipped.toLowerCase().match(FORMAT) ?? []),
    ...words.map(({ word, stem }) => topicWordOf(word) ?? stem),
  ]);
}

const sharedCount = (a: ReadonlySet<string>, b: ReadonlySet<string>): number =>
  [...a].filter((stem) => b.has(stem)).length;

export function isSimilar(a: ReadonlySet<string>, b: ReadonlySet<string>): boolean {
  const shared = sharedCount(a, b);
  return (
    shared >= Math.min(2, a.size, b.size) &&
    shared > 0 &&
    shared * 2 >= Math.min(a.size, b.size) &&
    shared * 4 >= Math.max(a.size, b.size)
  );
}

/** Whether `known` says nearly all that `topic` does. */
export const covers = (known: ReadonlySet<string>, topic: ReadonlySet<string>): boolean =>
  topic.size > 0 && sharedCount(known, topic) >= Math.max(Math.min(2, known.size), topic.size * 0.75);

export const topicsOf = perObject((source: Source) =>
  statementsOf(source).map((statement) => ({ statement, topic: topicOf(statement.text) })),
);
