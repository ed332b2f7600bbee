import { NotificationType, RequestType } from 'vscode-languageserver-protocol';
import type { FileParams } from './common';
import type { EvalSettings, SavedCases } from './evals';

export const DRAFT_KINDS = ['clear', 'ambiguous', 'near-miss'] as const;

/** A case that the agent has drafted. The skill should load for all but a near miss. */
export interface DraftCase {
  readonly prompt: string;
  readonly kind: (typeof DRAFT_KINDS)[number];
}

export const DRAFT_LABELS: Record<DraftCase['kind'], string> = {
  clear: 'should load',
  ambiguous: 'should load, though ambiguous',
  'near-miss': 'should not load',
};

export interface TuningGoal {
  /** The author's own descriptions. Without any, the agent proposes some. */
  readonly candidates?: readonly string[];
  /** With this, a shorter description wins if it is no worse. */
  readonly maxChars?: number;
}

export interface TuneParams extends FileParams, TuningGoal {
  readonly settings: EvalSettings;
}

export interface TuningOutcome {
  /** The description that won, if any did. */
  readonly best?: string;
  /** Lines of plain text. */
  readonly report: readonly string[];
  readonly savedCases?: SavedCases;
}

export interface TuningEstimate {
  /** The present one. */
  readonly description: string;
  /** Says how many runs the tuning may make. */
  readonly estimate: string;
}

/** It makes no run. */
export const TuningEstimateRequest = new RequestType<TuneParams, TuningEstimate, void>('skillwright/tuningEstimate');
/** It saves the drafts that the user has kept. The description is left to a plan. */
export const TuneRequest = new RequestType<TuneParams, TuningOutcome, void>('skillwright/tune');

/** From the server, during a tuning. The answer is the drafts to keep, or null to cancel. */
export const ReviewDraftsRequest = new RequestType<{ drafts: readonly DraftCase[] }, DraftCase[] | null, void>(
  'skillwright/reviewDrafts',
);
/** From the server, during a tuning. */
export const TuningProgressNotification = new NotificationType<{ message: string }>('skillwright/tuningProgress');
