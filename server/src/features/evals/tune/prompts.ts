import { firstOfEach, unique } from '../../../base/collections';
import { UserError } from '../../../base/errors';
import { type EvalCase, isUnfinished, promptsOf } from '../../../cases/case';
import { type Entry, hasFolder, isReadOnly, type SkillEntry } from '../../../catalog/model';
import type { AgentView } from '../../../workspace/project';
import { comparablePrompt } from '../case-writing';
import { runnableCases } from '../cases';

export interface Prompt {
  readonly text: string;
  /** Paraphrases share their case. */
  readonly case: EvalCase;
  /** Whether the skill that is being tuned should load. */
  readonly shouldLoad: boolean;
  /** The rival whose own cases claim this prompt. */
  readonly rival?: string;
}

export interface Prompts {
  readonly own: readonly Prompt[];
  /** Those that only the rivals have. */
  readonly ofRivals: readonly Prompt[];
}

const keyOf = ({ text }: Prompt): string => comparablePrompt(text);

/** A typed /name leaves the agent no choice, so it says nothing about a description. */
const promptsIn = (cases: readonly EvalCase[]): Prompt[] =>
  cases
    .filter((each) => !isUnfinished(each))
    .flatMap((each) => promptsOf(each).map((text) => ({ text, case: each, shouldLoad: each.expect !== 'not-loaded' })))
    .filter(({ text }) => !/^\s*\/[^\s/]+(?:\s|$)/.test(text));

function casesOfRival(view: AgentView, rival: SkillEntry): EvalCase[] {
  try {
    return runnableCases(view, rival);
  } catch (error) {
    // The user cannot repair the cases of an installed plugin.
    if (error instanceof UserError && isReadOnly(rival)) return [];
    throw error;
  }
}

/** Each prompt occurs once, even if several cases have it. */
export function promptsFor(view: AgentView, cases: readonly EvalCase[], rivals: readonly Entry[]): Prompts {
  const claimed = rivals.filter(hasFolder).flatMap((rival) =>
    promptsIn(casesOfRival(view, rival))
      .filter(({ shouldLoad }) => shouldLoad)
      .map((prompt) => ({ ...prompt, shouldLoad: false, rival: rival.command })),
  );
  const claims = new Map(firstOfEach(claimed, keyOf).map((prompt) => [keyOf(prompt), prompt]));
  const own = firstOfEach(promptsIn(cases), keyOf).map((prompt) =>
    prompt.shouldLoad ? prompt : { ...prompt, rival: claims.get(keyOf(prompt))?.rival },
  );
  for (const prompt of own) claims.delete(keyOf(prompt));
  return { own, ofRivals: [...claims.values()] };
}

export const casesBehind = (prompts: readonly Prompt[]): EvalCase[] => unique(prompts.map((prompt) => prompt.case));

/**
 * The half of the cases that the agent is not shown. Both halves get their share of each expectation and of the
 * failures, and a case keeps its paraphrases, since they would give each other away.
 */
export function heldOut(own: readonly Prompt[], fails: (prompt: Prompt) => boolean): Prompt[] {
  const failing = casesBehind(own.filter(fails));
  const groupOf = (each: EvalCase): number => (failing.includes(each) ? 0 : 2) + (each.expect === 'not-loaded' ? 1 : 0);
  const hidden = casesBehind(own)
    .sort((a, b) => groupOf(a) - groupOf(b))
    .filter((_, index) => index % 2 === 0);
  return own.filter((prompt) => hidden.includes(prompt.case));
}
