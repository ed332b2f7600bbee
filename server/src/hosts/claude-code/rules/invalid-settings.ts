import { describeViolation } from '../../../base/schemas/validate';
import { defineRule, reportJsonError } from '../../../lint/rule';
import type { SetupContext } from './context';

const DROPPED = 'Claude Code drops this whole file, so none of its settings apply';

export const invalidSettings = defineRule<SetupContext>({
  id: 'invalid-settings',
  severity: 'error',
  target: 'claude-code',
  why: 'Claude Code ignores a whole settings file if it is not strict JSON, or if a known key has an invalid value.',
  check({ problems, report }) {
    for (const problem of problems) {
      if (problem.kind === 'not-json' && problem.role === 'settings') reportJsonError(problem.json, DROPPED, report);
      if (problem.kind !== 'wrong-setting') continue;
      const effect = problem.isManaged ? 'Claude Code ignores this setting' : DROPPED;
      report(problem.json.locate(problem.violation.path), `${effect}. ${describeViolation(problem.violation)}`);
    }
  },
});
