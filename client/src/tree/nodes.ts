import * as vscode from 'vscode';
import { gaugeOf, percentOf } from '../../../server/src/protocol/labels';
import { matchesQuery, sortedRows } from '../../../server/src/protocol/row-order';
import type { SidebarTree, SkillRow } from '../../../server/src/protocol/tree';
import { problemDecoration } from './decorations';
import { ERROR, group, icon, isNarrowed, WARNING, type TreeNode, type TreeOptions } from './items';
import { closed } from './opening';
import { outheisNodes } from './outheis-nodes';
import { budgetSentences, overflows, sectionsOf, type Section } from './sections';
import { SkillNodes } from './skill-nodes';
import { paragraphs } from './tooltips';

const { Expanded, Collapsed } = vscode.TreeItemCollapsibleState;

const MOST_OPEN_ROWS = 3;
const CONFLICT_WORDS = { 'built-in': 'replaces a built-in', alias: 'alias is taken', overlap: 'descriptions overlap' };

function budgetNodes(section: Section, { onlyProblems, query }: TreeOptions): TreeNode[] {
  const { id, view, tree } = section;
  const isOver = overflows(tree.budget);
  if (
    query ||
    tree.budget.isUnlimited ||
    (onlyProblems && !isOver) ||
    tree.skills.every(({ listed }) => listed === 'no')
  )
    return [];
  return [
    {
      id: `${id} budget`,
      label: isOver ? 'Listing overflows' : 'Listing fits',
      description: `${gaugeOf(tree.budget, 5)} full`,
      explain: () => paragraphs(...budgetSentences(section), 'Click for the overview.'),
      iconPath: isOver ? icon('warning', WARNING) : icon('dashboard'),
      command: { title: 'Overview', command: 'skillwright.overview', arguments: [{ file: tree.project, view }] },
      contextValue: section.followsWindowSetting ? 'budget' : 'fixedBudget',
      file: tree.project,
      view,
    },
  ];
}

/** A group of a few opens by itself. */
function countedGroup(id: string, title: string, iconId: string, children: TreeNode[]): TreeNode[] {
  if (children.length === 0) return [];
  return [
    group(`${id} ${title}`, title, children, {
      description: String(children.length),
      iconPath: icon(iconId),
      collapsibleState: children.length > MOST_OPEN_ROWS ? Collapsed : Expanded,
    }),
  ];
}

function conflictNodes({ id, tree }: Section, rows: readonly SkillRow[]): TreeNode[] {
  const byFile = new Map(tree.skills.map((row) => [row.file, row]));
  const shown = new Set(rows.map(({ file }) => file));
  const children = tree.conflicts
    .filter(({ files }) => files.some((file) => shown.has(file)))
    .map(({ kind, files, message }) => ({
      label: [...new Set(files.map((file) => byFile.get(file)?.command))].join(', '),
      description:
        kind === 'shadowing' ? files.map((file) => byFile.get(file)?.level).join(' hides ') : CONFLICT_WORDS[kind],
      explain: () => paragraphs(message),
      iconPath: icon('git-compare', WARNING),
      opens: { file: files.at(-1)! },
    }));
  return countedGroup(id, 'Conflicts', 'git-compare', children);
}

function problemNodes({ project, fileProblems }: SidebarTree): TreeNode[] {
  const children = fileProblems.map(({ file, line, severity, message }) => ({
    label: file.split(/[\\/]/).at(-1),
    description: message,
    explain: () => paragraphs(message, `${vscode.workspace.asRelativePath(file)}:${line}`),
    iconPath: severity === 'error' ? icon('error', ERROR) : icon('warning', WARNING),
    opens: { file, line },
  }));
  const errors = fileProblems.filter(({ severity }) => severity === 'error').length;
  const resourceUri = problemDecoration({ errors, warnings: fileProblems.length - errors });
  return countedGroup(project, 'Settings and manifests', 'settings-gear', children).map((node) => ({
    ...node,
    description: undefined,
    resourceUri,
  }));
}

