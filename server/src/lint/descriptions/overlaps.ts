import { sum } from '../../base/collections';
import { LIMITS } from '../../base/limits';
import { perObject } from '../../base/memo';
import { runNow, type Task } from '../../base/task';
import { listOf, quoted } from '../../base/wording';
import { type Catalog, type Entry, isReadOnly } from '../../catalog/model';
import { possibleLanguages } from '../../prose/detect';
import { foldText, mayHaveSense } from '../../prose/spellings';
import { type Term, termsOf, type WordClass } from '../../prose/terms';
import { type TriggerPhrase, triggerPhrasesIn } from '../../prose/triggers';
import type { Conflict } from '../../protocol/tree';
import { triggerText } from './analysis';
import { mayHandOn, refersTo } from './referrals';
import {
  areFamily,
  areForDifferentProducts,
  areNamedApart,
  containsWords,
  haveSameSubject,
  isEitherNamedApart,
  sharedTerms,
  sharedWording,
  shortName,
  similarity,
  type TermVector,
  termVectorOf,
  weightOf,
} from './similarity';

/** Another skill that the model may choose for the same requests. */
export interface Overlap {
  readonly other: Entry;
  readonly kind: 'near-copy' | 'same-trigger' | 'similar';
  /** False if the overlap is a guess, may be deliberate, or is one of many. */
  readonly isCertain: boolean;
  /** The phrases that both quote, or else the words that both use. */
  readonly shared: readonly string[];
  readonly similarity: number;
}

/**
 * The similarity from which two descriptions overlap: any two, and two whose names mean the same. The last is for the
 * hover.
 */
const MIN_SIMILARITY = { high: 0.8, withSameSubject: 0.5, neighbour: 0.15 };
/** A near copy also has this share of its wording in common. */
const MIN_SHARED_WORDING = 0.7;
/** Very short descriptions are similar by chance. */
const MIN_SHARED_WEIGHT = 2;
/** In a longer list of phrases, a single shared one is at the edge of what the skill is for. */
const MAX_SHORT_LIST = 4;
/** A phrase that more skills quote than this is the boilerplate of a collection. */
const MAX_SKILLS_PER_PHRASE = 4;
/**
 * Each skill is compared with at most this many others for each of its indexed words, which keeps the search linear.
 */
const MAX_CANDIDATES = 24;
const MAX_INDEXED_WORDS = 8;
/** A phrase this long is specific even in common words, as "what did I do yesterday" is. */
const MIN_WORDS_IN_COMMON_REQUEST = 5;
const SUBJECT_CLASSES: readonly WordClass[] = ['narrow', 'everyday', 'field', 'abstract'];

const phrasesOf = perObject(({ entry, language }: TermVector) => triggerPhrasesIn(triggerText(entry.skill), language));

/** Authors quote requests in several languages, whatever the language of the description is. */
function termsOfPhrase({ text }: TriggerPhrase, { language }: TermVector): Term[] {
  const candidates = possibleLanguages(text);
  return termsOf(text, candidates.includes(language) ? language : (candidates[0] ?? language));
}

/** Whether a phrase asks for something in particular, unlike "help me" or the bare name of a product. */
function isSpecificRequest(phrase: TriggerPhrase, vector: TermVector, other: TermVector): boolean {
  const { text } = phrase;
  const terms = termsOfPhrase(phrase, vector);
  const isCapitalised = /^[A-Z]\S*(?: [A-Z\d]\S*)*$/.test(text);
  const isProduct = [vector, other].some((each) => each.products().includes(text.toLowerCase()));
  const isInBothNames = terms.length === 1 && [vector, other].every(({ entry }) => containsWords(entry.command, text));
  const isCode = /[${}_<>=]|\.\w/.test(text);
  const hasSubject = terms.some(({ kind }) => SUBJECT_CLASSES.includes(kind));
  const hasActionAndObject = terms.length > 1 && terms.some(({ kind }) => kind === 'action');
  const isRequest = hasSubject || hasActionAndObject || text.split(' ').length >= MIN_WORDS_IN_COMMON_REQUEST;
  return isRequest && !isCapitalised && !isProduct && !isInBothNames && !isCode;
}

