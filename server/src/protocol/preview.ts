import { RequestType } from 'vscode-languageserver-protocol';
import type { FileParams, TokenCost, ViewName } from './common';

/** A stretch of a prompt that did not come from the file as it stands. */
export interface PreviewMark {
  readonly start: number;
  readonly end: number;
  readonly kind: 'argument' | 'variable' | 'command' | 'output' | 'added' | 'highlight' | 'dropped' | 'placeholder';
  readonly note: string;
}

export interface PreviewNote {
  /** The gist, for a narrow editor. */
  readonly title: string;
  readonly text: string;
  readonly isWarning?: boolean;
  /** A file that the note is about. */
  readonly file?: string;
}

export interface Preview {
  /** Exactly what the model gets. All else here is shown around it. */
  readonly text: string;
  readonly marks: readonly PreviewMark[];
  readonly tokens: number;
  readonly notes: readonly PreviewNote[];
  /** The offset at which compaction would cut. */
  readonly cutAt?: number;
  /** The injected commands, which have not run unless `hasRun`. */
  readonly commands: readonly string[];
  readonly hasRun?: boolean;
  /** Why they would not be run. */
  readonly refusal?: string;
  readonly argumentHint?: string;
}

/** Lines of a skill's file that follow each other in its prompt too. They count from 0. */
export interface LineRun {
  readonly inFile: number;
  readonly inPrompt: number;
  readonly count: number;
}

export interface EditorPreview extends Preview {
  /** What it is the preview of, such as `/deploy`. */
  readonly subject: string;
  /** Whose preview it is, where that is not plain. */
  readonly hostName?: string;
  /** The folder of the project whose agent that is. */
  readonly project?: string;
  readonly lines: readonly LineRun[];
}

export interface PreviewParams {
  /** For `listing` and `agent`, this may be a project's folder. */
  readonly file: string;
  readonly mode: 'invocation' | 'listing' | 'agent';
  /** The role of an outheis agent. */
  readonly agent?: string;
  readonly args?: string;
  /** By default, the view in which `file` is used. */
  readonly view?: ViewName;
  /** Runs the injected commands, provided that they are still exactly these, which the user has seen. */
  readonly run?: readonly string[];
}

export interface CostSummary extends Pick<TokenCost, 'listing' | 'invocation'> {
  readonly command: string;
  readonly isOversized: boolean;
  /** The agent and the view that the figures are for. */
  readonly hostName: string;
  readonly view: ViewName;
  /** Why the listing lacks its description, or its whole line. */
  readonly remark?: string;
}

export const PreviewRequest = new RequestType<PreviewParams, EditorPreview, void>('skillwright/preview');

/** Null for a file that is no skill. */
export const CostRequest = new RequestType<FileParams, CostSummary | null, void>('skillwright/cost');
