import { HOST } from '../../hosts/claude-code';
import { chaptersOf, outlineOf } from '../../skill/outline';
import { bodyTokens } from '../../skill/skill';
import { lineAt } from '../../text/lines';
import { slice } from '../../text/span';
import { estimateTokens, MOST_TOKENS_PER_CHAR } from '../../text/tokens';
import { formatNumber, listOf, quoted } from '../../text/wording';
import { defineRule } from '../rule';

export const oversizedBody = defineRule({
  id: 'oversized-body',
  severity: 'warning',
  why:
    'The body costs tokens from its invocation on, and after compaction only its first 5,000 are kept. Files in `references/` cost ' +
    'nothing until they are read. The count is an estimate; `maxBodyTokens` sets the limit.',
  check({ skill, options: { tokenizer, maxBodyTokens }, report }) {
    if (skill.body.length * MOST_TOKENS_PER_CHAR <= maxBodyTokens) return;
    const tokens = bodyTokens(skill, tokenizer);
    if (tokens <= maxBodyTokens) return;
    const heaviest = chaptersOf(skill)
      .filter((section) => section.start > skill.bodyStart || section.end < skill.text.length)
      .map((section) => ({ title: section.title, size: estimateTokens(slice(skill.text, section), tokenizer) }))
      .sort((a, b) => b.size - a.size)
      .slice(0, 3)
      .map(({ title, size }) => `${quoted(title, 40)} (~${formatNumber(size)})`);
    const effect =
      tokens > HOST.tokensKeptByCompaction
        ? `; compaction keeps only the first ${formatNumber(HOST.tokensKeptByCompaction)}`
        : '';
    const advice =
      heaviest.length > 0
        ? `Move the heaviest sections to references/: ${listOf(heaviest)}.`
        : 'Move details to files in references/.';
    report(
      outlineOf(skill).sections[0]?.heading ?? lineAt(skill.text, skill.bodyStart),
      `The body is an estimated ${formatNumber(tokens)} tokens, above the limit of ${formatNumber(maxBodyTokens)}${effect}. ${advice}`,
    );
  },
});
