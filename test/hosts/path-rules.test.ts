import path from 'node:path';
import { expect, it } from 'vitest';
import { matchesPath } from '../../server/src/hosts/claude-code/shell/context';

it.each([
  ['//c/Users/me/**', 'C:\\Users\\me\\a.txt', true],
  ['//c/Users/me/**', 'D:\\Users\\me\\a.txt', false],
  ['~/a.txt', 'C:\\Users\\me\\a.txt', true],
  ['./**', 'D:\\work\\a.txt', true],
  ['./**', 'C:\\Users\\me\\a.txt', false],
])('on Windows, whether the rule %s covers %s is %s', (pattern, file, covers) => {
  expect(matchesPath(pattern, file, { path: path.win32, cwd: 'D:\\work', home: 'C:\\Users\\me' })).toBe(covers);
});
