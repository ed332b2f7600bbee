import { maskSecrets } from '../../../base/secrets';
import { capitalise, countOf, printable, quoted } from '../../../base/wording';
import type { DraftCase } from '../../../protocol/tune';
import type { Verdict } from './verdict';

export interface Candidate extends Verdict {
  readonly description: string;
  /** Among the prompts that it was judged on. Absent if it was discarded. */
  readonly failures?: number;
  /** The prompts that pass only with this description, and those that pass only with the present one. */
  readonly won: readonly string[];
  readonly lost: readonly string[];
}

export interface Tuning {
  readonly best: string | null;
  readonly present: {
    readonly description: string;
    readonly prompts: number;
    readonly failures: number;
    readonly rivalPrompts: number;
    /** Of the rivals' prompts, those for which this skill loads. */
    readonly taken: number;
  };
  readonly candidates: readonly Candidate[];
  /** The drafted cases that were used. They are not saved yet. */
  readonly drafts: readonly DraftCase[];
  readonly runs: number;
  /** Partly an estimate. */
  readonly costUsd: number;
}

const heading = (name: string, description: string): string =>
  `${name} (${countOf(description.length, 'character')}): ${description.replace(/\s+/g, ' ')}`;

function conclusionOf({ best, candidates }: Tuning): string {
  if (candidates.length === 0)
    return 'Too few prompts fail to show that another description is better. Add the requests that go wrong as cases.';
  if (best === null) return 'No candidate proved better.';
  return `Candidate ${candidates.findIndex(({ description }) => description === best) + 1} wins.`;
}

const linesOf = ({ description, verdict, reason, won, lost }: Candidate, index: number): string[] => [
  '',
  heading(`Candidate ${index + 1}`, description),
  `  ${capitalise(verdict === 'takes prompts' ? 'refused' : verdict)}. ${reason}`,
  ...lost.map((prompt) => `  lost  ${quoted(prompt, 100)}`),
  ...won.map((prompt) => `  won   ${quoted(prompt, 100)}`),
];

/** The conclusion and the winner come first, since the editor shows only the start without scrolling. */
export function tuningReport(tuning: Tuning): string[] {
  const { best, present, candidates, runs, costUsd } = tuning;
  const taking =
    present.rivalPrompts > 0
      ? `, and wrongly loads for ${present.taken} of the ${countOf(present.rivalPrompts, 'prompt')} of other skills`
      : '';
  return [
    `${conclusionOf(tuning)} That took ${countOf(runs, 'run')} and about $${costUsd.toFixed(2)}.`,
    '',
    heading('Now', present.description),
    `  It fails ${present.failures} of ${countOf(present.prompts, 'prompt')}${taking}.`,
    ...candidates.flatMap((each, index) => (each.description === best ? linesOf(each, index) : [])),
    ...candidates.flatMap((each, index) => (each.description === best ? [] : linesOf(each, index))),
  ].map((line) => printable(maskSecrets(line)));
}
