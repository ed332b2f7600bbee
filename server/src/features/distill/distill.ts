// Turns corrections into lines for a skill. `wish.ts` reads each sentence, by the word lists of `cues.ts`;
// `relation.ts` compares two of them, and `patterns.ts` finds those that recur. A pattern becomes a proposal only if
// nothing newer speaks against it; otherwise the user is shown both sides as a conflict.
import { unique } from '../../base/collections';
import { lineEndOf } from '../../base/lines';
import { perObject } from '../../base/memo';
import { applyEdits, insert } from '../../base/span';
import { quoted } from '../../base/wording';
import { covers, statementsOf } from '../../hosts/outheis/statements';
import { parseStructure } from '../../markdown/sections';
import type { Source } from '../../platform/source';
import type { WishConflict, Distillation, Proposal } from '../../protocol/distill';
import type { Observation, Utterance } from './observations';
import { oldestFirst, type RecurringWish, patternsIn } from './patterns';
import { isAsBroad, relationOf } from './relation';
import { readWish, sentencesOf, type Wish } from './wish';

/** Where the lessons of one skill go. `known` is all that its agent is told already. */
export interface Destination {
  readonly writable: readonly Source[];
  readonly known: readonly Source[];
  readonly note?: string;
}

const NEW_SECTION = 'Learned from corrections';

const wishesIn = perObject((source: Source) =>
  statementsOf(source).flatMap(({ text }) => sentencesOf(text).map((sentence) => readWish(sentence))),
);

function placeFor({ writable }: Destination, { topic }: Wish): Pick<Proposal, 'file' | 'section'> {
  for (const { file, text } of writable) {
    const section = parseStructure(text).sections.find(
      ({ title, heading }) => heading.depth > 1 && [...readWish(title).topic].some((subject) => topic.has(subject)),
    );
    if (section) return { file, section: section.title };
  }
  return writable[0] ? { file: writable[0].file, section: NEW_SECTION } : {};
}

/**
 * Whether a memory entry can go once the line is written: every part of it agrees with the line, and holds no further.
 */
export function isReplacedBy(line: string, entry: string): boolean {
  const lineWishes = sentencesOf(line).map((sentence) => readWish(sentence));
  const isCovered = (wish: Wish): boolean =>
    lineWishes.some((own) => relationOf(own, wish) === 'agrees' && isAsBroad(own, wish)) &&
    lineWishes.every((own) => ['agrees', 'unrelated'].includes(relationOf(own, wish)));
  const isMentioned = ({ topic }: Wish): boolean =>
    topic.size === 0 || lineWishes.some((own) => [...topic].some((subject) => own.topic.has(subject)));
  const wishes = sentencesOf(entry)
    .map((sentence) => readWish(sentence))
    .filter(({ topic }) => topic.size > 0);
  const parts = entry.split(/[,;]| (?:and|or|but|with|und|oder|aber|mit) /);
  return wishes.length > 0 && wishes.every(isCovered) && parts.every((part) => isMentioned(readWish(part)));
}

const utterancesOf = (observations: readonly Observation[]): Utterance[] =>
  unique(observations.map(({ utterance }) => utterance));

function proposalOf(line: Observation, support: readonly Observation[], destination: Destination): Proposal {
  const { text } = line.wish;
  const utterances = utterancesOf(support);
  const contrary = destination.known
    .flatMap(wishesIn)
    .find(
      (known) =>
        known.isInstruction && relationOf(line.wish, known) === 'opposes' && covers(known.topic, line.wish.topic),
    );
  return {
    text,
    ...placeFor(destination, line.wish),
    skill: line.utterance.skill,
    note:
      destination.note ??
      (contrary && `The agent is also told ${quoted(contrary.text)}. Change that line if it no longer applies.`),
    evidence: utterances.map(({ text }) => text),
    replaces: utterances.flatMap(({ file, entry }) =>
      entry?.line && isReplacedBy(text, entry.text) ? [{ file, text: entry.text }] : [],
    ),
  };
}

/** Whether the agent is told this already, in the line's words or in those that most of its support shares. */
function isKnown(line: Observation, support: readonly Observation[], { known }: Destination): boolean {
  const { topic } = line.wish;
  const common = new Set(
    [...topic].filter((subject) => support.filter(({ wish }) => wish.topic.has(subject)).length * 2 > support.length),
  );
  return known
    .flatMap(wishesIn)
    .some(
      (wish) =>
        relationOf(line.wish, wish) === 'agrees' &&
        (covers(wish.topic, topic) ||
          (common.size > 1 && covers(wish.topic, common)) ||
          ([...topic].every((subject) => wish.topic.has(subject)) && isAsBroad(wish, line.wish))),
    );
}

export function distill(
  observations: readonly Observation[],
  destinationOf: (utterance: Utterance) => Destination,
): Distillation {
  const patterns = patternsIn(observations);
  const undisputed = patterns.filter(({ challenges }) => challenges.length === 0);
  const settled = new Set(undisputed.flatMap(({ support }) => support));
  const challengers = new Set(patterns.flatMap(({ challenges }) => challenges));
  /** The entry that overrules an older pattern stays in the memory. Without it, that pattern would be proposed next. */
  function propose(line: Observation, support: readonly Observation[], destination: Destination): Proposal {
    const proposal = proposalOf(line, support, destination);
    const kept = challengers.has(line) ? line : support.findLast((each) => challengers.has(each));
    return { ...proposal, replaces: proposal.replaces.filter(({ text }) => text !== kept?.utterance.entry?.text) };
  }
  const proposals = undisputed.flatMap(({ line, support }) => {
    const destination = destinationOf(line.utterance);
    return isKnown(line, support, destination) ? [] : [propose(line, support, destination)];
  });

  const shown = new Set<Observation>();
  function conflictOf({ line, support, challenges }: RecurringWish): WishConflict[] {
    const destination = destinationOf(line.utterance);
    const latest = challenges.at(-1)!;
    const isReversed = relationOf(line.wish, latest.wish) === 'opposes' && isAsBroad(latest.wish, line.wish);
    const isAnswered =
      (isReversed && settled.has(latest)) || (latest.wish.isInstruction && isKnown(latest, [latest], destination));
    // Where the order of two patterns is unknown, each challenges the other, and one conflict shows both.
    if (isAnswered || shown.has(line) || (!isReversed && isKnown(line, support, destination))) return [];
    const all = oldestFirst([...support, ...challenges]);
    for (const each of all) shown.add(each);
    const rival = challenges.findLast(({ wish }) => wish.isInstruction);
    const ofRival = rival && challenges.filter(({ wish }) => relationOf(rival.wish, wish) === 'agrees');
    const options = [propose(line, support, destination), ...(rival ? [propose(rival, ofRival!, destination)] : [])];
    return [{ evidence: utterancesOf(all).map(({ text }) => text), options }];
  }
  return { proposals, conflicts: patterns.filter(({ challenges }) => challenges.length > 0).flatMap(conflictOf) };
}

/** The text with the line at the end of its section, which is added if need be. */
export function withLine(text: string, title: string, line: string): string {
  const eol = lineEndOf(text);
  const { sections } = parseStructure(text);
  const index = sections.findIndex((section) => section.title === title);
  if (index < 0) return `${text.trim() ? text.trimEnd() + eol + eol : ''}## ${title}${eol}${eol}- ${line}${eol}`;
  const before = text.slice(0, sections[index + 1]?.start).trimEnd();
  const followsList = /^\s*[-*] /.test(before.slice(before.lastIndexOf('\n') + 1));
  return applyEdits(text, [insert(before.length, `${eol}${followsList ? '' : eol}- ${line}`)]);
}
