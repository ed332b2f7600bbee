import { sum, unique } from '../../../base/collections';
import { perObject } from '../../../base/memo';
import { asNumber, asRecord } from '../../../base/values';
import { displayWidth } from '../../../base/wording';
import { type LineForecast, type Listing, listingFrom, type ListingLine } from '../../../catalog/listing';
import { bareName } from '../../../catalog/names';
import type { ClaudeCatalog, ClaudeEntry } from '../catalog/model';
import { listedAlias, listedEntries } from '../catalog/visibility';
import { escapedLine, pluginLine } from '../escaping';
import { HOST } from '../facts';
import { effectiveDescription } from '../frontmatter';

const LISTING_INTRO = 'The following skills are available for use with the Skill tool:\n\n';

type ClaudeLine = ListingLine & { readonly entry: ClaudeEntry };

/** Description and `when_to_use` as the listing spells them, before they are cut to length. */
export function listedText(entry: ClaudeEntry, skill = entry.skill): string {
  const { plugin, kind, scope, declared } = entry;
  const ownKind = kind === 'command' ? 'Custom command' : 'Skill';
  const lastResort = plugin ? `Plugin ${kind}` : ownKind;
  let text = declared?.description ?? effectiveDescription(skill, lastResort);
  if (scope) {
    text += ` (scoped to ${scope.folder}/ — use this instead of the unscoped "${scope.unscoped}" skill when the files being changed are under ${scope.folder}/)`;
  }
  if (skill.whenToUse) text += ` - ${skill.whenToUse}`;
  if (plugin) return pluginLine(text);
  return kind === 'workflow' ? text : escapedLine(text);
}

export const descriptionCap = (catalog: ClaudeCatalog | undefined): number =>
  catalog?.settings.maxDescriptionChars ?? HOST.descriptionChars;

function nameOnlyLine(catalog: ClaudeCatalog, entry: ClaudeEntry): string {
  const alias = entry.override?.mode === 'name-only' ? undefined : listedAlias(catalog, entry);
  return alias ? `- ${entry.command} (${alias})` : `- ${entry.command}`;
}

function capped(catalog: ClaudeCatalog, text: string): string {
  const cap = descriptionCap(catalog);
  return text.length > cap ? `${text.slice(0, cap - 1).toWellFormed()}…` : text;
}

/** The line that an entry gets where the budget has room. */
function fullLine(catalog: ClaudeCatalog, entry: ClaudeEntry, skill = entry.skill): string {
  const head = nameOnlyLine(catalog, entry);
  return entry.override?.mode === 'name-only' ? head : `${head}: ${capped(catalog, listedText(entry, skill))}`;
}

function forecastOf(catalog: ClaudeCatalog, entry: ClaudeEntry): LineForecast {
  const { skill, command, aliases } = entry;
  return {
    descriptionChars: skill.description.length + skill.whenToUse.length,
    widthIfCut(maxChars) {
      // A part of `when_to_use` stays, so that the dash before it is counted.
      const description = skill.description.slice(0, skill.whenToUse ? maxChars - 1 : maxChars);
      const whenToUse = skill.whenToUse.slice(0, maxChars - description.length);
      return displayWidth(fullLine(catalog, entry, { ...skill, description, whenToUse }));
    },
    widthInPlugin(plugin) {
      const [name, alias] = unique([command, ...aliases].map((each) => `${plugin}:${bareName(each)}`));
      return displayWidth(`- ${name}${alias ? ` (${alias})` : ''}: ${capped(catalog, pluginLine(listedText(entry)))}`);
    },
  };
}

function budgetLimit({ settings, setup }: ClaudeCatalog): number {
  const charsPerToken = setup.contextWindow >= HOST.largeWindow ? 3 : 4;
  return (
    settings.budgetChars ??
    Math.floor(setup.contextWindow * charsPerToken * (settings.budgetFraction ?? HOST.budgetFraction))
  );
}

/** How often a skill was used. The score halves for each week since its last use, but stays at a tenth or more. */
function usageScore({ settings, setup }: ClaudeCatalog, command: string): number {
  const { usageCount, lastUsedAt } = asRecord(settings.skillUsage()[command]);
  const weeks = (setup.system.now() - (asNumber(lastUsedAt) ?? 0)) / (7 * 24 * 3600 * 1000);
  return (asNumber(usageCount) ?? 0) * Math.max(0.5 ** weeks, 0.1);
}

/** Drops descriptions until the listing fits, keeping those of the most used skills. Returns the characters saved. */
function dropDescriptions(catalog: ClaudeCatalog, lines: readonly ClaudeLine[], excess: number): number {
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
      line.text = short;
      line.description = '';
      line.isDropped = true;
      saved += cost;
    }
  }
  return saved;
}

export const listingOf = perObject((catalog: ClaudeCatalog): Listing => {
  const lines = listedEntries(catalog.loaded).map((entry): ClaudeLine => {
    const text = fullLine(catalog, entry);
    const isNameOnly = entry.override?.mode === 'name-only';
    const description = text.slice(nameOnlyLine(catalog, entry).length + 2);
    const isCut = !isNameOnly && description.endsWith('…') && description.length >= descriptionCap(catalog) - 1;
    const forecast = forecastOf(catalog, entry);
    return { entry, text, description, isCut, fullWidth: displayWidth(text), isNameOnly, isDropped: false, forecast };
  });

  const limit = budgetLimit(catalog);
  const bundled = catalog.settings.hasBundledSkills ? HOST.bundledSkillChars : 0;
  const wanted = bundled + sum(lines.map(({ fullWidth }) => fullWidth)) + Math.max(0, lines.length - 1);
  const used = wanted > limit ? wanted - dropDescriptions(catalog, lines, wanted - limit) : wanted;
  const { contextWindow } = catalog.setup;
  return listingFrom(lines, {
    intro: LISTING_INTRO,
    separatorWidth: 1,
    budget: { limit, used, wanted, bundled, contextWindow },
  });
});
