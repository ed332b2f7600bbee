import { type Command, Option } from 'commander';
import { type AgentView, quietingPlan, usageOf } from '../../api';
import { sum } from '../../base/collections';
import { countOf, formatNumber, printable } from '../../base/wording';
import { coverageOf, dayOf, periodOf } from '../../protocol/labels';
import type { Usage } from '../../protocol/usage';
import { carryOutPlan, type WriteFlags, YES_OPTION } from '../changes';
import { addCommand } from '../options';
import { openSession } from '../session';
import { openSkill } from '../skill-argument';
import { colour, print, printJson, remark, wrap } from '../terminal';

interface UsageFlags extends WriteFlags {
  readonly manualOnly?: string;
  readonly nameOnly?: string;
}

const PROGRESS_PAUSE_MS = 1000;

function printUsage(usage: Usage): void {
  const { skills, sessions, projectSessions } = usage;
  if (sessions === 0) return print(coverageOf(usage));
  const idle = skills.filter(({ byModel, listingTokens }) => byModel === 0 && listingTokens > 0);
  const tokens = countOf(sum(idle.map(({ listingTokens }) => listingTokens)), 'token');
  const verdict =
    idle.length > 0
      ? `The model never picked ${idle.length} of ${countOf(skills.length, 'skill')}. They cost about ${tokens} ` +
        'in every session.'
      : 'The model picked every listed skill at least once.';
  print(`${verdict}\nCounted in ${periodOf(usage)}, ${formatNumber(projectSessions)} of them in this project.\n`);
  if (usage.otherAgents.length > 0) print(`${coverageOf(usage)}\n`);
  const width = Math.max(5, ...skills.map(({ command }) => command.length));
  const row = (name: string, ...cells: string[]): string =>
    printable(name).padEnd(width) + cells.map((cell) => cell.padStart(12)).join('');
  print(colour.bold(row('skill', 'by model', 'typed', 'last used', 'listing')));
  for (const { command, byModel, byUser, lastUsed, listingTokens } of skills)
    print(
      row(
        command,
        formatNumber(byModel),
        formatNumber(byUser),
        lastUsed ? dayOf(lastUsed) : '–',
        formatNumber(listingTokens),
      ),
    );
  if (skills.some(({ offers }) => offers.length > 0))
    print(
      `\n${wrap('Use --manual-only <skill> to remove a skill from the listing, or --name-only <skill> to list only its name.', '')}`,
    );
}

/** Shows the progress if counting takes long. */
export function countUsage(view: AgentView): Promise<Usage> {
  let told = Date.now();
  function onProgress(percent: number): void {
    if (Date.now() - told < PROGRESS_PAUSE_MS) return;
    told = Date.now();
    remark(`Reading transcripts: ${percent}%`);
  }
  return usageOf(view, { onProgress });
}

async function run(flags: UsageFlags): Promise<void> {
  const named = flags.manualOnly ?? flags.nameOnly;
  if (named !== undefined) {
    const { view, entry } = openSkill(named, flags);
    const plan = quietingPlan(view, entry, flags.manualOnly ? 'manual-only' : 'name-only');
    return carryOutPlan(plan, flags, { file: plan.steps[0]?.path }, true);
  }
  const usage = await countUsage(openSession(flags));
  if (flags.format === 'json') printJson(usage);
  else printUsage(usage);
}

export function addUsage(program: Command): void {
  addCommand(program, 'usage', "count how often each skill loaded in this machine's transcripts")
    .addOption(new Option('--manual-only <skill>', 'take a skill out of the listing').conflicts('nameOnly'))
    .option('--name-only <skill>', 'list a skill without its description')
    .option(...YES_OPTION)
    .action(run);
}
