// Finds the wishes that recur, and tests each against everything else that the user has said on its subject.
import { groupBy, sum, unique } from '../../base/collections';
import { isSimilar } from '../../hosts/outheis/statements';
import { wordsIn } from './clause';
import { ACTIONS } from './cues';
import { isBefore, type Observation, PATTERN, WEIGHTS } from './observations';
import { relationOf } from './relation';

export interface RecurringWish {
  /** The clearest of the instructions that the user gave. */
  readonly line: Observation;
  /** What agrees with the line, oldest first. */
  readonly support: readonly Observation[];
  /** What speaks against the line or may do so, and is not known to be older than it. */
  readonly challenges: readonly Observation[];
}

/** These bound the comparisons that one observation costs, so that time grows in step with the memory. */
const GROUPS_PER_SUBJECT = 30;
const SAMPLE_OF_GROUP = 12;

/** How many subjects of its own an ordinary prompt may have, and still be taken for a word on the line's subject. */
const MOST_OTHER_SUBJECTS = { order: 3, question: 1, other: 2 };

const agree = ({ wish: a }: Observation, { wish: b }: Observation): boolean =>
  isSimilar(a.topic, b.topic) && relationOf(a, b) === 'agrees';

/**
 * An observation joins the group in which most agree with it, if that is at least a third, so that no chain joins two
 * subjects.
 */
function clusters(observations: readonly Observation[]): Observation[][] {
  const groups = new Set<Observation[]>();
  const groupsBySubject = new Map<string, Observation[][]>();
  function join(group: Observation[], each: Observation): void {
    groups.add(group);
    group.push(each);
    for (const subject of each.wish.topic) {
      const others = (groupsBySubject.get(subject) ?? []).filter((other) => other !== group);
      groupsBySubject.set(subject, [...others, group].slice(-GROUPS_PER_SUBJECT));
    }
  }
  for (const each of observations) {
    const fit = (group: Observation[]): number =>
      group.slice(0, SAMPLE_OF_GROUP).filter((member) => agree(member, each)).length /
      Math.min(SAMPLE_OF_GROUP, group.length);
    const near = unique([...each.wish.topic].flatMap((subject) => groupsBySubject.get(subject) ?? []));
    const fitting = near.filter((group) => groups.has(group) && fit(group) >= 1 / 3);
    const [best = [], ...others] = fitting.sort((a, b) => fit(b) - fit(a));
    join(best, each);
    // It may be what links two lone wordings.
    for (const lone of others.filter((group) => group.length === 1)) {
      groups.delete(lone);
      join(best, lone[0]!);
    }
  }
  return [...groups];
}

/** The wording that shares most with the others, is an order and not a report, and was the user's own. */
function clearest(instructions: readonly Observation[]): Observation {
  const uses = groupBy(
    instructions.flatMap(({ wish }) => [...wish.topic]),
    (subject) => subject,
  );
  const repeats = groupBy(instructions, ({ wish }) => wish.text);
  const score = ({ wish: { topic, text }, weight }: Observation): number =>
    sum([...topic].map((subject) => uses.get(subject)!.length)) / instructions.length -
    topic.size / 2 +
    repeats.get(text)!.length / instructions.length +
    weight / 2 -
    (/^(?:the |der )?(?:user|nutzer|i|ich|you|prefers|wants|likes)\b|\b(?:again|wieder|it|them)\b/i.test(text)
      ? 1
      : 0) -
    text.length / 200;
  return instructions.reduce((best, each) => (score(each) > score(best) ? each : best));
}

/** An utterance counts once, however many of its sentences say the same. */
const weightOf = (observations: readonly Observation[]): number =>
  sum(
    [...groupBy(observations, ({ utterance }) => utterance).values()].map((own) =>
      Math.max(...own.map(({ weight }) => weight)),
    ),
  );

const recurs = (group: readonly Observation[]): boolean =>
  weightOf(group) >= PATTERN && group.some(({ weight }) => weight > WEIGHTS.inPassing);

/** Filters out what only happens to use the line's words, and what was said while another skill was at work. */
function bearsOn(line: Observation, { wish, utterance, weight }: Observation): boolean {
  const { skill } = line.utterance;
  if (skill && utterance.skill && skill !== utterance.skill) return false;
  const isDirected = wish.wanted.length + wish.ruledOut.length > 0;
  if (weight > 0) return isDirected || weight > WEIGHTS.inPassing;
  if (wish.ruledOut.some((subject) => line.wish.wanted.includes(subject))) return true;
  const otherSubjects = [...wish.topic].filter((subject) => !line.wish.topic.has(subject)).length;
  if (wish.text.endsWith('?')) return otherSubjects <= MOST_OTHER_SUBJECTS.question;
  const kind = wish.isInstruction && wish.isPlain ? 'order' : 'other';
  // "Push it" is a task, and no change of mind about "Never push to main".
  const isTask =
    otherSubjects === 0 &&
    wish.topic.size < line.wish.topic.size &&
    ACTIONS.has(wordsIn(wish.text.toLowerCase())[0] ?? '');
  return otherSubjects <= MOST_OTHER_SUBJECTS[kind] && !isTask;
}

/** Undated observations keep their order, after the dated ones. */
export const oldestFirst = (observations: readonly Observation[]): Observation[] => {
  const timeOf = ({ utterance }: Observation): number => utterance.time?.from ?? Number.MAX_SAFE_INTEGER;
  return observations.toSorted(
    (a, b) => timeOf(a) - timeOf(b) || (a.utterance.file === b.utterance.file ? a.position - b.position : 0),
  );
};

/** The heaviest first. */
export function patternsIn(observations: readonly Observation[]): RecurringWish[] {
  const bySubject = groupBy(
    observations.flatMap((each) => [...each.wish.topic].map((subject) => ({ subject, each }))),
    ({ subject }) => subject,
  );
  const against = (line: Observation): Observation[] =>
    unique([...line.wish.topic].flatMap((subject) => bySubject.get(subject)!.map(({ each }) => each))).filter(
      (other) => bearsOn(line, other) && ['opposes', 'unclear'].includes(relationOf(line.wish, other.wish)),
    );

  function patternOf(group: readonly Observation[]): RecurringWish[] {
    const instructions = group.filter(({ wish }) => wish.isInstruction);
    if (instructions.length === 0) return [];
    // After a change of mind, only a wording from after it can be the line: an older one may go further.
    const objections = against(clearest(instructions));
    const current = instructions.filter((each) => objections.every((objection) => isBefore(objection, each)));
    const line = clearest(current.length > 0 ? current : instructions);
    const support = oldestFirst(group.filter(({ wish }) => relationOf(line.wish, wish) === 'agrees'));
    const repeats = support.filter(({ wish }) => wish.text === line.wish.text).reverse();
    const challenges = against(line).filter((other) => !repeats.some((repeat) => isBefore(other, repeat)));
    return recurs(support) ? [{ line, support, challenges: oldestFirst(challenges) }] : [];
  }

  const corrections = observations.filter(({ weight }) => weight > 0);
  return [...groupBy(corrections, ({ utterance }) => (utterance.entry ? '' : `/${utterance.skill}`)).values()]
    .flatMap(clusters)
    .filter(recurs)
    .flatMap(patternOf)
    .sort((a, b) => weightOf(b.support) - weightOf(a.support));
}