/** The requests that both skills quote. A single keyword counts only where both lists are short. */
function sharedTriggers(a: TermVector, b: TermVector, index?: CandidateIndex): string[] {
  const areListsShort = Math.max(phrasesOf(a).length, phrasesOf(b).length) <= MAX_SHORT_LIST;
  const isKeyword = (phrase: TriggerPhrase): boolean => !/\s/.test(phrase.text) && termsOfPhrase(phrase, a).length < 3;
  return phrasesOf(a)
    .filter((phrase) => phrasesOf(b).some(({ key }) => key === phrase.key) && !index?.isBoilerplate(phrase))
    .filter((phrase) => isSpecificRequest(phrase, a, b) && (areListsShort || !isKeyword(phrase)))
    .map(({ text }) => text);
}

const sharedWords = (a: TermVector, b: TermVector): string[] =>
  sharedTerms(a, b)
    .sort((first, second) => weightOf(second) - weightOf(first))
    .map(({ word }) => word);

/**
 * How `own` overlaps `other`, or undefined if the model can tell them apart. Without an index, no phrase counts as
 * boilerplate.
 */
function overlapOf(own: TermVector, other: TermVector, index?: CandidateIndex): Overlap | undefined {
  const [a, b] = [own.entry, other.entry];
  const score = similarity(own, other);
  const triggers = sharedTriggers(own, other, index);
  if (triggers.length === 0 && score < MIN_SIMILARITY.withSameSubject) return undefined;
  if (a.file === b.file) return undefined;
  const overlap = (kind: Overlap['kind'], isCertain: boolean): Overlap | undefined => {
    if (refersTo(a, b) || refersTo(b, a)) return undefined;
    const shared = kind === 'same-trigger' ? triggers : sharedWords(own, other);
    // With one skill installed twice, or a command under two names, it does not matter which the model chooses.
    const isSameSkill = a.skill.body === b.skill.body && (shortName(a) === shortName(b) || a.kind === 'command');
    return { other: b, kind, isCertain: isCertain && !isSameSkill, shared, similarity: score };
  };

  if (triggerText(a.skill) === triggerText(b.skill)) return overlap('near-copy', true);
  const minSimilarity = haveSameSubject(own, other) ? MIN_SIMILARITY.withSameSubject : MIN_SIMILARITY.high;
  const isSimilar = score >= minSimilarity && sum(sharedTerms(own, other).map(weightOf)) >= MIN_SHARED_WEIGHT;
  if (areForDifferentProducts(own, other)) return undefined;
  const isCopy = isSimilar && sharedWording(own, other) >= MIN_SHARED_WORDING;
  if (isCopy && areFamily(own, other)) return undefined;
  // Users type a command by its name, so it matters only if its description was copied unchanged.
  if (isCopy && score >= MIN_SIMILARITY.high)
    return overlap('near-copy', a.kind === 'skill' && b.kind === 'skill' && !isEitherNamedApart(own, other));
  if (triggers.length > 0) {
    const hasShortList = Math.min(phrasesOf(own).length, phrasesOf(other).length) <= MAX_SHORT_LIST;
    // A skill that hands requests on to the other repeats its phrases on purpose.
    const isCertain = (triggers.length > 1 || hasShortList) && !areNamedApart(own, other) && !mayHandOn(a, b);
    return overlap('same-trigger', isCertain);
  }
  // Users type commands by name, and skills that each quote their own phrases have been told apart on purpose.
  const areSeparated = a.kind === 'command' || b.kind === 'command' || [own, other].every((each) => phrasesOf(each)[0]);
  return isSimilar && !areSeparated && !areFamily(own, other) ? overlap('similar', false) : undefined;
}

interface IndexedKey {
  readonly key: string;
  /** How many descriptions have this word or phrase. */
  uses: number;
  readonly vectors: TermVector[];
}

