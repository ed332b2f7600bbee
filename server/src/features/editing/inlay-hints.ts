import { lineAt } from '../../base/lines';
import type { Task } from '../../base/task';
import { aboutTokens, formatNumber } from '../../base/wording';
import { offsetAfterTokens } from '../../prose/tokens';
import { bodyTokens, type Skill } from '../../skill/skill';
import { structureOf } from '../../skill/structure';
import { sectionTokens } from '../../splitting/excerpts';
import type { AgentView, Project } from '../../workspace/project';

/** A body is large from this share of `maxBodyTokens` on. In a smaller one, the figures would only distract. */
const LARGE_SHARE = 0.5;

export interface InlayHint {
  readonly offset: number;
  readonly label: string;
  readonly tooltip: string;
}

function compactionHints(skill: Skill, { agent, lintOptions }: AgentView): InlayHint[] {
  const { tokenizer, tokensKeptByCompaction: kept } = lintOptions;
  if (bodyTokens(skill, tokenizer) <= kept) return [];
  const cut = skill.bodyStart + offsetAfterTokens(skill.body, kept, tokenizer)!;
  // The mark goes before the word that is cut.
  const offset = cut - /[!-~]*$/.exec(skill.text.slice(Math.max(skill.bodyStart, cut - 80), cut))![0].length;
  const tooltip = `When ${agent.name} compacts the conversation, it keeps only the first ${formatNumber(kept)} tokens of a skill. The model then no longer has the text after this mark.`;
  return [{ offset, label: '✂ compaction cuts about here', tooltip }];
}

/** The token costs of a large skill: of its body, of each section, and the place where compaction cuts it. */
export function* inlayHintsIn(project: Project, file: string): Task<InlayHint[]> {
  if (!project.isSkillFile(file)) return [];
  const views = project.viewsFor(file);
  const skill = views[0].skillAt(file);
  const { tokenizer, maxBodyTokens } = views[0].lintOptions;
  const total = bodyTokens(skill, tokenizer);
  if (total < maxBodyTokens * LARGE_SHARE) return [];

  const hints: InlayHint[] = [];
  if (skill.frontmatter)
    hints.push({
      offset: skill.frontmatter.close.end,
      label: `body: ${aboutTokens(total)}, limit ${formatNumber(maxBodyTokens)}`,
      tooltip: 'The estimated cost of the body once the skill loads. "maxBodyTokens" sets the limit.',
    });
  for (const section of structureOf(skill).sections) {
    yield;
    const tokens = sectionTokens(skill, section, tokenizer);
    hints.push({
      offset: lineAt(skill.text, section.start).end,
      label: aboutTokens(tokens),
      tooltip: `An estimate for this section with its subsections: ${Math.round((100 * tokens) / total)}% of the body.`,
    });
  }
  return [...hints, ...views.flatMap((view) => compactionHints(skill, view)).slice(0, 1)];
}
