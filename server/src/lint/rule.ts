import type { ShowPath } from '../catalog/explain';
import type { Catalog, Entry } from '../catalog/model';
import type { FileStore } from '../files/file-store';
import type { Target } from '../skill/schema';
import type { Skill } from '../skill/skill';
import type { Finding, Severity } from '../text/finding';
import type { Span } from '../text/span';
import type { Tokenizer } from '../text/tokens';

export interface LintOptions {
  readonly target: Target;
  readonly tokenizer: Tokenizer;
  readonly maxBodyTokens: number;
}

export type Report = (span: Span, message: string, details?: Pick<Finding, 'severity' | 'fixes' | 'related'>) => void;

export interface RuleContext {
  /** The text as it is now. */
  readonly skill: Skill;
  /** Its place. While the author types, `entry.skill` and `catalog` may be a few keystrokes behind. */
  readonly entry: Entry;
  /** Absent until the workspace has been read once. */
  readonly catalog?: Catalog;
  readonly files: FileStore;
  readonly options: LintOptions;
  readonly show: ShowPath;
  readonly report: Report;
}

export interface Place {
  readonly baseDir?: string;
  /** Beside the skill's own folder, those from which the model may count a path: its plugin's and the project's. */
  readonly roots: readonly string[];
}

/** For rules that use neither the catalog nor the fields' values, which `skill` may lack. */
export interface BodyContext extends Pick<RuleContext, 'skill' | 'files' | 'options' | 'report'> {
  readonly place: Place;
}

/** What the manual says of a rule. */
export interface RuleFacts {
  readonly id: string;
  readonly severity: Severity;
  readonly why: string;
  /** A text that the rule reports, and the same mended. */
  readonly example?: { readonly bad: string; readonly good: string };
  /** The only target that it applies to. */
  readonly target?: Target;
}

export interface Rule extends RuleFacts {
  /** Absent where the finding is made while another kind of file is read. */
  readonly check?: (context: RuleContext) => void;
}

export const defineRule = (rule: Rule): Rule => rule;

/** It applies to every target, and is listed in `lint-body.ts`. */
export interface BodyRule extends RuleFacts {
  readonly check: (context: BodyContext) => void;
}

export const defineBodyRule = (rule: BodyRule): BodyRule => rule;
