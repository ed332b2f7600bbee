// Divides a package whose listing overflows into plugins that each fit.
import type { PlatformPath } from 'node:path';
import { byLocale, groupBy, sum } from '../../base/collections';
import type { Listing } from '../../catalog/listing';
import { bareName } from '../../catalog/names';
import type { Division } from '../../protocol/budget-advice';

interface Member {
  readonly name: string;
  readonly file: string;
  readonly folder: string;
  readonly width: number;
}

/** With fewer skills than this in the average plugin, nobody would take the advice. */
const MIN_SKILLS_PER_PART = 3;

const widthOf = (members: readonly Member[]): number => sum(members.map(({ width }) => width));

/** What belongs together: a folder of skills, or else the skills whose names start with the same word. */
const TOPICS: readonly ((member: Member) => unknown)[] = [
  ({ folder }) => folder,
  ({ name }) => name.split(/[-_]/)[0],
  (member) => member,
];

/** The largest groups by topic that fit into `room`. */
function groupsOf(members: Member[], room: number, [topicOf, ...narrower] = TOPICS): Member[][] {
  if (!topicOf || widthOf(members) <= room) return [members];
  return [...groupBy(members, topicOf).values()].flatMap((group) => groupsOf(group, room, narrower));
}

/** Fills one part after another, each up to about an equal share, so that all have room to grow. */
function partsOf(members: Member[], room: number): Member[][] {
  const total = widthOf(members);
  const share = total / Math.ceil(total / room);
  const parts: Member[][] = [];
  let filled = Infinity;
  for (const group of groupsOf(members, room)) {
    if (filled >= share || filled + widthOf(group) > room) {
      parts.push([]);
      filled = 0;
    }
    parts.at(-1)!.push(...group);
    filled += widthOf(group);
  }
  return parts;
}

/** Undefined if no useful division fits, or if the agent's listing for a new plugin cannot be foreseen. */
export function divisionOf(path: PlatformPath, { lines, budget, separatorWidth = 0 }: Listing): Division | undefined {
  if (!lines.every(({ forecast }) => forecast?.widthInPlugin)) return undefined;
  const plugin = lines[0]?.entry.plugin?.name;
  const nameOf = (number: number): string => `${plugin ?? 'skills'}-${number}`;
  const mostParts = Math.floor(lines.length / MIN_SKILLS_PER_PART);
  // Commands are sorted in among the skills, so that each stays with those of a similar name.
  const firstSkillFolder = lines.find(({ entry }) => entry.baseDir)?.entry.baseDir ?? '';
  // The plugin's name may be in each line, so the lines are measured with the longest name that a part can get.
  const members = lines
    .map(({ entry, forecast }) => ({
      name: bareName(entry.command),
      file: entry.file,
      folder: path.dirname(entry.baseDir ?? firstSkillFolder),
      width: forecast!.widthInPlugin!(nameOf(mostParts)) + separatorWidth,
    }))
    .sort((a, b) => byLocale(a.folder, b.folder) || byLocale(a.name, b.name));
  const room = budget.limit - budget.bundled;
  if (members.length === 0 || members.some(({ width }) => width > room)) return undefined;
  const parts = partsOf(members, room).map((part, index) => ({
    name: nameOf(index + 1),
    needs: budget.bundled + widthOf(part),
    skills: part.map(({ name, file }) => ({ name, file })),
  }));
  if (parts.length > mostParts) return undefined;
  const saves = budget.wanted - Math.max(...parts.map(({ needs }) => needs));
  return { kind: 'divide', plugin, saves, isEnough: true, parts };
}
