import type { Edit, Span } from './span';

export type Severity = 'error' | 'warning' | 'info';

export interface Fix {
  readonly title: string;
  /** A safe fix keeps every word that the author wrote, and is applied by `--fix`. All others are only offered. */
  readonly safe?: boolean;
  /** Edits to the file of the finding. */
  readonly edits?: readonly Edit[];
  /** The text of its only edit with places to fill in, for an editor that knows snippets. */
  readonly snippet?: string;
  /** The snippet only moves the cursor, so the fix is of no use in an editor without snippets. */
  readonly onlySelects?: boolean;
  /** Text to add to the end of another file, which is created if need be. */
  readonly append?: { readonly file: string; readonly text: string };
  readonly move?: { readonly from: string; readonly to: string };
}

export interface RelatedFile {
  readonly file: string;
  readonly message: string;
}

/** What one agent does about a finding, from which a message about several is made. */
export interface Deed {
  /** As it follows several names: "drop this skill". */
  readonly does: string;
  /** Why, and what to do about it. */
  readonly cause?: string;
  /** What the agents do that have no such finding. By default they "read it". */
  readonly ofOthers?: string;
}

export interface Finding {
  readonly deed?: Deed;
  readonly rule: string;
  readonly file: string;
  readonly span: Span;
  /** Says what will happen, then what to do. */
  readonly message: string;
  readonly severity: Severity;
  readonly fixes?: readonly Fix[];
  readonly related?: readonly RelatedFile[];
  /** How large the thing is that is too large. A baseline accepts this size, and no growth. */
  readonly size?: number;
}
