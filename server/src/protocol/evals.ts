import { NotificationType, RequestType, RequestType0 } from 'vscode-languageserver-protocol';
import type { FileParams } from './common';

export interface SkillCases {
  readonly file: string;
  readonly command: string;
  readonly cases: readonly { id: string; prompt: string; file: string; line: number; isUnfinished: boolean }[];
  readonly error?: string;
}

export interface TurnSummary {
  readonly prompt: string | null;
  readonly time?: string;
  readonly skills: readonly string[];
  readonly steps: readonly string[];
  readonly answer: string | null;
}

export interface EvalSettings {
  readonly claude?: string;
  readonly model?: string;
  readonly runs?: number;
  readonly seconds?: number;
  readonly maxCostUsd?: number;
}

export interface EvalRunEvent {
  readonly file: string;
  readonly id: string;
  /** The case's prompt, or one of its paraphrases. */
  readonly prompt: string;
  readonly outcome: string;
  readonly steps: readonly string[];
  readonly failures: readonly { kind: string; level: string; message: string; repair: string; line: number }[];
  readonly error?: string;
}

/** Environment variables from the editor's secret storage. */
type Keys = Readonly<Record<string, string | undefined>>;

export type Expectation = 'loaded' | 'not-loaded';
export type ServiceName = 'langfuse' | 'langsmith';

export interface TurnsParams extends FileParams {
  /** A trace file or address. Without one, the project's recent turns are listed. */
  readonly source?: string;
  readonly keys: Keys;
}

export interface AddCaseParams extends FileParams {
  /** An index into the last answer to `TurnsRequest`. */
  readonly turn: number;
  readonly prompt: string;
  readonly expect: Expectation;
}

export interface SavedCases {
  readonly file: string;
  readonly added: number;
  /** Says which prompts were changed to keep a secret out of the file. */
  readonly maskedNote?: string;
}

export interface RunCasesParams extends FileParams {
  readonly only: readonly string[];
  readonly isBaseline: boolean;
  readonly isDryRun?: boolean;
  readonly settings: EvalSettings;
}

export interface RunSummary {
  readonly planned: number;
  /** Names the private files that the runs do not get. */
  readonly note?: string;
  readonly stopped?: string;
  /** The ids of the cases whose runs were not all made. */
  readonly cutShort?: readonly string[];
}

export interface TryParams extends FileParams {
  readonly prompt: string;
  readonly settings: EvalSettings;
}

/** Which skills a prompt made the agent load. */
export interface Trial {
  readonly prompt: string;
  readonly sentence: string;
  /** Those that could be made. */
  readonly runs: number;
  /** The most frequent first. A skill that is built into the agent has no file. */
  readonly fired: readonly { command: string; runs: number; file?: string }[];
  readonly errors: readonly string[];
}

export interface ExportParams extends FileParams {
  readonly to: ServiceName;
  readonly keys: Keys;
}

export interface ExportSummary {
  readonly dataset: string;
  readonly cases: number;
  readonly scores: number;
  /** What the service did not get, and what became of removed cases. */
  readonly notes: readonly string[];
}

export const CasesRequest = new RequestType0<SkillCases[], void>('skillwright/cases');
export const TurnsRequest = new RequestType<TurnsParams, TurnSummary[], void>('skillwright/turns');
export const AddCaseRequest = new RequestType<AddCaseParams, SavedCases, void>('skillwright/addCase');
export const InitCasesRequest = new RequestType<FileParams, SavedCases, void>('skillwright/initCases');
export const RunCasesRequest = new RequestType<RunCasesParams, RunSummary, void>('skillwright/runCases');
/** A page of HTML. */
export const ReportRequest = new RequestType<FileParams, string, void>('skillwright/report');
/** Plain text. */
export const CompareRequest = new RequestType<FileParams, string, void>('skillwright/compare');
/** A page of HTML. */
export const ComparisonPageRequest = new RequestType<FileParams, string, void>('skillwright/comparisonPage');
/** Afterwards, `AddCaseRequest` saves the prompt as turn 0. */
export const TryRequest = new RequestType<TryParams, Trial, void>('skillwright/try');
export const ExportRequest = new RequestType<ExportParams, ExportSummary, void>('skillwright/export');

/** From the server, after each run. */
export const EvalRunNotification = new NotificationType<EvalRunEvent>('skillwright/evalRun');
