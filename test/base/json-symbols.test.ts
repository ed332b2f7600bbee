import { expect, it } from 'vitest';
import { parseJson } from '../../server/src/base/json';

it.each([
  ['```json\n{}\n```', 'code fence'],
  ['{ "cost": NaN }', 'no NaN or Infinity'],
  ['{ "cost": -Infinity }', 'no NaN or Infinity'],
  ["{ 'cost': 1 }", 'straight double quotes'],
])('names the cause in %j', (text, cause) => {
  expect(parseJson(text).error?.reason).toContain(cause);
});
