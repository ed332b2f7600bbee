import { groupBy } from '../../../base/collections';
import type { Listing } from '../../../catalog/listing';
import { partOf, wholeOf } from '../../../platform/json-file';
import type { SetupProblem } from '../catalog/problems';
import type { ClaudeCatalog } from '../catalog/model';
import { listingOf } from '../prompt/listing';

const isOverBudget = ({ budget }: Listing): boolean => budget.wanted > budget.limit;

/**
 * Checks each plugin's budget separately. Users choose among a marketplace's plugins, so their total is only an info.
 */
export function budgetProblems({ publications }: ClaudeCatalog): SetupProblem[] {
  const problems: SetupProblem[] = [];
  const fitting = new Set(publications);
  for (const publication of publications) {
    const listing = publication.declaration && listingOf(publication.catalog());
    if (!listing || !isOverBudget(listing)) continue;
    problems.push({ kind: 'over-budget', part: partOf(publication.declaration, 'name'), listing, isOfSeveral: false });
    fitting.delete(publication);
  }
  for (const [marketplace, offered] of groupBy(publications, ({ marketplace }) => marketplace)) {
    if (!marketplace || offered.length < 2 || !offered.some((each) => fitting.has(each))) continue;
    const listing = listingOf(offered[0]!.marketplaceCatalog());
    if (isOverBudget(listing))
      problems.push({
        kind: 'over-budget',
        part: partOf(wholeOf(marketplace.json), 'name'),
        listing,
        isOfSeveral: true,
      });
  }
  return problems;
}
