// Reads one clause: whether it is an order or a remark, and which of its subjects it is for or against.
import { unique } from '../../base/collections';
import { lazy, perText } from '../../base/memo';
import { english } from '../../prose/languages/english';
import { german } from '../../prose/languages/german';
import { DIMENSIONS, knownSubjectOf } from '../../prose/synonyms';
import { termsOf } from '../../prose/terms';
import * as cues from './cues';
import { ACTIONS, CARRIERS, FILLERS, MODALS, NEGATIONS, REJECTIONS, WISH_OPENERS } from './cues';

// Reduces words to what they are about, in the same way for English and German: a correction is too short to tell its
// language, and users mix the two.

/** A format such as DD.MM.YYYY is one word, and so is a number. */
const WORD = /\b\w{1,4}(?:[./:-]\w{1,4}){2}\b|\p{L}+|\d+/gu;

export const wordsIn = (text: string): string[] => text.match(WORD) ?? [];

export const isFigure = (subject: string): boolean => /^\d+$|[./:-]/.test(subject);

/** A stem, a figure, or a choice such as `length=0`. Undefined for a word that names nothing. */
export const subjectOf = perText((word: string): string | undefined => {
  if (isFigure(word)) return word;
  const known = knownSubjectOf(word);
  if (known) return known;
  const isCue = [CARRIERS, FILLERS, NEGATIONS, REJECTIONS, MODALS, WISH_OPENERS].some((cues) => cues.has(word));
  const isGrammar = /^[a-zß-ÿ]+$/.test(word) && [english, german].some((each) => termsOf(word, each).length === 0);
  return isCue || isGrammar ? undefined : german.stem!(english.stem!(word));
});

export const subjectsIn = (words: readonly string[]): string[] => words.flatMap((word) => subjectOf(word) ?? []);

export const isChoice = (subject: string): boolean => subject.includes('=');

/** "Short" and "long" are about the same thing. Any other subject is its own dimension. */
export const dimensionOf = (subject: string): string => subject.replace(/=.*/, '=');

/** The choice that remains when this one is ruled out, if only one does. */
function otherChoice(subject: string): string | undefined {
  const [dimension = '', index] = subject.split('=');
  return index && DIMENSIONS[dimension]?.length === 2 ? `${dimension}=${1 - Number(index)}` : undefined;
}

const actionStems = lazy(() => new Set([...ACTIONS].map(subjectOf)));

export const isAction = (subject: string): boolean => actionStems().has(subject);

/** The subjects of a sentence by their role. One whose direction cannot be told is only in `others`. */
export interface Stance {
  readonly wanted: readonly string[];
  readonly ruledOut: readonly string[];
  /** Where the wish holds, and whatever else is named. */
  readonly others: readonly string[];
}

export interface Clause extends Stance {
  readonly kind: 'order' | 'condition' | 'remark';
  readonly isPlain?: boolean;
  /** It has no verb, so it cannot stand as an instruction. */
  readonly isFragment?: boolean;
  /** What it says about something that it does not name: "Stop that", "Use them again". */
  readonly refersBack?: 'for' | 'against';
}

/** Splits the subjects into what the wish is about and where it holds: "emojis" and "in emails". */
function objectAndScope(text: string): { object: string[]; scope: string[] } {
  const object: string[] = [];
  const scope: string[] = [];
  let isInScope = false;
  for (const word of wordsIn(text)) {
    const subject = subjectOf(word);
    if (cues.PREPOSITIONS.has(word)) isInScope = true;
    else if (subject) (isInScope && !isChoice(subject) ? scope : object).push(subject);
    else if (cues.NEGATIONS.has(word) || cues.CARRIERS.has(word)) isInScope = false;
  }
  return object.length > 0 ? { object, scope } : { object: scope, scope: [] };
}

