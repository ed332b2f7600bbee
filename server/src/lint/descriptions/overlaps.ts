import { sum } from '../../base/collections';
import { runNow, type Task } from '../../base/task';
import { listOf, quoted } from '../../base/wording';
import type { Catalog, Entry } from '../../catalog/model';
import type { Conflict } from '../../protocol/tree';
import { triggerText } from './analysis';
import {
  areFamily,
  haveSameSubject,
  similarity,
  weightOf,
  termVectorOf,
  sharedTerms,
  shortName,
  type TermVector,
} from './similarity';

export interface Overlap {
  readonly other: Entry;
  readonly sharedWords: readonly string[];
}

/** For two skills whose names speak of the same, and for any two. */
const CLOSE_FROM = { sameSubject: 0.5, any: 0.68 };
const MIN_SHARED_WEIGHT = 2;
const NEIGHBOURS_FROM = 0.15;
/** Each skill is compared with at most this many others for each of its words, which keeps the search linear. */
const MAX_CANDIDATES = 24;
const MAX_INDEXED_WORDS = 8;

/** A plugin's command is often the typed way into its skill. */
const areCommandAndSkill = ({ entry: a }: TermVector, { entry: b }: TermVector): boolean =>
  a.kind !== b.kind && a.plugin !== undefined && a.plugin === b.plugin;

function pointsTo({ entry }: TermVector, other: TermVector): boolean {
  const name = shortName(other.entry);
  return name !== shortName(entry) && name.includes('-') && triggerText(entry.skill).includes(name);
}

/** How close two skills are that match the same requests, or else 0. */
function overlapScore(a: TermVector, b: TermVector): number {
  const score = similarity(a, b);
  if (score < CLOSE_FROM.sameSubject || a.entry.file === b.entry.file) return 0;
  if (pointsTo(a, b) || pointsTo(b, a) || areCommandAndSkill(a, b)) return 0;
  if (triggerText(a.entry.skill) === triggerText(b.entry.skill)) return 1;
  const isClose = score >= (haveSameSubject(a, b) ? CLOSE_FROM.sameSubject : CLOSE_FROM.any);
  return isClose && sum(sharedTerms(a, b).map(weightOf)) >= MIN_SHARED_WEIGHT && !areFamily(a, b) ? score : 0;
}

const overlapWith = (own: TermVector, other: TermVector): Overlap => ({
  other: other.entry,
  sharedWords: sharedTerms(own, other)
    .sort((a, b) => weightOf(b) - weightOf(a))
    .map(({ word }) => word),
});

/** Finds the vectors that are worth comparing: two close descriptions share one of the rarer words that either shares at all. */
class RareWordIndex {
  private readonly bySense = new Map<
    string,
    { readonly sense: string; uses: number; readonly vectors: TermVector[] }
  >();

  count({ terms }: TermVector): void {
    for (const sense of terms.keys()) {
      const word = this.bySense.get(sense);
      if (word) word.uses++;
      else this.bySense.set(sense, { sense, uses: 1, vectors: [] });
    }
  }

  /** Adds a vector, once all have been counted, and returns the earlier ones that share a rare word with it. */
  add(vector: TermVector): Set<TermVector> {
    const words = [...vector.terms.keys()].map((sense) => this.bySense.get(sense)!).filter(({ uses }) => uses > 1);
    words.sort((a, b) => a.uses - b.uses || (a.sense < b.sense ? -1 : 1));
    const candidates = new Set<TermVector>();
    for (const { vectors } of words.slice(0, MAX_INDEXED_WORDS)) {
      vectors.slice(-MAX_CANDIDATES).forEach((other) => candidates.add(other));
      vectors.push(vector);
    }
    return candidates;
  }
}

const found = new WeakMap<Catalog, Map<Entry, Overlap>>();

/** For each listed skill, the one other that it can hardly be told from. */
export function* findOverlaps(catalog: Catalog): Task<Map<Entry, Overlap>> {
  const known = found.get(catalog);
  if (known) return known;
  const vectors: TermVector[] = [];
  const index = new RareWordIndex();
  for (const entry of catalog.competitors()) {
    const vector = termVectorOf(entry);
    if (!vector) continue;
    vectors.push(vector);
    index.count(vector);
    yield;
  }

  const overlaps = new Map<Entry, Overlap & { score: number }>();
  const note = (own: TermVector, other: TermVector, score: number): void => {
    if (score > (overlaps.get(own.entry)?.score ?? 0)) overlaps.set(own.entry, { ...overlapWith(own, other), score });
  };
  for (const vector of vectors) {
    for (const other of index.add(vector)) {
      const score = overlapScore(vector, other);
      note(vector, other, score);
      note(other, vector, score);
    }
    yield;
  }
  found.set(catalog, overlaps);
  return overlaps;
}

export const overlapsOf = (catalog: Catalog): ReadonlyMap<Entry, Overlap> => runNow(findOverlaps(catalog));

/** The skills whose descriptions come closest to that of `entry`, whether or not they overlap. */
export function closestTo(catalog: Catalog, entry: Entry, count: number): Overlap[] {
  const own = termVectorOf(entry);
  if (!own) return [];
  return catalog
    .competitors()
    .flatMap((other) => (other.file === entry.file ? [] : (termVectorOf(other) ?? [])))
    .map((other) => ({ other, score: similarity(own, other) }))
    .filter(({ score }) => score >= NEIGHBOURS_FROM)
    .sort((a, b) => b.score - a.score)
    .slice(0, count)
    .map(({ other }) => overlapWith(own, other));
}

export const sharedWordsOf = ({ sharedWords }: Overlap): string =>
  listOf(sharedWords.slice(0, 6).map((word) => quoted(word)));

export const overlapConflict = (entry: Entry, overlap: Overlap): Conflict => ({
  kind: 'overlap',
  files: [entry.file, overlap.other.file],
  message: `The model can hardly choose between ${entry.command} and ${overlap.other.command}: both speak of ${sharedWordsOf(overlap)}.`,
});
