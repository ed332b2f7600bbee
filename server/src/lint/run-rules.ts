import type { Skill } from '../skill/skill';
import type { Finding } from '../text/finding';
import { LIMITS } from '../text/limits';
import type { Report } from './rule';

interface Checking<Context> {
  readonly id: string;
  readonly check?: (context: Context) => void;
}

/** `contextWith` gives the rules their context, around the function through which they report. */
export function runRules<Context>(
  rules: readonly Checking<Context>[],
  { file }: Skill,
  contextWith: (report: Report) => Context,
): Finding[] {
  const findings: Finding[] = [];
  let rule = '';
  let room = 0;
  const context = contextWith(({ start, end }, message, details) => {
    if (room-- > 0) findings.push({ rule, file, span: { start, end }, message, ...details });
  });
  rules.forEach(({ id, check }) => {
    rule = id;
    room = LIMITS.findingsPerRule;
    check?.(context);
  });
  return findings;
}
