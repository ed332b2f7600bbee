import type { Catalog, Entry } from '../catalog/model';
import type { Term } from '../language/terms';
import { listingOf } from '../prompt/listing';
import { runNow, type Task } from '../text/task';
import { judgedDescription, triggerText } from './descriptions';

export interface Overlap {
  readonly other: Entry;
  readonly sharedWords: readonly string[];
}

interface Profile {
  readonly entry: Entry;
  readonly terms: readonly Term[];
  readonly stems: ReadonlySet<string>;
}

/** Twice the shared words, as a share of the words of both. */
const SIMILAR_FROM = 0.65;
const FEWEST_SHARED = 3;
/** Each skill is compared with at most this many others for each of its words, which keeps the search linear. */
const MOST_CANDIDATES = 24;

const shortName = ({ command }: Entry): string => command.replace(/.*:/, '').toLowerCase();

/** A proper name that only this one uses, such as Debian beside Fedora, lets the model choose. */
function hasOwnSubject({ entry, terms }: Profile, other: Profile): boolean {
  const text = triggerText(entry.skill);
  return terms.some(({ word, stem }) => {
    if (other.stems.has(stem) || !shortName(entry).includes(word)) return false;
    const at = text.toLowerCase().indexOf(word);
    return at > 0 && (/\d/.test(word) || text[at] !== word[0]);
  });
}

function pointsTo({ entry }: Profile, other: Profile): boolean {
  const name = shortName(other.entry);
  return name !== shortName(entry) && name.includes('-') && triggerText(entry.skill).includes(name);
}

function similarity(a: Profile, b: Profile): number {
  let shared = 0;
  for (const stem of a.stems) if (b.stems.has(stem)) shared++;
  const isSameText =
    shared > 0 && a.entry.skill.description === b.entry.skill.description && a.stems.size === b.stems.size;
  return shared >= FEWEST_SHARED || isSameText ? (2 * shared) / (a.stems.size + b.stems.size) : 0;
}

const found = new WeakMap<Catalog, Map<Entry, Overlap>>();

/** For each listed skill, the one other that it can hardly be told from. */
export function* findOverlaps(catalog: Catalog): Task<Map<Entry, Overlap>> {
  const profiles: Profile[] = [];
  const frequency = new Map<string, number>();
  for (const { entry } of listingOf(catalog).lines) {
    const reading =
      entry.cause || entry.scope || entry.override?.mode === 'name-only'
        ? undefined
        : judgedDescription(entry.skill, entry);
    if (!reading || reading.vagueness) continue;
    profiles.push({ entry, terms: reading.concrete, stems: new Set(reading.concrete.map(({ stem }) => stem)) });
    for (const { stem } of reading.concrete) frequency.set(stem, (frequency.get(stem) ?? 0) + 1);
    yield;
  }

  const overlaps = new Map<Entry, Overlap & { score: number }>();
  const note = (own: Profile, other: Profile, score: number): void => {
    if (score <= (overlaps.get(own.entry)?.score ?? 0)) return;
    const sharedWords = own.terms.filter(({ stem }) => other.stems.has(stem)).map(({ word }) => word);
    overlaps.set(own.entry, { other: other.entry, sharedWords, score });
  };
  const byStem = new Map<string, Profile[]>();
  for (const profile of profiles) {
    // Two similar descriptions must share one of the rarer half of their words.
    const rarest = [...profile.stems].sort((a, b) => frequency.get(a)! - frequency.get(b)! || (a < b ? -1 : 1));
    const candidates = new Set<Profile>();
    for (const stem of rarest.slice(0, Math.floor(rarest.length / 2) + 1)) {
      const earlier = byStem.get(stem) ?? [];
      for (const other of earlier.slice(-MOST_CANDIDATES)) candidates.add(other);
      earlier.push(profile);
      byStem.set(stem, earlier);
    }
    for (const other of candidates) {
      const score = similarity(profile, other);
      if (score < SIMILAR_FROM || pointsTo(profile, other) || pointsTo(other, profile)) continue;
      if (score < 1 && (hasOwnSubject(profile, other) || hasOwnSubject(other, profile))) continue;
      note(profile, other, score);
      note(other, profile, score);
    }
    yield;
  }
  found.set(catalog, overlaps);
  return overlaps;
}

export const overlapsOf = (catalog: Catalog): ReadonlyMap<Entry, Overlap> =>
  found.get(catalog) ?? runNow(findOverlaps(catalog));
