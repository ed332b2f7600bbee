import path from 'node:path';
import { expect, it } from 'vitest';
import { movesBetween } from '../../client/src/tree/moves';

const fileOf = (folder) => path.join(folder, 'SKILL.md');
const row = (folder, description = 'Lists tides.', body = 100) => ({
  file: fileOf(folder),
  description,
  tokens: { body },
});
const moves = (before, after) => movesBetween([{ skills: before }], [{ skills: after }]);
const move = (from, to) => ({ from: fileOf(from), to: fileOf(to) });

it('finds a renamed skill, even if its name was replaced in its description or its body', () => {
  for (const renamed of [row('b'), row('b', 'Lists waves.'), row('b', undefined, 103)])
    expect(moves([row('a'), row('kept')], [renamed, row('kept')])).toEqual([move('a', 'b')]);
});

it('tells skills that are alike apart by their names, when their plugin is renamed', () => {
  expect(moves([row('old/a'), row('old/b')], [row('new/b'), row('new/a')])).toEqual([
    move('old/a', 'new/a'),
    move('old/b', 'new/b'),
  ]);
});

it('takes no other skill for a deleted one, and does not guess', () => {
  expect(moves([row('a')], [row('b', 'Bakes bread.', 90)])).toEqual([]);
  expect(moves([row('a'), row('copy')], [row('copy')])).toEqual([]);
  expect(moves([row('a')], [row('b'), row('c')])).toEqual([]);
  expect(moves([row('a'), row('b')], [row('c')])).toEqual([]);
});
