import { RequestType } from 'vscode-languageserver-protocol';
import type { FileParams } from './common';
import type { Proposal } from './distill';
import type { BundleOptions, Instruction, OwnLevel, Template } from './sharing';
import type { Quieting } from './usage';

/** With `line`, counted from 0, only the section that starts there moves. */
export interface SplitParams {
  readonly file: string;
  readonly line?: number;
}

/** `file` is the skill, or else any path in the project. */
export type PlanParams = { readonly file: string } & (
  | { kind: 'new'; level: OwnLevel; name: string; template: Template; does: string; when?: string; not?: string }
  | { kind: 'move' | 'copy'; level: OwnLevel }
  | ({ kind: 'bundle'; skills: readonly string[] } & BundleOptions)
  | { kind: 'quiet'; how: Quieting }
  | { kind: 'sync'; from: string; to: string }
  | { kind: 'distill'; proposals: readonly Proposal[]; removesMemory: boolean }
  | ({ kind: 'split' } & SplitParams)
  | { kind: 'restore'; backup?: string }
);

export interface Move {
  readonly from: string;
  readonly to: string;
}

export interface PlanSummary {
  readonly id: number;
  readonly notes: readonly string[];
  readonly instructions?: readonly Instruction[];
  readonly paths: readonly string[];
  /** All files and folders that it reads or writes. Unsaved text in them must be saved, and the plan made again. */
  readonly touches: readonly string[];
  /** The folders that change their place. Open editors must follow them. */
  readonly moves: readonly Move[];
  readonly replaces: boolean;
  readonly diff: string;
}

/** Commands that write do so in two steps: the client gets a plan to show, and then asks for it to be applied. */
export const PlanRequest = new RequestType<PlanParams, PlanSummary, void>('skillwright/plan');

export const ApplyPlanRequest = new RequestType<{ id: number }, { backup?: string }, void>('skillwright/applyPlan');

export interface BackupSummary {
  readonly folder: string;
  readonly time: string;
  readonly command: string;
  readonly places: readonly string[];
}

/** The newest first. */
export const BackupsRequest = new RequestType<FileParams, BackupSummary[], void>('skillwright/backups');
