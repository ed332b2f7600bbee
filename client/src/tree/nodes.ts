import * as vscode from 'vscode';
import {
  counted,
  gaugeOf,
  heaviestLines,
  LEVEL_TITLES,
  problemsOf,
  shortTokens,
  traitsOf,
  windowOf,
} from '../../../server/src/labels';
import type { SkillRow, Tree } from '../../../server/src/protocol';
import { openCommand } from '../commands';
import { ERROR, group, icon, MUTED, type TreeNode, type TreeOptions, WARNING } from './items';
import { outheisNodes } from './outheis-nodes';

const { Expanded, Collapsed } = vscode.TreeItemCollapsibleState;
const LEVEL_ICONS = {
  enterprise: 'organization',
  personal: 'person',
  project: 'root-folder',
  plugin: 'extensions',
  workspace: 'files',
};
const fileName = (file: string): string => file.split(/[\\/]/).slice(-2).join('/');

/** Each state has a shape of its own, so that colour is never the only sign. */
function iconOf({ status, problems, invokedBy }: SkillRow): vscode.ThemeIcon {
  if (status === 'ignored') return icon('eye-closed', ERROR);
  if (status === 'shadowed') return icon('layers', WARNING);
  if (problems.errors > 0) return icon('error', ERROR);
  if (problems.warnings > 0) return icon('warning', WARNING);
  if (status === 'off') return icon('circle-slash', MUTED);
  if (status === 'conditional') return icon('filter');
  if (status === 'not-installed') return icon('circle-large-outline', MUTED);
  return icon(invokedBy === 'user' ? 'account' : invokedBy === 'model' ? 'hubot' : 'pass', 'testing.iconPassed');
}

