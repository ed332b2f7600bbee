import { firstOfEach, unique } from '../base/collections';
import { UserError } from '../base/errors';
import { CASE_RULES } from '../cases/rules';
import { AGENTS, HOSTS } from '../hosts';
import type { Agent, Host } from '../hosts/host';
import { OUTHEIS_RULES } from '../hosts/outheis/rules';
import type { SkillContext } from '../lint/context';
import { internalError, type Rule, type RuleFacts } from '../lint/rule';
import { CONTENT_RULES, DESCRIPTION_RULES, FRONTMATTER_RULES } from '../lint/rules';
import { invalidConfig, ruleAdvice } from './invalid-config';

const factsOf = ({ id, severity, target, why, example }: RuleFacts): RuleFacts => ({
  id,
  severity,
  target,
  why,
  example,
});

/** Every rule, in the order of docs/rules.md. */
export const RULES: readonly RuleFacts[] = firstOfEach(
  [
    ...FRONTMATTER_RULES,
    ...DESCRIPTION_RULES,
    ...CONTENT_RULES,
    ...HOSTS.flatMap(({ rules }) => rules),
    ...AGENTS.flatMap(({ setupRules }) => setupRules),
    ...OUTHEIS_RULES,
    ...CASE_RULES,
    invalidConfig,
    internalError,
  ],
  ({ id }) => id,
).map(factsOf);

export const RULE_IDS: readonly string[] = RULES.map(({ id }) => id);

const RULE_BY_ID = new Map(RULES.map((rule) => [rule.id, rule]));

export function ruleNamed(id: string): RuleFacts {
  const rule = RULE_BY_ID.get(id);
  if (!rule) throw new UserError(`There is no rule "${id}". ${ruleAdvice(id, RULE_IDS)}`);
  return rule;
}

export const appliesTo = (host: Host, { target = host.id }: RuleFacts): boolean => target === host.id;

/** The agent's rules on where a skill is installed apply whichever host the skill is written for. */
export function skillRulesFor(host: Host, agent: Agent, withContent: boolean): Rule<SkillContext>[] {
  const own = unique([...host.rules, ...agent.rules]).filter((rule) => appliesTo(host, rule));
  return withContent
    ? [...FRONTMATTER_RULES, ...DESCRIPTION_RULES, ...own, ...CONTENT_RULES]
    : [...FRONTMATTER_RULES, ...own];
}

/** The hosts that a rule is for. Empty if it is for all. */
export function targetsOf({ id, target }: RuleFacts): string[] {
  const all = [...HOSTS.flatMap(({ rules }) => rules), ...AGENTS.flatMap(({ setupRules }) => setupRules)];
  return target ? unique(all.filter((rule) => rule.id === id).flatMap((rule) => rule.target ?? [])) : [];
}
