import { applyEdits, type Edit, slice, type Span } from '../text/span';

export type MarkKind =
  'argument' | 'variable' | 'command' | 'output' | 'added' | 'highlight' | 'dropped' | 'placeholder';

/** A stretch of a prompt that did not come from the file as it stands. */
export interface Mark extends Span {
  readonly kind: MarkKind;
  readonly note: string;
}

export interface MarkedText {
  readonly text: string;
  readonly marks: readonly Mark[];
}

/** An edit with a `kind` leaves a mark on its new text. */
export type MarkingEdit = Edit & { readonly kind?: MarkKind; readonly note?: string };

/** Applies sorted edits, and keeps the earlier marks on their text. */
export function rewrite({ text, marks }: MarkedText, edits: readonly MarkingEdit[]): MarkedText {
  const added: Mark[] = [];
  const kept: Mark[] = [];
  let moved = 0;
  let next = 0;
  const passEditsBefore = (offset: number): void => {
    for (let edit; (edit = edits[next]) && edit.end <= offset; next++) {
      const start = edit.start + moved;
      if (edit.kind)
        added.push({ start, end: start + edit.text.length, kind: edit.kind, note: edit.note ?? slice(text, edit) });
      moved += edit.text.length - (edit.end - edit.start);
    }
  };
  for (const mark of marks) {
    passEditsBefore(mark.start);
    const isTouched = (edits[next]?.start ?? Infinity) < mark.end;
    if (!isTouched) kept.push({ ...mark, start: mark.start + moved, end: mark.end + moved });
  }
  passEditsBefore(Infinity);
  return { text: applyEdits(text, edits), marks: [...kept, ...added].sort((a, b) => a.start - b.start) };
}
