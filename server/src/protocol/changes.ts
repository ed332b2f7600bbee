import { RequestType } from 'vscode-languageserver-protocol';
import type { FileParams } from './common';
import type { Proposal } from './distill';
import type { BundleOptions, Instruction, OwnLevel, Template } from './sharing';
import type { Quieting } from './usage';

/** Stands for the link in the sentence that points to a new file. */
export const LINK_PLACEHOLDER = '{link}';

export interface PickedSection {
  readonly id: string;
  /** The author's own sentence that points to the section's file. */
  readonly pointer?: string;
}

/** Without `picked`, the sections are those that the command line's `split` would move. */
export interface SplitParams {
  readonly file: string;
  readonly picked?: readonly PickedSection[];
}

export interface OutlineSection {
  readonly id: string;
  readonly title: string;
  /** The number of sections around it. */
  readonly depth: number;
  readonly tokens: number;
  /** It is only looked up, so moving it is safe. */
  readonly isReferenceMaterial: boolean;
  /** Why it cannot move. */
  readonly obstacle?: string;
}

export interface SplitOutline {
  /** The body's tokens, now and without the picked sections. */
  readonly before: number;
  readonly after: number;
  readonly limit: number;
  readonly sections: readonly OutlineSection[];
  /** The new files, each with the sections that it gets and the sentence that points to it. */
  readonly files: readonly { readonly file: string; readonly ids: readonly string[]; readonly pointer: string }[];
}

export const SplitOutlineRequest = new RequestType<SplitParams, SplitOutline, void>('skillwright/splitOutline');

/** `file` is the skill, or else any path in the project. */
export type PlanParams = { readonly file: string } & (
  | { kind: 'new'; level: OwnLevel; name: string; template: Template; does: string; when?: string; not?: string }
  | { kind: 'move' | 'copy'; level: OwnLevel }
  | ({ kind: 'bundle'; skills: readonly string[] } & BundleOptions)
  | { kind: 'quiet'; how: Quieting }
  | { kind: 'describe'; description: string; notes: readonly string[] }
  | { kind: 'sync'; from: string; to: string }
  | { kind: 'distill'; proposals: readonly Proposal[]; removesMemory: boolean }
  | ({ kind: 'split' } & SplitParams)
  | { kind: 'baseline' }
  | { kind: 'restore'; backup?: string; except?: string }
);

export interface Move {
  readonly from: string;
  readonly to: string;
}

export interface ChangedFile {
  readonly label: string;
  /** Absent for a new file. */
  readonly before?: string;
  /** Absent for a file that is removed. */
  readonly after?: string;
}

export interface Review {
  readonly files: readonly ChangedFile[];
  /** Names what is not shown line by line, such as a copied folder, an archive or a private file. */
  readonly otherChanges: string;
}

export interface PlanSummary extends Review {
  readonly id: number;
  /** What the user did, such as "move notes". */
  readonly command: string;
  readonly notes: readonly string[];
  readonly instructions?: readonly Instruction[];
  readonly paths: readonly string[];
  /** All files and folders that it reads or writes. Unsaved text in them must be saved, and the plan made again. */
  readonly touches: readonly string[];
  /** The folders that change their place. Open editors must follow them. */
  readonly moves: readonly Move[];
  readonly replaces: boolean;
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
