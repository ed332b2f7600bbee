import type { FileEdits, Finding } from '../base/finding';
import { applyEdits, type Edit } from '../base/span';

const MOST_PASSES = 10;

/** A finding with the edits that correct it. */
export interface Correction {
  readonly finding: Finding;
  readonly edits: readonly Edit[];
}

export const safeEditsOf = (finding: Finding): readonly Edit[] | undefined =>
  finding.fixes?.find(({ safe }) => safe)?.edits;

/** What `--unsafe-fixes` does about a finding. If agents want different fixes, the author has to choose. */
export function likelyEditsOf(finding: Finding): readonly Edit[] | undefined {
  const [only, another] = finding.fixes?.filter(({ likely, edits }) => likely && edits?.length) ?? [];
  return another ? undefined : only?.edits;
}

/** All edits of a correction, including those that its fix makes in other files. */
export const fileEditsOf = ({ finding, edits }: Correction): FileEdits[] => [
  { file: finding.file, edits },
  ...(finding.fixes?.find((fix) => fix.edits === edits)?.otherFiles ?? []),
];

/** The corrections of one text that can be applied at once. Of two that touch each other, the second has to wait. */
export function compatibleCorrections(findings: readonly Finding[], editsOf: typeof safeEditsOf): Correction[] {
  const corrections: Correction[] = [];
  const collides = (edit: Edit): boolean =>
    corrections.some(({ edits }) => edits.some((other) => edit.start <= other.end && other.start <= edit.end));
  for (const finding of findings) {
    const edits = editsOf(finding);
    if (edits && !edits.some(collides)) corrections.push({ finding, edits });
  }
  return corrections;
}

/**
 * Applies safe fixes until none is left. One fix can uncover the next, so the text is checked again after each pass.
 */
export function applySafeFixes(text: string, check: (text: string) => readonly Finding[]): string {
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    const edits = compatibleCorrections(check(text), safeEditsOf).flatMap((correction) => correction.edits);
    if (edits.length === 0) break;
    text = applyEdits(text, edits);
  }
  return text;
}
