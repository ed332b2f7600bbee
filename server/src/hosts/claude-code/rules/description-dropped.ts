import { groupBy } from '../../../base/collections';
import { perObject } from '../../../base/memo';
import { countOf, formatNumber, listOf, sameProblemInSkills } from '../../../base/wording';
import { fairLengthOf } from '../../../catalog/fair-length';
import type { Listing, ListingLine } from '../../../catalog/listing';
import { isWholeCollection } from '../../../catalog/model';
import { bareName } from '../../../catalog/names';
import { defineRule } from '../../../lint/rule';
import { valueSpan } from '../../../lint/spans';
import { spanOfPart } from '../../../platform/json-file';
import { listingOf } from '../prompt/listing';
import type { ClaudeContext, SetupContext } from './context';

const NAMED_SKILLS = 3;

const needsOf = ({ budget }: Listing): string =>
  `the listing needs ${formatNumber(budget.wanted)} characters and its budget is ${formatNumber(budget.limit)}`;

/** `what` is what a user installs. */
function overflowMessage(listing: Listing, what: string): string {
  const dropped = listing.lines.filter(({ isDropped }) => isDropped).map(({ entry }) => bareName(entry.command));
  const more = dropped.length > NAMED_SKILLS ? [`${dropped.length - NAMED_SKILLS} more`] : [];
  const { maxChars, cuts, isEnough } = fairLengthOf(listing);
  const longest = cuts
    .slice(0, NAMED_SKILLS)
    .map(({ line, chars }) => `${bareName(line.entry.command)} (${formatNumber(chars)})`);
  const aim = isEnough
    ? `All descriptions fit if each has at most ${formatNumber(maxChars)} characters. The longest are ` +
      `${listOf(longest)}`
    : 'Shortening is not enough, so publish fewer skills together or make some manual-only';
  return (
    `Users who install ${what} get ${countOf(dropped.length, 'skill')} without a description: ` +
    `${needsOf(listing)}. This affects ${listOf([...dropped.slice(0, NAMED_SKILLS), ...more])}. ${aim}. Run ` +
    '"skillwright tree" to see what each change saves.'
  );
}

/** This rule does not run on workflows, so the first finding cannot be left to one of them. */
const isReportedLine = ({ isDropped, entry }: ListingLine): boolean => isDropped && entry.kind !== 'workflow';

const droppedByLevel = perObject(({ lines }: Listing) =>
  groupBy(lines.filter(isReportedLine), ({ entry }) => entry.level),
);

export const descriptionDropped = defineRule<ClaudeContext>({
  id: 'description-dropped',
  severity: 'warning',
  target: 'claude-code',
  why:
    'The listing has a size limit. Beyond it, Claude Code silently lists skills by name only, and they rarely ' +
    'trigger. `skillwright tree` shows how to make the listing fit.',
  check({ skill, entry, catalog, publication, report }) {
    if (!catalog || (catalog.view === 'installed' && publication?.declaration)) return;
    const listing = listingOf(catalog);
    const line = listing.lineOf.get(entry);
    if (!line?.isDropped) return;
    const span = valueSpan(skill, 'description');
    if (catalog.view === 'here') {
      // One overflow is one warning at each level. The other skills that it hits get an info.
      const same = droppedByLevel(listing).get(entry.level) ?? [];
      const isFirst = line === same[0];
      const others = isFirst ? sameProblemInSkills(same.length - 1) : '';
      report(
        span,
        `The model sees only this skill's name, so it will rarely trigger: ${needsOf(listing)}. ` +
          `Shorten the longest descriptions, or make rarely used skills manual-only.${others}`,
        { severity: isFirst ? undefined : 'info' },
      );
    } else if (line === listing.lines.find(isReportedLine))
      report(span, overflowMessage(listing, 'all these skills'), {
        severity: isWholeCollection(catalog, publication) ? 'info' : undefined,
        size: listing.budget.wanted,
      });
  },
});

export const publishedOverBudget = defineRule<SetupContext>({
  ...descriptionDropped,
  check({ problems, report }) {
    for (const { part, listing, isOfSeveral } of problems.filter((problem) => problem.kind === 'over-budget'))
      report(spanOfPart(part), overflowMessage(listing, isOfSeveral ? 'all these plugins' : 'this plugin'), {
        severity: isOfSeveral ? 'info' : undefined,
        size: listing.budget.wanted,
      });
  },
});
