// Reads one sentence: what it asks for, what it rules out, and whether it could stand in a skill as an instruction.
import { unique } from '../../base/collections';
import { anyOf } from '../../base/patterns';
import { capitalise } from '../../base/wording';
import {
  type Clause,
  dimensionOf,
  isChoice,
  merged,
  readClause,
  type Stance,
  stanceOn,
  subjectsIn,
  wordsIn,
} from './clause';
import * as cues from './cues';

export interface Wish extends Stance {
  /** The wish alone, without "No, I told you:" or a complaint before it. */
  readonly text: string;
  /**
   * False for a complaint, a question, praise or a withdrawal. Those can confirm or challenge a proposed line, but
   * never become one.
   */
  readonly isInstruction: boolean;
  /** Its verb is one whose meaning is certain. "Nix the emojis" has none, and so must not confirm "Use emojis". */
  readonly isPlain: boolean;
  /** Its clauses that comment on something else: "Write plain text, emojis look silly." */
  readonly asides: readonly Wish[];
  readonly isHedged: boolean;
  readonly subjects: readonly string[];
  readonly topic: ReadonlySet<string>;
}

const LONGEST_SENTENCE = 1000;

/** A full stop after a single letter, a number or a short form ends no sentence, nor does one before an exception. */
const SENTENCE_END =
  /(?<=[.!?])(?<!(?:\b\p{L}|\s\d{1,2}|\betc|\bbzw|\bca|\bvs)\.)\s+(?!(?:except|unless|but|only|außer|aber|nur)\b)/iu;
const CLAUSE_START = anyOf(
  [
    // After punctuation, but German puts a comma into the middle of one thought: "Ich will nicht, dass du …".
    /(?<=[,;:.!]\s|\s[–—-]\s)(?!dass\b|[^,]* zu \S+en\W*$)/,
    /(?=\b(?:(?<!anything )but|because|aber|sondern|weil|denn)\s)/,
    // "And" starts a clause only before a new order, and not in "emojis and bold text".
    /(?=\b(?:and|und) (?:don['’]?t|do not|no|not|never|always|avoid|stop|remove|use|keep|keine?n?|nie|nicht|immer|verwende)\b)/,
  ],
  'i',
);
const PLEASE = /^(?:please|bitte),? /i;

export const sentencesOf = (text: string): string[] => text.replace(cues.LEAD, '').split(SENTENCE_END);

/** What the sentence says about the subject of the one before it. */
function stanceOnPrevious(sentence: string, clauses: readonly Clause[], previous: Wish): Stance[] {
  const own = merged(clauses);
  const object = previous.ruledOut.length > 0 && previous.wanted.length === 0 ? previous.ruledOut : previous.wanted;
  const named = object.length > 0 ? object : previous.subjects;
  if (own.wanted.length + own.ruledOut.length + own.others.length > 0) {
    if (!cues.INSTEAD.test(sentence) || own.wanted.some(isChoice)) return [];
    return [{ wanted: [], ruledOut: previous.wanted, others: [] }];
  }
  return clauses.flatMap(({ refersBack }) => {
    if (!refersBack) return [];
    // After "Keep it short", "Stop that" may as well mean the long answers.
    if (named.some(isChoice)) return { wanted: [], ruledOut: [], others: named };
    return { wanted: refersBack === 'for' ? named : [], ruledOut: refersBack === 'for' ? [] : named, others: [] };
  });
}

function wishOf(text: string, { wanted, ruledOut, others }: Stance, rest: Partial<Wish> = {}): Wish {
  const subjects = unique([...wanted, ...ruledOut, ...others]);
  // "Single quotes, not double quotes" is not against quotes.
  const excluded = ruledOut.filter((subject) => !wanted.includes(subject));
  return {
    text,
    wanted,
    ruledOut: excluded,
    others,
    subjects,
    topic: new Set(subjects.map(dimensionOf)),
    isInstruction: false,
    isPlain: true,
    asides: [],
    ...rest,
    isHedged: cues.HEDGE.test(text.replace(/[.!]$/, '')) || (ruledOut.length > 0 && excluded.length === 0),
  };
}

/** `previous` is what the user said just before, which words such as "that" and "instead" refer to. */
export function readWish(written: string, previous?: Wish): Wish {
  const sentence = written
    .slice(0, LONGEST_SENTENCE)
    .replace(cues.LEAD, '')
    .replace(cues.POLITE_REQUEST, '$1')
    .replace(PLEASE, '');
  const isQuestion = /\?[!?]*$/.test(sentence);
  const parts = sentence.split(CLAUSE_START);
  const clauses = parts.map((part, index) => readClause(part, isQuestion, index === parts.length - 1));

  const withdrawal = !cues.REMINDER.test(sentence) && cues.WITHDRAWAL.exec(sentence);
  if (withdrawal) {
    const named = subjectsIn(wordsIn(sentence.toLowerCase().replace(withdrawal[0], '')));
    return wishOf(sentence, {
      wanted: [],
      ruledOut: [],
      others: named.length > 0 ? named : (previous?.subjects ?? []),
    });
  }

  const orders = clauses.filter(({ kind }) => kind === 'order');
  const implied = previous ? stanceOnPrevious(sentence, clauses, previous) : [];
  // In "Emojis, no thanks" and "I liked emojis, but not any more", the end overturns the start.
  if (clauses.length > 1 && clauses.at(-1)!.refersBack === 'against' && merged(clauses).ruledOut.length === 0)
    return wishOf(sentence, stanceOn(sentence.toLowerCase(), undefined));
  if (orders.length === 0) return wishOf(sentence, merged([...clauses, ...implied]));

  // A remark before the order is its occasion, and one after it is its reason. Neither changes what is ordered.
  const start = clauses.findIndex(({ kind }) => kind !== 'remark');
  const text = capitalise(parts.slice(start).join('').replace(cues.CONJUNCTION, '').replace(PLEASE, ''));
  const stance = merged([...clauses.filter(({ kind }) => kind !== 'remark'), ...implied]);
  const isInstruction =
    stance.wanted.length + stance.ruledOut.length > 0 &&
    !orders.every(({ isFragment }) => isFragment) &&
    wordsIn(text).length > 1 &&
    written.length <= LONGEST_SENTENCE;
  const { topic } = wishOf(text, stance);
  const asides = clauses
    .flatMap((clause, index) => (clause.kind === 'remark' ? wishOf(parts[index]!, clause) : []))
    .filter((aside) => aside.topic.size > 0 && ![...aside.topic].some((subject) => topic.has(subject)));
  return wishOf(text, stance, { isInstruction, isPlain: orders[0]!.isPlain, asides });
}
