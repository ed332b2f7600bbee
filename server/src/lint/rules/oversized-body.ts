import { lineAt } from '../../base/lines';
import type { Span } from '../../base/span';
import { formatNumber } from '../../base/wording';
import { MOST_TOKENS_PER_CHAR } from '../../prose/tokens';
import { bodyTokens, type Skill } from '../../skill/skill';
import { structureOf } from '../../skill/structure';
import { defineRule } from '../rule';

/** Most bodies start with their heading, and then need not be parsed. One without a heading is marked at its start. */
function firstHeadingOf(skill: Skill): Span {
  const { text, bodyStart } = skill;
  const heading = /^[\r\n]*#{1,6} /.exec(text.slice(bodyStart));
  if (heading) return lineAt(text, bodyStart + heading[0].length);
  return structureOf(skill).sections[0]?.heading ?? lineAt(text, bodyStart);
}

export const oversizedBody = defineRule({
  id: 'oversized-body',
  severity: 'warning',
  why:
    'The whole body stays in the context once the skill loads, and compaction keeps only its first 5,000 tokens. ' +
    '`skillwright split` moves reference material to files that are read on demand.',
  check({ skill, entry, options: { tokenizer, maxBodyTokens, tokensKeptByCompaction }, report }) {
    if (skill.body.length * MOST_TOKENS_PER_CHAR <= maxBodyTokens) return;
    const tokens = bodyTokens(skill, tokenizer);
    if (tokens <= maxBodyTokens) return;
    const effect =
      tokens > tokensKeptByCompaction
        ? `; compaction keeps only the first ${formatNumber(tokensKeptByCompaction)}`
        : '';
    // Working out a split takes longer than all other rules, so that is left to the command and the quick fixes.
    const advice = entry.baseDir
      ? 'Shorten it, or move sections to references/ with "skillwright split".'
      : 'Shorten it, or make it a skill and move details to references/.';
    report(
      firstHeadingOf(skill),
      `The body is an estimated ${formatNumber(tokens)} tokens, above the limit of ${formatNumber(maxBodyTokens)}${effect}. ${advice}`,
      { size: tokens },
    );
  },
});
