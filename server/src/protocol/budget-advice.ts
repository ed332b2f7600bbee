// The ways to bring an overflowing listing within its budget. All figures are characters of that budget.

/** One skill to change, or one plugin to disable. */
export interface Saving {
  readonly name: string;
  readonly file?: string;
  readonly saves: number;
  /** For `shorten`: the length of its description now. */
  readonly chars?: number;
  /** For `manual-only`: why it looks like a skill that the user starts. */
  readonly reason?: 'command' | 'side-effects' | 'takes-arguments';
}

/** One of the plugins into which a larger one could be divided. */
export interface PluginPart {
  readonly name: string;
  /** The most that its listing needs when it is installed alone, under a name no longer than `name`. */
  readonly needs: number;
  readonly skills: readonly { readonly name: string; readonly file: string }[];
}

export interface Total {
  readonly saves: number;
  /** Whether the listing fits after this alone. */
  readonly isEnough: boolean;
}

export type SavingRemedy = Total & { readonly items: readonly Saving[] } & (
    | { readonly kind: 'shorten'; readonly maxChars: number }
    | {
        readonly kind: 'unused';
        readonly period: string;
        /** There are too few sessions to tell an unused skill from one that is rarely needed. */
        readonly isGuess: boolean;
        /** How many of the skills are listed without their descriptions. */
        readonly dropped: number;
      }
    | { readonly kind: 'manual-only' | 'disable' }
  );

/** This saves characters only for a user who installs one of the parts in place of the whole. */
export interface Division extends Total {
  readonly kind: 'divide';
  /** Absent for skills that are published without a plugin. */
  readonly plugin?: string;
  readonly parts: readonly PluginPart[];
}

export type Remedy = SavingRemedy | Division;

export interface BudgetAdvice {
  /** By how much the listing is over its budget. */
  readonly excess: number;
  /** Each is an alternative to the others, so their savings do not add up. The cheapest comes first. */
  readonly remedies: readonly Remedy[];
  /** How a skill is made manual-only for this agent. */
  readonly manualOnlySetting: string;
  /** Set if the listing is that of several plugins, of which each fits when it is installed alone. */
  readonly eachPluginFits?: boolean;
}
