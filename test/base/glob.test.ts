import { expect, it } from 'vitest';
import { matchesGlob } from '../../server/src/base/glob';

it.each([
  ['a/*.md', 'a/.b.md', 'a/b/c.md'],
  ['**/x', 'x', 'ax'],
  ['a/**/x', 'a/b/c/x', 'a/bx'],
  ['./a/**', 'a', 'ab'],
  ['a/**', 'a/b/c', 'b/a/c'],
  ['fu\u0308r/?', 'für/a\u0308', 'fur/ä'],
  ['a**b', 'axb', 'a/b'],
  ['{a,b/{c,d}}/?', 'b/d/x', 'b/x'],
  ['v{8..10}', 'v10', 'v7'],
  ['[!a-c]x', 'dx', 'bx'],
  ['[id]/x', '[id]/x', 'id/x'],
  ['(old|new)/x', 'new/x', 'x'],
  ['(app)/\\*', '(app)/*', '(app)/x'],
  [`${'*a'.repeat(200)}*b`, `${'a'.repeat(250)}b`, 'a'.repeat(250)],
  [`${'{a,a}'.repeat(100)}b`, `${'a'.repeat(100)}b`, 'a'.repeat(101)],
])('matches glob %#', (glob, fitting, other) => {
  expect([fitting, other].map((path) => matchesGlob(path, [glob]))).toEqual([true, false]);
});
