import type { Installs } from '../../../server/src/protocol/installs';
import type { AgentName, Budget, SkillRow, Tree } from '../../../server/src/protocol/tree';

/** What the extension and the overview's page tell each other. */

export interface OverviewRow extends SkillRow {
  readonly state: string;
}

export interface OverviewSection {
  readonly id: string;
  readonly title: string;
  readonly host: string;
  readonly agents: readonly AgentName[];
  readonly budget: Budget;
  readonly advice: Tree['advice'];
  readonly sentences: readonly string[];
  readonly rows: readonly OverviewRow[];
  readonly problems: readonly (Tree['fileProblems'][number] & { readonly place: string })[];
}

export interface InstallsSection {
  readonly id: string;
  readonly title: string;
  readonly installs: Installs;
}

export type Section = OverviewSection | InstallsSection;

export interface ToPage {
  readonly sections: readonly Section[];
  /** The section that the user has just asked for. */
  readonly show?: string;
}

export type FromPage =
  | { readonly kind: 'ready' }
  | { readonly kind: 'usage' }
  | { readonly kind: 'open'; readonly file: string; readonly line?: number };
