import type { Finding } from '../text/finding';
import { LIMITS } from '../text/limits';
import type { RuleContext } from './rule';
import { FILE_RULES, RULES } from './rules';

export function lintSkill(context: Omit<RuleContext, 'report'>): Finding[] {
  const { file, source } = context.skill;
  const isText = !source.failure && (source.encoding === 'utf-8' || source.encoding === 'legacy');
  const findings: Finding[] = [];
  let [rule, room] = ['', 0];
  const reporting: RuleContext = {
    ...context,
    report(span, message, details) {
      if (room-- > 0) findings.push({ rule, file, span: { start: span.start, end: span.end }, message, ...details });
    },
  };
  for (const { id, target, check } of isText ? RULES : FILE_RULES) {
    if (target && target !== context.options.target) continue;
    [rule, room] = [id, LIMITS.findingsPerRule];
    check?.(reporting);
  }
  return findings;
}