export function stanceOn(text: string, isWanted: boolean | undefined): Stance {
  const { object, scope } = objectAndScope(text);
  if (isWanted === undefined) return { wanted: [], ruledOut: [], others: [...object, ...scope] };
  if (isWanted) return { wanted: object, ruledOut: [], others: scope };
  const choices = object.filter(isChoice);
  if (choices.length === 0) return { wanted: [], ruledOut: object, others: scope };
  // "Don't give distances in miles" rules out the miles, and not the distances.
  const others = [...object.filter((subject) => !isChoice(subject)), ...scope];
  return { wanted: choices.flatMap((choice) => otherChoice(choice) ?? []), ruledOut: choices, others };
}

export const merged = (stances: readonly Stance[]): Stance => ({
  wanted: unique(stances.flatMap(({ wanted }) => wanted)),
  ruledOut: unique(stances.flatMap(({ ruledOut }) => ruledOut)),
  others: unique(stances.flatMap(({ others }) => others)),
});

/** Each negation or rejection turns the sense round. Two different negations are too often meant as one to be sure. */
function isAffirmative(words: readonly string[]): boolean | undefined {
  // "Keine Emojis und keinen Fettdruck" repeats one negation, so its endings are cut off.
  const negations = unique(
    words.filter((word) => cues.NEGATIONS.has(word) && word !== 'nor').map((word) => word.slice(0, 4)),
  );
  const rejections = words.filter((word) => cues.REJECTIONS.has(word));
  if (negations.length > 1 || rejections.length > 1) return undefined;
  return negations.length === rejections.length;
}

function stanceOfOrder(text: string): Stance {
  const [chosen = '', replaced] = text.split(cues.INSTEAD_OF);
  if (replaced !== undefined) {
    // "Instead of miles use km" has no comma to end what is replaced.
    const words = wordsIn(replaced);
    const verb = subjectsIn(wordsIn(chosen)).length > 0 ? -1 : words.findLastIndex((word) => cues.CARRIERS.has(word));
    const [old, rest] = verb > 0 ? [words.slice(0, verb), words.slice(verb)] : [words, []];
    const isWanted = isAffirmative(wordsIn(chosen));
    return merged([stanceOn(`${chosen} ${rest.join(' ')}`, isWanted), stanceOn(old.join(' '), !isWanted)]);
  }
  const [main = '', lacking] = text.split(cues.WITHOUT);
  const isWanted = isAffirmative(wordsIn(main));
  if (lacking === undefined) return stanceOn(text, isWanted);
  // "Never commit without tests" asks for tests, and is neither for nor against commits.
  return merged([stanceOn(main, isWanted || undefined), stanceOn(lacking, cues.PROHIBITS.test(main))]);
}

/** A clause in lower case, with its idioms in plain words. */
class Wording {
  readonly text: string;
  readonly words: readonly string[];
  readonly isWanted: boolean | undefined;
  readonly first: string;

  constructor(written: string) {
    const lowered = written.toLowerCase().replaceAll('’', "'").replace(cues.CONJUNCTION, '').trim();
    this.text = cues.IDIOMS.reduce((result, [idiom, plain]) => result.replace(idiom, plain), lowered);
    this.words = wordsIn(this.text);
    this.isWanted = isAffirmative(this.words);
    this.first = this.words.find((word) => !cues.PRELUDES.has(word)) ?? '';
  }

  has(list: ReadonlySet<string>, among = this.words.length): boolean {
    return this.words.slice(0, among).some((word) => list.has(word));
  }

  /** Whether a plain verb, a rejection or a "no" comes before the first subject. */
  get isPlain(): boolean {
    const start = this.words.slice(0, this.words.findIndex((word) => subjectOf(word)) + 1);
    const lists = [cues.PLAIN_VERBS, cues.ACTIONS, cues.REJECTIONS];
    return start.some((word) => /^(?:no|kein\w*|without|ohne)$/.test(word) || lists.some((list) => list.has(word)));
  }

  get isOrder(): boolean {
    const openers = [cues.CARRIERS, cues.NEGATIONS, cues.REJECTIONS, cues.WISH_OPENERS, cues.ACTIONS];
    return openers.some((list) => list.has(this.first)) || this.has(cues.MODALS);
  }
}

