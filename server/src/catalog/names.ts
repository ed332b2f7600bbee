import type { PlatformPath } from 'node:path';
import { getOrAdd, groupBy, unique } from '../base/collections';
import { UserError } from '../base/errors';
import { perObject } from '../base/memo';
import { isOnlyNearMiss, nearMiss } from '../base/wording';
import { isInside, relativeWithSlashes } from '../platform/paths';
import { type Catalog, type Entry, hasFolder, isReadOnly, type Setup, type ShowPath, type SkillEntry } from './model';

export const bareName = (name: string): string => name.slice(name.lastIndexOf(':') + 1);

/** A trace may name the skill with or without its plugin, or by its alias. */
export const isNameOf = (entry: Entry, name: string): boolean =>
  [entry.command, ...entry.aliases].some(
    (own) => own === name || (bareName(own) === bareName(name) && !(own.includes(':') && name.includes(':'))),
  );

/** The command that was probably meant, when a skill's name has a typo or its folder's name was given instead. */
export function meantCommand(entries: readonly Entry[], typed: string): string | undefined {
  const namesOf = ({ command, baseDir }: Entry): string[] => [
    command,
    bareName(command),
    baseDir?.replace(/.*[\\/]/, '') ?? command,
  ];
  const meant = nearMiss(typed, entries.flatMap(namesOf));
  return meant && entries.find((entry) => namesOf(entry).includes(meant))?.command;
}

/** If several skills have this name, prefers the project's own, since that is the one that the author is working on. */
export function skillNamed({ entries }: Catalog, name: string): SkillEntry {
  const rank = (entry: Entry): number =>
    (entry.command === name ? 0 : 10) +
    (isReadOnly(entry) ? 5 : ['project', 'workspace', 'plugin', 'personal'].indexOf(entry.level));
  const [found] = entries
    .filter(hasFolder)
    .filter((entry) => isNameOf(entry, name))
    .sort((a, b) => rank(a) - rank(b));
  if (found) return found;
  const meant = meantCommand(entries, name);
  throw new UserError(
    `There is no skill "${name}". ${meant ? `Did you mean ${meant}?` : '"skillwright tree" lists all skills.'}`,
  );
}

export function requireSkillName(name: string, what = 'A name'): void {
  if (!/^[\p{L}\p{N}][\p{L}\p{N}_-]{0,63}$/u.test(name)) {
    throw new UserError(
      `${what} can have up to 64 letters, digits and hyphens, such as "release-notes". Spaces, dots and ` +
        'slashes are not allowed.',
    );
  }
  if (/^(?:synced|con|prn|aux|nul|com\d|lpt\d)$/i.test(name))
    throw new UserError(`"${name}" is reserved. Choose another name.`);
}

export const skillInFolder = ({ entries }: Catalog, folder: string): SkillEntry | undefined =>
  entries.filter(hasFolder).find(({ baseDir }) => baseDir === folder);

export const prefixOf = (name: string): string | undefined =>
  name.includes(':') ? name.slice(0, name.indexOf(':')) : undefined;

const wordsOf = (name: string): string[] =>
  name
    .toLowerCase()
    .split(/[-_:]+/)
    .filter((word) => word.length > 2);

export const sharesWord = (a: string, b: string): boolean => wordsOf(a).some((word) => wordsOf(b).includes(word));

/** Whether two names have more than half of the longer one's words in common. */
export function sharesMostWords(a: string, b: string): boolean {
  const [first, second] = [bareName(a).split('-'), bareName(b).split('-')];
  return first.filter((word) => second.includes(word)).length * 2 > Math.max(first.length, second.length);
}

const bareNamesOf = perObject((names: readonly string[]) => names.map(bareName));

/** For each word, the positions of the names that have it. */
const positionsByWord = perObject((names: readonly string[]) => {
  const positions = new Map<string, number[]>();
  for (const [position, name] of bareNamesOf(names).entries())
    for (const word of wordsOf(name)) getOrAdd(positions, word, () => []).push(position);
  return positions;
});

/**
 * What an unknown name was probably renamed to: one that is a typo away, or the only one with the most words in common.
 * The candidates are indexed once for each array. Those whose bare name is in `except` are skipped.
 */
export function nearestName(
  name: string,
  candidates: readonly string[],
  except: readonly string[] = [],
): string | undefined {
  const typed = bareName(name);
  const bareNames = bareNamesOf(candidates);
  const corrected = nearMiss(typed, bareNames, except);
  // A typo is rarely in the first letter. More likely, a word in front of the name was left out.
  const lacksFirstWord = (): boolean => bareNames.some((each) => each.endsWith(`-${typed}`));
  if (corrected && (corrected[0] === typed[0] || !lacksFirstWord())) return candidates[bareNames.indexOf(corrected)];
  const hits = unique(wordsOf(typed))
    .flatMap((word) => positionsByWord(candidates).get(word) ?? [])
    .filter((position) => !except.includes(bareNames[position]!));
  const [best, second = []] = [...groupBy(hits, (position) => position).values()].sort((a, b) => b.length - a.length);
  return best && best.length > second.length ? candidates[best[0]!] : undefined;
}

/** Whether two names differ by no more than their plugin's prefix and a typo. */
export const isTypoOf = (name: string, meant: string): boolean =>
  nearMiss(bareName(name), [bareName(meant)]) !== undefined;

/**
 * Whether `meant` is worth suggesting to an author in `ownPlugin` who wrote `name`. A name from an unrelated plugin
 * must be nearly the same. If the author named a different plugin, one common word such as "setup" is not enough.
 */
export function isRelatedName(name: string, meant: string, ownPlugin: string | undefined): boolean {
  if ([undefined, ownPlugin, prefixOf(name)].includes(prefixOf(meant))) return true;
  const isDistinctive = prefixOf(name) === undefined || bareName(name).includes('-');
  return isDistinctive && isTypoOf(name, meant);
}

/** Whether `meant` is the only candidate that differs from `name` by no more than its plugin's prefix and a typo. */
export function isLikelyName(name: string, meant: string, candidates: readonly string[]): boolean {
  const [typed, wanted, bareNames] = [bareName(name), bareName(meant), bareNamesOf(candidates)];
  if (bareNames.some((each, index) => each === wanted && candidates[index] !== meant)) return false;
  return typed === wanted || isOnlyNearMiss(typed, wanted, bareNames);
}

export function pathShortener(path: PlatformPath, { project, home }: Setup): ShowPath {
  return (file) => {
    if (isInside(path, project, file) && project !== home) return relativeWithSlashes(path, project, file) || '.';
    return isInside(path, home, file) ? `~/${relativeWithSlashes(path, home, file)}` : file;
  };
}

/** Such as "the personal skill". */
export const describeEntry = ({ level, kind }: Entry): string => `the ${level} ${kind}`;
