// The rule engine. A rule gets a context (`context.ts`) and calls `report` for each problem. `effects.ts` words what an
// agent does about a problem, `merge.ts` joins the findings of several agents, and `policy.ts` applies the project's
// configuration. `rules/` has the rules for every host, and workspace/ decides which rules run on which file.
import { messageOf } from '../base/errors';
import type { Explanation, Finding, Severity } from '../base/finding';
import { LIMITS } from '../base/limits';
import { maskKeys } from '../base/secrets';
import { type Span, spanAt } from '../base/span';
import { printable, shorten } from '../base/wording';
import type { JsonFile } from '../platform/json-file';
import type { SkillContext } from './context';
import { explain, severityOf } from './effects';

/** With an `Explanation`, the default severity is that of its effect. Without a message, nothing is reported. */
export type Report = (
  span: Span,
  message: string | Explanation | undefined,
  details?: Partial<Pick<Finding, 'severity' | 'fixes' | 'related' | 'size'>>,
) => void;

/** What the manual says about a rule. Its example comes from its folder in test/fixtures. */
export interface RuleFacts {
  readonly id: string;
  readonly severity: Severity;
  readonly why: string;
  /** The only host that it applies to. */
  readonly target?: string;
}

/** `Context` is what the rule gets to see of one file: a skill, a manifest, a file of cases. */
export interface Rule<Context> extends RuleFacts {
  /** It also runs on a skill that is not readable text. */
  readonly checksAnyFile?: boolean;
  check(context: Context & { readonly report: Report }): void;
}

/** A rule that also applies to another kind of file is declared again: `defineRule<Other>({ ...rule, check })`. */
export const defineRule = <Context = SkillContext>(rule: Rule<Context>): Rule<Context> => rule;

export function reportJsonError({ error }: JsonFile, effect: string, report: Report, severity?: Severity): void {
  if (error) report(error.span, `${effect}: ${error.reason}.`, { severity });
}

/** Reported in place of the findings of a rule that has thrown. */
export const internalError: RuleFacts = {
  id: 'internal-error',
  severity: 'warning',
  why: 'A rule crashed on this file, which is a bug in skillwright. All other rules and files were still checked.',
};

/** Ends a rule that has reached the limit, so that it spends no time on findings that nobody will see. */
const ENOUGH = new Error('Enough findings');

/**
 * Runs each rule on one file. If a rule throws, that is reported as `internal-error`, and the other rules still run.
 */
export function runRules<Context>(rules: readonly Rule<Context>[], file: string, context: Context): Finding[] {
  const findings: Finding[] = [];
  let rule: Rule<Context>;
  let count: number;
  const report: Report = ({ start, end }, message, { severity, fixes, related, size } = {}) => {
    if (message === undefined) return;
    if (++count > LIMITS.findingsPerRule) throw ENOUGH;
    const explanation = typeof message === 'string' ? undefined : message;
    findings.push({
      rule: rule.id,
      file,
      span: { start, end },
      message: printable(maskKeys(typeof message === 'string' ? message : explain([message]))),
      explanation,
      severity: severity ?? (explanation ? severityOf(explanation.effect) : rule.severity),
      fixes,
      related,
      size,
    });
  };
  // All rules share one object, since copying it for each would take longer than most rules do. After a spread, V8
  // would give it a new hidden class for each file, which slows down every rule that reads it.
  const reporting = Object.assign({}, context, { report });
  for (rule of rules) {
    count = 0;
    try {
      rule.check(reporting);
    } catch (error) {
      if (error === ENOUGH) continue;
      const message = `The rule ${rule.id} failed on this file, so it may have missed something: ${shorten(messageOf(error), 200)}`;
      findings.push({ rule: internalError.id, file, span: spanAt(0, 0), message, severity: internalError.severity });
    }
  }
  return findings;
}
