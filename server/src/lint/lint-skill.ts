import type { Target } from '../skill/schema';
import type { Finding } from '../text/finding';
import { LIMITS } from '../text/limits';
import type { Rule, RuleContext } from './rule';
import { FILE_RULES, RULES } from './rules';

const appliesTo =
  (target: Target) =>
  (rule: Rule): boolean =>
    rule.check !== undefined && (rule.target ?? target) === target;
const RULES_FOR = { 'claude-code': RULES.filter(appliesTo('claude-code')), spec: RULES.filter(appliesTo('spec')) };

export function lintSkill({ skill, entry, catalog, files, options, show }: Omit<RuleContext, 'report'>): Finding[] {
  const { file, source } = skill;
  const isText = !source.failure && (source.encoding === 'utf-8' || source.encoding === 'legacy');
  const findings: Finding[] = [];
  let rule = '';
  let room = 0;
  const report: RuleContext['report'] = ({ start, end }, message, details) => {
    if (room-- > 0) findings.push({ rule, file, span: { start, end }, message, ...details });
  };
  const context = { skill, entry, catalog, files, options, show, report };
  (isText ? RULES_FOR[options.target] : FILE_RULES.filter(appliesTo(options.target))).forEach(({ id, check }) => {
    rule = id;
    room = LIMITS.findingsPerRule;
    check!(context);
  });
  return findings;
}
