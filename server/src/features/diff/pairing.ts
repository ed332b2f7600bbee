import { firstOfEach, groupBy, unique } from '../../base/collections';
import { type Entry, installContextsOf, type Subagent } from '../../catalog/model';
import { isInside } from '../../platform/paths';
import { likeness } from '../../skill/likeness';
import { SKILL_FILE } from '../../skill/skill';
import type { AgentView } from '../../workspace/project';
import type { Revisions } from './revisions';

/** One skill or subagent before and after. It lacks one side if it was added or removed. */
export interface Pair<T = Entry> {
  readonly before?: T;
  readonly after?: T;
}

const RENAMED_FROM = 0.6;

export const nameOf = (component: Entry | Subagent): string =>
  'command' in component ? component.command : component.name;

/** A component is the same if it has the same file, or else the same name, or else most of the same text. */
function pairUp<T extends Entry | Subagent>(before: readonly T[], after: readonly T[]): Pair<T>[] {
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

/** The project's own skills, each under the name that its users know. */
function ownEntries(view: AgentView, asInstalled: boolean): Entry[] {
  const {
    catalog,
    files,
    project: { folder },
  } = view;
  if (asInstalled) return [...catalog.asInstalled().entries];
  return catalog.entries
    .filter(({ file }) => isInside(files.path, folder, file))
    .map((entry) => installContextsOf(catalog, entry)[0].entry);
}

/** The project's own subagents, each under the name that its users know. One that the agent drops is none. */
function ownSubagents({ catalog, files, project }: AgentView, asInstalled: boolean): Subagent[] {
  const all = [...catalog.asInstalled().subagents(), ...(asInstalled ? [] : catalog.subagents())];
  return firstOfEach(all, ({ file }) => file).filter(
    ({ file, status }) => status !== 'ignored' && isInside(files.path, project.folder, file),
  );
}

/** A file that the agent never loads is not a skill, so a misspelled file name counts as a removal. */
function loadable({ agent, show }: AgentView, entry?: Entry): Entry | undefined {
  return entry && agent.availabilityOf(entry, show).status !== 'ignored' ? entry : undefined;
}

/** The components that one agent finds, paired across the revisions. */
export interface Comparable {
  readonly revisions: Revisions;
  readonly entries: readonly Pair[];
  readonly subagents: readonly Pair<Subagent>[];
}

/** The shown agent comes first. Each other agent in use adds the files that only it reads, such as commands. */
export function pairsByAgent(shown: Revisions, asInstalled: boolean): Comparable[] {
  const seen = new Set<string>();
  return unique([shown.now, ...shown.now.project.viewsInUse]).map((now) => {
    const past = shown.past.project.viewOf(now.agent);
    const pairsOf = <T extends Entry | Subagent>(own: (view: AgentView, asInstalled: boolean) => T[]): Pair<T>[] => {
      const unseen = (view: AgentView): T[] =>
        own(view, asInstalled).filter(({ file }) => !seen.has(view.files.realPath(file)));
      const [before, after] = [unseen(past), unseen(now)];
      for (const { file } of before) seen.add(past.files.realPath(file));
      for (const { file } of after) seen.add(now.files.realPath(file));
      return pairUp(before, after);
    };
    return { revisions: { ...shown, past, now }, entries: pairsOf(ownEntries), subagents: pairsOf(ownSubagents) };
  });
}

export const loadablePairs = ({ revisions: { past, now }, entries }: Comparable): Pair[] =>
  entries
    .map(({ before, after }) => ({ before: loadable(past, before), after: loadable(now, after) }))
    .filter(({ before, after }) => before ?? after);

/** A `SKILL.md` that this agent passes over, as one in a category folder, may still reach users by another route. */
export const passedOverPairs = ({ revisions: { now }, entries }: Comparable): Pair[] =>
  entries.filter(({ after }) => after && !loadable(now, after) && now.files.path.basename(after.file) === SKILL_FILE);
