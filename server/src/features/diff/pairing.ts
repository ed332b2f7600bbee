import { groupBy } from '../../base/collections';
import type { Entry, Subagent } from '../../catalog/model';
import { likeness } from '../../skill/likeness';

/** One skill or subagent before and after. It lacks one side if it was added or removed. */
export interface Pair<T = Entry> {
  readonly before?: T;
  readonly after?: T;
}

const RENAMED_FROM = 0.6;

export const nameOf = (component: Entry | Subagent): string =>
  'command' in component ? component.command : component.name;

/** A component is the same if it has the same file, or else the same name, or else most of the same text. */
export function pairUp<T extends Entry | Subagent>(before: readonly T[], after: readonly T[]): Pair<T>[] {
  const unpaired = new Set(before);
  const earlierOf = new Map<T, T>();
  const pairBy = (find: (entry: T) => T | undefined): void => {
    for (const entry of after.filter((each) => !earlierOf.has(each))) {
      const earlier = find(entry);
      if (earlier && unpaired.delete(earlier)) earlierOf.set(entry, earlier);
    }
  };
  const byFile = groupBy(before, ({ file }) => file);
  pairBy((entry) => byFile.get(entry.file)?.find((each) => nameOf(each) === nameOf(entry)));
  pairBy(({ file }) => byFile.get(file)?.find((each) => unpaired.has(each)));
  pairBy((entry) => [...unpaired].find((each) => nameOf(each) === nameOf(entry)));
  pairBy(
    (entry) =>
      [...unpaired]
        .filter((each) => likeness(each.skill, entry.skill) >= RENAMED_FROM)
        .sort((a, b) => likeness(b.skill, entry.skill) - likeness(a.skill, entry.skill))[0],
  );
  return [
    ...after.map((entry) => ({ before: earlierOf.get(entry), after: entry })),
    ...[...unpaired].map((entry) => ({ before: entry })),
  ];
}
