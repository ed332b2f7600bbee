// A description is vague if its words give too little evidence that the skill is for something in particular.
// `evidenceOf` adds up that evidence, and `evidenceNeeded` is the threshold, which rises with the amount of fluff.
import { groupBy, sum, uniqueBy } from '../base/collections';
import { wordsOf } from './detect';
import type { Language } from './languages/language';
import { termsOf, type Term, type WordClass } from './terms';
import { quotationsIn, triggerPhrasesIn } from './triggers';

/** How strongly one word shows that a description is about something in particular. */
const WEIGHTS: Partial<Record<WordClass, number>> = {
  narrow: 1,
  everyday: 0.45,
  abstract: 0.35,
  field: 0.25,
  plain: 0.1,
};
/** No list of wide fields, and no run of plain words, is enough by itself. */
const MAX_BY_CLASS: Partial<Record<WordClass, number>> = { field: 0.5, plain: 0.6 };
/** For an everyday word in a task or a term, as in "Writes tests" or "failure modes". */
const TASK_WEIGHT = 0.35;
/** For a narrow word that is also in the skill's name. */
const NAMED_WEIGHT = 0.8;
const MIN_GENERIC_AROUND_OUTLIER = 3;
const MIN_FLUFF_AROUND_OUTLIER = 2;
/** Only compounds and loanwords are so long. */
const LONG_WORD = /.{13}|[\u30a0-\u30ff]{5}/;
const MAX_WORDS_IN_TASK = 6;
const MIN_WORDS_IN_OCCASION = 2;
/** For a list of quoted phrases, however generic they are. */
const QUOTES_WEIGHT = 0.3;
/** For a product, a format or a piece of code. */
const NAME_WEIGHT = 2;

const MIN_NEEDED = 0.75;
/** Fluff contains a rare word now and then by chance, so each word of it raises the evidence that is needed. */
const FLUFF_PENALTY: Partial<Record<WordClass, number>> = { praise: 0.18, empty: 0.05 };
const FREE_FLUFF = 0.25;
const MAX_NEEDED = 3.5;

const GENERIC_CLASSES: readonly WordClass[] = ['praise', 'empty', 'filler', 'plain'];

/** Words such as "skill" are about the skill itself, except in one that works on skills. */
const WORKS_ON_SKILLS =
  /\b(?:creat|writ|add|edit|build|author|review|install|find|improv|customiz|updat|audit|publish|test)\w* (?:an? |new |existing |effective |agent |claude code )*(?:skills|(?:sub)?agents|plugins|prompts|commands|(?<= an? (?:new )?)(?:skill|(?:sub)?agent|plugin))\b|\bmulti-agent\b|\bagent teams?\b|\b(?:coordinat|orchestrat|delegat|spawn|dispatch)\w* (?:\w+ )?(?:sub)?agents\b/i;

