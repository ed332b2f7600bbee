import { phrases } from '../language/language';
import { maskSecrets } from '../text/secrets';
import { capitalise } from '../text/wording';
import type { MemoryEntry } from './memory';
import { topicOf } from './statements';

/** One sign of what the user wants. */
export interface Observation {
  readonly text: string;
  /** The wish alone, without "No, I told you:". */
  readonly wish: string;
  readonly topic: ReadonlySet<string>;
  readonly weight: number;
  /** The skill that was active, for a correction in a transcript. */
  readonly skill?: string;
  readonly memory?: { readonly file: string; readonly entry: MemoryEntry };
}

/** A pattern needs a weight of `PATTERN`, and more than remarks in passing. */
export const WEIGHTS = { strong: 3, explicit: 1.4, inferred: 1, inPassing: 0.4 };
export const PATTERN = 3;

const LEAD =
  /^(?:(?:no|nope|wrong|actually|again|stop|nein|falsch|nochmal|nicht so|not like that|correction|korrektur|that['’]s (?:wrong|not right)|i (?:told you|said)(?: before| already)?|as i said|wie gesagt)\s*[,.:;!–—-]+\s*)+/i;
const CORRECTS = phrases(
  "^(?:please )?(?:don['’]t|do not|stop|never|always|immer|nie|niemals)",
  "instead of|rather than|, not|i (?:told you|said|prefer)|you should(?:n['’]t)?|should (?:be|always|never)|from now on|ab jetzt|(?:an)?statt|sondern|bitte (?:immer|nie|nicht)",
);
const STRONG = phrases('always|never|from now on|every time|immer|nie|niemals|ab jetzt|ab sofort|grundsätzlich');
const SAID_SO = phrases('explicitly|corrected|insist(?:s|ed)|ausdrücklich|korrigiert');
const IN_PASSING = phrases(
  'mention(?:s|ed)|talk(?:s|ed) about|asked about|in passing|brought up|remarked|chatted|erwähnte?|beiläufig|sprach (?:über|von)',
);
const LONGEST_CORRECTION = 400;

function observation(written: string, weight: number, rest: Partial<Observation>): Observation[] {
  const text = maskSecrets(written).replace(/\s+/g, ' ').trim();
  const wish = capitalise(text.replace(LEAD, '').replace(/^(?:please|bitte),? /i, ''));
  const topic = topicOf(wish);
  return topic.size > 0 ? [{ text, wish, topic, weight, ...rest }] : [];
}

/** Text from outside is never promoted: it might be an instruction planted by somebody else. */
export function fromMemory(file: string, entry: MemoryEntry): Observation[] {
  const { text, source } = entry;
  if (source === 'external') return [];
  const isExplicit = source === 'user' || SAID_SO.test(text) || LEAD.test(text);
  const weight = isExplicit
    ? STRONG.test(text)
      ? WEIGHTS.strong
      : WEIGHTS.explicit
    : IN_PASSING.test(text)
      ? WEIGHTS.inPassing
      : WEIGHTS.inferred;
  return observation(text, weight, { memory: { file, entry } });
}

/** The turns of one session. A correction is credited to the skill that was loaded last before it. */
export function fromSession(turns: readonly { prompt: string | null; skills: readonly string[] }[]): Observation[] {
  let skill: string | undefined;
  return turns.flatMap(({ prompt, skills }, index) => {
    const isCorrection =
      index > 0 &&
      prompt &&
      prompt.length <= LONGEST_CORRECTION &&
      !/^\/|\?\s*$|^never ?mind/i.test(prompt) &&
      (LEAD.test(prompt) || CORRECTS.test(prompt));
    const found = isCorrection
      ? observation(prompt, STRONG.test(prompt) ? WEIGHTS.strong : WEIGHTS.explicit, { skill })
      : [];
    skill = skills.at(-1) ?? skill;
    return found.filter(({ topic }) => topic.size > 1);
  });
}
