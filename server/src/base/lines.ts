import { type Edit, replace, type Span } from './span';

/** Counted from 0, as in the language server protocol. */
export interface Position {
  readonly line: number;
  readonly character: number;
}

export interface Range {
  readonly start: Position;
  readonly end: Position;
}

/** A line without its line end. */
export interface Line extends Span {
  readonly text: string;
}

export class LineIndex {
  private readonly starts = [0];
  private readonly lineEnd = /\r\n?|\n/g;
  private isComplete = false;

  constructor(private readonly text: string) {}

  /** Most findings are near the top, so lines are found only as far as they are asked for. */
  private scanWhile(isNeeded: () => boolean): void {
    while (!this.isComplete && isNeeded()) {
      this.isComplete = !this.lineEnd.test(this.text);
      if (!this.isComplete) this.starts.push(this.lineEnd.lastIndex);
    }
  }

  position(offset: number): Position {
    const inside = Math.max(0, Math.min(offset, this.text.length));
    this.scanWhile(() => this.lineEnd.lastIndex < inside);
    const line = this.starts.findLastIndex((start) => start <= inside);
    return { line, character: inside - this.starts[line]! };
  }

  range(span: Span): Range {
    return { start: this.position(span.start), end: this.position(span.end) };
  }

  offset({ line, character }: Position): number {
    this.scanWhile(() => this.starts.length <= line);
    return Math.min((this.starts[line] ?? Infinity) + character, this.text.length);
  }
}

export function lineAt(text: string, offset: number): Line {
  const start = offset > 0 ? text.lastIndexOf('\n', offset - 1) + 1 : 0;
  const newline = text.indexOf('\n', offset);
  let end = newline < 0 ? text.length : newline;
  if (end > start && text[end - 1] === '\r') end--;
  return { start, end, text: text.slice(start, end) };
}

export function nextLineStart(text: string, offset: number): number {
  return text.indexOf('\n', offset) + 1 || text.length;
}

export function linesOf(text: string, span: Span = { start: 0, end: text.length }): Line[] {
  const lines: Line[] = [];
  let start = span.start;
  for (const raw of text.slice(span.start, span.end).split('\n')) {
    const line = raw.endsWith('\r') ? raw.slice(0, -1) : raw;
    lines.push({ start, end: start + line.length, text: line });
    start += raw.length + 1;
  }
  return lines;
}

/** The text of the same line on either side of a span, at most `limit` characters each way. */
export function around(text: string, span: Span, limit = 200): { before: string; after: string } {
  const before = text.slice(Math.max(0, span.start - limit), span.start);
  const after = text.slice(span.end, span.end + limit);
  const lineEnd = after.search(/\r?\n/);
  return { before: before.slice(before.lastIndexOf('\n') + 1), after: lineEnd < 0 ? after : after.slice(0, lineEnd) };
}

export function lineEndOf(text: string): string {
  return text[text.indexOf('\n') - 1] === '\r' ? '\r\n' : '\n';
}

export const removalOf = (text: string, line: Line): Edit =>
  replace({ start: line.start, end: nextLineStart(text, line.start) }, '');
