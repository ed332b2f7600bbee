import { type Command, Option } from 'commander';
import { type Agent, type AgentView, FALLBACK_AGENT, treeOf } from '../../api';
import { runNow } from '../../base/task';
import { countOf, formatNumber, printable } from '../../base/wording';
import { limitHeapGrowth, tuneForQuickStart } from '../../platform/engine';
import { adviceWithUsage } from '../../protocol/remedies';
import type { ViewName } from '../../protocol/common';
import { gaugeOf, problemsOf, rowsOf, shortTokens, windowOf } from '../../protocol/labels';
import { ROW_ORDERS, type RowOrder } from '../../protocol/row-order';
import type { Budget, OutheisRow, OutheisTree, Tree } from '../../protocol/tree';
import { countUsage } from '../evals/usage-command';
import { addCommand } from '../options';
import { showFile } from '../paths';
import { openSession } from '../session';
import { colour, print, printJson, wrap } from '../terminal';
import { agentViewOf, installedRemark, otherViewRemark, viewOf, withViewOptions, type ViewFlags } from '../views';
import { printAdvice } from './advice';
import { printRows } from './rows';

function printOutheis({ agents, unloaded, note }: OutheisTree): void {
  const line = (row: OutheisRow): string => {
    const remarks = [
      row.refines.length > 0 && `refines ${printable(row.refines.join(', '))}`,
      colour.yellow(problemsOf(row)),
    ];
    return `    ${printable(`${row.store}/${row.name}`).padEnd(18)}${row.layer.padEnd(7)}${colour.dim(shortTokens(row.tokens).padStart(7))}  ${remarks.filter((each) => each && /\w/.test(each)).join(' · ')}`.trimEnd();
  };
  print(`\n${colour.bold('outheis')}${note ? `\n${colour.yellow(wrap(note, '  '))}` : ''}`);
  for (const { role, nickname, tokens, files } of agents)
    print([`  ${role} (${nickname})  ${colour.dim(`${shortTokens(tokens)} tokens`)}`, ...files.map(line)].join('\n'));
  if (unloaded.length > 0) print(['  loaded by no agent', ...unloaded.map(line)].join('\n'));
}

interface TreeFlags extends ViewFlags {
  readonly sort: RowOrder;
}

function budgetLine(budget: Budget): string {
  const { wanted, limit, contextWindow, isUnlimited } = budget;
  if (isUnlimited) return `none; the listing has ${countOf(wanted, 'character')}`;
  const gauge = (wanted > limit ? colour.yellow : colour.green)(gaugeOf(budget, 20));
  const window = contextWindow ? `, ${windowOf(contextWindow)} window` : '';
  return `${gauge}  ${formatNumber(wanted)} of ${formatNumber(limit)} characters${window}`;
}

function printTree(tree: Tree, agent: Agent, viewName: ViewName, flags: TreeFlags): void {
  const { skills, conflicts, fileProblems, budget } = tree;
  if (viewName === 'installed') print(`${colour.dim(wrap(installedRemark(flags), ''))}\n`);
  if (rowsOf(tree).length > 0) printRows(tree, viewName, flags.sort);
  else if (viewName === 'installed')
    print(`No skills are installed for ${agent.name}. Run "skillwright installs" to see why.`);
  else print(`No skills found. Create ${agent.layout.skillsFolder}/<name>/SKILL.md to add one.`);
  if (tree.outheis) printOutheis(tree.outheis);
  if (conflicts.length > 0)
    print(
      `\n${colour.bold('Conflicts')}\n${conflicts.map(({ message }) => wrap(printable(message), '  ')).join('\n')}`,
    );
  if (fileProblems.length > 0) print(`\n${colour.bold('Settings and manifests')}`);
  for (const { file, line, message } of fileProblems)
    print(`  ${showFile(file)}:${line}\n${wrap(printable(message), '    ')}`);

  print(`\n${colour.bold('Listing budget')}  ${budgetLine(budget)}`);
  const dropped = skills.filter(({ listed }) => listed === 'dropped').length;
  if (dropped > 0) print(`  ${countOf(dropped, 'description')} dropped.`);
  const share = budget.bundled > 0 ? `${agent.name}'s own skills take ${formatNumber(budget.bundled)} of them. ` : '';
  print(colour.dim(`  ${share}Matches ${agent.name} ${tree.hostVersion}.`));
}

/** Transcripts take time to read, so they are read only for the advice, and only for the agent that wrote them. */
async function treeWithUsage(view: AgentView, viewName: ViewName): Promise<Tree> {
  const tree = runNow(treeOf(view, viewName));
  if (view.agent !== FALLBACK_AGENT || !tree.skills.some(({ manualOnlySaves }) => manualOnlySaves)) return tree;
  return { ...tree, advice: adviceWithUsage(tree, viewName, await countUsage(view)) };
}

export function addTree(program: Command): void {
  withViewOptions(addCommand(program, 'tree', 'show all skills, which of them load, and what they cost'))
    .addOption(
      new Option(
        '--sort <order>',
        'the order of the rows in text output; "listing" is the order in which the model gets them',
      )
        .choices(Object.keys(ROW_ORDERS))
        .default('tokens'),
    )
    .action(async (flags: TreeFlags) => {
      tuneForQuickStart();
      limitHeapGrowth();
      const view = agentViewOf(openSession(flags), flags);
      const viewName = viewOf(view, flags);
      const tree = await treeWithUsage(view, viewName);
      if (flags.format === 'json') return printJson(tree);
      printTree(tree, view.agent, viewName, flags);
      const remark = otherViewRemark(view, viewName);
      if (remark) print(colour.dim(wrap(remark, '  ')));
      if (tree.advice) printAdvice(tree.advice);
    });
}