const hasProblem = ({ problems, status, drift }: SkillRow): boolean =>
  drift !== undefined || problems.errors + problems.warnings > 0 || status === 'shadowed' || status === 'ignored';

function chosenRows({ rows }: Section, { onlyProblems, query }: TreeOptions): SkillRow[] {
  return rows.filter((row) => (!onlyProblems || hasProblem(row)) && matchesQuery(row, query));
}

function publishedNodes(section: Section, options: TreeOptions): TreeNode[] {
  const rows = chosenRows(section, options);
  const budget = budgetNodes(section, options);
  if (rows.length + budget.length === 0) return [];
  const nodes = new SkillNodes(section, options);
  const childrenOf = (said: readonly string[]): TreeNode[] => [
    ...budget,
    ...(options.query ? [] : conflictNodes(section, section.rows)),
    ...(options.byName ? nodes.byName(rows, said) : nodes.byPlugin(rows, said)),
  ];
  return [nodes.groupOf('Published', rows, 'cloud-upload', childrenOf, { lead: 'as installed' })];
}

/** Someone who uses only the usual agent gets no such row. */
function agentNodes({ project, agents, allAgents, hostId, hostName, isAgentChosen }: SidebarTree): TreeNode[] {
  if (!agents && !isAgentChosen && hostId === allAgents[0]?.id) return [];
  return [
    {
      id: `${project} agent`,
      label: hostName,
      description: isAgentChosen ? 'click to switch back' : 'click to switch the agent',
      iconPath: icon('arrow-swap'),
      command: { title: 'Switch', command: 'skillwright.switchAgent', arguments: [{ file: project }] },
      file: project,
    },
  ];
}

/** All skills in one list, since groups would hide the first ones. A skill that both sections have appears once. */
function rankingNodes(tree: SidebarTree, sections: readonly Section[], options: TreeOptions): TreeNode[] {
  const ranked = new Map<string, SkillRow & { node: TreeNode }>();
  for (const section of sections) {
    const nodes = new SkillNodes(section, options);
    const earlier = new Set([...ranked.values()].map(({ file }) => file));
    for (const row of chosenRows(section, options).filter(({ file }) => !earlier.has(file)))
      ranked.set(`${row.command} ${row.file}`, { ...row, node: nodes.ungrouped(row) });
  }
  const budgets = sections.flatMap((section) =>
    budgetNodes(section, options).map((node) =>
      section.view === 'here'
        ? node
        : {
            ...node,
            label: `Published ${(node.label as string).toLowerCase()}`,
            description: `${percentOf(section.tree.budget)}%`,
          },
    ),
  );
  const skills = sortedRows([...ranked.values()], options.order).map(({ node }) => node);
  if (options.query) return skills;
  const conflicts = sections.flatMap((section) => conflictNodes(section, section.rows));
  return [...budgets, ...skills, ...conflicts, ...outheisNodes(tree, options)];
}

export function projectNodes(tree: SidebarTree, options: TreeOptions): TreeNode[] {
  const { published, here } = sectionsOf(tree);
  const rows = chosenRows(here, options);
  const nodes = new SkillNodes(here, options);
  const top = options.query ? [] : [...agentNodes(tree), ...problemNodes(tree)];
  if (options.order !== 'name' && !options.byName)
    return [...top, ...rankingNodes(tree, published ? [here, published] : [here], options)];
  const ofUsers = published ? publishedNodes(published, options) : [];
  const ofMachine = [
    ...budgetNodes(here, options),
    ...(options.query ? [] : conflictNodes(here, here.rows)),
    ...(options.byName ? nodes.byName(rows) : nodes.byLevel(rows)),
    ...(options.query ? [] : outheisNodes(tree, options)),
  ];
  // Where the agent would load nothing of the repository, what it publishes is what its author works on.
  const onlyPublishes = published !== undefined && !here.rows.some(({ level }) => level === 'project');
  if (!onlyPublishes) return [...top, ...ofMachine, ...ofUsers];
  return [...top, ...ofUsers, ...(isNarrowed(options) ? ofMachine : ofMachine.map(closed))];
}
