import * as vscode from 'vscode';
import type { Level } from '../../../server/src/protocol/common';
import {
  countOf,
  groupTraits,
  isSkillOrCommand,
  LEVEL_TITLES,
  levelTitle,
  problemsOf,
  rowsOf,
  sharedTraits,
  shortTokens,
  traitsAmong,
} from '../../../server/src/protocol/labels';
import { sortedRows, totalOf } from '../../../server/src/protocol/row-order';
import type { SkillRow } from '../../../server/src/protocol/tree';
import { problemDecoration, rowDecoration } from './decorations';
import { ERROR, group, icon, isNarrowed, MUTED, WARNING, type TreeNode, type TreeOptions } from './items';
import { closed } from './opening';
import type { Section } from './sections';
import { groupTooltip, skillTooltip } from './tooltips';

const { Collapsed, Expanded } = vscode.TreeItemCollapsibleState;

const LEVEL_ICONS: Record<Level, string> = {
  enterprise: 'organization',
  personal: 'person',
  project: 'root-folder',
  plugin: 'extensions',
  workspace: 'files',
};
const KIND_ICONS: Partial<Record<SkillRow['kind'], string>> = {
  workflow: 'type-hierarchy-sub',
  subagent: 'organization',
};
const INVOKER_ICONS = { user: 'account', model: 'hubot', both: 'pass', nobody: 'pass' };

/** What leaves room for the tokens in a sidebar of the default width. */
const LONGEST_LABEL = 22;
/** With more skills than fit on a screen, plugins start collapsed. */
const MOST_OPEN_ROWS = 20;

/** Each state has a shape of its own, so that colour is never the only sign. */
function iconOf({ kind, status, problems, invokedBy, listed }: SkillRow): vscode.ThemeIcon {
  if (status === 'ignored') return icon('eye-closed', ERROR);
  if (status === 'shadowed') return icon('layers', WARNING);
  if (problems.errors > 0) return icon('error', ERROR);
  if (problems.warnings > 0) return icon('warning', WARNING);
  if (status === 'off') return icon('circle-slash', MUTED);
  if (status === 'conditional') return icon('filter');
  if (status === 'not-installed') return icon('circle-large-outline', MUTED);
  if (listed === 'dropped') return icon('fold', WARNING);
  return icon(KIND_ICONS[kind] ?? INVOKER_ICONS[invokedBy], 'testing.iconPassed');
}

/** Names in one collection often start alike, so the cut is in the middle. */
function fitted(name: string): string {
  const letters = [...name];
  if (letters.length <= LONGEST_LABEL) return name;
  return `${letters.slice(0, LONGEST_LABEL / 2 - 1).join('')}…${letters.slice(-LONGEST_LABEL / 2).join('')}`;
}

/** Makes the rows for the skills of one section. */
export class SkillNodes {
  private readonly traitsOf: (row: SkillRow) => string[];

  constructor(
    private readonly section: Section,
    private readonly options: TreeOptions,
  ) {
    this.traitsOf = traitsAmong(rowsOf(section.tree));
  }

  /** One group for each level. */
  byLevel(rows: readonly SkillRow[]): TreeNode[] {
    return (Object.keys(LEVEL_TITLES) as Level[]).flatMap((level) => {
      const own = rows.filter((row) => row.level === level);
      if (own.length === 0) return [];
      const node = this.groupOf(levelTitle(level, own), own, LEVEL_ICONS[level], (said) => this.byPlugin(own, said));
      // Skills that nobody loads must not push the published ones out of sight.
      const isInTheWay = level === 'workspace' && own.length > MOST_OPEN_ROWS && this.section.isAbovePublished;
      return isInTheWay && !isNarrowed(this.options) ? closed(node) : node;
    });
  }

  /** `said` are the traits that a group above has named. */
  byPlugin(rows: readonly SkillRow[], said: readonly string[]): TreeNode[] {
    const { order } = this.options;
    const skillsOf = (own: readonly SkillRow[], known: readonly string[]): TreeNode[] =>
      sortedRows(own, order).map((row) => this.skill(row, known));
    // What was searched for is in sight at once.
    if (isNarrowed(this.options)) return skillsOf(rows, said);
    const ofPlugins = rows.filter(({ plugin }) => plugin !== undefined);
    const plugins = [...new Set(ofPlugins.map(({ plugin }) => plugin!))].map((name) => {
      const own = ofPlugins.filter(({ plugin }) => plugin === name);
      return { ...totalOf(name, own), own };
    });
    const isCrowded = plugins.length > 1 && ofPlugins.length > MOST_OPEN_ROWS;
    return [
      ...sortedRows(plugins, order).map(({ command, own }) =>
        // A closed group would hide its only skill, and save no room.
        isCrowded && own.length === 1
          ? this.skill(own[0]!, said, own[0]!.command !== `${command}:${command}`)
          : {
              ...this.groupOf(command, own, 'package', (known) => skillsOf(own, known), { said }),
              id: `${this.section.id} plugin ${command}`,
              collapsibleState: isCrowded ? Collapsed : Expanded,
            },
      ),
      ...skillsOf(
        rows.filter(({ plugin }) => plugin === undefined),
        said,
      ),
    ];
  }