/** Finds the pairs that are worth comparing: those that share a trigger phrase, or one of their rarer words. */
class CandidateIndex {
  private readonly words = new Map<string, IndexedKey>();
  private readonly phrases = new Map<string, IndexedKey>();

  count(vector: TermVector): void {
    const countIn = (index: Map<string, IndexedKey>, key: string): void => {
      const known = index.get(key);
      if (known) known.uses++;
      else index.set(key, { key, uses: 1, vectors: [] });
    };
    for (const sense of vector.terms.keys()) countIn(this.words, sense);
    for (const { key } of phrasesOf(vector)) countIn(this.phrases, key);
  }

  isBoilerplate({ key }: TriggerPhrase): boolean {
    return this.phrases.get(key)!.uses > MAX_SKILLS_PER_PHRASE;
  }

  /** Adds a vector, once all have been counted, and returns the earlier ones to compare it with. */
  add(vector: TermVector): Set<TermVector> {
    const words = [...vector.terms.keys()].map((sense) => this.words.get(sense)!).filter(({ uses }) => uses > 1);
    words.sort((a, b) => a.uses - b.uses || (a.key < b.key ? -1 : 1));
    const phrases = phrasesOf(vector).map(({ key }) => this.phrases.get(key)!);
    const candidates = new Set<TermVector>();
    for (const { vectors } of [...words.slice(0, MAX_INDEXED_WORDS), ...phrases]) {
      vectors.slice(-MAX_CANDIDATES).forEach((other) => candidates.add(other));
      vectors.push(vector);
    }
    return candidates;
  }
}

/** A pair is reported once, on the skill that the author is most likely to edit, or else on the later path. */
function isReportedOn(entry: Entry, other: Entry): boolean {
  if (isReadOnly(entry) !== isReadOnly(other)) return isReadOnly(other);
  if ((entry.level === 'personal') !== (other.level === 'personal')) return other.level === 'personal';
  return entry.file > other.file;
}

const isStronger = (overlap: Overlap, known: Overlap | undefined): boolean =>
  !known || (overlap.isCertain === known.isCertain ? overlap.similarity > known.similarity : overlap.isCertain);

/** Many overlaps usually have one cause, such as a generated variant of each skill. Only the first few stay certain. */
function foldRepeats(overlaps: Map<Entry, Overlap>): void {
  const certain = [...overlaps].filter(([entry, { isCertain }]) => isCertain && !isReadOnly(entry));
  // Personal skills come last, because a check of the project does not show their findings.
  certain.sort(([a], [b]) => Number(a.level === 'personal') - Number(b.level === 'personal'));
  for (const [entry, overlap] of certain.slice(LIMITS.warningsPerDecision))
    overlaps.set(entry, { ...overlap, isCertain: false });
}

const cache = new WeakMap<Catalog, Map<Entry, Overlap>>();

/**
 * The overlaps among the skills that the model sees. Each pair is listed once, and each skill with its strongest
 * overlap.
 */
export function* findOverlaps(catalog: Catalog): Task<Map<Entry, Overlap>> {
  const cached = cache.get(catalog);
  if (cached) return cached;
  const vectors: TermVector[] = [];
  const index = new CandidateIndex();
  for (const entry of catalog.competitors()) {
    const vector = termVectorOf(entry);
    if (!vector) continue;
    vectors.push(vector);
    index.count(vector);
    yield;
  }

  const overlaps = new Map<Entry, Overlap>();
  for (const vector of vectors) {
    for (const candidate of index.add(vector)) {
      const [own, other] = isReportedOn(vector.entry, candidate.entry) ? [vector, candidate] : [candidate, vector];
      const overlap = overlapOf(own, other, index);
      if (overlap && isStronger(overlap, overlaps.get(own.entry))) overlaps.set(own.entry, overlap);
    }
    yield;
  }
  foldRepeats(overlaps);
  cache.set(catalog, overlaps);
  return overlaps;
}

/** The same word can weigh less in the other description, so the least shared weight is lowered by this factor. */
const WEIGHT_MARGIN = 0.8;

