import { countOf, quoted } from '../../../base/wording';
import { FEWEST_RUNS, verdictOfFailures } from '../compare';
import type { Outcomes } from './measuring';
import type { Prompt } from './prompts';

export interface Verdict {
  readonly verdict: 'better' | 'no worse' | 'cannot tell' | 'worse' | 'takes prompts' | 'discarded';
  readonly reason: string;
}

/** What the candidates are measured against. */
export interface Contest {
  readonly before: Outcomes;
  /** The skill's prompts that can make a candidate better. */
  readonly judged: readonly Prompt[];
  /** Those that the agent saw when it wrote its proposals. They can only count against one. */
  readonly shown: readonly Prompt[];
  readonly ofRivals: readonly Prompt[];
}

interface Comparison {
  readonly verdict: ReturnType<typeof verdictOfFailures>;
  readonly failsMore: boolean;
  readonly counts: string;
}

export const wins = ({ verdict }: Verdict): boolean => verdict === 'better' || verdict === 'no worse';

export const failuresIn = (outcomes: Outcomes, prompts: readonly Prompt[]): number =>
  prompts.filter((prompt) => outcomes.get(prompt)?.passed === false).length;

/** The prompts that passed with one description and failed with the other. */
export const passedOnlyIn = (one: Outcomes, other: Outcomes): Prompt[] =>
  [...one].filter(([prompt, { passed }]) => passed && other.get(prompt)?.passed === false).map(([prompt]) => prompt);

/**
 * A prompt that has not run yet counts as passed. So a candidate that does not win by this verdict cannot win later,
 * and its other runs can be saved.
 */
export function verdictOn({ before, judged, shown, ofRivals }: Contest, after: Outcomes, isShorter: boolean): Verdict {
  for (const prompt of passedOnlyIn(before, after)) {
    const owner = prompt.shouldLoad ? undefined : (prompt.rival ?? before.get(prompt)!.loaded);
    if (owner)
      return { verdict: 'takes prompts', reason: `It loads for ${quoted(prompt.text)}, which belongs to ${owner}.` };
  }
  const compare = (prompts: readonly Prompt[], which = ''): Comparison => {
    const [old, now] = [failuresIn(before, prompts), failuresIn(after, prompts)];
    const atLeast = prompts.every((prompt) => after.has(prompt)) ? '' : 'at least ';
    return {
      verdict: verdictOfFailures(old, now, prompts.length),
      failsMore: now > old,
      counts: `It fails ${atLeast}${now} of ${countOf(prompts.length, 'prompt')}${which}, against ${old} before.`,
    };
  };
  const own = compare(judged, shown.length > 0 ? ' that the agent was not shown' : '');
  const seen = compare(shown, ' that the agent was shown');
  const setback = [own, seen].find(({ failsMore }) => failsMore);
  if (setback) return { verdict: setback.verdict === 'worse' ? 'worse' : 'cannot tell', reason: setback.counts };
  // Giving prompts back to the rivals is an improvement too.
  const gain = [own, compare([...judged, ...ofRivals], ', including those of other skills')].find(
    ({ verdict }) => verdict === 'better',
  );
  if (gain) return { verdict: 'better', reason: gain.counts };
  if (isShorter && judged.length >= FEWEST_RUNS) return { verdict: 'no worse', reason: own.counts };
  return {
    verdict: 'cannot tell',
    reason:
      after.size === 0
        ? 'It was not run, because too few prompts fail to show that it is better.'
        : `${own.counts} That could be chance.`,
  };
}
