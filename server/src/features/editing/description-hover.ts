import { touches } from '../../base/span';
import { aboutTokens, markdownText, shorten } from '../../base/wording';
import { installContextsOf } from '../../catalog/install-context';
import { closestTo, sharedWordsOf } from '../../lint/descriptions/overlaps';
import { estimateTokens } from '../../prose/tokens';
import type { Skill } from '../../skill/skill';
import type { AgentView } from '../../workspace/project';
import type { Hover } from './schema-help';

const MOST_NEIGHBOURS = 3;
const LONGEST_LINE = 2000;

/** What the model sees of a description, what that costs, and which skills it must be told from. */
export function descriptionHover(view: AgentView, skill: Skill, offset: number): Hover | undefined {
  const span = skill.frontmatter?.field('description')?.valueSpan;
  if (!span || !touches(span, offset) || !view.knownCatalog) return undefined;
  const { agent, lintOptions, show } = view;
  const { entry, catalog = view.catalog } = installContextsOf(view.catalog, view.entryOf(skill.file))[0];
  const line = agent.lineFor(catalog, entry);
  if (!line) return { span, markdown: `The model does not see this. ${markdownText(agent.whyUnlisted(entry, show))}` };

  const isDropped = agent.listing(catalog).lineOf.get(entry)?.isDropped;
  const neighbours = closestTo(catalog, entry, MOST_NEIGHBOURS).map(
    (overlap) => `- ${markdownText(`${overlap.other.command}: both speak of ${sharedWordsOf(overlap)}`)}`,
  );
  const blocks = [
    `**The model sees** (${aboutTokens(estimateTokens(line, lintOptions.tokenizer))}, in every conversation)`,
    `> ${markdownText(shorten(line, LONGEST_LINE))}`,
    isDropped && 'The budget has no room for the description.',
    neighbours.length > 0 ? `**Closest skills**\n\n${neighbours.join('\n')}` : 'No other skill comes close.',
  ];
  return { span, markdown: blocks.filter(Boolean).join('\n\n') };
}