/** Rules out most other skills by their letters alone, so that their descriptions need not be analyzed. */
function mayResemble(own: TermVector): (other: Entry) => boolean {
  const terms = [...own.terms.values()].map((term) => ({ weight: weightOf(term), mayBeIn: mayHaveSense(term) }));
  const nameTests = own.nameTerms.map(mayHaveSense);
  const phrases = phrasesOf(own).map(({ key }) => key.split(' '));
  return (other) => {
    const written = triggerText(other.skill);
    const lowerCase = written.toLowerCase();
    if (phrases.some((words) => words.every((word) => lowerCase.includes(word)))) return true;
    const [text, name] = [foldText(written), foldText(shortName(other))];
    const needed = nameTests.some((mayBeIn) => mayBeIn(name)) ? MIN_SIMILARITY.withSameSubject : MIN_SIMILARITY.high;
    // The similarity is highest if the other has only the shared words. It is then the root of their share.
    const shared = sum(terms.filter(({ mayBeIn }) => mayBeIn(text)).map(({ weight }) => weight));
    return shared >= WEIGHT_MARGIN * needed ** 2 * own.weight;
  };
}

/** False if `findOverlaps` would surely report nothing on this skill. */
function mayOverlap(catalog: Catalog, entry: Entry): boolean {
  const own = termVectorOf(entry);
  if (!own) return false;
  const isCandidate = mayResemble(own);
  return catalog.competitors().some((other) => {
    const vector = isReportedOn(entry, other) && isCandidate(other) ? termVectorOf(other) : undefined;
    return vector !== undefined && overlapOf(own, vector) !== undefined;
  });
}

/** For more skills than this, it is quicker to search the whole catalog once. */
const MAX_SINGLE_SEARCHES = 3;
const singleSearches = perObject<Catalog, { count: number }>(() => ({ count: 0 }));

/** The overlap that is reported on one skill. */
export function overlapOn(catalog: Catalog, entry: Entry): Overlap | undefined {
  const searchesAlone = !cache.has(catalog) && ++singleSearches(catalog).count <= MAX_SINGLE_SEARCHES;
  return searchesAlone && !mayOverlap(catalog, entry) ? undefined : runNow(findOverlaps(catalog)).get(entry);
}

/** The skills whose descriptions are most similar to that of `entry`, whether or not they overlap. */
export function closestTo(catalog: Catalog, entry: Entry, count: number): Pick<Overlap, 'other' | 'shared'>[] {
  const own = termVectorOf(entry);
  if (!own) return [];
  return catalog
    .competitors()
    .flatMap((other) => (other.file === entry.file ? [] : (termVectorOf(other) ?? [])))
    .map((other) => ({ other, score: similarity(own, other) }))
    .filter(({ score }) => score >= MIN_SIMILARITY.neighbour)
    .sort((a, b) => b.score - a.score)
    .slice(0, count)
    .map(({ other }) => ({ other: other.entry, shared: sharedWords(own, other) }));
}

export const sharedWordsOf = ({ shared }: Pick<Overlap, 'shared'>): string =>
  listOf(shared.slice(0, 6).map((word) => quoted(word)));

/** One sentence that says what the two skills have in common. `subject` names the first of them. */
export function describeOverlap(subject: string, overlap: Overlap): string {
  const both = `${subject} and ${quoted(overlap.other.command)}`;
  if (overlap.kind === 'near-copy') return `${both} have nearly the same description.`;
  if (overlap.kind === 'same-trigger') return `${both} both trigger on ${sharedWordsOf(overlap)}.`;
  return `${both} have similar descriptions: both are about ${sharedWordsOf(overlap)}.`;
}

export const overlapConflicts = (catalog: Catalog): Conflict[] =>
  [...runNow(findOverlaps(catalog))].map(([entry, overlap]) => ({
    kind: 'overlap',
    files: [overlap.other.file, entry.file],
    message: describeOverlap(quoted(entry.command), overlap),
  }));
