import { isText } from '../files/source';
import type { Target } from '../skill/schema';
import type { Finding } from '../text/finding';
import { BODY_RULES, lintBody } from './lint-body';
import type { BodyRule, Place, Rule, RuleContext } from './rule';
import { FILE_RULES, RULES } from './rules';
import { runRules } from './run-rules';

export type LintContext = Omit<RuleContext, 'report'>;

const rulesFor = (target: Target, rules: readonly (Rule | BodyRule)[]): Rule[] =>
  rules.filter(
    (rule): rule is Rule =>
      rule.check !== undefined && (rule.target ?? target) === target && !BODY_RULES.some((each) => each === rule),
  );
const RULES_FOR = { 'claude-code': rulesFor('claude-code', RULES), spec: rulesFor('spec', RULES) };

export const placeOf = ({ entry, catalog }: LintContext): Place => ({
  baseDir: entry.baseDir,
  roots: [entry.plugin?.root, catalog?.setup.project].filter((root) => root !== undefined),
});

export function lintAllButBody(context: LintContext): Finding[] {
  const { skill, entry, catalog, files, options, show } = context;
  const rules = isText(skill.source) ? RULES_FOR[options.target] : rulesFor(options.target, FILE_RULES);
  return runRules(rules, skill, (report) => ({ skill, entry, catalog, files, options, show, report }));
}

export function lintSkill(context: LintContext): Finding[] {
  const { skill, files, options } = context;
  return lintAllButBody(context).concat(lintBody({ skill, files, options, place: placeOf(context) }));
}
