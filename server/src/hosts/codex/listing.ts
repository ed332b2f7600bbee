import { sum, unique } from '../../base/collections';
import { listingFrom, type ListingLine } from '../../catalog/listing';
import type { Entry } from '../../catalog/model';
import { isInside, relativeWithSlashes, withSlashes } from '../../platform/paths';
import type { Level } from '../../protocol/common';
import type { PreviewNote } from '../../protocol/preview';
import { type Skill, SKILL_FILE } from '../../skill/skill';
import type { PlainEntry, Profile } from '../common/plain-agent/model';
import { byBytes } from '../common/plain-agent/search';
import { codexDescription, LONGEST_DESCRIPTION } from './reading';
import type { CodexSettings } from './settings';

/** Codex's budget counts tokens of this many bytes, which are shown to the user as characters. */
const BYTES_PER_TOKEN = 4;
const DEFAULT_WINDOW = 272_000;
const SHARE_OF_WINDOW = 0.02;
/** This many bytes of the table of skill roots do not count against the budget. */
const FREE_TABLE_BYTES = 140;
const LEVEL_ORDER: readonly Level[] = ['enterprise', 'project', 'personal', 'plugin'];

/** The lengths of the descriptions of its own skills, which share the budget. */
const BUNDLED = { imagegen: 570, 'openai-docs': 624, 'skill-creator': 106, 'skill-installer': 225 };

const NO_DESCRIPTIONS: PreviewNote = {
  title: 'By default Codex sends no descriptions',
  text:
    'By default, Codex lists only the skills\' names. To include descriptions, set "omit_skill_descriptions = ' +
    'false" under [features] in its config.toml.',
};

interface CodexItem {
  /** Absent for Codex's own skills. */
  readonly entry?: PlainEntry;
  readonly name: string;
  readonly place: string;
  readonly letters: readonly string[];
  /** How many of `letters` fit into the budget. */
  kept: number;
}

const bytesIn = (text: string): number => Buffer.byteLength(text);
const tokensIn = (bytes: number): number => Math.ceil(bytes / BYTES_PER_TOKEN);

function lineOf({ name, place, letters }: CodexItem, kept: number): string {
  return `- ${name}: ${letters.slice(0, kept).join('')}${kept > 0 ? ' ' : ''}(file: ${place})`;
}

const costOf = (item: CodexItem, kept: number): number => tokensIn(bytesIn(lineOf(item, kept)) + 1);

function lettersOf(skill: Skill): string[] {
  const letters = [...codexDescription(skill)];
  return letters.length > LONGEST_DESCRIPTION ? [...letters.slice(0, LONGEST_DESCRIPTION - 3), ...'...'] : letters;
}

/** Adds one character to each description in turn, until the budget is used up. */
function distributeBudget(items: readonly CodexItem[], budget: number): void {
  const bytes = items.map((item) => bytesIn(lineOf(item, 0)) + 1);
  let room = budget - sum(bytes.map(tokensIn));
  for (let hasGrown = true; hasGrown;) {
    hasGrown = false;
    for (const [index, item] of items.entries()) {
      const letter = item.letters[item.kept];
      if (letter === undefined) continue;
      const grown = bytes[index]! + bytesIn(letter) + (item.kept === 0 ? 1 : 0);
      const cost = tokensIn(grown) - tokensIn(bytes[index]!);
      if (cost > room) continue;
      room -= cost;
      bytes[index] = grown;
      item.kept++;
      hasGrown = true;
    }
  }
}

/** The items that are listed at all. */
function fitted(items: readonly CodexItem[], budget: number): Set<CodexItem> {
  if (sum(items.map((item) => costOf(item, 0))) <= budget) {
    distributeBudget(items, budget);
    return new Set(items);
  }
  let room = budget;
  const fitting = new Set<CodexItem>();
  for (const item of items.filter((each) => costOf(each, 0) <= budget)) {
    if (costOf(item, 0) > room) continue;
    room -= costOf(item, 0);
    fitting.add(item);
  }
  return fitting;
}

export const codexListing: Profile<CodexSettings>['listingOf'] = (entries, { files: { path }, setup, settings }) => {
  const bundledRoot = path.join(setup.configDir, 'skills', '.system');
  const roots = unique([
    ...entries.map(({ root }) => root!.folder),
    ...(settings.hasBundledSkills ? [bundledRoot] : []),
  ]).sort(byBytes);
  const placeOf = (root: string, file: string): string =>
    `r${roots.indexOf(root)}/${isInside(path, root, file) ? relativeWithSlashes(path, root, file) : `${path.basename(path.dirname(file))}/${SKILL_FILE}`}`;
  const itemOf = (name: string, place: string, letters: string[], entry?: PlainEntry): CodexItem => ({
    entry,
    name,
    place,
    letters: settings.hasDescriptions ? letters : [],
    kept: 0,
  });
  const rankOf = ({ level }: Entry): number => LEVEL_ORDER.indexOf(level);
  const bundled = Object.entries(settings.hasBundledSkills ? BUNDLED : {}).map(([name, length]) =>
    itemOf(name, placeOf(bundledRoot, path.join(bundledRoot, name, SKILL_FILE)), [...'x'.repeat(length)]),
  );
  const own = entries
    .toSorted((a, b) => rankOf(a) - rankOf(b) || byBytes(a.command, b.command) || byBytes(a.file, b.file))
    .map((entry) => itemOf(entry.command, placeOf(entry.root!.folder, entry.file), lettersOf(entry.skill), entry));

  const table = roots.map((root, index) => `- \`r${index}\` = \`${withSlashes(path, root)}\`\n`).join('');
  const contextWindow = settings.contextWindow ?? (setup.contextWindow || DEFAULT_WINDOW);
  const budget =
    (settings.budgetTokens ?? Math.floor(contextWindow * SHARE_OF_WINDOW)) -
    tokensIn(Math.max(0, bytesIn(table) - FREE_TABLE_BYTES));
  const listed = fitted([...bundled, ...own], budget);

  const widthOf = (items: readonly CodexItem[], keptOf: (item: CodexItem) => number): number =>
    BYTES_PER_TOKEN * sum(items.map((item) => costOf(item, keptOf(item))));
  const whole = (item: CodexItem): number => item.letters.length;
  const lines = own.map((item): ListingLine => ({
    entry: item.entry!,
    text: listed.has(item) ? lineOf(item, item.kept) : '',
    description: item.letters.slice(0, item.kept).join(''),
    fullWidth: widthOf([item], whole),
    forecast: {
      descriptionChars: item.entry!.skill.description.length,
      widthIfCut: (maxChars) => widthOf([item], () => maxChars),
    },
    isNameOnly: !settings.hasDescriptions,
    isDropped: !listed.has(item) || (item.kept === 0 && whole(item) > 0),
    isCut: item.kept > 0 && (item.kept < whole(item) || item.letters.join('') !== codexDescription(item.entry!.skill)),
  }));
  return listingFrom(lines, {
    intro: `### Skill roots\n${table}### Available skills\n`,
    manualOnlySetting: 'policy.allow_implicit_invocation to false in agents/openai.yaml',
    notes: settings.hasDescriptions ? [] : [NO_DESCRIPTIONS],
    budget: {
      limit: budget * BYTES_PER_TOKEN,
      used: widthOf([...listed], ({ kept }) => kept),
      wanted: widthOf([...bundled, ...own], whole),
      bundled: widthOf(bundled, whole),
      contextWindow,
      isConfigured: (settings.budgetTokens ?? settings.contextWindow) !== undefined,
    },
  });
};
