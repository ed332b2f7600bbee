import { byLocale, sum } from '../../base/collections';
import { spanAt } from '../../base/span';
import { aboutTokens, countOf, formatNumber, listOf } from '../../base/wording';
import { listingText } from '../../catalog/listing';
import type { Subagent } from '../../catalog/model';
import { estimateTokens } from '../../prose/tokens';
import type { ViewName } from '../../protocol/common';
import { percentOf } from '../../protocol/labels';
import type { Preview, PreviewMark, PreviewNote } from '../../protocol/preview';
import type { Budget } from '../../protocol/tree';
import { costOf, costOfSubagent } from '../../workspace/cost';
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

interface ListingOptions {
  /** The line of this file is highlighted, if it has one. */
  readonly file?: string;
  readonly withIntro?: boolean;
  readonly view?: ViewName;
}

export function listingPreview(view: AgentView, { file, withIntro = true, view: viewName }: ListingOptions): Preview {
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
      marks.push({ ...span, kind: 'highlight', note: `This skill's entry: ${tokens} in every conversation` });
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

const activeSubagents = (view: AgentView, viewName?: ViewName): Subagent[] =>
  catalogIn(view, viewName)
    .subagents()
    .filter(({ status }) => status === 'active')
    .sort((a, b) => byLocale(a.name, b.name));

/** The listing of skills, followed by the list of subagents, which the model also gets at start-up. */
export function startUpPreview(view: AgentView, options: ListingOptions): Preview {
  const listing = listingPreview(view, options);
  const support = view.agent.subagents;
  const subagents = activeSubagents(view, options.view);
  if (!support || subagents.length === 0) return listing;
  const marks = [...listing.marks];
  let text = (listing.text && `${listing.text}\n\n`) + support.intro;
  for (const subagent of subagents) {
    const line = support.lineOf(subagent);
    if (subagent.file === options.file) {
      const note = `This subagent's entry: ${aboutTokens(costOfSubagent(view, subagent).listing)} in every conversation`;
      marks.push({ ...spanAt(text.length, line.length), kind: 'highlight', note });
    }
    text += `${line}\n`;
  }
  const count = countOf(subagents.length, 'subagent');
  const tokens = aboutTokens(sum(subagents.map((each) => costOfSubagent(view, each).listing)));
  const note: PreviewNote = {
    title: `${count}: ${tokens}`,
    text: `The list of ${count} takes ${tokens} in every conversation. It has no budget, and the built-in subagents are not shown.`,
  };
  return {
    ...listing,
    text: text.trimEnd(),
    marks,
    tokens: estimateTokens(text, view.lintOptions.tokenizer),
    notes: [...listing.notes, note],
  };
}

/** What the model is told of each subagent. Undefined for an agent whose subagents are not read. */
export const listedSubagents = (
  view: AgentView,
  viewName: ViewName,
): (Pick<Subagent, 'name' | 'description' | 'tools' | 'file'> & { tokens: number })[] | undefined =>
  view.agent.subagents &&
  activeSubagents(view, viewName).map((subagent) => {
    const { name, description, tools, file } = subagent;
    return { name, description, tools, file, tokens: costOfSubagent(view, subagent).listing };
  });

/** What the model is told of each skill, in its order. */
export const listedSkills = (
  view: AgentView,
  viewName: ViewName,
): { name: string; description: string; file: string }[] =>
  view.agent
    .listing(catalogIn(view, viewName))
    .lines.filter(({ text }) => text)
    .map(({ entry, description }) => ({ name: entry.command, description, file: entry.file }));
