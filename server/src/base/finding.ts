import type { Edit, Span } from './span';

export type Severity = 'error' | 'warning' | 'info';

export interface FileEdits {
  readonly file: string;
  readonly edits: readonly Edit[];
}

export interface Fix {
  readonly title: string;
  /** A safe fix keeps every word that the author wrote, and is applied by `--fix`. */
  readonly safe?: boolean;
  /**
   * The fix changes the meaning, but is the one likely answer, so `--unsafe-fixes` applies it. A fix that leaves a
   * blank, adds a permission or picks one of several choices is neither safe nor likely, and is only offered in the
   * editor.
   */
  readonly likely?: boolean;
  /** Edits to the file of the finding. */
  readonly edits?: readonly Edit[];
  /** Edits to other files, which go together with `edits`. A safe fix has none. */
  readonly otherFiles?: readonly FileEdits[];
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

/** What an agent does about a problem. `lint/effects.ts` puts it into words, and gives it a severity. */
export type Effect = (
  | {
      readonly kind:
        | 'drops-skill'
        | 'drops-subagent'
        | 'rejects-skill'
        | 'refuses-upload'
        | 'ignores-file'
        | 'hides-from-model'
        | 'hides-from-menu'
        | 'finds-no-fields'
        | 'repairs-yaml'
        | 'reads-plain-lines'
        | 'keeps-last-value'
        | 'ignores-field'
        // Like `ignores-field`, where the file still does most of its job.
        | 'ignores-setting'
        | 'reads-as-false'
        | 'ignores-guard'
        | 'leaves-as-written';
    }
  /** `seen` is the description that the model gets instead. */
  | {
      readonly kind:
        'drops-fields' | 'drops-subagent-fields' | 'reads-fields-as-body' | 'replaces-description' | 'shows-only';
      readonly seen: string;
    }
  | { readonly kind: 'misreads-fields'; readonly keys: readonly string[] }
  | { readonly kind: 'cuts-description'; readonly limit: number }
  /** These two are for agents that have no problem with the file. */
  | { readonly kind: 'accepts' | 'supports' }
) & {
  /** The skill behaves as its author meant all the same. */
  readonly isHarmless?: boolean;
};

/** A message in its parts, so that the findings of several agents can be merged into one. */
export interface Explanation {
  /** What is wrong, as a sentence. */
  readonly problem: string;
  readonly agent: string;
  readonly effect: Effect;
  /** What to do about it. */
  readonly advice: string;
}

export interface Finding {
  readonly rule: string;
  readonly file: string;
  readonly span: Span;
  /** Says what is wrong, then what happens, then what to do. */
  readonly message: string;
  /** The parts of the message, if it tells what one agent does. */
  readonly explanation?: Explanation;
  readonly severity: Severity;
  readonly fixes?: readonly Fix[];
  readonly related?: readonly RelatedFile[];
  /** How large the thing is that is too large. A baseline accepts this size, and no growth. */
  readonly size?: number;
}