/** Plain text, so that nothing in a description can become a link. */
function tooltipOf(row: SkillRow, traits: readonly string[], tree: Tree): string {
  const cost = row.listed === 'no' ? `Not in the listing` : `Always loaded: ${shortTokens(row.tokens.listing)} tokens`;
  const conflicts = tree.conflicts
    .filter(({ kind, files }) => files.includes(row.file) && !(kind === 'shadowing' && row.reason))
    .map(({ message }) => message);
  return [
    `/${row.command}  (${[row.level, ...(row.status === 'active' ? ['active'] : []), ...traits].join(', ')})`,
    row.description,
    row.reason,
    ...conflicts,
    `${cost}. Body: ${shortTokens(row.tokens.body)} tokens. Both are estimates.`,
    `${row.file}\nAs Claude Code ${tree.hostVersion} loads it.`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

function skillNodes(tree: Tree, { byName }: TreeOptions, rows: readonly SkillRow[]): TreeNode[] {
  const byFile = new Map(tree.skills.map((row) => [row.file, row]));
  const node = (row: SkillRow): TreeNode => {
    const traits = [...traitsOf(row, byFile.get(row.shadowedBy ?? '')), problemsOf(row)].filter(Boolean);
    const level = byName ? [row.level === 'workspace' ? 'not installed' : row.level] : [];
    return {
      id: `${tree.project} ${byName} ${row.command} ${row.file}`,
      label: row.plugin && !byName ? row.command.slice(row.plugin.length + 1) : row.command,
      description: [...level, ...traits, `${shortTokens(row.tokens.body)} tokens`].join(' · '),
      tooltip: tooltipOf(row, traits, tree),
      iconPath: iconOf(row),
      contextValue: ['skill', row.shadowedBy && 'shadowed'].filter(Boolean).join(' '),
      command: openCommand(row.file),
      file: row.file,
      winnerFile: row.shadowedBy,
    };
  };
  const sorted = rows.toSorted((a, b) => a.command.localeCompare(b.command));
  const pluginNodes = (members: readonly SkillRow[]): TreeNode[] =>
    [...new Set(members.map(({ plugin }) => plugin!))].map((name) => {
      const own = members.filter(({ plugin }) => plugin === name);
      return group(`${tree.project} plugin ${name}`, name, own.map(node), {
        description: String(own.length),
        iconPath: icon('package'),
      });
    });
  if (!byName) {
    return Object.entries(LEVEL_TITLES).flatMap(([level, title]) => {
      const members = sorted.filter((row) => row.level === level);
      const rest = {
        description: String(members.length),
        iconPath: icon(LEVEL_ICONS[level as keyof typeof LEVEL_ICONS]),
        tooltip: `${title}, as Claude Code ${tree.hostVersion} loads them`,
      };
      return members.length > 0
        ? [
            group(
              `${tree.project} ${level}`,
              title,
              level === 'plugin' ? pluginNodes(members) : members.map(node),
              rest,
            ),
          ]
        : [];
    });
  }
  const losers = sorted.filter(({ shadowedBy }) => shadowedBy);
  const winners = new Set([
    ...sorted.filter(({ shadowedBy }) => !shadowedBy),
    ...losers.flatMap((row) => byFile.get(row.shadowedBy!) ?? []),
  ]);
  return [...winners]
    .sort((a, b) => a.command.localeCompare(b.command))
    .map((winner) => {
      const children = losers.filter(({ shadowedBy }) => shadowedBy === winner.file).map(node);
      return children.length > 0 ? { ...node(winner), children, collapsibleState: Expanded } : node(winner);
    });
}

function budgetNode({ budget, skills, project, hostVersion }: Tree): TreeNode {
  const dropped = skills.filter(({ listed }) => listed === 'dropped').length;
  const lines = heaviestLines(skills, 8).map((row) => ({
    label: row.command,
    description: `${counted(row.listingChars, 'character')}${row.listed === 'dropped' ? ' · dropped' : ''}`,
    iconPath: row.listed === 'dropped' ? icon('warning', WARNING) : icon('symbol-text'),
    command: openCommand(row.file),
  }));
  return group(`${project} budget`, 'Budget', lines, {
    collapsibleState: Collapsed,
    description: `${gaugeOf(budget, 8)} · ${windowOf(budget)}${dropped > 0 ? ` · ${dropped} dropped` : ''}`,
    tooltip:
      `The listing at start-up needs ${budget.wanted.toLocaleString('en')} of ${counted(budget.limit, 'character')} with a ${windowOf(budget)} context window; ` +
      `Claude Code's own skills take ${budget.bundled.toLocaleString('en')}. Past the budget, skills are listed by name alone. ` +
      `Expand for the heaviest lines.\n\nAs Claude Code ${hostVersion} builds it.`,
    iconPath: dropped > 0 ? icon('warning', WARNING) : icon('dashboard'),
    contextValue: 'budget',
    file: project,
  });
}

function troubleNodes({ conflicts, fileProblems, project, skills }: Tree): TreeNode[] {
  const byFile = new Map(skills.map((row) => [row.file, row]));
  const clashes = conflicts.map(({ kind, files, message }) => ({
    label: [...new Set(files.map((file) => byFile.get(file)?.command))].join(', '),
    description:
      kind === 'shadowing'
        ? files.map((file) => byFile.get(file)?.level).join(' hides ')
        : kind === 'built-in'
          ? 'replaces a built-in'
          : kind === 'alias'
            ? 'alias is taken'
            : 'descriptions overlap',
    tooltip: message,
    iconPath: icon('git-compare', WARNING),
    command: openCommand(files.at(-1)!),
  }));
  const faults = fileProblems.map(({ file, line, severity, message }) => ({
    label: fileName(file),
    description: message,
    tooltip: `${message}\n\n${file}`,
    iconPath: severity === 'error' ? icon('error', ERROR) : icon('warning', WARNING),
    command: openCommand(file, line),
  }));
  return [
    ...(clashes.length > 0
      ? [
          group(`${project} conflicts`, 'Conflicts', clashes, {
            description: String(clashes.length),
            iconPath: icon('git-compare'),
            collapsibleState: clashes.length > 5 ? Collapsed : Expanded,
          }),
        ]
      : []),
    ...(faults.length > 0
      ? [
          group(`${project} faults`, 'Settings and manifests', faults, {
            description: String(faults.length),
            iconPath: icon('settings-gear'),
          }),
        ]
      : []),
  ];
}

export function projectNodes(tree: Tree, options: TreeOptions): TreeNode[] {
  const hasProblem = ({ problems, status, drift }: SkillRow): boolean =>
    drift !== undefined || problems.errors + problems.warnings > 0 || status === 'shadowed' || status === 'ignored';
  const showsBudget = options.onlyProblems
    ? tree.budget.wanted > tree.budget.limit
    : tree.skills.some(({ listed }) => listed !== 'no');
  return [
    ...(showsBudget ? [budgetNode(tree)] : []),
    ...troubleNodes(tree),
    ...skillNodes(tree, options, options.onlyProblems ? tree.skills.filter(hasProblem) : tree.skills),
    ...outheisNodes(tree, options),
  ];
}
