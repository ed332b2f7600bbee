import { spanAt } from '../../base/span';
import { aboutTokens, countOf, formatNumber, listOf } from '../../base/wording';
import { listingText } from '../../catalog/listing';
import { estimateTokens } from '../../prose/tokens';
import type { ViewName } from '../../protocol/common';
import { percentOf } from '../../protocol/labels';
import type { Preview, PreviewMark, PreviewNote } from '../../protocol/preview';
import type { Budget } from '../../protocol/tree';
import { costOf } from '../../workspace/cost';
import type { AgentView } from '../../workspace/project';
import { catalogIn } from '../../workspace/views';

function budgetNote(budget: Budget, hostName: string): PreviewNote {
  const { wanted, used, limit, bundled } = budget;
  const isOver = wanted > limit;
  const [needed, allowed, percent] = [formatNumber(wanted), formatNumber(limit), `${percentOf(budget)}%`];
  const sentences = [
    `The listing needs ${needed} characters, and ${allowed} are allowed (${percent}).`,
    isOver && `${hostName} shortens it to ${formatNumber(used)}.`,
    bundled > 0 && `${hostName}'s own skills take ${formatNumber(bundled)} of them, and are not shown.`,
  ];
  return {
    title: `${needed} characters needed, ${allowed} allowed (${percent})`,
    text: sentences.filter(Boolean).join(' '),
    isWarning: isOver,
  };
}

/** The line of `file` is highlighted, if it is a skill. */
export function listingPreview(
  view: AgentView,
  { file, withIntro = true, view: viewName }: { file?: string; withIntro?: boolean; view?: ViewName },
): Preview {
  const { agent } = view;
  const catalog = catalogIn(view, viewName);
  const own = file && view.project.isSkillFile(file) ? (catalog.entryOf(file) ?? view.entryOf(file)) : undefined;
  const listing = agent.listing(catalog);
  const intro = withIntro ? listing.intro : '';
  const marks: PreviewMark[] = [];
  const text = listing.lines.length > 0 ? intro + listingText(listing) : '';
  let end = intro.length;
  for (const line of listing.lines.filter((each) => each.text)) {
    const span = spanAt(text.indexOf(line.text, end), line.text.length);
    if (line.entry === own) {
      const tokens = aboutTokens(costOf({ view, catalog, entry: own }).listing);
      marks.push({ ...span, kind: 'highlight', note: `The line of this skill: ${tokens} in every conversation` });
    }
    if (line.isDropped) marks.push({ ...span, kind: 'dropped', note: 'The budget has no room for this description' });
    end = span.end;
  }
  const notes = [
    ...(listing.budget.isUnlimited ? [] : [budgetNote(listing.budget, agent.name)]),
    ...(listing.notes ?? []),
  ];
  const dropped = listing.lines.filter(({ isDropped }) => isDropped).map(({ entry }) => entry.command);
  if (dropped.length > 0)
    notes.push({
      title: `${countOf(dropped.length, 'description')} dropped`,
      text: `Listed by name alone: ${dropped.length > 4 ? countOf(dropped.length, 'skill') : listOf(dropped)}`,
      isWarning: true,
    });
  if (own && !listing.lineOf.has(own))
    notes.push({
      title: 'The open skill is not in this list',
      text: `${own.command} is not in this list. ${agent.whyUnlisted(own, view.show)}`,
      isWarning: own.shadowedBy !== undefined,
      file: own.shadowedBy?.file,
    });
  return { text, marks, tokens: estimateTokens(text, view.lintOptions.tokenizer), notes, commands: [] };
}

/** What the model is told of each skill, in its order. */
export const listedSkills = (
  view: AgentView,
  viewName: ViewName,
): { name: string; description: string; file: string }[] =>
  view.agent
    .listing(catalogIn(view, viewName))
    .lines.filter(({ text }) => text)
    .map(({ entry, description }) => ({ name: entry.command, description, file: entry.file }));
