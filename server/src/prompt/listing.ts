import type { Catalog, Entry } from '../catalog/model';
import { listedAlias, modelCanInvoke } from '../catalog/visibility';
import { HOST } from '../hosts/claude-code';
import { effectiveDescription } from '../skill/skill';
import { unicodePattern } from '../text/patterns';
import { asNumber, asRecord, perObject, sum } from '../text/values';
import { displayWidth } from '../text/width';

export const LISTING_INTRO = 'The following skills are available for use with the Skill tool:\n\n';

export interface ListingLine {
  readonly entry: Entry;
  /** The line as the model gets it. */
  text: string;
  /** What the line takes of the budget with its description. */
  readonly fullWidth: number;
  /** The budget had no room for its description. */
  isDropped: boolean;
}

export interface Listing {
  readonly lines: readonly ListingLine[];
  readonly lineOf: ReadonlyMap<Entry, ListingLine>;
  /** In characters. `used` and `wanted` include `bundled`, the share of the host's own skills. */
  readonly budget: { readonly limit: number; readonly used: number; readonly wanted: number; readonly bundled: number };
}

const INVISIBLE = String.raw`[\p{Cc}\p{Cf}\p{Co}\p{Cs}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]+`;
/** Invisible characters stay where they shape an emoji, or join two letters of a script such as Persian or Hindi. */
const SHAPED = String.raw`\p{RGI_Emoji}|(?<=[\u0600-\u109f])[\u200c\u200d](?=[\u0600-\u109f])`;
const invisible = unicodePattern(INVISIBLE, 'gu');
const shapedOrInvisible = unicodePattern(`(${SHAPED})|${INVISIBLE}`, 'gv');
const PLAIN_ASCII = /^[\x20-\x7e]*$/;

/** Description and `when_to_use` as the listing spells them, before they are cut to length. */
export function listedText(entry: Entry, skill = entry.skill): string {
  const { plugin, kind, scope, declared } = entry;
  const lastResort = plugin ? `Plugin ${kind}` : kind === 'command' ? 'Custom command' : 'Skill';
  let text = declared?.description ?? effectiveDescription(skill, lastResort);
  if (scope) {
    text += ` (scoped to ${scope.folder}/ — use this instead of the unscoped "${scope.unscoped}" skill when the files being changed are under ${scope.folder}/)`;
  }
  if (skill.whenToUse) text += ` - ${skill.whenToUse}`;
  if (/[\u200c\u200d]|\ufe0f|\u{e007f}/u.test(text))
    text = text.replace(shapedOrInvisible(), (_, shaped?: string) => shaped ?? ' ');
  else if (!PLAIN_ASCII.test(text)) text = text.replace(invisible(), ' ');
  return text.replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

export const descriptionCap = (catalog: Catalog | undefined): number =>
  catalog?.settings.maxDescriptionChars ?? HOST.descriptionChars;

function nameOnlyLine(catalog: Catalog, entry: Entry): string {
  const alias = entry.override?.mode === 'name-only' ? undefined : listedAlias(catalog, entry);
  return alias ? `- ${entry.command} (${alias})` : `- ${entry.command}`;
}

/** The line that an entry gets where the budget has room. */
function fullLine(catalog: Catalog, entry: Entry): string {
  const head = nameOnlyLine(catalog, entry);
  if (entry.override?.mode === 'name-only') return head;
  const text = listedText(entry);
  const cap = descriptionCap(catalog);
  return `${head}: ${text.length > cap ? `${text.slice(0, cap - 1).toWellFormed()}…` : text}`;
}

function budgetLimit({ settings, setup }: Catalog): number {
  const charsPerToken = setup.contextWindow >= HOST.largeWindow ? 3 : 4;
  return (
    settings.budgetChars ??
    Math.floor(setup.contextWindow * charsPerToken * (settings.budgetFraction ?? HOST.budgetFraction))
  );
}

/** Uses count half after a week, and never less than a tenth. */
function usageScore({ settings, setup }: Catalog, command: string): number {
  const { usageCount, lastUsedAt } = asRecord(settings.skillUsage()[command]);
  const weeks = (setup.system.now() - (asNumber(lastUsedAt) ?? 0)) / (7 * 24 * 3600 * 1000);
  return (asNumber(usageCount) ?? 0) * Math.max(0.5 ** weeks, 0.1);
}

/** Every name stays. Descriptions are kept whole while they fit, the most used first. Returns what is saved. */
function dropDescriptions(catalog: Catalog, lines: readonly ListingLine[], excess: number): number {
  const ranked = lines
    .map((line) => {
      const short = nameOnlyLine(catalog, line.entry);
      return {
        line,
        short,
        cost: line.fullWidth - displayWidth(short),
        score: usageScore(catalog, line.entry.command),
      };
    })
    .sort((a, b) => b.score - a.score);
  let room = sum(ranked.map(({ cost }) => cost)) - excess;
  let saved = 0;
  for (const { line, short, cost } of ranked) {
    if (cost <= room || cost === 0) room -= cost;
    else {
      Object.assign(line, { text: short, isDropped: true });
      saved += cost;
    }
  }
  return saved;
}

/** The list of skills that the model gets at start-up, without the host's own. */
export const listingOf = perObject((catalog: Catalog): Listing => {
  // Hidden entries go first, and only then the doubles: that is how a loser's description can end up listed.
  const visible = new Map<string, Entry>();
  for (const entry of catalog.loaded)
    if (modelCanInvoke(entry) && !visible.has(entry.command)) visible.set(entry.command, entry);
  const lines = [...visible.values()].map((entry): ListingLine => {
    const text = fullLine(catalog, entry);
    return { entry, text, fullWidth: displayWidth(text), isDropped: false };
  });

  const limit = budgetLimit(catalog);
  const bundled = catalog.settings.hasBundledSkills ? HOST.bundledSkillChars : 0;
  const wanted = bundled + sum(lines.map(({ fullWidth }) => fullWidth)) + Math.max(0, lines.length - 1);
  const used = wanted > limit ? wanted - dropDescriptions(catalog, lines, wanted - limit) : wanted;
  return { lines, lineOf: new Map(lines.map((line) => [line.entry, line])), budget: { limit, used, wanted, bundled } };
});

/** The line that an entry has in the listing, or would have if it were loaded. Empty if the model never sees it. */
export function lineFor(catalog: Catalog, entry: Entry): string {
  return listingOf(catalog).lineOf.get(entry)?.text ?? (modelCanInvoke(entry) ? fullLine(catalog, entry) : '');
}

export const listingText = ({ lines }: Listing): string => lines.map(({ text }) => text).join('\n');
