import { sum } from '../../base/collections';
import { type LineForecast, listingFrom, type Listing, type ListingLine } from '../../catalog/listing';
import type { Entry } from '../../catalog/model';
import { escapeXml } from '../common/plain-agent/listing';
import type { PlainEntry } from '../common/plain-agent/model';
import { byBytes } from '../common/plain-agent/search';
import { copilotDescription } from './reading';

const BUDGET = 15_000;
const BUDGET_FOR_NAMES = 5000;

/** The characters that the bundled skills use. They come after the user's skills, and before commands. */
const BUNDLED = { 'customize-cloud-agent': 444, 'github-pr-media': 325 };

interface CopilotItem {
  /** Absent for its own skills. */
  readonly entry?: PlainEntry;
  readonly name: string;
  readonly text: string;
  readonly width: number;
}

const locationOf = ({ root }: PlainEntry): string => root!.source.replace(/^user.*/, 'user');

function itemOf(entry: PlainEntry, description = copilotDescription(entry.skill)): CopilotItem {
  const text = [
    '<skill>',
    `  <name>${escapeXml(entry.command)}</name>`,
    `  <description>${escapeXml(description)}</description>`,
    `  <location>${locationOf(entry)}</location>`,
    '</skill>',
  ].join('\n');
  return { entry, name: entry.command, text, width: text.length + 1 };
}

function forecastOf(entry: PlainEntry, width: number): LineForecast {
  const { description } = entry.skill;
  return {
    descriptionChars: description.length,
    // Copilot CLI keeps the white space around a description, such as the line break that ends a YAML block.
    widthIfCut: (maxChars) =>
      itemOf(
        entry,
        copilotDescription(entry.skill).replace(description, () => description.slice(0, maxChars)),
      ).width,
    // A plugin's name is not in the listing, but the word "plugin" is the location of its skills.
    widthInPlugin: () => width + Math.max(0, 'plugin'.length - locationOf(entry).length),
  };
}

/** Sorts each run of consecutive entries from the same source by name. */
function inRuns(entries: readonly PlainEntry[]): PlainEntry[] {
  const runs: PlainEntry[][] = [];
  for (const entry of entries) {
    if (runs.at(-1)?.[0]?.root?.source !== entry.root?.source) runs.push([]);
    runs.at(-1)!.push(entry);
  }
  return runs.flatMap((run) => run.sort((a, b) => byBytes(a.command, b.command)));
}

/** The first items, for as long as they fit. */
function leading(items: readonly CopilotItem[], budget: number, widthOf: (item: CopilotItem) => number): CopilotItem[] {
  let used = 0;
  const firstOver = items.findIndex((item) => (used += widthOf(item)) > budget);
  return items.slice(0, firstOver < 0 ? undefined : firstOver);
}

export function copilotListing(entries: readonly PlainEntry[]): Listing {
  const ofKind = (kind: Entry['kind']): CopilotItem[] =>
    inRuns(entries.filter((entry) => entry.kind === kind)).map((entry) => itemOf(entry));
  const [skills, commands] = [ofKind('skill'), ofKind('command')];
  const bundled = Object.entries(BUNDLED)
    .filter(([name]) => !skills.some((skill) => skill.name === name))
    .map(([name, width]): CopilotItem => ({ name, text: '', width }));
  const items = [...skills, ...bundled, ...commands];
  const whole = leading(items, BUDGET, ({ width }) => width);
  const rest = items.slice(whole.length);
  // The last name has no comma after it.
  const named = leading(rest, BUDGET_FOR_NAMES + 2, ({ name }) => name.length + 2);

  const lines = [...skills, ...commands].map((item): ListingLine => {
    const isWhole = whole.includes(item);
    const asName = named.includes(item) ? item.name : '';
    const description = isWhole ? copilotDescription(item.entry!.skill) : '';
    return {
      entry: item.entry!,
      text: isWhole ? item.text : asName,
      description,
      fullWidth: item.width,
      isNameOnly: false,
      isDropped: !isWhole,
      forecast: forecastOf(item.entry!, item.width),
    };
  });
  const more = rest.length > named.length ? `... and ${rest.length - named.length} more` : '';
  const names =
    named.length > 0
      ? [`Additional skills available (invoke by name): ${named.map(({ name }) => name).join(', ')}${more}`]
      : [];
  // The bundled skills can push out the user's entries only if commands come after them.
  const counted = commands.length > 0 ? items : skills;
  const widthOf = (some: readonly CopilotItem[]): number =>
    sum(some.filter((item) => counted.includes(item)).map(({ width }) => width));
  return listingFrom(lines, {
    intro: '<available_skills>\n',
    text: [...whole.flatMap(({ text }) => text || []), '</available_skills>', ...names].join('\n'),
    budget: { limit: BUDGET, used: widthOf(whole), wanted: widthOf(items), bundled: widthOf(bundled) },
  });
}
