import { firstOfEach, unique } from '../base/collections';
import { UserError } from '../base/errors';
import type { ValuePath } from '../base/json';
import { describeViolation } from '../base/schemas/validate';
import { spanAt } from '../base/span';
import { nearMiss } from '../base/wording';
import { CASE_RULES } from '../cases/rules';
import { AGENTS, HOSTS } from '../hosts';
import { brokenInstall } from '../hosts/common/manifests/broken-install';
import { invalidManifest } from '../hosts/common/manifests/invalid-manifest';
import { lostOnInstall } from '../hosts/common/manifests/lost-on-install';
import { manifestMismatch } from '../hosts/common/manifests/manifest-mismatch';
import type { Agent, Host } from '../hosts/host';
import { OUTHEIS_RULES } from '../hosts/outheis/rules';
import type { SkillContext } from '../lint/context';
import { defineRule, internalError, reportJsonError, type Rule, type RuleFacts } from '../lint/rule';
import { CONTENT_RULES, DESCRIPTION_RULES, FRONTMATTER_RULES } from '../lint/rules';
import { type Baseline, BASELINE_VERSION } from './baseline';
import type { Config, LoadedConfig } from './config';

function ruleNamesIn({ rules = {}, overrides = [] }: Config): ValuePath[] {
  return [
    ...Object.keys(rules).map((id) => ['rules', id]),
    ...overrides.flatMap((override, index) =>
      Object.keys(override.rules).map((id) => ['overrides', index, 'rules', id]),
    ),
  ];
}

/** What to tell somebody who has named a rule that does not exist. */
function ruleAdvice(id: string, ruleIds: readonly string[]): string {
  const meant = nearMiss(id, ruleIds);
  return meant ? `Did you mean "${meant}"?` : 'Run "skillwright rules" to list all rules.';
}

export const invalidConfig = defineRule<{ config: LoadedConfig; ruleIds: readonly string[] }>({
  id: 'invalid-config',
  severity: 'error',
  why:
    "skillwright's own configuration or baseline file is invalid. The editor continues with the defaults, " +
    'and the command line stops.',
  check({ config: { json, violations, values }, ruleIds, report }) {
    if (!json) return;
    reportJsonError(json, 'The configuration is not used', report);
    for (const violation of violations) {
      const span = json.locate(violation.path, violation.kind === 'unknown-key' ? 'key' : 'value');
      report(span, `${describeViolation(violation)} The configuration is not used.`);
    }
    for (const path of ruleNamesIn(values)) {
      const id = String(path.at(-1));
      if (ruleIds.includes(id)) continue;
      const message = `There is no rule "${id}", so this entry does nothing. ${ruleAdvice(id, ruleIds)}`;
      report(json.locate(path, 'key'), message, { severity: 'warning' });
    }
  },
});

export const invalidBaseline = defineRule<Baseline>({
  ...invalidConfig,
  check({ broken, report }) {
    if (!broken) return;
    const reason = broken.error?.reason ?? `it is not a baseline of version ${BASELINE_VERSION} or earlier`;
    report(
      broken.error?.span ?? spanAt(0, 0),
      `The baseline is not used: ${reason}. Write it again with "skillwright check --write-baseline".`,
    );
  },
});

const factsOf = ({ id, severity, target, why }: RuleFacts): RuleFacts => ({ id, severity, target, why });

/** Every rule, in the order of docs/rules.md. */
export const RULES: readonly RuleFacts[] = firstOfEach(
  [
    ...FRONTMATTER_RULES,
    ...DESCRIPTION_RULES,
    ...CONTENT_RULES,
    ...HOSTS.flatMap(({ rules }) => rules),
    ...AGENTS.flatMap(({ setupRules }) => setupRules),
    invalidManifest,
    manifestMismatch,
    brokenInstall,
    lostOnInstall,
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
