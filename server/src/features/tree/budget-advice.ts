// Works out how an overflowing listing could be brought within its budget. The skills that never fired are added later,
// by `adviceWithUsage`, so that the tree does not wait for the transcripts.
import { groupBy, sum, unique } from '../../base/collections';
import type { Task } from '../../base/task';
import { fairLengthOf } from '../../catalog/fair-length';
import type { Listing } from '../../catalog/listing';
import { type Catalog, type Entry, hasMarkdownFile, isReadOnly } from '../../catalog/model';
import { descriptionReadingOf, triggerText } from '../../lint/descriptions/analysis';
import { missingParts } from '../../prose/description';
import type { BudgetAdvice, Remedy, Saving } from '../../protocol/budget-advice';
import { cheapestFirst, largestFirst, savingsOf } from '../../protocol/remedies';
import type { NameReference } from '../../references/model';
import { findingsOf } from '../../workspace/findings';
import type { AgentView } from '../../workspace/project';
import { divisionOf } from './division';

const MANUAL_ONLY_KEY = 'disable-model-invocation';

export const overflows = ({ budget }: Listing): boolean => budget.wanted > budget.limit;

/** The skills that another skill or a subagent names. The model may have to start those itself. */
function* filesNamedByOthers({ project }: AgentView, catalog: Catalog): Task<Set<string | undefined>> {
  const isOfSkill = ({ kind }: NameReference): boolean => kind === 'skill';
  const named = new Set<string | undefined>();
  for (const { file } of [...catalog.loaded.filter(hasMarkdownFile), ...catalog.subagents()]) {
    for (const { target } of project.references.namesIn(file, isOfSkill))
      if (target.file !== file) named.add(target.file);
    project.release();
    yield;
  }
  return named;
}

/** The entries that can be made manual-only, each with what that saves. */
export function* manualOnlySavings(view: AgentView, catalog: Catalog): Task<Map<Entry, number>> {
  const { lines, separatorWidth = 0, manualOnlySetting } = view.agent.listing(catalog);
  const named = yield* filesNamedByOthers(view, catalog);
  // If the winner of a name leaves the listing, the skill that it shadows may take its place.
  const contested = new Set(catalog.loaded.filter(({ shadowedBy }) => shadowedBy).map(({ command }) => command));
  const canHide = (entry: Entry): boolean =>
    (manualOnlySetting ? entry.baseDir !== undefined : entry.kind !== 'workflow' && !entry.declared) &&
    !isReadOnly(entry) &&
    entry.skill.userInvocable &&
    !contested.has(entry.command) &&
    !named.has(entry.file);
  return new Map(
    lines.filter(({ entry }) => canHide(entry)).map(({ entry, fullWidth }) => [entry, fullWidth + separatorWidth]),
  );
}

function reasonForManualOnly({ project }: AgentView, entry: Entry): Saving['reason'] {
  const { skill, kind, file } = entry;
  // The author has decided that the model may start it.
  if (MANUAL_ONLY_KEY in skill.values && skill.modelInvocable) return undefined;
  if (findingsOf(project, file).some(({ rule }) => rule === 'unguarded-side-effect')) return 'side-effects';
  if (kind !== 'command' && !('argument-hint' in skill.values)) return undefined;
  // A description that says when to use the skill is written for the model.
  const reading = descriptionReadingOf(skill, entry);
  if (reading && !missingParts(triggerText(skill), reading).includes('when')) return undefined;
  return kind === 'command' ? 'command' : 'takes-arguments';
}

function installedPlugins({ lines, separatorWidth = 0 }: Listing): Saving[] {
  const installed = lines.filter(({ entry }) => entry.plugin?.origin === 'installed');
  return [...groupBy(installed, ({ entry }) => entry.plugin!.id)].map(([name, own]) => ({
    name,
    saves: sum(own.map(({ fullWidth }) => fullWidth + separatorWidth)),
  }));
}

/** The listing of each package that is published, when it is installed alone. */
function* listingsOfPackages(view: AgentView): Task<Listing[]> {
  const listings: Listing[] = [];
  for (const publication of view.catalog.publications) {
    listings.push(view.agent.listing(publication.catalog()));
    yield;
  }
  return unique(listings);
}

/** For a listing that overflows. `savings` comes from `manualOnlySavings`. */
export function* budgetAdviceOf(
  view: AgentView,
  catalog: Catalog,
  savings: ReadonlyMap<Entry, number>,
): Task<BudgetAdvice> {
  const listing = view.agent.listing(catalog);
  const excess = listing.budget.wanted - listing.budget.limit;
  const manual: Saving[] = [];
  for (const [entry, saves] of savings) {
    const reason = reasonForManualOnly(view, entry);
    if (reason) manual.push({ name: entry.command, file: entry.file, saves, reason });
    yield;
  }
  const { maxChars, cuts } = fairLengthOf(listing);
  const shortened = cuts.map(({ line: { entry }, chars, saves }) => ({
    name: entry.command,
    file: entry.file,
    chars,
    saves,
  }));
  const packages = catalog.view === 'installed' ? yield* listingsOfPackages(view) : [];
  const remedies: Remedy[] = [
    { kind: 'shorten', maxChars, ...savingsOf(shortened, excess) },
    { kind: 'manual-only', ...savingsOf(largestFirst(manual), excess) },
    { kind: 'disable', ...savingsOf(largestFirst(installedPlugins(listing)), excess) },
    ...packages.filter(overflows).flatMap((each) => divisionOf(view.files.path, each) ?? []),
  ];
  return {
    excess,
    remedies: cheapestFirst(remedies, excess),
    manualOnlySetting: listing.manualOnlySetting ?? `"${MANUAL_ONLY_KEY}: true" in the frontmatter`,
    eachPluginFits: (packages.length > 1 && !packages.some(overflows)) || undefined,
  };
}
