// Decides how two wishes relate. Agreement has to be shown: two wishes on one subject that neither agree nor clash are
// unclear.
import { dimensionOf, isAction, isChoice, isFigure, subjectOf, wordsIn } from './clause';
import { ADDITION, CHANGE } from './cues';
import type { Wish } from './wish';

export type Relation = 'agrees' | 'opposes' | 'unclear' | 'unrelated';

const shared = (a: readonly string[], b: readonly string[]): string[] => a.filter((subject) => b.includes(subject));
const lacking = (a: readonly string[], b: readonly string[]): string[] => a.filter((subject) => !b.includes(subject));
const isWithin = (a: readonly string[], b: readonly string[]): boolean => a.length > 0 && lacking(a, b).length === 0;

/** Whether two lists have at least half of the shorter one in common. */
const overlap = (a: readonly string[], b: readonly string[]): boolean =>
  shared(a, b).length >= Math.max(1, Math.min(a.length, b.length) / 2);

const objectOf = ({ wanted, ruledOut }: Wish): string[] => [...wanted, ...ruledOut];

function forbids(a: Wish, b: Wish): boolean {
  if (a.ruledOut.length === 0 || b.wanted.length === 0) return false;
  // Both may want the same and only word the rest differently: "Single quotes, not double" and "Use single quotes".
  const asked = lacking(b.wanted, a.wanted);
  return (
    overlap(a.ruledOut, asked) ||
    isWithin(a.ruledOut, [...asked, ...b.others]) ||
    (a.wanted.length === 0 && isWithin(asked, [...a.ruledOut, ...a.others]))
  );
}

/** Compares the choices that both make, such as short or long. Undefined if they make none in the same dimension. */
function relationOfChoices(a: Wish, b: Wish): Relation | undefined {
  const choicesOf = (own: Wish, other: Wish): string[] =>
    own.wanted.filter((subject) => isChoice(subject) && other.wanted.map(dimensionOf).includes(dimensionOf(subject)));
  const [ofA, ofB] = [choicesOf(a, b), choicesOf(b, a)];
  if (ofA.length === 0) return undefined;
  return lacking(ofA, ofB).length + lacking(ofB, ofA).length === 0 ? 'agrees' : 'opposes';
}

/** Short commit messages and detailed reports are two subjects, although both are about length. */
function concernDifferentThings(a: Wish, b: Wish): boolean {
  const [ofA = [], ofB = []] = [a, b].map(({ subjects }) => subjects.filter((subject) => !isChoice(subject)));
  return ofA.length > 0 && ofB.length > 0 && shared(ofA, ofB).length === 0 && !CHANGE.test(b.text);
}

/** The same request with another value: "Sign with Bob" and "Sign with Robert". */
function swapsValue(a: Wish, b: Wish): boolean {
  const common = shared(a.subjects, b.subjects).length;
  const valuesOnlyIn = (own: Wish, other: Wish): string[] =>
    lacking(own.subjects, other.subjects).filter((subject) => !isAction(subject));
  const [onlyA, onlyB] = [valuesOnlyIn(a, b), valuesOnlyIn(b, a)];
  if (common === 0 || onlyA.length === 0 || onlyB.length === 0) return false;
  if (onlyA.some(isFigure) && onlyB.some(isFigure)) return true;
  return CHANGE.test(b.text) || (onlyA.length <= common && onlyB.length <= common && !ADDITION.test(b.text));
}

const verbOf = ({ text }: Wish): string | undefined => subjectOf(wordsIn(text.toLowerCase())[0] ?? '');

/**
 * An unknown word can turn a wish round, as in "Make the emojis disappear". It is harmless if the other wish has it
 * too.
 */
const isUnderstood = (wish: Wish, other: Wish): boolean =>
  wish.isPlain ||
  isWithin(objectOf(wish), other.subjects) ||
  wish.subjects.some(isChoice) ||
  (verbOf(wish) !== undefined && verbOf(wish) === verbOf(other));

const pointSameWay = (a: Wish, b: Wish): boolean =>
  overlap(a.ruledOut, b.ruledOut) ||
  overlap(a.wanted, b.wanted) ||
  (b.wanted.length > 0 && isWithin(a.wanted, b.subjects)) ||
  (a.wanted.length > 0 && isWithin(b.wanted, a.subjects));

/** For a wish that neither agrees nor clashes: whether it speaks of the line's own subject all the same. */
function isOnSubject(line: Wish, other: Wish): boolean {
  const named = other.subjects.map(dimensionOf);
  if (objectOf(other).length === 0 || other.isHedged) return overlap(objectOf(line).map(dimensionOf), named);
  // Two prohibitions cannot contradict each other, and "Don't use npm" goes well with "Use pnpm".
  if (
    (line.wanted.length + other.wanted.length === 0 && other.isPlain) ||
    [...line.ruledOut, ...other.ruledOut].some(isChoice)
  )
    return false;
  return isWithin(named, [...line.topic]) || isWithin(objectOf(line), other.others);
}

/** How `other` bears on `line`. */
export function relationOf(line: Wish, other: Wish): Relation {
  if (![...line.topic].some((subject) => other.topic.has(subject))) return 'unrelated';
  if (line.text === other.text && line.isInstruction) return 'agrees';
  const ofChoices = relationOfChoices(line, other);
  if (forbids(line, other) || forbids(other, line))
    return ofChoices && concernDifferentThings(line, other) ? 'unrelated' : 'opposes';
  if (ofChoices === 'opposes') return concernDifferentThings(line, other) ? 'unrelated' : 'opposes';
  if (!ofChoices && line.wanted.length > 0 && other.wanted.length > 0 && swapsValue(line, other)) return 'unclear';
  if (!ofChoices && !pointSameWay(line, other)) return isOnSubject(line, other) ? 'unclear' : 'unrelated';
  return line.isHedged === other.isHedged && isUnderstood(other, line) && isUnderstood(line, other)
    ? 'agrees'
    : 'unclear';
}

/**
 * Whether `wish` holds wherever `other` does. "No emojis" is as broad as "No emojis in emails", but not the other way
 * round.
 */
export function isAsBroad(wish: Wish, other: Wish): boolean {
  // In "Use lists instead of tables", naming both sides narrows nothing.
  const isExchange = wish.wanted.length > 0 && wish.ruledOut.length > 0;
  const limits = (isExchange ? wish.others : wish.subjects).filter((subject) => !isChoice(subject));
  return (!wish.isHedged || other.isHedged) && lacking(limits, other.subjects).length === 0;
}
