// More findings of `unknown-skill`. A name that is only mentioned may be that of anybody's skill, so each check here
// needs a second sign that the skill was one of this package.
import { groupBy, unique } from '../../../base/collections';
import { lineAt } from '../../../base/lines';
import { perObject } from '../../../base/memo';
import { anyOf, matchesFrom } from '../../../base/patterns';
import { replace, spanAt } from '../../../base/span';
import { listOf } from '../../../base/wording';
import type { Catalog } from '../../../catalog/model';
import { bareName, isLikelyName, isTypoOf, nearestName, sharesMostWords } from '../../../catalog/names';
import type { ReferenceContext } from '../../../lint/context';
import { defineRule } from '../../../lint/rule';
import type { FileStore } from '../../../platform/file-store';
import { isGeneratedName } from '../../../platform/private-files';
import { type ListedSkill, type SkillList, skillListsIn } from '../../../references/listed-skills';
import type { Document, Origin } from '../../../references/model';
import { widestCatalog } from '../../../references/resolve';
import { codeBlockAt, isInComment } from '../../../skill/structure';
import { BUILT_IN_COMMANDS, BUNDLED_SKILLS } from '../facts';
import { isWorthSuggesting, unknownSkill } from './unknown-skill';

const skillNamesOf = perObject(({ entries }: Catalog): string[] =>
  unique(entries.map(({ command }) => bareName(command))),
);

/** Everything that an author may mean by a name: a skill by any of its names, a subagent, a plugin or a built-in. */
const knownNamesOf = perObject(
  (catalog: Catalog) =>
    new Set([
      ...skillNamesOf(catalog),
      ...catalog.entries.flatMap(({ aliases, skill }) => [...aliases.map(bareName), skill.name]),
      ...[...catalog.subagents(), ...catalog.plugins].map(({ name }) => bareName(name)),
      ...BUILT_IN_COMMANDS,
      ...BUNDLED_SKILLS,
    ]),
);

/** All skills of the repository count, including those that this agent would not install. */
function isKnown({ catalog, publication }: Origin, name: string): boolean {
  return knownNamesOf(catalog!).has(name) || knownNamesOf(widestCatalog({ catalog: catalog!, publication })).has(name);
}