function remarkOn(text: string, isWanted: boolean | undefined, verdict = ''): Clause {
  // "Too long" names its subject, whereas "annoying" is only the verdict.
  const rest = /^(?:too|zu) /.test(verdict) ? text : text.replace(verdict, '');
  return { kind: 'remark', ...stanceOn(rest, cues.WITHOUT.test(text) ? undefined : isWanted) };
}

/** Reads a complaint, praise or a question. Undefined if the clause is none of these. */
function readRemark(clause: Wording, isQuestion: boolean): Clause | undefined {
  const { text, isWanted, isOrder } = clause;
  const reversed = isWanted === undefined ? undefined : !isWanted;
  if (isQuestion && cues.ASKS_WHERE.test(text)) return remarkOn(text, true);
  if (!isOrder) {
    const [excess, lack] = [cues.TOO_MUCH.exec(text), cues.TOO_LITTLE.exec(text)];
    if (excess) return remarkOn(text, reversed, excess[0]);
    if (lack) return remarkOn(text, isWanted, lack[0]);
  }
  if (cues.REPROACH.test(text)) return remarkOn(text, reversed);
  const approval = !isOrder && cues.APPROVAL.exec(text);
  if (approval) return remarkOn(text, isQuestion ? undefined : isWanted, approval[0]);
  // "No emojis again!" may be an order, or a complaint about their absence.
  const hasVerb =
    clause.has(cues.CARRIERS) ||
    clause.has(cues.REJECTIONS) ||
    cues.ACTIONS.has(clause.first) ||
    /^(?:not|never)$/.test(clause.first);
  if (cues.AGAIN.test(text) && !(isOrder && hasVerb)) return remarkOn(text, isWanted && !hasVerb ? false : undefined);
  const isWish = isOrder || clause.has(cues.CARRIERS, 4) || clause.has(cues.REJECTIONS, 4);
  if (isQuestion || cues.REPORT.test(text) || (!isWish && cues.STATEMENT.test(text))) return remarkOn(text, undefined);
  return undefined;
}

function referenceIn(clause: Wording): Clause['refersBack'] {
  const { text, isWanted } = clause;
  if (/^lass(?:e)? (?:das|es)\b/.test(text)) return 'against';
  if (isWanted === false) return clause.has(cues.PRONOUNS) || clause.has(cues.NEGATIONS) ? 'against' : undefined;
  return clause.has(cues.CARRIERS) && clause.has(cues.PRONOUNS) && !clause.has(cues.NEGATIONS) ? 'for' : undefined;
}

export function readClause(written: string, isQuestion: boolean, isLast: boolean): Clause {
  const clause = new Wording(written);
  if (cues.CONDITION.test(clause.text) && !clause.has(cues.MODALS) && !isLast)
    return { kind: 'condition', ...stanceOn(clause.text, undefined) };
  const remark = readRemark(clause, isQuestion);
  if (remark) return remark;
  const { text, words, isWanted, first } = clause;
  const stance = stanceOfOrder(text);
  if (subjectsIn(words).length === 0) return { kind: 'remark', ...stance, refersBack: referenceIn(clause) };
  const hasKnownVerb = !isWanted || clause.has(cues.CARRIERS) || clause.has(cues.MODALS);
  if (cues.PREPOSITIONS.has(first) && !hasKnownVerb && !stance.wanted.some(isChoice))
    return { kind: 'condition', ...stanceOn(text, undefined) };
  // "Emojis everywhere" has no verb, and could be a complaint as well as an order.
  const isFragment =
    !clause.isOrder &&
    !hasKnownVerb &&
    !stance.wanted.some(isChoice) &&
    unique(subjectsIn(words)).length < 2 &&
    /[^s]s$/.test(first);
  return { kind: 'order', ...stance, isPlain: clause.isPlain, isFragment };
}
