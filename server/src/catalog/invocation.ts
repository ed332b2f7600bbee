import { applyEdits, type Edit, slice } from '../base/span';
import type { CommandRunner } from '../platform/shells';
import type { PreviewMark, PreviewNote } from '../protocol/preview';
import type { ShowPath } from './model';

export interface MarkedText {
  readonly text: string;
  readonly marks: readonly PreviewMark[];
}

/** An edit with a `kind` leaves a mark on its new text. */
export type MarkingEdit = Edit & { readonly kind?: PreviewMark['kind']; readonly note?: string };

/** Applies sorted edits, and keeps the earlier marks on their text. */
export function rewrite({ text, marks }: MarkedText, edits: readonly MarkingEdit[]): MarkedText {
  const added: PreviewMark[] = [];
  const kept: PreviewMark[] = [];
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

export interface Refusal {
  readonly refused: 'unknown' | 'model-only' | 'turned-off' | 'command-not-allowed' | 'command-failed';
  readonly message: string;
}

/** What the model gets when a skill is started. Creating an `Invocation` runs no commands. */
export interface Invocation {
  /** With the injected commands marked, and still as written. */
  readonly prompt: MarkedText;
  readonly commands: readonly string[];
  readonly argumentHint?: string;
  /** What else happens on invocation, and what would prevent it. */
  notes(show: ShowPath): PreviewNote[];
  /** Why its commands would not be run. */
  refusal(): Refusal | undefined;
  /** The prompt with the output of its commands, if the agent would run them all. */
  runCommands(run: CommandRunner): Promise<MarkedText | Refusal>;
}
