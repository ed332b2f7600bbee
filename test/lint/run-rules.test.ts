import { expect, it } from 'vitest';
import { runRules } from '../../server/src/lint/rule';

it('lets a rule that throws cost one finding', () => {
  const rule = (id, check) => ({ id, severity: 'error', why: '', check });
  const throwing = rule('first', () => JSON.parse('{'));
  const sound = rule('second', ({ report }) => report({ start: 1, end: 2 }, 'Found.'));
  expect(runRules([throwing, sound], '/a', {})).toMatchObject([
    { rule: 'internal-error', file: '/a', message: expect.stringContaining('first') },
    { rule: 'second', message: 'Found.' },
  ]);
});
