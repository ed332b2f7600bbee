import type { AskModel } from '../../../base/ask-model';
import { sum } from '../../../base/collections';
import { messageOf, UserError } from '../../../base/errors';
import { maskSecrets } from '../../../base/secrets';
import { quoted } from '../../../base/wording';
import type { AgentView } from '../../../workspace/project';
import { modelAsker, SMALLEST_BUDGET_USD } from '../agent';
import { competitorsIn } from '../stage';
import { type TrialOptions, type TrialRunner, trialRunner } from '../trial';
import type { Prompt } from './prompts';

/** The user has cancelled, or the cost cap is reached. */
export class TuningStopped extends UserError {}

/** What happened in most runs of one prompt. */
export interface Outcome {
  readonly passed: boolean;
  /** The skill that loaded, if any. */
  readonly loaded?: string;
}

export type Outcomes = Map<Prompt, Outcome>;

/** Makes all the runs and questions of one tuning, within one cost cap. */
export class Meter {
  runs = 0;
  private readonly reportedCosts: number[] = [];
  private questionCosts = 0;

  constructor(
    private readonly options: TrialOptions,
    private readonly onRun: (label: string) => void,
  ) {}

  /** A run that is ended once a skill loads reports no cost, so it counts as much as the others did on average. */
  get costUsd(): number {
    const { reportedCosts, runs, questionCosts } = this;
    return questionCosts + (runs * sum(reportedCosts)) / Math.max(1, reportedCosts.length);
  }

  readonly ask: AskModel = async (question, schema) => {
    this.nextBudget();
    try {
      return await modelAsker(this.options, (usd) => (this.questionCosts += usd))(question, schema);
    } catch (error) {
      throw this.failure('The request to the agent failed', error);
    }
  };

  requireNotCancelled(): void {
    if (this.options.signal?.aborted) throw new TuningStopped('Canceled. No file was changed.');
  }

  /** Runs the prompts in their order, for the skill in `file`, until `isDecided` says that the rest cannot matter. */
  async measure(
    label: string,
    view: AgentView,
    file: string,
    prompts: readonly Prompt[],
    isDecided: (soFar: Outcomes) => boolean = () => false,
  ): Promise<Outcomes> {
    const run = trialRunner(view);
    // A skill may be listed twice: as the project's own, and as part of the plugin that it publishes.
    const names = competitorsIn(view)
      .filter((entry) => view.files.realPath(entry.file) === view.files.realPath(file))
      .map(({ command }) => command);
    const queue = [...prompts];
    const outcomes: Outcomes = new Map();
    const errors: unknown[] = [];

    const vote = async (prompt: Prompt): Promise<void> => {
      const { runs } = this.options;
      const right: Outcome[] = [];
      const wrong: Outcome[] = [];
      // The runs end as soon as the majority is certain. A tie is a failure.
      while (right.length * 2 <= runs && wrong.length * 2 < runs) {
        if (errors.length > 0) return;
        const loaded = await this.runOnce(run, prompt.text);
        this.onRun(label);
        const passed = (loaded !== undefined && names.includes(loaded)) === prompt.shouldLoad;
        (passed ? right : wrong).push({ passed, loaded });
      }
      outcomes.set(prompt, (right.length > wrong.length ? right : wrong).at(-1)!);
    };
    const work = async (): Promise<void> => {
      while (queue.length > 0 && errors.length === 0 && !isDecided(outcomes))
        await vote(queue.shift()!).catch((error: unknown) => errors.push(error));
    };
    await Promise.all(Array.from({ length: this.options.jobs }, work));
    if (errors.length > 0) throw errors[0];
    return outcomes;
  }

  private async runOnce(run: TrialRunner, prompt: string): Promise<string | undefined> {
    const budgetUsd = this.nextBudget();
    try {
      // The first runs go on to their end, so that the cost of a run is known.
      const trace = await run(prompt, this.options, { budgetUsd, runsToEnd: this.reportedCosts.length === 0 });
      const { skills, answer, costUsd } = trace;
      if (skills.length === 0 && answer === null && costUsd === undefined)
        throw new UserError('The agent ended without an answer.');
      this.runs++;
      if (costUsd !== undefined) this.reportedCosts.push(costUsd);
      return skills[0];
    } catch (error) {
      if (/max(?:imum |_)budget/i.test(messageOf(error))) throw this.capReached();
      throw this.failure(`The run of ${quoted(prompt)} failed`, error);
    }
  }

  /** Runs that go on at once share what is left. */
  private nextBudget(): number {
    this.requireNotCancelled();
    const share = (this.options.maxCostUsd - this.costUsd) / this.options.jobs;
    if (share < SMALLEST_BUDGET_USD) throw this.capReached();
    return share;
  }

  private capReached(): TuningStopped {
    return new TuningStopped(
      `Stopped at the cost limit of $${this.options.maxCostUsd}, without a verdict. No file was changed. Raise the limit, or make fewer runs of each prompt.`,
    );
  }

  private failure(what: string, error: unknown): UserError {
    this.requireNotCancelled();
    return new UserError(`${what}, so there is no verdict and no file was changed. ${maskSecrets(messageOf(error))}`);
  }
}
