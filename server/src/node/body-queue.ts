import type { LintOptions, Place } from '../lint/rule';
import type { Skill } from '../skill/skill';
import type { Finding } from '../text/finding';

/** Skills whose bodies are to be checked, shared by two threads. */
export interface BodyQueue {
  readonly jobs: readonly { readonly file: string; readonly place: Place }[];
  readonly options: LintOptions;
  /** One number in shared memory: how many jobs have been taken. */
  readonly taken: Int32Array;
}

export interface BodyResult {
  readonly file: string;
  readonly basis: string;
  readonly findings: readonly Finding[];
}

/** What a result rests on. The second thread works before the catalog is known, so it may have assumed otherwise. */
export const basisOf = ({ text, bodyStart }: Skill, { baseDir, roots }: Place): string =>
  [text.length, bodyStart, baseDir, ...roots].join('\n');

/** The jobs that no other thread has taken. */
export function* takeJobs({ jobs, taken }: BodyQueue): Generator<BodyQueue['jobs'][number]> {
  for (let index; (index = Atomics.add(taken, 0, 1)) < jobs.length;) yield jobs[index]!;
}