  /** Each loser goes below its winner, which is shown even where a filter would leave it out. */
  byName(rows: readonly SkillRow[], said: readonly string[] = []): TreeNode[] {
    const winnerFiles = new Set(rows.map(({ shadowedBy, file }) => shadowedBy ?? file));
    const winners = rowsOf(this.section.tree).filter(({ file, shadowedBy }) => !shadowedBy && winnerFiles.has(file));
    const losers = rows.filter(({ shadowedBy }) => shadowedBy);
    return sortedRows(winners, this.options.order).map((winner) => {
      const children = losers
        .filter(({ shadowedBy }) => shadowedBy === winner.file)
        .map((row) => this.skill(row, said));
      return { ...this.skill(winner, said), ...(children.length > 0 && { children, collapsibleState: Expanded }) };
    });
  }

  /** A row that sums up these skills, and says what holds for them all. `lead` takes the place of their tokens. */
  groupOf(
    title: string,
    rows: readonly SkillRow[],
    iconId: string,
    childrenOf: (said: readonly string[]) => TreeNode[],
    { said = [], lead }: { said?: readonly string[]; lead?: string } = {},
  ): TreeNode {
    const total = totalOf(title, rows);
    const shared = sharedTraits(rows, this.traitsOf).filter((trait) => !said.includes(trait));
    const summary = groupTraits(rows, shared).join(' · ');
    const reasons = new Set(rows.map(({ reason }) => reason ?? ''));
    // VS Code remembers by the id whether a group is open, and one that the user has closed would hide what they look
    // for.
    return group(
      `${this.section.id} ${title} ${isNarrowed(this.options)}`,
      fitted(title),
      childrenOf([...said, ...shared]),
      {
        description: [lead ?? shortTokens(total.tokens.invocation), summary].join(' · '),
        iconPath: icon(iconId),
        resourceUri: problemDecoration(total.problems),
        explain: () => groupTooltip(total, [summary, ...(reasons.size === 1 ? reasons : [])]),
      },
    );
  }

  /** A row that says itself where the skill is from. */
  ungrouped(row: SkillRow): TreeNode {
    return this.skill(row, [], row.command !== `${row.plugin}:${row.plugin}`, true);
  }

  private skill(
    row: SkillRow,
    said: readonly string[],
    namesPlugin = isNarrowed(this.options),
    namesLevel = this.options.byName,
  ): TreeNode {
    const { byName, order } = this.options;
    const { view } = this.section;
    const { command, plugin, level, file, shadowedBy, tokens } = row;
    const traits = this.traitsOf(row);
    const showsLevel = namesLevel && !plugin && (view === 'here' || !byName);
    const showsPlugin = plugin !== undefined && !byName && namesPlugin;
    const levelWord = view === 'here' ? levelTitle(level, [row]).toLowerCase() : 'published';
    const place = [...(showsLevel ? [levelWord] : []), ...(showsPlugin ? [plugin] : [])];
    // The figure that the rows are sorted by is the one in sight.
    const figure = order === 'description' ? countOf(row.listingChars, 'character') : shortTokens(tokens.invocation);
    return {
      id: `${this.section.id} ${byName} ${command} ${file}`,
      label: fitted(plugin && !byName ? command.slice(plugin.length + 1) : command),
      description: [figure, ...place, ...traits.filter((trait) => !said.includes(trait))].join(' · '),
      accessibilityInformation: {
        label: [command, countOf(tokens.invocation, 'token'), ...traits, problemsOf(row)].filter(Boolean).join(', '),
      },
      explain: () => skillTooltip(row, traits, this.section),
      iconPath: iconOf(row),
      resourceUri: rowDecoration(row),
      // The commands in a skill's menu do not apply to workflows and subagents.
      contextValue: `${isSkillOrCommand(row) ? 'skill' : row.kind}${shadowedBy ? ' shadowed' : ''}`,
      opens: { file },
      file,
      view,
      winnerFile: shadowedBy,
    };
  }
}
