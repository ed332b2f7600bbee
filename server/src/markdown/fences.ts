// Fences as their author meant them. Authors often put a code block inside a sample with a fence of the same length.
// A parser ends the sample there, but the model reads the text as it was meant.
import { matchesFrom } from '../base/patterns';
import type { Span } from '../base/span';

/** A line that opens or closes a code block. Its span covers the backticks or tildes. */
export interface FenceLine extends Span {
  readonly mark: string;
  readonly hasInfo: boolean;
}

/** It is found from its first three characters, since trying every line would be slow. */
const FENCE_LINE = /(```(?<=^ {0,3}```)`*(?!.*`)|~~~(?<=^ {0,3}~~~)~*)(.*)/gm;

export const fenceLinesIn = (text: string, from: number): FenceLine[] =>
  matchesFrom(text, FENCE_LINE)
    .filter(({ index }) => index >= from)
    .map(({ 1: mark, 2: info, index }) => ({
      start: index,
      end: index + mark!.length,
      mark: mark!,
      hasInfo: info!.trim() !== '',
    }));

/** Pairs the lines as a parser would outside lists, which spares parsing a document whose fences are all closed. */
export function endsInFence(lines: readonly FenceLine[]): boolean {
  let open: FenceLine | undefined;
  for (const line of lines) {
    if (!open) open = line;
    else if (!line.hasInfo && line.mark.startsWith(open.mark)) open = undefined;
  }
  return open !== undefined;
}

/**
 * The fence lines that were meant to enclose other code blocks. Each line with a language is read as opening a block,
 * and each bare line as closing one. The result is empty if a block is then left open.
 */
export function outerFencesAmong(lines: readonly FenceLine[]): FenceLine[] {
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

/** The samples that hold other code blocks, each from its opening to its closing line. */
export function nestingSamplesIn(text: string, from: number): Span[] {
  const outer = outerFencesAmong(fenceLinesIn(text, from).filter(({ mark }) => mark === '```'));
  return outer.flatMap(({ start }, index) => (index % 2 === 0 ? { start, end: outer[index + 1]!.end } : []));
}
