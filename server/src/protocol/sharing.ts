import { RequestType } from 'vscode-languageserver-protocol';
import type { FileParams, Level } from './common';

export type OwnLevel = 'project' | 'personal' | 'enterprise';

export type Template = 'knowledge' | 'style' | 'task' | 'summary' | 'research';

/** Commands for the user to run, one after the other. */
export interface Instruction {
  /** Such as "To install it". */
  readonly purpose: string;
  readonly commands: readonly string[];
}

export interface BundleOptions {
  /** In a request, it may be relative to the project's folder, or start with `~`. */
  readonly out: string;
  readonly name?: string;
  readonly version?: string;
  readonly description?: string;
  readonly author?: string;
  readonly marketplace?: boolean;
  readonly zip?: boolean;
  /** Cases hold their author's real prompts, so they stay out unless asked for. */
  readonly withEvals?: boolean;
}

export interface DriftGroup {
  readonly name: string;
  /** Folders. */
  readonly copies: readonly string[];
  readonly identical: boolean;
  readonly differing: readonly string[];
  /** What differs among the private and generated files, which a sync leaves alone. */
  readonly leftOut: readonly string[];
  /** The folders that have only their name in common with the others. */
  readonly unrelated: readonly string[];
  /** The copy that was changed last. */
  readonly newest?: string;
  /** Copies with the same `variant` are equal. */
  readonly details: readonly { folder: string; level: Level; isReadOnly: boolean; variant: number }[];
}

export interface StalePlugin {
  readonly name: string;
  readonly root: string;
  readonly kind: 'outdated' | 'version-not-raised';
  readonly message: string;
}

export interface Drift {
  readonly groups: readonly DriftGroup[];
  readonly plugins: readonly StalePlugin[];
}

/** What `/name` would run if a skill of that name were put at a level. */
export interface NameCheck {
  readonly text: string;
  readonly isConflict: boolean;
  /** No skill can have this name. */
  readonly isRefused?: boolean;
  readonly exists?: boolean;
}

export interface NameCheckParams extends FileParams {
  readonly level: OwnLevel;
  readonly name: string;
}

/** The method keeps the name under which it was released. */
export const NameCheckRequest = new RequestType<NameCheckParams, NameCheck, void>('skillwright/outlook');

export const DriftRequest = new RequestType<FileParams, Drift, void>('skillwright/drift');
