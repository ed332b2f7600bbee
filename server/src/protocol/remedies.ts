// Orders and words the advice for a listing that overflows. The command line and the overview share this.
import { sum } from '../base/collections';
import { countOf, formatNumber, listOf } from '../base/wording';
import type { BudgetAdvice, Division, PluginPart, Remedy, Saving, SavingRemedy, Total } from './budget-advice';
import type { ViewName } from './common';
import { periodOf } from './labels';
import type { Tree } from './tree';
import type { Usage } from './usage';

const MIN_TELLING_SESSIONS = 20;

export const largestFirst = (items: readonly Saving[]): Saving[] => items.toSorted((a, b) => b.saves - a.saves);

export function savingsOf(items: readonly Saving[], excess: number): Total & Pick<SavingRemedy, 'items'> {
  const saves = sum(items.map((item) => item.saves));
  return { saves, isEnough: saves >= excess, items };
}

/** How many of a remedy's items must be changed, starting with the first. */
function changesNeeded({ items, kind }: SavingRemedy, excess: number): number {
  let left = excess;
  return (kind !== 'shorten' && items.findIndex(({ saves }) => (left -= saves) <= 0) + 1) || items.length;
}

/**
 * First come the remedies that are enough, by the number of changes. A division renames every command, so it comes
 * after those. The others follow by what they save, and a guess comes last.
 */
export function cheapestFirst(remedies: readonly Remedy[], excess: number): Remedy[] {
  const divisions = remedies.filter((remedy) => remedy.kind === 'divide');
  const savings = remedies.filter((remedy) => remedy.kind !== 'divide').filter(({ items }) => items.length > 0);
  const guesses = savings.filter((remedy) => remedy.kind === 'unused' && remedy.isGuess);
  const others = savings.filter((remedy) => !guesses.includes(remedy));
  return [
    ...others.filter(({ isEnough }) => isEnough).sort((a, b) => changesNeeded(a, excess) - changesNeeded(b, excess)),
    ...divisions,
    ...others.filter(({ isEnough }) => !isEnough).sort((a, b) => b.saves - a.saves),
    ...guesses,
  ];
}

/** Adds the skills that the model never picked, and no longer proposes to hide those that it did pick. */
export function adviceWithUsage({ advice, skills }: Tree, view: ViewName, usage: Usage): BudgetAdvice | undefined {
  if (!advice || usage.sessions === 0) return advice;
  const usageByFile = new Map(usage.skills.map((skill) => [skill.file, skill]));
  // An author need not have installed what they publish. Only a use of one of a plugin's skills shows that they have.
  const usedFiles = new Set(usage.skills.filter(({ byModel, byUser }) => byModel + byUser > 0).map(({ file }) => file));
  const pluginsInUse = new Set(skills.filter(({ file }) => usedFiles.has(file)).map(({ plugin }) => plugin));
  const unused = skills.filter(
    ({ file, plugin, manualOnlySaves }) =>
      manualOnlySaves &&
      usageByFile.get(file)?.offers.includes('manual-only') &&
      (view === 'here' || pluginsInUse.has(plugin)),
  );
  const { excess } = advice;
  const sessions = unused.some(({ level }) => level === 'project') ? usage.projectSessions : usage.sessions;
  const unusedFiles = new Set(unused.map(({ file }) => file));
  const isStillProposed = ({ file = '' }: Saving): boolean => !unusedFiles.has(file) && !usageByFile.get(file)?.byModel;
  const remedies: Remedy[] = [
    {
      kind: 'unused',
      period: periodOf(usage),
      isGuess: sessions < MIN_TELLING_SESSIONS,
      dropped: unused.filter(({ listed }) => listed === 'dropped').length,
      ...savingsOf(
        largestFirst(
          unused.map(({ command, file, manualOnlySaves }) => ({ name: command, file, saves: manualOnlySaves! })),
        ),
        excess,
      ),
    },
    ...advice.remedies.map((remedy) =>
      remedy.kind === 'manual-only'
        ? { ...remedy, ...savingsOf(remedy.items.filter(isStillProposed), excess) }
        : remedy,
    ),
  ];
  return { ...advice, remedies: cheapestFirst(remedies, excess) };
}

