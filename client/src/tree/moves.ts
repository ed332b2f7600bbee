// A rename in a terminal reaches the editor only as one file that is gone and another that is new.
import path from 'node:path';
import type { Move } from '../../../server/src/protocol/changes';
import type { SkillRow } from '../../../server/src/protocol/tree';

type Row = Pick<SkillRow, 'file' | 'description' | 'tokens'>;
type Rows = readonly { readonly skills: readonly Row[] }[];

/** A script that renames a skill may also replace its name in the text. */
const MOST_BODY_CHANGE = 0.1;

const lastTwoParts = (file: string): string => file.split(path.sep).slice(-2).join('/');

/** 0 for unrelated skills. Among several that are alike, the one that has kept its name ranks first. */
function likeness(a: Row, b: Row): number {
  const change = Math.abs(a.tokens.body - b.tokens.body);
  const hasSameDescription = a.description === b.description && change <= MOST_BODY_CHANGE * a.tokens.body;
  const signs = Number(hasSameDescription) + Number(change === 0);
  return signs > 0 ? 2 * signs + Number(lastTwoParts(a.file) === lastTwoParts(b.file)) : 0;
}

/** Undefined if none is alike, or if two are equally so. */
function mostAlike(row: Row, others: readonly Row[]): Row | undefined {
  const best = Math.max(1, ...others.map((other) => likeness(row, other)));
  const found = others.filter((other) => likeness(row, other) === best);
  return found.length === 1 ? found[0] : undefined;
}

function onlyIn(trees: Rows, otherTrees: Rows): Row[] {
  const byFile = new Map(trees.flatMap(({ skills }) => skills).map((row) => [row.file, row]));
  for (const { file } of otherTrees.flatMap(({ skills }) => skills)) byFile.delete(file);
  return [...byFile.values()];
}

/** The skill files that have moved from one state of the trees to the next. */
export function movesBetween(before: Rows, after: Rows): Move[] {
  const [gone, added] = [onlyIn(before, after), onlyIn(after, before)];
  return gone.flatMap((row) => {
    const successor = mostAlike(row, added);
    return successor && mostAlike(successor, gone) === row ? [{ from: row.file, to: successor.file }] : [];
  });
}
