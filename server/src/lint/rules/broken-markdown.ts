import type { Fix } from '../../base/finding';
import { lineAt } from '../../base/lines';
import { insert, replace, slice, spanOfMatch } from '../../base/span';
import { sameProblemIn } from '../../base/wording';
import { endsInFence, type FenceLine, fenceLinesIn, outerFencesAmong } from '../../markdown/fences';
import type { Skill } from '../../skill/skill';
import { codeBlockAt, structureOf } from '../../skill/structure';
import type { ReferenceContext } from '../context';
import { defineRule, type Report } from '../rule';

const CONFLICT_START = /^<{7} .*/gm;

function reportConflicts(markdown: Skill, report: Report): void {
  const { text } = markdown;
  if (!text.includes('>>>>>>> ')) return;
  const conflicts = [...text.matchAll(CONFLICT_START)].filter(
    ({ index }) => text.includes('\n>>>>>>> ', index) && !codeBlockAt(markdown, index),
  );
  if (conflicts[0])
    report(
      spanOfMatch(conflicts[0]),
      'A merge conflict is not resolved, so the model gets both versions. Keep one, and remove the ' +
        `markers.${sameProblemIn(conflicts, 'place')}`,
    );
}

/** A heading, a step or a sentence after an empty line. */
const PROSE = /\n\r?\n(?:#{2,6} |\d\. |\**[A-Z].* .*[.:]\**\r?$)/m;

/** A short closing section is only rendered badly, and the model still reads it as text. */
const MIN_HIDDEN_SHARE = 0.2;

/** `own` are the fence lines of the unclosed block, and `outer` those that were meant to enclose other blocks. */
function repairOf(
  text: string,
  own: readonly FenceLine[],
  outer: readonly FenceLine[],
): { advice: string; fixes: Fix[] } {
  if (outer.length > 0) {
    const edits = outer.map(({ start, mark }) => insert(start, mark[0]!));
    return {
      advice:
        'An earlier code block contains another block with a fence of the same length. Make the outer fence longer.',
      fixes: [{ title: 'Make the outer fence longer', likely: true, edits }],
    };
  }
  // Some formatters add a default language to every bare fence, including the closing ones.
  const hasDefaultLanguage = ({ end }: FenceLine): boolean =>
    /^(?:text|plaintext|markdown)\s/.test(text.slice(end, end + 10));
  if (own.length % 2 === 0 && own.every((line, index) => index % 2 === 0 || hasDefaultLanguage(line))) {
    const edits = own.flatMap(({ end }, index) =>
      index % 2 ? replace({ start: end, end: lineAt(text, end).end }, '') : [],
    );
    return {
      advice: 'A fence with a language does not close a block. Remove the language from each closing fence.',
      fixes: [{ title: 'Remove the language from the closing fences', edits }],
    };
  }
  const { mark, hasInfo } = own[0]!;
  return {
    advice: `Close it with ${mark}${hasInfo ? '' : ', or look for an earlier fence that was not closed'}.`,
    fixes: [],
  };
}

function reportUnclosedFence(markdown: Skill, isSkill: boolean, report: Report): void {
  const { text, bodyStart } = markdown;
  const lines = fenceLinesIn(text, bodyStart);
  if (!endsInFence(lines)) return;
  const block = structureOf(markdown).blocks.at(-1);
  if (block?.kind !== 'fence' || block.parent) return;
  const own = lines.filter(({ start }) => start >= block.start);
  if (!endsInFence(own)) return;
  const opening = own[0]!;
  // In a block with a longer or different fence, a line of backticks is only text.
  const markOfBlockAt = ({ start }: FenceLine): string | undefined => {
    const holder = codeBlockAt(markdown, start);
    return holder && /`+|~+/.exec(slice(text, holder))![0];
  };
  const outer = outerFencesAmong(
    lines.filter((line) => line.mark === opening.mark && markOfBlockAt(line) === line.mark),
  );
  const { advice, fixes } = repairOf(text, own, outer);
  // A Markdown template may well be meant to run to the end of the file.
  const hidesInstructions =
    isSkill &&
    !/^(?:markdown|md)$/.test(block.language) &&
    PROSE.test(slice(text, block)) &&
    block.end - block.start >= MIN_HIDDEN_SHARE * markdown.body.length;
  report(opening, `A code fence is never closed, so the rest of the file becomes a code block. ${advice}`, {
    severity: hidesInstructions ? undefined : 'info',
    fixes,
  });
}

export const brokenMarkdown = defineRule<ReferenceContext>({
  id: 'broken-markdown',
  severity: 'warning',
  why:
    'An unclosed code fence turns the instructions after it into sample text. An unresolved merge conflict ' +
    'gives the model two versions that contradict each other.',
  check({ document: { markdown, origin }, report }) {
    if (!markdown) return;
    reportConflicts(markdown, report);
    reportUnclosedFence(markdown, origin.role === 'skill', report);
  },
});
