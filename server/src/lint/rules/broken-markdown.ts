import { insert, slice, type Span, spanOfMatch } from '../../base/span';
import { sameProblemIn } from '../../base/wording';
import { matchesFrom } from '../../references/paths';
import type { Skill } from '../../skill/skill';
import { codeBlockAt, structureOf } from '../../skill/structure';
import type { ReferenceContext } from '../context';
import { defineRule, type Report } from '../rule';

const CONFLICT_START = /^<{7} .*/gm;

function reportConflicts(markdown: Skill, report: Report): void {
  const { text } = markdown;
  if (!text.includes('\n>>>>>>> ')) return;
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

/** A line that opens or closes a code block. Its span covers the backticks or tildes. */
interface FenceLine extends Span {
  readonly mark: string;
  readonly hasInfo: boolean;
}

/** It is found from its first three characters, since trying every line would be slow. */
const FENCE_LINE = /(```(?<=^ {0,3}```)`*(?!.*`)|~~~(?<=^ {0,3}~~~)~*)(.*)/gm;

const fenceLinesIn = (text: string, from: number): FenceLine[] =>
  matchesFrom(text, FENCE_LINE, from).map(({ 1: mark, 2: info, index }) => ({
    start: index,
    end: index + mark!.length,
    mark: mark!,
    hasInfo: info!.trim() !== '',
  }));

/** Pairs the lines as a parser would outside lists, which spares parsing a document whose fences are all closed. */
function endsInFence(lines: readonly FenceLine[]): boolean {
  let open: FenceLine | undefined;
  for (const line of lines) {
    if (!open) open = line;
    else if (!line.hasInfo && line.mark.startsWith(open.mark)) open = undefined;
  }
  return open !== undefined;
}

/**
 * The lines that were meant to enclose other code blocks. Their author took each line with a language for the start of
 * an inner block. Empty if the fences do not add up that way either.
 */
function outerFencesAmong(lines: readonly FenceLine[]): FenceLine[] {
  const open: FenceLine[] = [];
  const outer: FenceLine[] = [];
  let hasInner = false;
  for (const line of lines) {
    if (line.hasInfo || open.length === 0) hasInner = open.push(line) > 1;
    else if (open.length === 1 && hasInner) outer.push(open.pop()!, line);
    else open.pop();
  }
  return open.length === 0 ? outer : [];
}

/** A heading, a step or a sentence after an empty line. */
const PROSE = /\n\r?\n(?:#{2,6} |\d\. |\**[A-Z].* .*[.:]\**\r?$)/m;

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
  const edits = outer.map(({ start, mark }) => insert(start, mark[0]!));
  const advice =
    outer.length > 0
      ? 'An earlier code block contains another block with a fence of the same length. Make the outer fence longer.'
      : `Close it with ${opening.mark}${opening.hasInfo ? '' : ', or look for an earlier fence that was not closed'}.`;
  // A Markdown template may well be meant to run to the end of the file.
  const hidesInstructions = isSkill && !/^(?:markdown|md)$/.test(block.language) && PROSE.test(slice(text, block));
  report(opening, `A code fence is never closed, so the rest of the file becomes a code block. ${advice}`, {
    severity: hidesInstructions ? undefined : 'info',
    fixes: edits.length > 0 ? [{ title: 'Make the outer fence longer', likely: true, edits }] : [],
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
