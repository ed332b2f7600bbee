import type { Command } from 'commander';
import { ruleNamed, RULES, rulesPage, type RuleFacts, withExample } from '../../api';
import { shorten } from '../../base/wording';
import { addCommand, type CommonFlags } from '../options';
import { colour, print, printJson, SEVERITY_COLOUR, wrap } from '../terminal';

const headline = ({ id, severity }: RuleFacts): string =>
  `${colour.bold(id.padEnd(24))} ${SEVERITY_COLOUR[severity](severity.padEnd(7))}`;

function rules(id: string | undefined, { format }: CommonFlags): void {
  const rule = id === undefined ? undefined : withExample(ruleNamed(id));
  if (format === 'json') return printJson({ rules: rule ? [rule] : RULES.map(withExample) });
  if (format === 'markdown') return print(rulesPage().trimEnd());
  if (!rule) return print(RULES.map((each) => `${headline(each)} ${colour.dim(shorten(each.why, 76))}`).join('\n'));
  print(`${headline(rule)}\n\n${wrap(rule.why, '')}`);
  if (rule.example)
    print(`\nReported:\n${rule.example.bad.replace(/^/gm, '  ')}\n\nFixed:\n${rule.example.good.replace(/^/gm, '  ')}`);
}

export function addRules(program: Command): void {
  addCommand(program, 'rules [rule]', 'list the rules, or explain one', ['text', 'json', 'markdown']).action(rules);
}
