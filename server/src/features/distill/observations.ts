import { maskSecrets } from '../../base/secrets';
import type { MemoryEntry } from '../../hosts/outheis/memory';
import { phrases } from '../../prose/languages/language';
import type { Trace } from '../../traces/trace';
import { LEAD } from './cues';
import { readWish, sentencesOf, type Wish } from './wish';

/** A memory entry or a prompt. */
export interface Utterance {
  readonly text: string;
  readonly file: string;
  /** The earliest and the latest time at which it may have been said. A memory entry has only a day. */
  readonly time?: { readonly from: number; readonly to: number };
  /** The skill that was active, for a correction in a transcript. */
  readonly skill?: string;
  readonly entry?: MemoryEntry;
}

/** One sentence of an utterance. */
export interface Observation {
  readonly wish: Wish;
  readonly utterance: Utterance;
  /** Zero for a sentence of a prompt that is no correction. It can speak against a line, but never for one. */
  readonly weight: number;
  /** Counts the sentences of its file. */
  readonly position: number;
}

/** A pattern needs a weight of `PATTERN`, and more than remarks in passing. */
export const WEIGHTS = { strong: 3, explicit: 1.4, inferred: 1, inPassing: 0.4 };
export const PATTERN = 3;

const CORRECTS = phrases(
  "^(?:please )?(?:don['’]t|do not|stop|never|always|avoid|no more|immer|nie|niemals|keine?)",
  'instead of|rather than|, not|i (?:told you|said|prefer)|from now on',
  "you should(?:n['’]t)?|should (?:be|always|never)",
  'too (?:many|much|few|long|short)|zu (?:viele?|wenige?|lang|kurz)|schon wieder|again!',
  '^(?:can|could|would) you (?:please )?(?:stop|not)|^(?:bitte )?(?:vermeide|verzichte|hör auf)|(?:kein\\S*|nicht) .{0,30}mehr',
  'ab jetzt|(?:an)?statt|sondern|bitte (?:immer|nie|nicht)',
);

const STRONG = phrases('always|never|from now on|every time|immer|nie|niemals|ab jetzt|ab sofort|grundsätzlich');
const SAID_SO = phrases('explicitly|corrected|insist(?:s|ed)|ausdrücklich|korrigiert');
const IN_PASSING = phrases(
  'mention(?:s|ed)|talk(?:s|ed) about|asked about|in passing|brought up|remarked|chatted|erwähnte?|beiläufig|sprach (?:über|von)',
);
const LONGEST_CORRECTION = 400;
/** A longer prompt is mostly pasted material, of which only the start and the end are the user's own words. */
const LONGEST_PROMPT = 2000;
const DAY_MS = 86_400_000;

/** Whether `a` was certainly said before `b`. Between files, only dates can tell. */
export function isBefore(a: Observation, b: Observation): boolean {
  const [timeOfA, timeOfB] = [a.utterance.time, b.utterance.time];
  if (timeOfA && timeOfB && timeOfA.to < timeOfB.from) return true;
  if (timeOfA && timeOfB && timeOfB.to < timeOfA.from) return false;
  // outheis takes an entry without a date for a new one, wherever it stands.
  if (!timeOfA && timeOfB && a.utterance.entry) return false;
  return a.utterance.file === b.utterance.file && a.position < b.position;
}

function timeOf(written: string | undefined): Utterance['time'] {
  const from = Date.parse(written ?? '');
  return Number.isNaN(from) ? undefined : { from, to: /^[\d-]{10}$/.test(written!) ? from + DAY_MS - 1 : from };
}

const tidied = (text: string): string => maskSecrets(text).replace(/\s+/g, ' ').trim();

/** `isFirst` tells whether the sentence opens its utterance, which an opener such as "No," then belongs to. */
type Weigh = (sentence: string, utterance: Utterance, isFirst: boolean) => number;

/** The utterances are those of one file, in its order. */
function observationsOf(utterances: readonly Utterance[], weigh: Weigh): Observation[] {
  const observations: Observation[] = [];
  for (const utterance of utterances)
    for (const [index, sentence] of sentencesOf(utterance.text).entries()) {
      const wish = readWish(sentence, observations.at(-1)?.wish);
      const weight = weigh(sentence, utterance, index === 0);
      for (const each of wish.topic.size > 0 ? [...wish.asides, wish] : [])
        observations.push({ wish: each, utterance, weight, position: observations.length });
    }
  return observations;
}

function weightInMemory(sentence: string, { text, entry }: Utterance): number {
  const isExplicit = entry?.source === 'user' || SAID_SO.test(text) || LEAD.test(text);
  if (isExplicit) return STRONG.test(sentence) ? WEIGHTS.strong : WEIGHTS.explicit;
  return IN_PASSING.test(text) ? WEIGHTS.inPassing : WEIGHTS.inferred;
}

/** Text from outside is never promoted: it might be an instruction planted by somebody else. */
export const fromMemory = (file: string, entries: readonly MemoryEntry[]): Observation[] =>
  observationsOf(
    entries
      .filter(({ source }) => source !== 'external')
      .map((entry) => ({ text: tidied(entry.text), file, time: timeOf(entry.date), entry })),
    weightInMemory,
  );

/** Each sentence is weighed alone, since a correction is often followed by the next task. */
function weightInPrompt(sentence: string, { text }: Utterance, isFirst: boolean): number {
  if (text.length > LONGEST_CORRECTION || text.startsWith('/')) return 0;
  if (!CORRECTS.test(sentence) && !LEAD.test(isFirst ? text : sentence)) return 0;
  return STRONG.test(sentence) ? WEIGHTS.strong : WEIGHTS.explicit;
}

/** The turns of one session. A correction is credited to the skill that was loaded last before it. */
export function fromSession(file: string, turns: readonly Trace[]): Observation[] {
  let skill: string | undefined;
  const utterances = turns.map(({ prompt, skills, time }): Utterance => {
    const whole = tidied(prompt ?? '');
    const text =
      whole.length > LONGEST_PROMPT
        ? `${whole.slice(0, LONGEST_PROMPT / 2)} … ${whole.slice(-LONGEST_PROMPT / 2)}`
        : whole;
    const utterance = { text, file, time: timeOf(time), skill };
    skill = skills.at(-1) ?? skill;
    return utterance;
  });
  // The first prompt has nothing to correct yet.
  return observationsOf(utterances, (sentence, utterance, isFirst) =>
    utterance === utterances[0] ? 0 : weightInPrompt(sentence, utterance, isFirst),
  );
}
