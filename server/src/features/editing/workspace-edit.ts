import type { Fix } from '../../base/finding';
import { lineEndOf } from '../../base/lines';
import { type Edit, insert } from '../../base/span';
import type { FileStore } from '../../platform/file-store';

/** One step of an edit that may span files. The editor applies all steps as one, which can be undone as one. */
export type Change =
  /** `movedTo` is where an earlier step has put the file. The user has to agree to an edit that `isUncertain`. */
  | {
      readonly kind: 'edit';
      readonly file: string;
      readonly edits: readonly (Edit & { readonly isUncertain?: boolean })[];
      readonly movedTo?: string;
    }
  | { readonly kind: 'create'; readonly file: string; readonly text: string }
  | { readonly kind: 'move'; readonly from: string; readonly to: string };

function appending(files: FileStore, file: string, text: string): Change {
  const { text: known, failure } = files.source(file);
  if (failure) return { kind: 'create', file, text };
  const addition = (known === '' || known.endsWith('\n') ? '' : '\n') + text;
  return { kind: 'edit', file, edits: [insert(known.length, addition.replaceAll('\n', lineEndOf(known)))] };
}

export function changesOf(files: FileStore, file: string, { edits, otherFiles = [], append, move }: Fix): Change[] {
  const changes: Change[] = [];
  if (append) changes.push(appending(files, append.file, append.text));
  if (edits) changes.push({ kind: 'edit', file, edits });
  for (const other of otherFiles) changes.push({ kind: 'edit', ...other });
  if (move) changes.push({ kind: 'move', ...move });
  return changes;
}
