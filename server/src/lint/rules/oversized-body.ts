import { lineAt } from '../../base/lines';
import { countOf, formatNumber, listOf, quoted } from '../../base/wording';
import { MOST_TOKENS_PER_CHAR } from '../../prose/tokens';
import { bodyTokens } from '../../skill/skill';
import { structureOf } from '../../skill/structure';
import { MOST_SECTIONS_NAMED, sectionsToMove } from '../../splitting/movable-sections';
import { defineRule } from '../rule';

export const oversizedBody = defineRule({
  id: 'oversized-body',
  severity: 'warning',
  why:
    'The body costs tokens from its invocation on, and after compaction only its first 5,000 are kept. Files in `references/` cost ' +
    'nothing until they are read. The count is an estimate; `maxBodyTokens` sets the limit.',
  check({ skill, entry, liveParts, options: { tokenizer, maxBodyTokens, tokensKeptByCompaction }, report }) {
    if (skill.body.length * MOST_TOKENS_PER_CHAR <= maxBodyTokens) return;
    const tokens = bodyTokens(skill, tokenizer);
    if (tokens <= maxBodyTokens) return;
    const movable = sectionsToMove(skill, { limit: maxBodyTokens, tokenizer, liveParts: liveParts() });
    const names = movable
      .slice(0, MOST_SECTIONS_NAMED)
      .map(
        ({ section, subsections, saving }) =>
          `${subsections ? 'parts of ' : ''}${quoted(section.title, 40)} (~${formatNumber(saving)})`,
      );
    if (movable.length > names.length) names.push(countOf(movable.length - names.length, 'more section'));
    const effect =
      tokens > tokensKeptByCompaction
        ? `; compaction keeps only the first ${formatNumber(tokensKeptByCompaction)}`
        : '';
    const mover = entry.baseDir ? '"skillwright split" can move' : 'Make it a skill, so that you can move';
    const advice =
      movable.length > 0
        ? `${mover} ${listOf(names)} to references/.`
        : `Shorten it, or ${entry.baseDir ? 'choose sections to move with "skillwright split --section"' : 'make it a skill and move details to references/'}.`;
    report(
      structureOf(skill).sections[0]?.heading ?? lineAt(skill.text, skill.bodyStart),
      `The body is an estimated ${formatNumber(tokens)} tokens, above the limit of ${formatNumber(maxBodyTokens)}${effect}. ${advice}`,
      { size: tokens },
    );
  },
});