/** A remedy in words. */
export interface RemedyText {
  readonly title: string;
  readonly outcome: string;
  readonly detail: string;
  readonly items: readonly { readonly name: string; readonly file?: string; readonly note: string }[];
}

const REASONS = { command: 'is a command', 'side-effects': 'has side effects', 'takes-arguments': 'takes arguments' };

function noteOf({ saves, chars, reason }: Saving): string {
  const about = chars ? `has ${formatNumber(chars)}, ` : reason && `${REASONS[reason]}, `;
  return `${about ?? ''}saves ${formatNumber(saves)}`;
}

function outcomeOf(remedy: SavingRemedy, excess: number): string {
  const saved = `Saves ${formatNumber(remedy.saves)}`;
  if (!remedy.isEnough) return `${saved}, which leaves ${formatNumber(excess - remedy.saves)} too many.`;
  const needed = changesNeeded(remedy, excess);
  if (needed === remedy.items.length) return `${saved}, which is enough.`;
  return `${saved}; the first ${needed === 1 ? 'one is' : `${formatNumber(needed)} are`} enough.`;
}

function instructionOf(remedy: SavingRemedy, { manualOnlySetting }: BudgetAdvice): [title: string, detail: string] {
  const count = (noun: string): string => countOf(remedy.items.length, noun);
  const setting = `Set ${manualOnlySetting}.`;
  switch (remedy.kind) {
    case 'shorten':
      return [
        `Shorten ${count('description')} to ${countOf(remedy.maxChars, 'character')}.`,
        `To have them reported, set "maxDescriptionChars": ${remedy.maxChars} in .skillwright.json.`,
      ];
    case 'unused': {
      const sentences = [
        `The model picked none of these in ${remedy.period}.`,
        remedy.dropped > 0 && `It sees no description for ${formatNumber(remedy.dropped)} of them, which may be why.`,
        remedy.isGuess && 'There are too few sessions to be sure.',
        setting,
      ];
      return [`Make ${count('unused skill')} manual-only.`, sentences.filter(Boolean).join(' ')];
    }
    case 'manual-only':
      return [`Make ${count('skill')} manual-only.`, `Users probably start these themselves. ${setting}`];
    case 'disable':
      return [`Disable up to ${count('installed plugin')}.`, 'Choose those that you do not need in this project.'];
  }
}

function divisionText({ plugin, parts, saves }: Division): RemedyText {
  const rangeOf = ({ skills }: PluginPart): string =>
    skills.length > 2 ? `${skills[0]!.name} to ${skills.at(-1)!.name}` : listOf(skills.map(({ name }) => name));
  return {
    title: `Divide ${plugin ?? 'these skills'} into ${countOf(parts.length, 'plugin')}.`,
    outcome: `Each fits alone, and saves its users at least ${formatNumber(saves)}.`,
    detail: 'The skills are in the order of their folders and names. A user who installs all parts saves nothing.',
    items: parts.map((part) => ({
      name: part.name,
      note: `${countOf(part.skills.length, 'skill')}, ${rangeOf(part)}, needs ${formatNumber(part.needs)}`,
    })),
  };
}

export function remedyText(remedy: Remedy, advice: BudgetAdvice): RemedyText {
  if (remedy.kind === 'divide') return divisionText(remedy);
  const [title, detail] = instructionOf(remedy, advice);
  const items = remedy.items.map((item) => ({ name: item.name, file: item.file, note: noteOf(item) }));
  return { title, outcome: outcomeOf(remedy, advice.excess), detail, items };
}

export const adviceTitle = ({ excess }: BudgetAdvice): string => `Ways to save ${countOf(excess, 'character')}`;

export const EACH_PLUGIN_FITS = 'Each plugin fits alone, so this concerns only users who install several.';
