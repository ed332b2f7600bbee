import { RequestType } from 'vscode-languageserver-protocol';
import type { FileParams } from './common';

/** A line that a skill could gain from corrections. */
export interface Proposal {
  readonly text: string;
  /** Absent where there is no skill that may be written to; `note` then says why. */
  readonly file?: string;
  readonly section?: string;
  readonly skill?: string;
  readonly note?: string;
  readonly evidence: readonly string[];
  readonly replaces: readonly { readonly file: string; readonly text: string }[];
}

/** Wishes that point different ways, of which the user has to say which one holds. */
export interface WishConflict {
  /** Both sides, oldest first as far as that is known. */
  readonly evidence: readonly string[];
  /** A line for each side on which the user gave an instruction. */
  readonly options: readonly Proposal[];
}

export interface Distillation {
  readonly proposals: readonly Proposal[];
  readonly conflicts: readonly WishConflict[];
}

export const ProposalsRequest = new RequestType<FileParams, Distillation, void>('skillwright/proposals');