/** The text says that a skill comes from somewhere else, is a subagent, or does not exist yet. */
const IS_FROM_ELSEWHERE = anyOf(
  [
    /\b(?:plugins?|external|third-party|community|upstream|separate|global|user-level|personal|built-in|repo(?:sitory)?|marketplace)\b/,
    /\b(?:install\w*|available|optional|planned|proposed|future|coming|if present)\b/,
    /^\W*(?:sub)?agent\b/,
    /https?:|\((?:from|in|via|by) /,
  ],
  'i',
);

/** A folder next to the skill, or a document in it, that its author calls a skill too. */
const isFileOfSkill = (files: FileStore, { skillFolder }: Origin, name: string): boolean =>
  skillFolder !== undefined &&
  (files.kind(files.path.join(skillFolder, '..', name)) !== undefined ||
    files.filesBelow(skillFolder, isGeneratedName).some((file) => files.path.parse(file).name === name));

interface StaleEntry {
  readonly entry: ListedSkill;
  readonly meant: string | undefined;
}

/** The entries that are a typo away from a skill, or else the only gap in a list of skills that exist. */
function staleEntriesOf(
  files: FileStore,
  { origin, markdown }: Document,
  { introduction, entries }: SkillList,
): StaleEntry[] {
  if (IS_FROM_ELSEWHERE.test(introduction)) return [];
  const unknown = entries.filter(({ name }) => !isKnown(origin, name));
  const missing = unknown.filter(
    ({ name, remark }) => !IS_FROM_ELSEWHERE.test(remark) && !isFileOfSkill(files, origin, name),
  );
  // "See also" may list anything, and a document is often about other people's work, so both need more evidence.
  const isOfSkills = /skill/i.test(introduction);
  const fewestKnown = isOfSkills && origin.role === 'skill' ? 1 : 2;
  const knownCount = entries.length - unknown.length;
  const isOnlyGap = missing.length === 1 && knownCount >= fewestKnown;
  const taken = [markdown!.name, ...entries.map(({ name }) => name)];
  return missing.flatMap((entry) => {
    const nearest = nearestName(entry.name, skillNamesOf(origin.catalog!), taken);
    const isTypo = nearest !== undefined && isTypoOf(entry.name, nearest);
    const isStale = (isOnlyGap && entry.name.includes('-')) || (isTypo && (isOfSkills || knownCount > 0));
    return isStale
      ? { entry, meant: nearest && (isTypo || sharesMostWords(entry.name, nearest)) ? nearest : undefined }
      : [];
  });
}

/** Whether a name starts like that of the skill which lists it, or contains the name of that skill's plugin. */
function isOfSameFamily({ markdown, origin: { plugin } }: Document, name: string): boolean {
  const [family] = name.split('-', 1);
  return markdown!.name.startsWith(`${family}-`) || (plugin !== undefined && name.includes(plugin.name));
}

export const staleRelatedSkill = defineRule<ReferenceContext>({
  ...unknownSkill,
  check({ document, files, report }) {
    const { markdown, origin } = document;
    if (!markdown || !origin.catalog) return;
    const isInProse = ({ start }: ListedSkill): boolean =>
      !codeBlockAt(markdown, start) && !isInComment(markdown, start);
    const lists = skillListsIn(markdown);
    const stale = lists
      .flatMap((list) => staleEntriesOf(files, document, list))
      .filter(({ entry }) => isInProse(entry));
    for (const [name, same] of groupBy(stale, ({ entry }) => entry.name)) {
      const nearest = same[0]!.meant;
      const meant =
        nearest && isWorthSuggesting({ ...origin, files, catalog: origin.catalog }, name, nearest)
          ? nearest
          : undefined;
      // The name is just as wrong in a list that is too short to show it.
      const entries = lists.flatMap((list) => list.entries).filter((each) => each.name === name && isInProse(each));
      const advice = meant ? `Did you mean "${meant}"?` : 'Correct the name, or say where the skill comes from.';
      const fixes = meant
        ? [
            {
              title: `Change to "${meant}"`,
              likely: isLikelyName(name, meant, skillNamesOf(origin.catalog)),
              edits: entries.map((each) => replace(each, meant)),
            },
          ]
        : [];
      // No step loads a skill from such a list, so this is a warning only if the name is clearly one of this package.
      const isOwn = (meant !== undefined && isTypoOf(name, meant)) || isOfSameFamily(document, name);
      const severity = isOwn ? undefined : 'info';
      report(entries[0]!, `There is no skill "${name}", so the model cannot load it. ${advice}`, { severity, fixes });
    }
  },
});

const FEWEST_WITH_PREFIX = 3;

/** The first word that most skills of a catalog share, as in `shop-billing`, with what follows it in each name. */
const familyOf = perObject((catalog: Catalog): { prefix: string; pattern?: RegExp } => {
  const names = skillNamesOf(catalog).filter((name) => /^[a-z]+-[a-z\d-]+$/.test(name));
  const [prefix = '', members = []] =
    [...groupBy(names, (name) => name.split('-', 1)[0]!)].find(
      ([, same]) => same.length >= FEWEST_WITH_PREFIX && same.length * 2 > names.length,
    ) ?? [];
  const endings = members.map((name) => name.slice(prefix.length)).join('|');
  const source = String.raw`(?:${endings})(?![\w/-]|\.\w)(?<=(?<![\w/.@-])([a-z]+)(?:${endings}))`;
  return { prefix, pattern: prefix ? new RegExp(source, 'g') : undefined };
});

/** Several names that are all right but for the same first word show that the skills were given a new prefix. */
export const formerPrefix = defineRule<ReferenceContext>({
  ...unknownSkill,
  check({ document: { markdown, origin }, report }) {
    if (!markdown || !origin.catalog) return;
    const { prefix, pattern } = familyOf(origin.catalog);
    if (!pattern) return;
    const { text, bodyStart } = markdown;
    const uses = matchesFrom(text, pattern, bodyStart)
      .map(({ 0: ending, 1: word, index }) => ({
        ...spanAt(index - word!.length, word!.length + ending.length),
        word: word!,
        ending,
      }))
      .filter(({ word, ending }) => !isKnown(origin, word + ending));
    for (const [word, all] of groupBy(uses, (each) => each.word)) {
      // This is tested twice, so that few documents have to be parsed.
      if (unique(all.map(({ ending }) => ending)).length < FEWEST_WITH_PREFIX) continue;
      const same = all.filter(({ start }) => !codeBlockAt(markdown, start));
      const names = unique(same.map(({ ending }) => `"${word}${ending}"`));
      // A name is meant as that of a skill if it is used side by side with one.
      const isAmongSkills = same.some(({ start }) =>
        lineAt(text, start)
          .text.split(/[^\w/-]+/)
          .some((name) => name.startsWith(`${prefix}-`) && isKnown(origin, name)),
      );
      if (names.length < FEWEST_WITH_PREFIX || !isAmongSkills) continue;
      report(
        same[0]!,
        `The skills ${listOf(names.slice(0, FEWEST_WITH_PREFIX))} do not exist, so the model cannot load them. ` +
          `Their names now start with "${prefix}-".`,
        {
          fixes: [
            {
              title: `Change "${word}-" to "${prefix}-"`,
              edits: same.map((each) => replace(each, prefix + each.ending)),
            },
          ],
        },
      );
    }
  },
});