/** An acronym, a file name, a path, code, or a name with inner capitals or digits. */
const TECHNICAL =
  /\b[A-Z]{2,6}s?\b|\b[a-z]+[A-Z]\w*|\b[A-Z][a-z]+[A-Z]\w*|\w*\.[a-z]{2,4}\b|`[^`]+`|\b[A-Za-z]+\d\w*|\b[a-z]+_\w+/g;
const WIDE_ACRONYM = /^(?:AI|KI|IA|IT|UI|UX|QA|HR|API|LLM|DevOps|TODO|WIP|OK|SKILL|B2B)s?$/;

const weightOf = ({ kind }: Term): number => WEIGHTS[kind] ?? 0;

export const isGeneric = ({ kind }: Term): boolean => GENERIC_CLASSES.includes(kind);

/** The names of products and formats: by their shape, or by a capital in the middle of a sentence. In lower case. */
export function namesIn(text: string, language: Language, terms: readonly Term[], skillName: string): string[] {
  const kindOf = (word: string): WordClass | undefined => terms.find((term) => term.word === word.toLowerCase())?.kind;
  // Capitals may be only emphasis, as in "ALWAYS use".
  const isEmphasis = (word: string): boolean =>
    /^[A-Z]{3,}$/.test(word) && kindOf(word) !== 'narrow' && (word.length > 4 || !kindOf(word));
  const shaped = (text.match(TECHNICAL) ?? []).filter((word) => !WIDE_ACRONYM.test(word) && !isEmphasis(word));
  // German capitalises every noun.
  const capitalised = language.compounds ? [] : (text.match(/(?<=\b[a-zà-ÿ]+,? )[A-Z][a-z]+(?: [A-Z][a-z]+)*/g) ?? []);
  const proper = capitalised.filter((words) => {
    const kinds = words.split(' ').map(kindOf);
    return (
      kinds.includes('narrow') ||
      (kinds.length > 1 && kinds.every((kind) => kind && kind !== 'praise' && kind !== 'frame'))
    );
  });
  // Products such as Go and Swift are named with common words. A capital in a sentence and the skill's name confirm
  // them.
  const isSentence =
    !language.compounds && terms.filter(({ word }) => text.includes(` ${word}`)).length > terms.length / 3;
  const confirmed = (isSentence ? (text.match(/(?<=[a-z],? )[A-Z][a-z]+/g) ?? []) : []).filter(
    (word) => wordsOf(skillName).includes(word.toLowerCase()) && kindOf(word) !== 'frame',
  );
  const skills = WORKS_ON_SKILLS.test(text) ? ['skills'] : [];
  return [...shaped, ...proper, ...confirmed, ...skills].map((name) => name.toLowerCase());
}

/** Whether it quotes a request that says what to work on, such as "read the codebase", unlike "fix this". */
const quotesSpecificRequest = (text: string, language: Language): boolean =>
  triggerPhrasesIn(text, language).some((phrase) => {
    const terms = termsOf(phrase.text, language).filter(({ kind }) => kind !== 'praise');
    return terms.length > 1 && terms.some((term) => weightOf(term) > 0 || term.kind === 'action');
  });

/**
 * Whether it names an action and the occasion for it without advertising, as in "Verify a change before you finish".
 */
function isTaskWithOccasion(text: string, language: Language, terms: readonly Term[]): boolean {
  const words = uniqueBy(terms, ({ stem }) => stem);
  const praise = words.filter(({ kind }) => kind === 'praise').length;
  const specific = words.filter((term) => term.kind !== 'field' && weightOf(term) > 0).length;
  const hasAction = terms.some(({ kind }) => kind === 'action');
  return hasAction && specific >= Math.max(MIN_WORDS_IN_OCCASION, 2 * praise) && language.saysWhen.test(text);
}

function hasEverydayTerm(terms: readonly Term[]): boolean {
  // The object may stand before its verb, and a word apart.
  const isNearAction = (at: number): boolean =>
    terms.slice(Math.max(0, at - 2), at + 3).some(({ kind }) => kind === 'action');
  return terms.some(({ kind }, at) => kind === 'everyday' && (isNearAction(at) || terms[at + 1]?.kind === 'plain'));
}

/** One verb with its object, or one thing, and no fluff, such as "Counts the lines in a text". */
function isOneTask(text: string, terms: readonly Term[]): boolean {
  const verb = [terms[0], terms.at(-1)].find((term) => term?.kind === 'action' || term?.kind === 'everyday');
  const hasObject = terms.some((term) => term !== verb && term.kind !== 'field' && weightOf(term) > 0);
  const isShortAndPlain = terms.length <= MAX_WORDS_IN_TASK && terms.every(({ kind }) => kind !== 'praise');
  const isBrief =
    terms.some(({ kind }) => kind === 'everyday') && terms.filter(({ kind }) => FLUFF_PENALTY[kind]).length <= 1;
  return (
    (isBrief || (verb !== undefined && hasObject)) && isShortAndPlain && !/[,、，和]|\b(?:and|und|et|y)\b/.test(text)
  );
}

/** A single narrow word among fluff is more likely missing from the vocabulary than the subject of the skill. */
function isOutlier(narrow: readonly Term[], terms: readonly Term[]): boolean {
  const fluff = terms.filter(({ kind }) => FLUFF_PENALTY[kind]);
  return (
    narrow.length === 1 &&
    !LONG_WORD.test(narrow[0]!.word) &&
    terms.every(({ kind }, at) => kind !== 'everyday' && (at > 0 || kind !== 'action')) &&
    fluff.length >= MIN_FLUFF_AROUND_OUTLIER &&
    terms.filter(isGeneric).length >= MIN_GENERIC_AROUND_OUTLIER
  );
}

export function evidenceOf(
  text: string,
  language: Language,
  terms: readonly Term[],
  names: readonly string[],
  ownName: readonly Term[],
): number {
  const byClass = groupBy(
    uniqueBy(terms, ({ stem }) => stem),
    ({ kind }) => kind,
  );
  const ofClasses = [...byClass].map(([kind, own]) => Math.min(MAX_BY_CLASS[kind] ?? Infinity, sum(own.map(weightOf))));
  const narrow = byClass.get('narrow') ?? [];
  const isNamed = narrow.some(({ stem }) => ownName.some((term) => term.stem === stem));
  const isDiscounted = !isNamed && isOutlier(narrow, terms) && !language.saysWhen.test(text);
  return sum([
    ...ofClasses,
    isDiscounted ? WEIGHTS.field! - WEIGHTS.narrow! : 0,
    hasEverydayTerm(terms) ? TASK_WEIGHT : 0,
    isOneTask(text, terms) && !language.offersHelp.test(text) ? MIN_NEEDED : 0,
    quotationsIn(text).length > 1 ? QUOTES_WEIGHT : 0,
    quotesSpecificRequest(text, language) ? MIN_NEEDED : 0,
    isTaskWithOccasion(text, language, terms) ? MIN_NEEDED : 0,
    isNamed ? NAMED_WEIGHT : 0,
    names.length > 0 ? NAME_WEIGHT : 0,
  ]);
}

export function evidenceNeeded(terms: readonly Term[]): number {
  const fluff = sum(uniqueBy(terms, ({ stem }) => stem).map(({ kind }) => FLUFF_PENALTY[kind] ?? 0));
  return Math.min(MAX_NEEDED, MIN_NEEDED + Math.max(0, fluff - FREE_FLUFF));
}

/**
 * Whether a description with too little evidence may still be clear. Common words can describe one definite task, as in
 * "Explain a piece of code line by line", and counting words cannot tell that from a vague text.
 */
export function mayBeClear(text: string, language: Language, terms: readonly Term[]): boolean {
  const words = uniqueBy(terms, ({ stem }) => stem);
  const count = (...kinds: WordClass[]): number => words.filter(({ kind }) => kinds.includes(kind)).length;
  const [subjects, plain] = [count('narrow', 'everyday'), count('abstract', 'plain')];
  const topics = subjects + plain + count('field');
  const offersHelp = language.offersHelp.test(text);
  // Words of praise can be terms of a field, as in "competitive landscape", so a subject outweighs them.
  if (count('everyday') > 0 && (!offersHelp || count('action') > 0)) return true;
  const isAdvertising = count('praise') > Math.max(subjects + 1, topics / 2, 2);
  if (isAdvertising) return false;
  // A number makes a task definite, as in "the last 14 days".
  const isTask = count('action') > 0 && (subjects + plain > 0 || /\d/.test(text));
  if (offersHelp) return isTask;
  const isPlainInstruction = terms[0]?.kind === 'action' && words.length > 3 && count('filler', 'praise') === 0;
  const isTerse = count('empty', 'filler', 'praise') === 0 && topics > 1;
  const hasContext = topics > 1 || language.saysWhen.test(text);
  // An author who writes several sentences on a topic or a task has usually said more than the word lists see.
  const isElaborated = topics + count('action') > 0 && /\. \S/.test(text);
  return (
    count('narrow', 'abstract') > 0 ||
    isTask ||
    isPlainInstruction ||
    isTerse ||
    isElaborated ||
    (subjects + plain > 0 && hasContext)
  );
}
